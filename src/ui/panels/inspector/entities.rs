//! The properties of one entity, or of several at once.

use std::collections::BTreeMap;

use egui::Ui;
use lucide_icons::Icon;

use super::rows::{pair, selection_buttons, title};
use crate::edit::command::batch::Batch;
use crate::edit::command::interface::Command;
use crate::edit::command::things::Name;
use crate::edit::editor::selection;
use crate::edit::editor::tool_info::ToolId;
use crate::edit::primitives::entities::{self, EntityRef};
use crate::edit::primitives::locate::locate;
use crate::edit::tools::{LinkTool, RouteTool, SelectTool};
use crate::edit::{Editor, commands};
use crate::ui::actions::Action;
use crate::ui::theme;
use crate::ui::widgets::{self, fields, property};
use crate::ui::workspace::{Workspace, navigation};
use crate::world::{Entity, Floor, PlacedEntity, Prefab, TilePos, TileSize, Value, World};

fn values(world: &World, entity: &Entity) -> BTreeMap<String, Value> {
    let defaults =
        world.catalog().entity_type(entity.type_key.as_str()).into_iter().flat_map(|known| &known.properties);
    defaults.chain(&entity.properties).map(|(name, value)| (name.clone(), value.clone())).collect()
}

/// Runs a command on each selected entity.
fn change_entities<C: Command>(workspace: &mut Workspace, label: &str, command: impl Fn(Name) -> C) {
    let batch: Batch = workspace.editor.selected_refs().iter().map(|entity| command(entity.into())).collect();
    workspace.adjust(label, batch);
}

/// The property that the route tool or the link tool sets.
fn property_of(editor: &mut Editor, tool: ToolId) -> &mut String {
    if tool == RouteTool::ID {
        &mut editor.options_mut::<RouteTool>().property
    } else {
        &mut editor.options_mut::<LinkTool>().property
    }
}

pub(super) fn inspect_entities(ui: &mut Ui, workspace: &mut Workspace, chosen: &[PlacedEntity]) {
    let world = workspace.editor.world().clone();
    let first = &chosen[0];
    let catalog = world.catalog();
    title(
        ui,
        &match chosen {
            [only] => if only.entity.size.is_some() { "Zone" } else { "Entity" }.into(),
            _ => format!("{} entities", chosen.len()),
        },
    );
    let label = |name: &str, differs: &dyn Fn(&PlacedEntity) -> bool| {
        if chosen.iter().any(differs) { format!("{name} ≠") } else { name.to_owned() }
    };
    let mut shown = first.entity.clone();
    let types = catalog
        .entity_types()
        .filter(|(_, known)| known.zone == first.entity.size.is_some())
        .map(|(key, known)| (key.clone(), &known.name));
    let type_label = label("Type", &|other| other.entity.type_key != first.entity.type_key);
    if property(ui, &type_label, |ui| fields::choice(ui, "Type", &mut shown.type_key, types)).changed() {
        change_entities(workspace, "Change an entity's type", |entity| commands::EditEntity {
            entity,
            type_key: Some(shown.type_key.clone()),
            ..Default::default()
        });
    }
    if property(ui, &label("Name", &|other| other.entity.name != first.entity.name), |ui| {
        ui.add(widgets::text_field(&mut shown.name))
    })
    .changed()
    {
        change_entities(workspace, "Name an entity", |what| commands::Rename { what, to: shown.name.clone() });
    }
    entity_place(ui, workspace, chosen);
    if let Some(size) = shown.size {
        if let Some((width, height)) = pair(ui, "Size", ["Width", "Height"], size.into(), 1) {
            let size = TileSize::new(width.clamp(1, Prefab::MAX_SIDE), height.clamp(1, Prefab::MAX_SIDE));
            let zones = chosen.iter().filter(|placed| placed.entity.size.is_some());
            let resize = |zone| commands::EditEntity {
                entity: (&EntityRef::of(zone)).into(),
                size: Some(size),
                ..Default::default()
            };
            workspace.adjust("Resize a zone", zones.map(resize).collect::<Batch>());
        }
    } else if property(ui, &label("Heading", &|other| other.entity.heading != first.entity.heading), |ui| {
        fields::number(ui, "Heading", &mut shown.heading, 0.0..=359.0, 1.0)
    })
    .on_hover_text("Degrees clockwise from north")
    .changed()
    {
        change_entities(workspace, "Turn an entity", |entity| commands::EditEntity {
            entity,
            heading: Some(shown.heading),
            ..Default::default()
        });
    }

    let all: Vec<_> = chosen.iter().map(|placed| values(&world, &placed.entity)).collect();
    let is_shared = |(name, value): &(&String, &Value)| {
        all.iter().all(|other| other.get(*name).map(fields::type_name) == Some(fields::type_name(value)))
    };
    for (name, value) in all[0].iter().filter(is_shared) {
        let label =
            widgets::capitalised(name) + if all.iter().any(|other| other[name] != *value) { " ≠" } else { "" };
        ui.push_id(name, |ui| entity_property(ui, workspace, chosen, (name, &label), value.clone()));
    }
    if chosen.len() > 1 {
        widgets::advice(ui, "A change goes to all of them. ≠ marks a value that differs, and shows the first one's.");
    }
    let instances = locate(&world, &first.path).map_or(1, |holder| workspace.instances_of(holder.placement.prefab));
    if instances > 1 {
        widgets::advice(ui, &format!("It is part of a prefab, so a change shows in all {instances} instances."));
    }
    ui.add_space(theme::GAP / 2.0);
    selection_buttons(ui, workspace, &[Action::Copy, Action::Delete]);
}

fn entity_place(ui: &mut Ui, workspace: &mut Workspace, chosen: &[PlacedEntity]) {
    let at = workspace.editor.world().size().wrap(chosen[0].entity.at);
    let mut floor = chosen[0].floor.number();
    let moved = (chosen.len() == 1).then(|| pair(ui, "Position", ["X", "Y"], at.into(), 1)).flatten();
    let floors = Floor::LOWEST.number()..=Floor::HIGHEST.number();
    if property(ui, "Floor", |ui| fields::number(ui, "Floor", &mut floor, floors, 0.0)).changed() || moved.is_some() {
        let outcome = selection::move_entities(
            &mut workspace.editor,
            moved.map_or(TilePos::ZERO, |to| TilePos::from(to) - at),
            floor - chosen[0].floor.number(),
        );
        if outcome.is_ok() && floor != chosen[0].floor.number() {
            workspace.editor.show_floor(Floor::level(floor));
        }
        workspace.notices.report(outcome);
    }
}

fn entity_property(
    ui: &mut Ui,
    workspace: &mut Workspace,
    chosen: &[PlacedEntity],
    (name, label): (&str, &str),
    mut value: Value,
) {
    let world = workspace.editor.world().clone();
    let first = &chosen[0];
    let choices = world
        .catalog()
        .entity_type(first.entity.type_key.as_str())
        .map(|known| known.choices.clone())
        .unwrap_or_default();
    let reset = format!("Reset {name}");
    let button = chosen
        .iter()
        .any(|placed| placed.entity.properties.contains_key(name))
        .then_some((Icon::RotateCcw, reset.as_str()));
    let target = entities::follow(&world, &first.path, &value);
    let pointing = match &value {
        Value::Route(stops) if stops.is_empty() => Some((RouteTool::ID, "Draw…".into())),
        Value::Route(stops) => Some((RouteTool::ID, widgets::counted(stops.len(), "stop"))),
        link if *link == Value::NO_LINK => Some((LinkTool::ID, "Pick…".into())),
        Value::Link(..) => Some((
            LinkTool::ID,
            target.as_ref().map_or("Broken link", |target| entities::name(&world, &target.entity)).to_owned(),
        )),
        _ => None,
    };
    let (field, is_reset) = fields::with_button(ui, label, button, |ui| match &pointing {
        Some((tool, text)) => {
            let is_on = workspace.editor.tool() == *tool && property_of(&mut workspace.editor, tool) == name;
            let button = egui::Button::new(text).selected(is_on).truncate();
            let tooltip = if *tool == RouteTool::ID {
                "Add stops on the canvas"
            } else {
                "Pick an entity on the canvas or in the Outline. Right-click goes to it"
            };
            ui.add_sized([ui.spacing().combo_width, theme::ROW], button).on_hover_text(tooltip)
        }
        None => fields::value(ui, name, &mut value, &choices),
    });
    match (pointing, target) {
        _ if is_reset => change_entities(workspace, &reset, |entity| commands::EditEntity {
            entity,
            reset: vec![name.into()],
            ..Default::default()
        }),
        (Some((tool, _)), _) if field.clicked() => {
            let editor = &mut workspace.editor;
            *property_of(editor, tool) = name.into();
            editor.choose_tool(if editor.tool() == tool { SelectTool::ID } else { tool });
        }
        (_, Some(target)) if field.secondary_clicked() => {
            selection::reveal_entity(&mut workspace.editor, EntityRef::of(&target));
            navigation::zoom_to_selection(workspace);
        }
        _ if field.changed() => change_entities(workspace, &format!("Set {name}"), |entity| {
            commands::EditEntity::set(entity, name, value.clone())
        }),
        _ => {}
    }
}

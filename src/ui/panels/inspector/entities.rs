//! The properties of one entity, or of several at once.

use std::collections::BTreeMap;

use egui::Ui;
use lucide_icons::Icon;

use super::rows::{pair, selection_buttons, title};
use crate::edit::entities::{self, EntityRef};
use crate::edit::{Tool, locate};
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

fn change_entities(workspace: &mut Workspace, label: &str, change: impl Fn(&mut Entity)) {
    let chosen = workspace.editor.selected_refs().to_vec();
    workspace.adjust(label, |world| chosen.iter().try_for_each(|entity| entities::change(world, entity, &change)));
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
        change_entities(workspace, "Change an entity's type", |entity| {
            entity.type_key = shown.type_key.clone();
            entity.properties.retain(|name, _| {
                catalog.entity_type(shown.type_key.as_str()).is_some_and(|known| known.properties.contains_key(name))
            });
        });
    }
    if property(ui, &label("Name", &|other| other.entity.name != first.entity.name), |ui| {
        ui.add(widgets::text_field(&mut shown.name))
    })
    .changed()
    {
        change_entities(workspace, "Name an entity", |entity| entity.name.clone_from(&shown.name));
    }
    entity_place(ui, workspace, chosen);
    if let Some(size) = shown.size {
        if let Some((width, height)) = pair(ui, "Size", ["Width", "Height"], size.into(), 1) {
            let size = TileSize::new(width.clamp(1, Prefab::MAX_SIDE), height.clamp(1, Prefab::MAX_SIDE));
            change_entities(workspace, "Resize a zone", |entity| entity.size = entity.size.and(Some(size)));
        }
    } else if property(ui, &label("Heading", &|other| other.entity.heading != first.entity.heading), |ui| {
        fields::number(ui, "Heading", &mut shown.heading, 0.0..=359.0, 1.0)
    })
    .on_hover_text("Degrees clockwise from north")
    .changed()
    {
        change_entities(workspace, "Turn an entity", |entity| entity.heading = shown.heading);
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
        let outcome = workspace
            .editor
            .shift_entities(moved.map_or(TilePos::ZERO, |to| TilePos::from(to) - at), floor - chosen[0].floor.number());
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
        Value::Route(stops) if stops.is_empty() => Some((Tool::Route, "Draw…".into())),
        Value::Route(stops) => Some((Tool::Route, widgets::counted(stops.len(), "stop"))),
        link if *link == Value::NO_LINK => Some((Tool::Link, "Pick…".into())),
        Value::Link(..) => Some((
            Tool::Link,
            target.as_ref().map_or("Broken link", |target| entities::name(&world, &target.entity)).to_owned(),
        )),
        _ => None,
    };
    let (field, is_reset) = fields::with_button(ui, label, button, |ui| match &pointing {
        Some((tool, text)) => {
            let is_on = workspace.editor.tool() == *tool && workspace.editor.property() == name;
            let button = egui::Button::new(text).selected(is_on).truncate();
            let tooltip = if *tool == Tool::Route {
                "Add stops on the canvas"
            } else {
                "Pick an entity on the canvas or in the Outline. Right-click goes to it"
            };
            ui.add_sized([ui.spacing().combo_width, theme::ROW], button).on_hover_text(tooltip)
        }
        None => fields::value(ui, name, &mut value, &choices),
    });
    match (pointing, target) {
        _ if is_reset => change_entities(workspace, &reset, |entity| _ = entity.properties.remove(name)),
        (Some((tool, _)), _) if field.clicked() => {
            workspace.editor.point_for(if workspace.editor.tool() == tool { Tool::Select } else { tool }, name)
        }
        (_, Some(target)) if field.secondary_clicked() => {
            workspace.editor.reveal_entity(EntityRef::of(&target));
            navigation::zoom_to_selection(workspace);
        }
        _ if field.changed() => change_entities(workspace, &format!("Set {name}"), |entity| {
            _ = entity.properties.insert(name.into(), value.clone())
        }),
        _ => {}
    }
}

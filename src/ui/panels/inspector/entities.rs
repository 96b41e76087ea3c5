//! The type, place and look of one entity, or of several at once.

use egui::{DragValue, Ui};
use glam::DVec2;
use lucide_icons::Icon;

use super::entity_properties::entity_properties;
use super::rows::{mixed, pair, selection_buttons, title};
use crate::edit::command::batch::Batch;
use crate::edit::command::interface::Command;
use crate::edit::command::things::Name;
use crate::edit::commands;
use crate::edit::editor::{polygons, selection};
use crate::edit::primitives::entities::EntityRef;
use crate::edit::primitives::locate::locate;
use crate::ui::actions::Action;
use crate::ui::panels::types::Types;
use crate::ui::theme;
use crate::ui::tile_picker::TilePicker;
use crate::ui::widgets::{self, fields, property};
use crate::ui::workspace::{PanelEvent, Workspace};
use crate::world::{Entity, Floor, PlacedEntity, Prefab, TilePos, TileSize};

/// Runs a command on each selected entity, as a step that is named with a verb and then the entities.
fn change_entities<C: Command>(workspace: &mut Workspace, verb: &str, command: impl Fn(Name) -> C) {
    let batch: Batch = workspace.editor.selected_refs().iter().map(|entity| command(entity.into())).collect();
    workspace.adjust(&selection::entity_label(&workspace.editor, verb), batch);
}

pub(super) fn inspect_entity(ui: &mut Ui, workspace: &mut Workspace, placed: &PlacedEntity) {
    title(ui, if placed.entity.size.is_some() { "Zone" } else { "Entity" });
    entity_fields(ui, workspace, std::slice::from_ref(placed));
    ui.add_space(theme::GAP / 2.0);
    selection_buttons(ui, workspace, &[Action::Copy, Action::Delete]);
}

pub(super) fn entity_fields(ui: &mut Ui, workspace: &mut Workspace, chosen: &[PlacedEntity]) {
    let world = workspace.editor.world().clone();
    let first = &chosen[0];
    let catalog = world.catalog();
    let mut shown = first.entity.clone();
    let type_label = mixed("Type", chosen, |placed| &placed.entity.type_key);
    let (list, edits_type) = fields::with_button(ui, &type_label, Some((Icon::Pencil, "Edit its type")), |ui| {
        let mut picker = TilePicker { catalog, graphics: &mut workspace.graphics };
        picker.entity_type(ui, "Type", &mut shown.type_key, |known| known.zone == first.entity.size.is_some())
    });
    if edits_type {
        workspace.requests.tell_panels(PanelEvent::TypeChosen(shown.type_key.clone()));
        workspace.requests.show_panel(Types::ID);
    } else if list.changed() {
        change_entities(workspace, "Change the type of", |entity| commands::EditEntity {
            entity,
            type_key: Some(shown.type_key.clone()),
            ..Default::default()
        });
    }
    if property(ui, &mixed("Name", chosen, |placed| &placed.entity.name), |ui| {
        ui.add(widgets::text_field(&mut shown.name))
    })
    .changed()
    {
        // The step keeps one label while the name is typed, so that label cannot hold the name.
        let rename = |what: &EntityRef| commands::Rename { what: what.into(), to: shown.name.clone() };
        workspace.adjust("Name an entity", workspace.editor.selected_refs().iter().map(rename).collect::<Batch>());
    }
    if chosen.iter().any(|placed| !placed.entity.layer.is_empty()) {
        let label = mixed("Object layer", chosen, |placed| &placed.entity.layer);
        let field = property(ui, &label, |ui| fields::settled_text(ui, "Object layer", &mut shown.layer, ""));
        if field.on_hover_text("The object layer that it is exported on").changed() {
            let change =
                |entity| commands::EditEntity { entity, layer: Some(shown.layer.clone()), ..Default::default() };
            change_entities(workspace, "Change the object layer of", change);
        }
    }
    if !workspace.editor.has_group() {
        entity_place(ui, workspace, chosen);
    }
    if let Some(size) = shown.size {
        if let Some((width, height)) =
            pair(ui, &mixed("Size", chosen, |placed| &placed.entity.size), ["Width", "Height"], size.into(), 1)
        {
            let size = TileSize::new(width.clamp(1, Prefab::MAX_SIDE), height.clamp(1, Prefab::MAX_SIDE));
            let zones = chosen.iter().filter(|placed| placed.entity.size.is_some());
            let resize = |zone| commands::EditEntity {
                entity: (&EntityRef::of(zone)).into(),
                size: Some(size),
                ..Default::default()
            };
            let label = selection::entity_label(&workspace.editor, "Resize");
            workspace.adjust(&label, zones.map(resize).collect::<Batch>());
        }
        if let [zone] = chosen
            && !workspace.editor.has_group()
        {
            zone_shape(ui, workspace, zone);
        }
    } else if property(ui, &mixed("Heading", chosen, |placed| &placed.entity.heading), |ui| {
        fields::number(ui, "Heading", &mut shown.heading, 0.0..=359.0, 1.0)
    })
    .on_hover_text("Degrees clockwise from north")
    .changed()
    {
        change_entities(workspace, "Turn", |entity| commands::EditEntity {
            entity,
            heading: Some(shown.heading),
            ..Default::default()
        });
    }

    if first.entity.size.is_none() {
        entity_look(ui, workspace, chosen);
    }
    entity_properties(ui, workspace, chosen);
    let instances = locate(&world, &first.path).map_or(1, |holder| workspace.instances_of(holder.placement.prefab));
    if instances > 1 {
        widgets::advice(ui, &format!("It is part of a prefab, so a change shows in all {instances} instances."));
    }
}

fn entity_place(ui: &mut Ui, workspace: &mut Workspace, chosen: &[PlacedEntity]) {
    let at = workspace.editor.world().size().wrap(chosen[0].entity.at);
    let mut floor = chosen[0].floor.number();
    let moved = (chosen.len() == 1).then(|| pair(ui, "Position", ["X", "Y"], at.into(), 1)).flatten();
    if chosen.iter().all(|placed| placed.entity.polygon.is_empty()) {
        entity_offset(ui, workspace, chosen[0].entity.offset);
    }
    let floors = Floor::LOWEST.number()..=Floor::HIGHEST.number();
    if property(ui, &mixed("Floor", chosen, |placed| &placed.floor), |ui| {
        fields::number(ui, "Floor", &mut floor, floors, 0.0)
    })
    .changed()
        || moved.is_some()
    {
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

/// How far it stands from the middle of its tile, in the art's pixels.
fn entity_offset(ui: &mut Ui, workspace: &mut Workspace, offset: DVec2) {
    let side = f64::from(workspace.editor.world().settings().tile_size);
    let mut pixels = offset * side;
    let mut is_changed = false;
    let button = (offset != DVec2::ZERO).then_some((Icon::RotateCcw, "Put it on the middle of its tile"));
    let (_, is_reset) = fields::with_button(ui, "Offset", button, |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (step, name) in [(&mut pixels.x, "Pixels east"), (&mut pixels.y, "Pixels south")] {
            let field = DragValue::new(step).range(-side / 2.0..=side / 2.0).speed(0.1).fixed_decimals(0).suffix(" px");
            let field = ui.add(field.update_while_editing(false)).accessible_name(name);
            is_changed |= field.on_hover_text(format!("{name} of the middle of its tile")).changed();
        }
        ui.response()
    });
    if is_changed || is_reset {
        let offset = Some(if is_reset { DVec2::ZERO } else { pixels / side });
        change_entities(workspace, "Move", |entity| commands::EditEntity { entity, offset, ..Default::default() });
    }
}

fn zone_shape(ui: &mut Ui, workspace: &mut Workspace, zone: &PlacedEntity) {
    let mut is_polygon = !zone.entity.polygon.is_empty();
    let shapes = [(false, "Rectangle"), (true, "Polygon")];
    let list = property(ui, "Shape", |ui| fields::choice(ui, "Shape", &mut is_polygon, shapes));
    if list.on_hover_text("With Select, drag a polygon's points on the canvas").changed() {
        let (verb, points) =
            if is_polygon { ("Make a polygon of", zone.entity.outline()) } else { ("Make a rectangle of", Vec::new()) };
        let outcome = polygons::reshape(&mut workspace.editor, verb, zone, points);
        workspace.notices.report(outcome);
    }
}

fn entity_look(ui: &mut Ui, workspace: &mut Workspace, chosen: &[PlacedEntity]) {
    let catalog = workspace.editor.world().catalog().clone();
    let Entity { mut sprite, mut flipped, mut scale, mut opacity, mut order, .. } = chosen[0].entity.clone();
    let label = mixed("Sprite", chosen, |placed| &placed.entity.sprite);
    let list = property(ui, &label, |ui| {
        let mut picker = TilePicker { catalog: &catalog, graphics: &mut workspace.graphics };
        picker.optional_tile(ui, ("Sprite", "As its type"), &mut sprite, |_| true)
    });
    if list.changed() {
        let change = |entity| commands::EditEntity { entity, sprite: Some(sprite.clone()), ..Default::default() };
        change_entities(workspace, "Change the sprite of", change);
    }
    let switch =
        property(ui, &mixed("Flipped", chosen, |placed| &placed.entity.flipped), |ui| ui.checkbox(&mut flipped, ""));
    if switch.on_hover_text("Its sprite is mirrored left to right").changed() {
        let change = |entity| commands::EditEntity { entity, flipped: Some(flipped), ..Default::default() };
        change_entities(workspace, "Flip the sprite of", change);
    }
    let factors = property(ui, "Scale", |ui| {
        fields::number(ui, "Scale across", &mut scale.x, Entity::SCALES, 0.01)
            | fields::number(ui, "Scale down", &mut scale.y, Entity::SCALES, 0.01)
    });
    if factors.on_hover_text("How far its sprite is stretched across and down").changed() {
        let change = |entity| commands::EditEntity { entity, scale: Some(scale), ..Default::default() };
        change_entities(workspace, "Scale the sprite of", change);
    }
    if property(ui, "Opacity", |ui| fields::number(ui, "Sprite opacity", &mut opacity, 0.0..=1.0, 0.01)).changed() {
        let change = |entity| commands::EditEntity { entity, opacity: Some(opacity), ..Default::default() };
        change_entities(workspace, "Fade the sprite of", change);
    }
    let place = property(ui, "Order", |ui| fields::number(ui, "Sprite order", &mut order, -1_000_000..=1_000_000, 0.1));
    if place.on_hover_text("On the canvas, its sprite lies over those with a lower order").changed() {
        let change = |entity| commands::EditEntity { entity, order: Some(order), ..Default::default() };
        change_entities(workspace, "Change the order of", change);
    }
}

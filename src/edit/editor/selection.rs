//! Selecting things, and moving, turning and deleting whatever is selected.

use glam::DVec2;

use super::brush::Ink;
use super::pointer::Pointer;
use super::state::{Editor, Selection};
use super::{annotations, large_art, members, picking};
use crate::edit::command::batch::Batch;
use crate::edit::command::shape::{At, Point, Shape};
use crate::edit::command::things::Thing;
use crate::edit::commands;
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::area::{Area, Combine};
use crate::edit::primitives::entities::{self, EntityRef};
use crate::edit::primitives::group::Member;
use crate::edit::primitives::locate::Located;
use crate::edit::primitives::stamps::Cutting;
use crate::edit::primitives::uses::Subject;
use crate::edit::primitives::{districts, group, notes, references};
use crate::world::{CHUNK, Extent, Key, LargeTile, Orientation, PlacedEntity, TilePos, TileRect, World};

/// How much of what is on the selected tiles goes with them, and the layer if that is one layer.
fn extent(editor: &Editor) -> (Extent, &Key) {
    match large_art::selected(editor).and_then(|large| editor.world().catalog().layers().get(large.layer)) {
        Some(layer) => (Extent::Layer, &layer.id),
        None => (editor.extent, &editor.extent_layer),
    }
}

/// Reads the selected tiles.
pub fn with_cutting<T>(editor: &Editor, read: impl FnOnce(Cutting, &World) -> Outcome<T>) -> Outcome<T> {
    let Some(area) = editor.area() else { return refuse("Select some tiles first: drag with Select") };
    let scope = editor.scope();
    let (extent, layer) = extent(editor);
    let cutting = Cutting { surface: editor.surface(scope.as_ref()), area, extent, layer };
    read(cutting, editor.world())
}

/// The selected tiles, as a command names them.
fn selected_tiles(editor: &Editor) -> Outcome<commands::SelectedTiles> {
    with_cutting(editor, |cutting, _| {
        Ok(commands::SelectedTiles {
            shape: Shape::of(cutting.area.runs()),
            extent: Some(cutting.extent).filter(|&extent| extent != Extent::Floor),
            layer: Some(cutting.layer.clone()).filter(|_| cutting.extent == Extent::Layer),
            from_above: editor.from_above,
        })
    })
}

/// The tiles that the selection takes up.
pub fn bounds(editor: &Editor) -> Option<TileRect> {
    let world = editor.world();
    match editor.selection.as_ref()? {
        Selection::Instance(_) => Some(editor.selected()?.rect),
        Selection::Tiles(area) => Some(area.bounds()),
        Selection::Object(_) => {
            Some(TileRect::single(TilePos::under(editor.selected_object()?.1.at.position())).grown(3 * CHUNK))
        }
        Selection::Note(id) => Some(TileRect::single(notes::get(world, *id).ok()?.at).grown(10)),
        Selection::Reference(id) => Some(references::rect(references::get(world, *id).ok()?)),
        Selection::Road(_) => Some(editor.selected_road()?.bounds()),
        Selection::District(id) => districts::rect(world, districts::get(world, *id)?),
        Selection::Entities(_) | Selection::Group { .. } => group::bounds(world, &editor.selected_members()),
    }
}

/// The footprint of the selection, if it is a POI or one rectangular zone.
pub fn resizable(editor: &Editor) -> Option<TileRect> {
    match &editor.selected_entities()[..] {
        [zone] if !editor.has_group() => {
            zone.entity.size.filter(|_| zone.entity.polygon.is_empty()).map(|_| zone.entity.rect())
        }
        _ => editor.selected().filter(Located::is_poi).map(|poi| poi.rect),
    }
}

/// The label of a step that does something to the selected entities.
pub fn entity_label(editor: &Editor, verb: &str) -> String {
    match &editor.selected_entities()[..] {
        [only] => format!("{verb} {}", entities::name(editor.world(), &only.entity)),
        several => format!("{verb} {} entities", several.len()),
    }
}

/// Selects whatever some commands made or moved.
pub fn select_things(editor: &mut Editor, things: &[Thing]) {
    match things.first() {
        Some(Thing::Instance(path)) if things.len() == 1 => editor.reveal(path),
        Some(Thing::Instance(_) | Thing::Entity(_)) => members::select(editor, things.into(), Combine::Replace),
        Some(&Thing::Road(id)) => editor.selection = Some(Selection::Road(id)),
        Some(&Thing::District(id)) => editor.selection = Some(Selection::District(id)),
        Some(&Thing::Note(id)) => editor.selection = Some(Selection::Note(id)),
        Some(&Thing::Reference(id)) => editor.selection = Some(Selection::Reference(id)),
        Some(&Thing::Object(id)) => editor.selection = Some(Selection::Object(id)),
        _ => {}
    }
}

/// Runs commands as one step, and selects whatever they made or moved.
pub fn run_and_select(editor: &mut Editor, label: &str, commands: impl Into<Batch>) -> Outcome {
    let is_in_closed_poi = editor.selected().is_some_and(|building| building.path.len() > editor.opened().len() + 1);
    let effects = editor.run(label, commands)?;
    match effects.things.first() {
        // It was picked without opening its POI, which then stays closed.
        Some(Thing::Instance(_)) if is_in_closed_poi => members::select(editor, effects.things, Combine::Replace),
        _ => select_things(editor, &effects.things),
    }
    editor.notes = effects.notes;
    Ok(())
}

pub fn select_tiles(editor: &mut Editor, runs: &[TileRect], combine: Combine) -> Outcome {
    let scope = editor.scope();
    let within = |run: &TileRect| {
        scope.as_ref().map_or(*run, |scope| run.intersection(scope.rect_near(editor.world(), run.centre())))
    };
    let runs: Vec<_> = runs.iter().map(within).filter(|run| !run.is_empty()).collect();
    editor.selection = Area::combined(editor.world().size(), editor.area(), &runs, combine)?.map(Selection::Tiles);
    editor.selected_art_layer = None;
    Ok(())
}

/// Selects large art, without the ground that it stands on.
pub fn select_large_art(editor: &mut Editor, large: LargeTile) -> Outcome {
    select_tiles(editor, &[TileRect::single(large.pivot)], Combine::Replace)?;
    editor.selected_art_layer = Some(large.layer);
    Ok(())
}

/// Selects every tile of what is open.
pub fn select_all(editor: &mut Editor) -> Outcome {
    let Some(scope) = editor.scope() else { return refuse("Open a building or a POI to select all of it") };
    select_tiles(editor, &[scope.rect], Combine::Replace)
}

pub fn select_entity(editor: &mut Editor, entity: EntityRef, combine: Combine) {
    members::click(editor, Thing::Entity(entity), combine);
}

/// The buildings and the entities among the selected tiles.
pub fn things_within(editor: &Editor) -> Outcome<[Vec<Thing>; 2]> {
    with_cutting(editor, |cutting, world| {
        let buildings = cutting.buildings(world)?.into_iter().map(|(building, _)| Thing::Instance(building.path));
        let entities = cutting.entities(world)?.into_iter().map(|placed| Thing::Entity(EntityRef::of(&placed)));
        Ok([buildings.collect(), entities.collect()])
    })
}

/// What a search is most likely for: the selected building's prefab, the selected entity's type, or the tile in hand.
pub fn subject(editor: &Editor) -> Option<Subject> {
    match (editor.selected_members().first(), editor.ink()) {
        (_, Ink::Tile(key)) if editor.tool().uses_cells() || editor.area().is_some() => {
            Some(Subject::Tile(key.clone()))
        }
        (Some(Member::Building(building)), _) => Some(Subject::Prefab(building.placement.prefab)),
        (Some(Member::Entity(placed)), _) => Some(Subject::EntityType(placed.entity.type_key.clone())),
        (None, _) => None,
    }
}

/// The selection, as a search or a replacement keeps to it. None if it is of a sort that holds nothing.
pub fn within(editor: &Editor) -> Option<commands::Within> {
    match editor.selected() {
        Some(instance) => Some(commands::Within::Things(vec![(&instance).into()])),
        None if members::count(editor) > 0 => Some(commands::Within::Things(members::names(editor))),
        None => selected_tiles(editor).ok().map(commands::Within::Tiles),
    }
}

/// Selects an entity wherever it is, opening what holds it and showing its floor.
pub fn reveal_entity(editor: &mut Editor, entity: EntityRef) {
    let Some(placed) = entities::get(editor.world(), &entity) else { return };
    editor.open(&entity.path);
    if !picking::is_shown(editor, &placed) {
        editor.show_floor(placed.floor);
    }
    editor.selection = Some(Selection::Entities(vec![entity]));
}

/// Selects what is under the pointer, unless that is among the selected tiles.
pub fn select_for_menu(editor: &mut Editor, pointer: Pointer) {
    if let Some(annotation) = annotations::at(editor, pointer) {
        return editor.selection = Some(annotation);
    }
    match picking::own_entity_at(editor, pointer) {
        _ if editor.area().is_some_and(|area| area.contains(editor.world().size(), pointer.tile())) => {}
        _ if picking::grouped_at(editor, pointer).is_some() => {}
        Some(placed) => select_entity(editor, EntityRef::of(&placed), Combine::Replace),
        None => match large_art::editable_at(editor, pointer) {
            Some(large) => _ = select_large_art(editor, large),
            None => {
                let road = picking::road_to_select(editor, pointer).map(|road| Selection::Road(road.id));
                let instance = picking::instance_at(editor, pointer.tile());
                editor.selection = road.or(instance.map(|found| Selection::Instance(found.path)));
            }
        },
    }
}

/// Opens the instance on a tile. Outside the open one, it goes one level out instead.
pub fn open_at(editor: &mut Editor, pos: TilePos) {
    if let Some(instance) = picking::instance_at(editor, pos) {
        editor.open(&instance.path);
        editor.selection = picking::instance_at(editor, pos).map(|inner| Selection::Instance(inner.path));
    } else if editor.scope().is_some_and(|scope| scope.shift_to(editor.world(), pos).is_none()) {
        editor.close();
    }
}

/// Moves an instance so that its north-west tile is on `to`.
pub fn move_instance(editor: &mut Editor, instance: &Located, to: TilePos) -> Outcome {
    let command = commands::Move { what: instance.into(), to: Some(At(to)), ..Default::default() };
    run_and_select(editor, &format!("Move {}", instance.name()), command)
}

pub fn move_entities(editor: &mut Editor, step: TilePos, floors: i32) -> Outcome {
    let moves: Batch = editor
        .selected_refs()
        .iter()
        .map(|entity| commands::Move { floors, ..commands::Move::by(entity, step) })
        .collect();
    run_and_select(editor, &entity_label(editor, "Move"), moves)
}

/// Moves the selected entities by a step that need not be whole tiles.
pub fn slide_entities(editor: &mut Editor, step: DVec2) -> Outcome {
    if step == step.round() {
        return shift(editor, TilePos::under(step));
    }
    let slide = |placed: &PlacedEntity| commands::EditEntity {
        entity: (&EntityRef::of(placed)).into(),
        position: Some(Point(placed.entity.position() + step)),
        ..Default::default()
    };
    let slides: Batch = editor.selected_entities().iter().map(slide).collect();
    run_and_select(editor, &entity_label(editor, "Move"), slides)
}

fn move_tiles(editor: &mut Editor, step: TilePos, turn: Orientation) -> Outcome {
    let label = match (turn, turn.mirrored()) {
        (Orientation::UPRIGHT, _) => "Move the selection",
        (_, true) => "Flip the selection",
        (_, false) => "Rotate the selection",
    };
    editor.cancel_drag();
    let floating = editor.history.floating().zip(editor.area());
    let again = floating
        .is_some_and(|(floating, area)| floating.is_continued_by(editor.world(), area, editor.floor, extent(editor).0));
    let by = (step != TilePos::ZERO).then_some(At(step));
    editor.run(label, commands::MoveTiles { tiles: selected_tiles(editor)?, by, turn, again })?;
    editor.selection = editor.history.floating().map(|floating| Selection::Tiles(floating.area.clone()));
    Ok(())
}

fn move_group(editor: &mut Editor, verb: &str, step: TilePos, turn: Orientation) -> Outcome {
    let by = (step != TilePos::ZERO).then_some(At(step));
    run_and_select(
        editor,
        &members::label(editor, verb),
        commands::MoveGroup { things: members::names(editor), by, turn },
    )
}

/// Moves the selection by some tiles.
pub fn shift(editor: &mut Editor, step: TilePos) -> Outcome {
    match (editor.selected(), &editor.selection) {
        _ if step == TilePos::ZERO => Ok(()),
        (Some(instance), _) => move_instance(editor, &instance, instance.rect.min + step),
        (_, Some(Selection::Tiles(_))) => move_tiles(editor, step, Orientation::UPRIGHT),
        (_, Some(Selection::Entities(_))) => move_entities(editor, step, 0),
        (_, &Some(Selection::Note(id))) => run_and_select(editor, "Move a note", commands::Move::by(id, step)),
        (_, &Some(Selection::Reference(id))) => run_and_select(editor, "Move a picture", commands::Move::by(id, step)),
        (_, Some(Selection::Group { .. })) => move_group(editor, "Move", step, Orientation::UPRIGHT),
        (_, &Some(Selection::Road(id))) => editor.run("Move a road", commands::Move::by(id, step)).map(drop),
        _ => Ok(()),
    }
}

/// Moves the selection by some steps of its own grid, which for a POI is the chunks'.
pub fn nudge(editor: &mut Editor, dx: i32, dy: i32) -> Outcome {
    shift(editor, TilePos::new(dx, dy).scaled(grid(editor)))
}

/// The tiles that the selection moves by at a time.
pub fn grid(editor: &Editor) -> i32 {
    if members::are_pois(editor) { CHUNK } else { 1 }
}

pub fn turn(editor: &mut Editor, turn: Orientation) -> Outcome {
    editor.cancel_drag();
    match (editor.selected(), &editor.selection) {
        (Some(instance), _) => {
            let label = format!("{} {}", if turn.mirrored() { "Flip" } else { "Rotate" }, instance.name());
            run_and_select(editor, &label, commands::Turn { what: (&instance).into(), turn })
        }
        (_, Some(Selection::Tiles(_))) => move_tiles(editor, TilePos::ZERO, turn),
        (_, Some(Selection::Entities(_) | Selection::Group { .. })) => move_group(editor, "Turn", TilePos::ZERO, turn),
        _ => Ok(()),
    }
}

pub fn delete(editor: &mut Editor) -> Outcome {
    editor.cancel_drag();
    let (label, batch): (String, Batch) = match (editor.selected(), &editor.selection) {
        (Some(instance), _) => (format!("Delete {}", instance.name()), commands::Delete((&instance).into()).into()),
        // The tiles stay selected, ready to be painted.
        (_, Some(Selection::Tiles(_))) => {
            return editor.run("Delete the selection", commands::DeleteTiles(selected_tiles(editor)?)).map(drop);
        }
        (_, Some(Selection::Entities(_) | Selection::Group { .. })) => {
            // The innermost go first, while the buildings that lead to them still stand.
            let mut names = members::names(editor);
            names.sort_by_key(|name| std::cmp::Reverse(name.0.len()));
            (members::label(editor, "Delete"), names.into_iter().map(commands::Delete).collect())
        }
        (_, &Some(Selection::Note(id))) => ("Delete a note".into(), commands::Delete(id.into()).into()),
        (_, &Some(Selection::Reference(id))) => ("Delete a picture".into(), commands::Delete(id.into()).into()),
        (_, &Some(Selection::Object(id))) => ("Delete an overmap object".into(), commands::Delete(id.into()).into()),
        (_, &Some(Selection::Road(id))) => ("Delete a road".into(), commands::Delete(id.into()).into()),
        (_, &Some(Selection::District(id))) => ("Remove a district".into(), commands::Delete(id.into()).into()),
        _ => Default::default(),
    };
    editor.run(&label, batch)?;
    editor.selection = None;
    Ok(())
}

/// Gives the selected instance, or else the open one, a prefab of its own.
pub fn make_unique(editor: &mut Editor) -> Outcome {
    if let Some((id, _)) = editor.selected_object().filter(|(_, object)| object.vessel.is_some()) {
        return editor.run("Make a vessel unique", commands::MakeUnique(id.into())).map(drop);
    }
    let Some(instance) = editor.selected().or(editor.scope()) else { return Ok(()) };
    editor.run(&format!("Make {} unique", instance.name()), commands::MakeUnique((&instance).into())).map(drop)
}

/// Replaces the selected tiles with an instance of a new prefab.
pub fn make_prefab(editor: &mut Editor) -> Outcome {
    editor.cancel_drag();
    let command = commands::MakePrefab { tiles: selected_tiles(editor)?, name: None };
    let effects = editor.run("Make a prefab of the selection", command)?;
    // Selecting it may open the POI round it, which must not change the floor that is shown.
    let shown = (editor.floor, editor.from_above);
    editor.put_tool_down();
    select_things(editor, &effects.things);
    (editor.floor, editor.from_above) = shown;
    Ok(())
}

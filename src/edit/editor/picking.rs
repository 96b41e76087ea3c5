//! Finding what is under the pointer.

use glam::DVec2;

use super::pointer::Pointer;
use super::state::Editor;
use crate::edit::command::things::Thing;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::area::Area;
use crate::edit::primitives::entities::EntityRef;
use crate::edit::primitives::locate::{Located, locate};
use crate::world::{
    DirtyRegions, Floor, Instance, ObjectId, PlacedEntity, PlacedRoad, SkyPoint, TilePos, TileRect, polygon,
};

/// With a longer reach than this, in tiles, the canvas is too far out to show entities.
const CLOSE_UP: f64 = 1.7;
/// With a longer reach than this, in tiles, the canvas is so far out that a click on a city means the city.
const FAR_OUT: f64 = 4.0;
/// Tiles from the pointer within which a zone's middle is looked for.
const ZONE_REACH: i32 = 128;
/// Tiles that the pointer may move before the entities near it are looked for again.
const KEPT_REACH: i32 = 32;

/// The entities and zones that cover a tile, or whose art may.
fn entities_beside(editor: &Editor, pos: TilePos) -> Outcome<Vec<PlacedEntity>> {
    let world = editor.world();
    let with_art = |rect: TileRect| rect.grown(2);
    let (area, all) = match editor.near_pointer.take() {
        Some((known, area, all)) if area.contains(pos) && DirtyRegions::between(&known, world).is_only_paint() => {
            (area, all)
        }
        _ => {
            let area = TileRect::single(pos).grown(KEPT_REACH);
            (area, world.entities_where(area.grown(ZONE_REACH), |rect| with_art(rect).intersects(area))?)
        }
    };
    let beside = all.iter().filter(|placed| with_art(placed.entity.rect()).contains(pos)).cloned().collect();
    editor.near_pointer.set(Some((world.clone(), area, all)));
    Ok(beside)
}

/// Whether the canvas shows an entity.
pub fn is_shown(editor: &Editor, placed: &PlacedEntity) -> bool {
    let is_outdoors = || editor.surface(None).owns(editor.world(), &placed.path) && placed.floor >= Floor::STREET;
    !editor.hidden_floors().contains(placed.floor)
        && if editor.from_above { is_outdoors() } else { placed.floor == editor.floor }
}

/// Whether an entity belongs to what is open, and so can be edited.
fn is_own(editor: &Editor, placed: &PlacedEntity) -> bool {
    editor.surface(editor.scope().as_ref()).owns(editor.world(), &placed.path)
}

/// The shown entity under the pointer. A zone is caught by its edge or its middle.
pub fn entity_at(editor: &Editor, pointer: Pointer) -> Option<PlacedEntity> {
    let pos = pointer.tile();
    let catalog = editor.world().catalog();
    let near = (pointer.reach <= CLOSE_UP).then(|| entities_beside(editor, pos))?.ok()?;
    let distance = |placed: &PlacedEntity| placed.entity.position().distance(pointer.at);
    let is_caught = |placed: &PlacedEntity| {
        let entity = &placed.entity;
        let sprite = entity.shown_sprite(catalog).and_then(|key| catalog.tile_by_key(key.as_str()));
        let radius = if sprite.is_some_and(|sprite| sprite.size.is_some()) { 1.6 } else { 0.75 };
        let is_in_the_middle = distance(placed) <= radius;
        if entity.polygon.is_empty() {
            let rect = entity.rect();
            let pos = TilePos::under(pointer.at - entity.offset);
            return is_in_the_middle || rect.contains(pos) && !rect.grown(-1).contains(pos);
        }
        // The middle of a polygon's rectangle may lie outside it.
        let is_inside = entity.contains(pointer.at);
        let reach = if is_inside { pointer.reach.max(radius) } else { pointer.reach };
        let is_on_edge = |(from, to): (DVec2, DVec2)| {
            let along = ((pointer.at - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
            from.lerp(to, along).distance(pointer.at) <= reach
        };
        is_inside && is_in_the_middle || polygon::edges(&entity.outline()).any(is_on_edge)
    };
    let caught = near.into_iter().filter(|placed| is_caught(placed) && is_shown(editor, placed));
    caught.min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

/// The same, among those that belong to what is open.
pub fn own_entity_at(editor: &Editor, pointer: Pointer) -> Option<PlacedEntity> {
    entity_at(editor, pointer).filter(|placed| is_own(editor, placed))
}

/// The smallest editable zone that the pointer is anywhere inside.
pub fn zone_round(editor: &Editor, pointer: Pointer) -> Outcome<Option<PlacedEntity>> {
    let near = entities_beside(editor, pointer.tile())?.into_iter();
    let round =
        near.filter(|placed| placed.entity.contains(pointer.at) && is_shown(editor, placed) && is_own(editor, placed));
    Ok(round.min_by_key(|placed| placed.entity.rect().size().longest_side()).filter(|_| pointer.reach <= CLOSE_UP))
}

/// The uppermost instance on a tile, among those directly in the open prefab or on the world.
pub fn instance_at(editor: &Editor, pos: TilePos) -> Option<Located> {
    let instances = editor.world().instances_in(TileRect::single(pos)).ok()?;
    let is_direct =
        |instance: &&Instance| instance.path.split_last().is_some_and(|(_, outer)| outer == editor.opened());
    locate(editor.world(), &instances.iter().rfind(is_direct)?.path)
}

/// The buildings that touch an area, among those that belong to what is open and have the floor that shows.
///
/// On the world, that includes those of POIs.
fn own_buildings(editor: &Editor, area: TileRect) -> Outcome<Vec<Instance>> {
    let world = editor.world();
    let scope = editor.scope();
    let mut found = world.instances_in(area)?;
    found.retain(|instance| {
        let floor = editor.floor.offset(-instance.floor.number());
        !instance.is_poi
            && instance.path != editor.opened()
            && editor.surface(scope.as_ref()).owns(world, &instance.path[..instance.path.len() - 1])
            && (editor.from_above || floor.is_some_and(|floor| instance.prefab.content.floors.contains_key(&floor)))
    });
    Ok(found)
}

/// The uppermost of those on a tile.
pub fn building_at(editor: &Editor, pos: TilePos) -> Option<Located> {
    locate(editor.world(), &own_buildings(editor, TileRect::single(pos)).ok()?.last()?.path)
}

/// The POIs that a box touches, unless something is open.
pub fn pois_in(editor: &Editor, area: TileRect) -> Vec<Thing> {
    let touched = editor.world().pois_in(area).filter(|_| editor.opened().is_empty());
    touched.map(|(id, _)| Thing::Instance(vec![id])).collect()
}

/// The buildings that a box touches, and the entities that stand in it.
pub fn things_in(editor: &Editor, area: TileRect) -> Outcome<Vec<Thing>> {
    Area::check(&[area], area)?;
    let buildings = own_buildings(editor, area)?.into_iter().map(|instance| Thing::Instance(instance.path));
    let mut entities = editor.world().entities_in(area)?;
    entities.retain(|placed| is_shown(editor, placed) && is_own(editor, placed));
    Ok(buildings.chain(entities.iter().map(|placed| Thing::Entity(EntityRef::of(placed)))).collect())
}

/// The member of the selected group that is under the pointer.
pub fn grouped_at(editor: &Editor, pointer: Pointer) -> Option<Thing> {
    if !editor.has_group() {
        return None;
    }
    if let Some(entity) = own_entity_at(editor, pointer).as_ref().map(EntityRef::of) {
        return editor.selected_refs().contains(&entity).then_some(Thing::Entity(entity));
    }
    let under = editor.world().instances_in(TileRect::single(pointer.tile())).ok()?.into_iter();
    under.map(|instance| instance.path).rfind(|path| editor.selected_paths().contains(path)).map(Thing::Instance)
}

/// The road under the pointer. Of several, it is the one whose surface that is, and then the one that lies on top.
pub(super) fn road_at(editor: &Editor, pointer: Pointer) -> Option<PlacedRoad> {
    if editor.scope().is_some_and(|scope| !scope.is_poi()) {
        return None;
    }
    let reach = pointer.reach / 2.0;
    let near = editor.world().roads_in(TileRect::single(pointer.tile()).grown(reach.ceil() as i32));
    let ranked = near.into_iter().filter_map(|road| {
        let distance = road.line.nearest(pointer.at).distance;
        let rank = (distance <= road.half_width().max(reach), road.style.purpose, -(distance * 16.0) as i64);
        (distance <= road.outer_half_width().max(reach)).then_some((rank, road))
    });
    ranked.max_by_key(|&(rank, _)| rank).map(|(_, road)| road)
}

/// The road that a click would select, which is none under a building.
pub fn road_to_select(editor: &Editor, pointer: Pointer) -> Option<PlacedRoad> {
    let is_clear = || instance_at(editor, pointer.tile()).is_none_or(|instance| instance.is_poi());
    road_at(editor, pointer).filter(|_| pointer.reach < FAR_OUT && is_clear())
}

fn is_on_marker(editor: &Editor, pointer: Pointer, point: SkyPoint) -> bool {
    editor.world().size().point_delta(pointer.at, point.position()).length() <= pointer.reach * 1.6
}

/// The stop of the selected object's route that is under the pointer.
pub fn stop_at(editor: &Editor, pointer: Pointer) -> Option<usize> {
    editor.selected_object()?.1.route.iter().rposition(|&stop| is_on_marker(editor, pointer, stop))
}

/// The overmap object whose marker is under the pointer.
pub fn object_at(editor: &Editor, pointer: Pointer) -> Option<ObjectId> {
    let mut objects = editor.world().objects().filter(|_| editor.opened().is_empty());
    objects.find(|(_, object)| is_on_marker(editor, pointer, object.at)).map(|(id, _)| id)
}

//! Lists of what designers save for later: flights, views, notes, pictures, stamps, export presets and waivers.

use glam::DVec2;
use serde_json::json;

use super::item::Item;
use crate::edit::primitives::references::rect;
use crate::export::entities::decimal;
use crate::qa::ViewArguments;
use crate::world::{DocumentKey, Note, ReferencePicture, TilePos, TileRect, World};

/// Puts an item at the first of some points with their altitudes. It touches a region that holds any of them.
fn through(world: &World, item: Item, points: &[(DVec2, f32)]) -> Item {
    let tile = |point| TilePos::under(world.size().wrap_point(point));
    let first = points
        .first()
        .map(|&(point, altitude)| json!({"x": tile(point).x, "y": tile(point).y, "floor": altitude.floor() as i32}));
    item.with(first.unwrap_or_default()).touching(points.iter().map(|&(point, _)| TileRect::single(tile(point))))
}

pub fn paths(world: &World) -> Vec<Item> {
    let items = world.flight_paths().map(|(id, path)| {
        let points: Vec<_> = path.points.iter().map(|point| (point.position(), point.2)).collect();
        let triples: Vec<_> = points.iter().map(|&(at, altitude)| [at.x, at.y, decimal(altitude)]).collect();
        through(world, Item::new(id, &path.name), &points).with(json!({"speed": path.speed, "points": triples}))
    });
    items.collect()
}

pub fn bookmarks(world: &World) -> Vec<Item> {
    let items = world.bookmarks().map(|(id, bookmark)| {
        let camera = ViewArguments::read(&bookmark.view).ok().map(|view| (view.position, view.altitude));
        let picture =
            Some(DocumentKey::BookmarkImage(id)).filter(|key| world.slot(key).is_some()).map(|key| key.path());
        through(world, Item::new(id, &bookmark.name), camera.as_slice()).with(
            json!({"view": bookmark.view, "note": bookmark.note, "state": bookmark.state.name(), "picture": picture}),
        )
    });
    items.collect()
}

/// A note has no name of its own, so it goes by its text.
pub fn notes(world: &World) -> Vec<Item> {
    let items = world.all::<Note>().map(|(id, note)| {
        let item = Item::new(id, &note.text).at(note.at, note.floor).touching([TileRect::single(note.at)]);
        item.with(json!({"text": note.text, "resolved": note.resolved}))
    });
    items.collect()
}

pub fn references(world: &World) -> Vec<Item> {
    let items = world.all::<ReferencePicture>().map(|(id, reference)| {
        Item::new(id, &reference.name).touching([rect(reference)]).with(json!({
            "x": reference.at.x, "y": reference.at.y, "floor": reference.floor,
            "width": reference.width, "height": reference.size().y, "opacity": decimal(reference.opacity),
            "locked": reference.locked, "hidden": reference.hidden,
        }))
    });
    items.collect()
}

pub fn stamps(world: &World) -> Vec<Item> {
    let items = world.stamps().map(|(id, stamp)| {
        let size = stamp.picture.size;
        Item::new(id, &stamp.picture.name)
            .with(json!({"width": size.width, "height": size.height, "extent": stamp.extent, "digit": stamp.digit}))
    });
    items.collect()
}

pub fn presets(world: &World) -> Vec<Item> {
    let items = world.presets().map(|(id, preset)| {
        Item::new(id, &preset.name).with(
            json!({"format": preset.format.flag(), "out": preset.out, "region": preset.region, "bake": preset.bake}),
        )
    });
    items.collect()
}

/// A waiver has no name of its own, so it goes by its rule's.
pub fn waivers(world: &World) -> Vec<Item> {
    let items = world.waivers().map(|(id, waiver)| {
        Item::new(id, &waiver.rule).with(json!({"rule": waiver.rule, "object": waiver.object, "reason": waiver.reason}))
    });
    items.collect()
}

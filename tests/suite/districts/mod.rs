//! Districts with an outline: laying them, revising them, and the tool.

mod laying;
mod revising;
mod window;

use std::collections::BTreeMap;

use crate::check;
use crate::edit::primitives::library;
use crate::edit::primitives::paint::Reader;
use crate::suite::support::{scripted, seeded};
use crate::world::{Floor, PlacementId, TileRect, World};

const PENTAGON: &str = "[(40, 50), (170, 30), (215, 110), (150, 185), (45, 160)]";

fn land(kind: &str) -> World {
    scripted(&seeded(3, 12), &format!("Overmap(kind: {kind:?}, shape: Rect(0, 0, 12, 12))"))
}

fn town(settings: &str) -> World {
    scripted(&land("plains"), &format!(r#"DistrictShape(name: "Town", outline: {PENTAGON}, {settings})"#))
}

fn buildings(world: &World) -> BTreeMap<Vec<PlacementId>, TileRect> {
    let all = library::all_instances(world).unwrap().into_iter().filter(|instance| !instance.is_poi);
    all.map(|instance| (instance.path, instance.rect)).collect()
}

/// Where the buildings stood that one world has and another lacks.
fn lost(before: &World, after: &World) -> Vec<TileRect> {
    let after = buildings(after);
    buildings(before).into_iter().filter(|(path, _)| !after.contains_key(path)).map(|(_, rect)| rect).collect()
}

/// The key of each tile's ground. Each chunk is composed only once.
fn ground(world: &World, area: TileRect) -> Vec<String> {
    let catalog = world.catalog();
    let mut reader = Reader::new(world);
    let mut key =
        |pos| reader.tile(Floor::STREET, catalog.ground_layer(), pos).unwrap().map(|tile| &catalog.tile(tile.id).key);
    area.tiles().map(|pos| key(pos).map(ToString::to_string).unwrap_or_default()).collect()
}

fn problems(world: &World) -> Vec<String> {
    check::run(world).iter().map(ToString::to_string).collect()
}

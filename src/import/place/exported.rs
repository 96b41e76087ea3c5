//! Bringing back a map that Skywright exported, as the project's own tiles.

use std::collections::BTreeSet;

use super::outline;
use crate::import::model::{Layer, LayerContent, Map, TileRef};
use crate::world::{Cell, Content, TilePos, World};

/// The project's tile that one of an export's stands for, if it stands for any.
pub fn cell(map: &Map, tile: TileRef) -> Option<Cell> {
    let exported = map.tile(tile)?.exported.as_ref()?;
    let orientation = exported.orientation.then(tile.orientation);
    Some(Cell::Tile { key: exported.key.parse().ok()?, orientation, pin: exported.variant })
}

/// Whether a map is a Skywright export, and the project has all the tiles that it uses. It then needs no art of its own.
pub fn is_native(world: &World, map: &Map) -> bool {
    let is_known = |cell: Cell| cell.key().is_some_and(|key| world.catalog().tile_by_key(key.as_str()).is_some());
    map.is_own_export && map.used_tiles().filter_map(|tile| cell(map, tile)).all(is_known)
}

/// The tiles of the project on a layer that the export filled only with art: large art, and whatever was painted there.
fn tiles_among_art(map: &Map, layer: &Layer) -> Vec<(TilePos, Cell)> {
    match &layer.content {
        LayerContent::Tiles(cells) => {
            let runs = cells.runs().filter_map(|(run, &tile)| Some((run.area, cell(map, tile)?)));
            runs.flat_map(|(area, cell)| area.tiles().map(move |at| (at - map.bounds.min, cell.clone()))).collect()
        }
        LayerContent::Objects(objects) => {
            let standing = objects.iter().filter_map(|object| {
                let foot = outline::in_tiles(map, layer.offset, outline::exact(object.position));
                Some((TilePos::under(foot + 0.5).offset(0, -1), cell(map, object.tile?)?))
            });
            standing.collect()
        }
        _ => Vec::new(),
    }
}

/// Adds what a designer put on the layers of art, which are otherwise drawn again and not imported.
pub fn add_work_among_art(world: &World, map: &Map, content: &mut Content) {
    let catalog = world.catalog();
    let roof = &catalog.layers()[catalog.roof_layer()];
    // Those of the roof layer hold the roofing under its vents.
    for layer in map.layers.iter().filter(|layer| layer.is_derived && layer.exported_from.as_ref() != Some(&roof.name))
    {
        let source = catalog.layers().iter().find(|held| Some(&held.name) == layer.exported_from.as_ref());
        let source = source.filter(|_| !layer.holds_tiles()).map(|source| &source.id);
        for (at, cell) in
            tiles_among_art(map, layer).into_iter().filter(|(at, _)| map.bounds.size().rect().contains(*at))
        {
            let usual = cell.key().and_then(|key| catalog.tile_by_key(key.as_str())).map(|tile| &tile.layer);
            let Some(id) = source.or(usual) else { continue };
            let Some(floor) = layer.floor.offset(-i32::from(*id == roof.id)) else { continue };
            let grid = content.floors.entry(floor).or_default().layers.entry(id.clone()).or_default();
            // The pivot of large art that has not moved is already there.
            if layer.holds_tiles() || grid.get(at).and_then(Cell::key) != cell.key() {
                grid.set(at, Some(cell));
            }
        }
    }
}

/// An export holds every roof, so a room with neither a roof nor a floor over it must be marked as open.
pub fn open_roofs(world: &World, content: &mut Content) {
    let catalog = world.catalog();
    let [ground, roof] = [catalog.ground_layer(), catalog.roof_layer()].map(|layer| &catalog.layers()[layer].id);
    let mut covered = BTreeSet::new();
    for storey in content.floors.values_mut().rev() {
        for (at, cell) in storey.layers.get(ground).cloned().unwrap_or_default().iter() {
            let is_indoor =
                cell.key().and_then(|key| catalog.tile_by_key(key.as_str())).is_some_and(|tile| tile.indoor);
            if covered.insert(at) && is_indoor && storey.layers.get(roof).is_none_or(|roofs| roofs.get(at).is_none()) {
                storey.layers.entry(roof.clone()).or_default().set(at, Some(Cell::Clear));
            }
        }
    }
}

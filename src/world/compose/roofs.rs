//! Finding interiors, and giving them roofs automatically.

use super::chunk::{CELLS, Chunk, ChunkFloor, Plane, Tile};
use crate::world::definitions::{Catalog, Role, TileId};
use crate::world::geometry::{Floor, TileRect};

/// Marks indoor ground and the walls that touch it.
fn mark_interior(tiles: &mut ChunkFloor, catalog: &Catalog) {
    let mut indoor = Plane::<bool>::default();
    let ground = &tiles.layers[catalog.ground_layer()];
    if ground.is_unused() {
        return;
    }
    (0..CELLS).for_each(|cell| indoor.set(cell, catalog.tile(ground.get(cell).id).indoor));
    if indoor.is_unused() {
        return;
    }
    let mut interior = indoor.clone();
    for walls in catalog.layers_with(Role::Wall).map(|layer| &tiles.layers[layer]).filter(|walls| !walls.is_unused()) {
        for (cell, local) in Chunk::WITH_APRON.tiles().enumerate() {
            let wall = walls.get(cell).id;
            if wall != TileId::NONE
                && !catalog.tile(wall).low
                && TileRect::single(local).grown(1).tiles().any(|near| indoor.at(near))
            {
                interior.set(cell, true);
            }
        }
    }
    tiles.interior = interior;
}

/// Puts a roof on the floor above each interior that nothing covers, applies the stored overrides, and drops empty
/// floors.
pub(super) fn derive(chunk: &mut Chunk) {
    let catalog = chunk.catalog.clone();
    let roof_layer = catalog.roof_layer();
    let mut covered = [false; CELLS];
    let floors: Vec<Floor> = chunk.floors.keys().rev().copied().collect();
    for floor in floors {
        let Some(mut tiles) = chunk.floors.remove(&floor) else { continue };
        mark_interior(&mut tiles, &catalog);
        let overrides = std::mem::take(&mut tiles.layers[roof_layer]);
        if tiles.has_interior() {
            let mut above =
                chunk.floors.remove(&floor.above()).unwrap_or_else(|| ChunkFloor::blank(catalog.layers().len()));
            for (cell, local) in Chunk::WITH_APRON.tiles().enumerate() {
                let chosen = overrides.get(cell);
                if !tiles.interior.get(cell) || covered[cell] || chosen.id == TileId::OPEN {
                    continue;
                }
                let is_roofing = catalog.tile(chosen.id).has_rim();
                let roofing = if is_roofing { chosen.id } else { chunk.roof_of(&tiles, local) };
                above.roofing.set(cell, roofing);
                above.owner.set(cell, tiles.owner.get(cell));
                above.layers[roof_layer]
                    .set(cell, if chosen.id == TileId::NONE { Tile::plain(roofing) } else { chosen });
            }
            chunk.floors.insert(floor.above(), above);
        }
        for ground in
            catalog.layers_with(Role::Ground).map(|layer| &tiles.layers[layer]).filter(|ground| !ground.is_unused())
        {
            (0..CELLS)
                .for_each(|cell| covered[cell] |= ground.get(cell).id != TileId::NONE || tiles.interior.get(cell));
        }
        chunk.floors.insert(floor, tiles);
    }
    chunk.floors.retain(|_, tiles| !tiles.layers.iter().all(Plane::is_blank));
}

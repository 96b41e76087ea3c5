//! Finding interiors, and giving them roofs automatically.

use std::sync::Arc;

use super::chunk::{APRON, CELLS, Chunk, ChunkFloor, Plane, Tile, index};
use crate::world::definitions::{Catalog, Feature, Role, TileId};
use crate::world::geometry::{Floor, TilePos, TileRect};

/// Marks indoor ground and the walls that touch it.
pub(super) fn mark_interior(tiles: &mut ChunkFloor, catalog: &Catalog) {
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

/// The cells that a pad's art mostly covers, counted from its own. They stop short of the apron's width, so that
/// neighbouring chunks agree about the cells along their edge.
fn pad_cells(catalog: &Catalog, pad: Tile) -> TileRect {
    let definition = catalog.tile(pad.id);
    let side = catalog.tile_size_of(pad.id) as i32;
    let (width, height) = definition.size.map_or((side, side), |(width, height)| (width as i32, height as i32));
    let (x, y) = definition.offset;
    let turn = definition.shown_orientation(pad.orientation);
    let cell = |x: i32, y: i32| turn.apply(TilePos::new(x.div_euclid(side), y.div_euclid(side)));
    let covered =
        TileRect::spanning(cell(x + side / 2, y + side / 2), cell(x + width - side / 2, y + height - side / 2));
    covered.intersection(TileRect::single(TilePos::ZERO).grown(APRON - 1))
}

/// Puts a roof on the floor above each interior that nothing covers, applies the stored overrides, and drops empty
/// floors.
pub(super) fn derive(chunk: &mut Chunk) {
    let catalog = chunk.catalog.clone();
    let roof_layer = catalog.roof_layer();
    let mut covered = [false; CELLS];
    let floors: Vec<Floor> = chunk.floors.keys().rev().copied().collect();
    for floor in floors {
        let Some(mut tiles) = chunk.floors.remove(&floor).map(Arc::unwrap_or_clone) else { continue };
        mark_interior(&mut tiles, &catalog);
        let overrides = std::mem::take(&mut tiles.layers[roof_layer]);
        if tiles.has_interior() {
            let mut above = std::mem::take(chunk.floor_mut(floor.above()));
            let mut pads = Vec::new();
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
                if catalog.tile(chosen.id).feature == Some(Feature::Pad) {
                    pads.extend(pad_cells(&catalog, chosen).moved(local).tiles().filter_map(index));
                }
            }
            pads.into_iter().for_each(|cell| above.pads.set(cell, above.roofing.get(cell) != TileId::NONE));
            *chunk.floor_mut(floor.above()) = above;
        }
        for ground in
            catalog.layers_with(Role::Ground).map(|layer| &tiles.layers[layer]).filter(|ground| !ground.is_unused())
        {
            (0..CELLS)
                .for_each(|cell| covered[cell] |= ground.get(cell).id != TileId::NONE || tiles.interior.get(cell));
        }
        chunk.floors.insert(floor, tiles.into());
    }
    chunk.floors.retain(|_, tiles| !tiles.layers.iter().all(Plane::is_blank));
}

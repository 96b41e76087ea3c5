//! Choosing the art of a cell: variants, auto-tiles, terrain transitions and roof rims.
//!
//! It reads only the composed chunk, so the result never depends on the order of painting.

use super::auto_tiles::{AROUND, Surroundings};
use super::piece::Piece;
use crate::world::{Catalog, Chunk, ChunkFloor, Floor, Origin, Tile, TileId, TilePos, cell_index, hash};

const SIDES: [(i32, i32); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];
const CORNERS: [(i32, i32); 4] = [(1, -1), (1, 1), (-1, 1), (-1, -1)];

fn side_mask(local: TilePos, test: impl Fn(TilePos) -> bool) -> usize {
    SIDES.iter().enumerate().map(|(bit, &(dx, dy))| usize::from(test(local.offset(dx, dy))) << bit).sum()
}

/// Draws a border toward the neighbours that pass a test.
fn border(
    tile: TileId,
    (sides, corners): (&[Origin], &[Origin]),
    local: TilePos,
    test: impl Fn(TilePos) -> bool,
    draw: &mut impl FnMut(Piece),
) {
    let mask = side_mask(local, &test);
    if mask != 0 {
        draw(Piece::cell(tile, sides[mask]));
    }
    for (corner, &(dx, dy)) in CORNERS.iter().enumerate() {
        let beside = 1 << corner | 1 << ((corner + 1) % 4);
        if mask & beside == 0 && test(local.offset(dx, dy)) {
            draw(Piece::cell(tile, corners[corner]));
        }
    }
}

/// Gives the hash that picks the variant of the cell at a step from another.
pub(super) fn hash_from(chunk: &Chunk, local: TilePos) -> impl Fn(TilePos) -> u64 {
    move |step| hash::at(0, chunk.world_pos(local + step))
}

/// Whether [`pieces`] may give any art for a cell.
#[cfg(feature = "frames")]
pub(crate) fn may_have_art(chunk: &Chunk, tiles: &ChunkFloor, layer: usize, local: TilePos) -> bool {
    let is_auto_tile = |&(dx, dy): &(i32, i32)| {
        tiles.tile(layer, local.offset(dx, dy)).is_some_and(|near| chunk.catalog().auto_tiling(near.id).is_some())
    };
    tiles.tile(layer, local).is_some() || chunk.catalog().has_corner_sets() && AROUND.iter().any(is_auto_tile)
}

/// Calls `draw` with each piece of art of one cell of one layer, from the bottom up.
///
/// An empty cell has art too, if it lies beside an auto-tile that matches [corners](crate::world::Matches::Corners).
pub fn pieces(chunk: &Chunk, tiles: &ChunkFloor, layer: usize, local: TilePos, draw: impl FnMut(Piece)) {
    let id_at = |step| tiles.tile(layer, local + step).map(|near| near.id);
    let hash = hash_from(chunk, local - chunk.variant_origin(tiles, local));
    pieces_among(chunk.catalog(), layer, tiles.tile(layer, local), id_at, hash, draw);
}

/// Like [`pieces`], for a tile among any neighbours. `id_at` and `hash` are given the step from it to a cell.
pub(super) fn pieces_among(
    catalog: &Catalog,
    layer: usize,
    tile: Option<Tile>,
    id_at: impl Fn(TilePos) -> Option<TileId>,
    hash: impl Fn(TilePos) -> u64,
    mut draw: impl FnMut(Piece),
) {
    let local = TilePos::ZERO;
    let plain = tile.filter(|tile| catalog.auto_tiling(tile.id).is_none());
    let own = plain.map(|tile| match &catalog.tile(tile.id).joins {
        Some(joins) => {
            let joined = |pos| id_at(pos).is_some_and(|id| catalog.tile(id).joining_group() == Some(&joins.group));
            let mask = tile.pin.map_or_else(|| side_mask(local, joined), |pin| usize::from(pin % 16));
            Piece::cell(tile.id, joins.frames[mask])
        }
        None => Piece::painted(catalog, tile, hash(local)),
    });
    if plain != tile || catalog.has_corner_sets() {
        let near = AROUND.map(|step| id_at(step.into()));
        Surroundings { catalog, layer, tile, near, hash }.draw(own, &mut draw);
    } else {
        own.into_iter().for_each(&mut draw);
    }

    let Some(tile) = tile else { return };
    let definition = catalog.tile(tile.id);
    let Some(own) = &definition.spill else { return };
    let around =
        SIDES.iter().chain(&CORNERS).filter_map(|&(dx, dy)| id_at(local.offset(dx, dy))).filter(|&id| id != tile.id);
    let mut higher: Vec<_> = around
        .filter_map(|id| Some((id, catalog.tile(id).spill.as_ref().filter(|spill| spill.rank > own.rank)?)))
        .collect();
    higher.sort_by_key(|&(id, spill)| (spill.rank, id));
    higher.dedup_by_key(|&mut (id, _)| id);
    for (id, spill) in higher {
        border(id, (&spill.sides, &spill.corners), local, |pos| id_at(pos) == Some(id), &mut draw);
    }
}

/// Calls `draw` with the art of one cell of a roof, and then with its rim toward each neighbour for which `same` is
/// false.
pub fn roof_pieces(
    chunk: &Chunk,
    roofing: TileId,
    local: TilePos,
    same: impl Fn(TilePos) -> bool,
    mut draw: impl FnMut(Piece),
) {
    let catalog = chunk.catalog();
    let hash = hash_from(chunk, local);
    if let Some(tiling) = catalog.auto_tiling(roofing) {
        let near = AROUND.map(|(dx, dy)| same(local.offset(dx, dy)).then_some(roofing));
        let roof = Surroundings { catalog, layer: catalog.roof_layer(), tile: None, near, hash };
        return roof.draw_roof(Tile::plain(roofing), tiling, &mut draw);
    }
    draw(Piece::painted(catalog, Tile::plain(roofing), hash(TilePos::ZERO)));
    if let Some(rim) = &chunk.catalog().tile(roofing).rim {
        border(roofing, (&rim.sides, &rim.corners), local, |pos| !same(pos), &mut draw);
    }
}

/// The roofs that lie on one floor of a chunk.
pub struct Roofs<'a> {
    chunk: &'a Chunk,
    /// Each cell's roofing and building.
    cells: Vec<Option<(TileId, Option<usize>)>>,
}

impl<'a> Roofs<'a> {
    /// Finds the roofs of the cells that pass `is_roof`.
    pub fn of(chunk: &'a Chunk, floor: Floor, is_roof: impl Fn(TilePos) -> bool) -> Self {
        let roof_at = |local| {
            let mut down = chunk.floors().rev().filter(|&(lower, _)| lower <= floor).map(|(_, tiles)| tiles);
            let tiles = down.find(|tiles| tiles.roofing(local).is_some() || tiles.is_interior(local))?;
            let roofing = tiles.roofing(local).unwrap_or_else(|| chunk.roof_of(tiles, local));
            Some((roofing, tiles.owner(local).map(|owner| chunk.building_of(owner))))
        };
        Self {
            chunk,
            cells: Chunk::WITH_APRON.tiles().map(|local| is_roof(local).then(|| roof_at(local)).flatten()).collect(),
        }
    }

    fn at(&self, local: TilePos) -> Option<(TileId, Option<usize>)> {
        self.cells[cell_index(local)?]
    }

    /// The roof tile of a cell, if it has one.
    pub fn roofing(&self, local: TilePos) -> Option<TileId> {
        Some(self.at(local)?.0)
    }

    /// Whether two cells belong to one roof.
    pub fn joins(&self, local: TilePos, other: TilePos) -> bool {
        self.at(local) == self.at(other)
    }

    /// The art of a cell, with a rim wherever one building's roof ends.
    pub fn pieces(&self, local: TilePos, draw: impl FnMut(Piece)) {
        if let Some(roof @ (roofing, _)) = self.at(local) {
            roof_pieces(self.chunk, roofing, local, |near| self.at(near) == Some(roof), draw);
        }
    }

    /// Whether a roof cell holds something, such as a vent, on top of its roofing.
    pub fn has_detail(tiles: &ChunkFloor, roof_layer: usize, local: TilePos) -> bool {
        tiles.tile(roof_layer, local).map(|tile| tile.id) != tiles.roofing(local)
    }
}

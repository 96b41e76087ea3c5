//! Which tile each cell of a sheet belongs to, and the ink that a rectangle of cells makes.

use std::sync::Arc;

use egui::{Pos2, Rect};
use rustc_hash::FxHashMap;

use crate::edit::editor::brush::Ink;
use crate::edit::outcome::{Outcome, Refusal, refuse};
use crate::edit::primitives::pattern::{Pattern, PatternLayer};
use crate::edit::primitives::sheets;
use crate::ui::tile_art::piece_rect;
use crate::world::{Catalog, Cell, Key, Orientation, Role, TileDef, TilePos, TileRect, Tileset};

/// A piece of a tile's art.
#[derive(Clone, Copy, PartialEq)]
struct Piece {
    /// The tile's index in its tileset.
    tile: usize,
    /// Which variant it is. None for an auto-tile frame, a transition and the like.
    variant: Option<u8>,
    /// The cell that the tile itself stands on. Large art also covers others.
    stands_on: TilePos,
}

/// The cells of a sheet are counted in columns and rows.
pub struct SheetCells {
    pub tileset: Arc<Tileset>,
    pieces: FxHashMap<TilePos, Piece>,
}

impl SheetCells {
    pub fn of(tileset: &Arc<Tileset>) -> Self {
        let mut cells = Self { tileset: tileset.clone(), pieces: FxHashMap::default() };
        for (index, tile) in tileset.tiles.iter().enumerate() {
            for (number, (origin, size)) in tile.pieces(tileset.tile_size).enumerate() {
                let variant = (number < tile.art.len()).then_some(number as u8);
                let pixels = piece_rect(origin, size).shrink(0.5);
                let covered = TileRect::spanning(cells.at(pixels.min), cells.at(pixels.max));
                let offset = if variant.is_some() { tile.offset } else { (0, 0) };
                let with_gaps = (tileset.tile_size + tile.gap) as f32 / tileset.tile_size as f32;
                let own = cells.at(pixels.min - egui::vec2(offset.0 as f32, offset.1 as f32) * with_gaps);
                let stands_on = if covered.contains(own) { own } else { covered.min };
                for cell in covered.tiles() {
                    // A cell that is one tile's own art and another's frame is the first tile.
                    let piece = Piece { tile: index, variant, stands_on };
                    let held = cells.pieces.entry(cell).or_insert(piece);
                    if held.variant.is_none() && variant.is_some() {
                        *held = piece;
                    }
                }
            }
        }
        cells
    }

    /// The cell that a pixel lies in or just after.
    pub fn at(&self, pixel: Pos2) -> TilePos {
        let pitch = (self.tileset.tile_size + self.tileset.spacing) as f32;
        let along =
            |at: f32| ((at - self.tileset.margin as f32) / pitch).clamp(0.0, Tileset::MAX_IMAGE_SIDE as f32) as i32;
        TilePos::new(along(pixel.x), along(pixel.y))
    }

    /// The pixels of some cells.
    pub fn pixels(&self, cells: TileRect) -> Rect {
        let Tileset { tile_size, margin, spacing, .. } = *self.tileset;
        let start = |cell: i32| margin + cell as u32 * (tile_size + spacing);
        let corner = |cell: TilePos| piece_rect((start(cell.x), start(cell.y)), (tile_size, tile_size));
        corner(cells.min).union(corner(cells.last()))
    }

    pub fn tile(&self, cell: TilePos) -> Option<&TileDef> {
        Some(&self.tileset.tiles[self.pieces.get(&cell)?.tile])
    }

    /// A tile, if the cells show one piece of art, or else a pattern that paints them as they were drawn.
    pub fn ink(&self, catalog: &Catalog, cells: TileRect) -> Outcome<Ink> {
        let mut pieces = cells.tiles().filter_map(|cell| self.pieces.get(&cell));
        let Some(first) = pieces.next() else {
            return refuse("There is no tile there. Make one in the Tilesets panel");
        };
        if pieces.all(|piece| piece == first) {
            return Ok(Ink::Tile(self.tileset.tiles[first.tile].key.clone()));
        }
        // Large art is taken whole, even if the cell that it stands on was left out.
        let taken = cells.tiles().filter_map(|cell| self.pieces.get(&cell));
        let standing: FxHashMap<_, _> = taken.map(|piece| (piece.stands_on, piece)).collect();
        let area = standing.keys().fold(cells, |area, &cell| area.union(TileRect::single(cell)));
        let tile_of = |piece: &Piece| &self.tileset.tiles[piece.tile];
        // Cutting guessed that opaque cells are ground, but those picked with see-through ones are the middle of
        // something like a house. On two layers, its edges would cast shadows on it.
        let guessed = |piece: &Piece| Some(tile_of(piece)).filter(|tile| sheets::is_untouched(&self.tileset, tile));
        let objects = catalog.layers_with(Role::Object).next().map(|layer| &catalog.layers()[layer].id);
        let objects =
            objects.filter(|&id| standing.values().any(|piece| guessed(piece).is_some_and(|tile| tile.layer == *id)));
        let ground = &catalog.layers()[catalog.ground_layer()].id;
        let layer_of = |piece: &Piece| objects.filter(|_| guessed(piece).is_some_and(|tile| tile.layer == *ground));
        let grid = |layer: Option<&Key>| {
            PatternLayer::of(area, layer.cloned(), |cell| {
                let piece = standing.get(&cell).filter(|piece| layer_of(piece) == layer)?;
                let tile = tile_of(piece);
                let pin = piece.variant.filter(|_| tile.art.len() > 1 && !tile.joins_by_sides());
                Some(Cell::Tile { key: tile.key.clone(), orientation: Orientation::UPRIGHT, pin })
            })
        };
        let grids = [grid(None)].into_iter().chain(objects.map(|layer| grid(Some(layer))));
        let grids: Vec<_> = grids.filter(|grid| !grid.is_empty()).collect();
        Ok(Ink::Pattern(Pattern::try_from(grids).map_err(Refusal)?.into()))
    }
}

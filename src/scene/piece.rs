//! One piece of art, as everything that draws a cell receives it.

use crate::world::{Catalog, Orientation, Origin, Tile, TileId, pick_by_weight};

/// For each quarter of a cell, clockwise from north-east: how far from its usual place in the sheet it is cut, or none
/// if it is left out. They count from the piece's origin, so moving that moves them all.
pub(crate) type Quarters = [Option<(i16, i16)>; 4];

/// One piece of art from a tile's sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Piece {
    /// The tile whose sheet holds it.
    pub tile: TileId,
    /// Its top-left pixel in that sheet. An auto-tile may be cut from several places: see [`Self::quarters`].
    pub origin: Origin,
    /// Whether it has the tile's own size and offset. Auto-tile frames, transitions and rims fill exactly one cell
    /// instead.
    pub is_main: bool,
    /// How it is turned and mirrored when drawn.
    pub orientation: Orientation,
    pub(crate) cut: Option<Quarters>,
    /// Whether it is art of an auto-tile's border that does not stand for the tile on its cell.
    pub(crate) is_border: bool,
}

/// A quarter of a piece, in the pixels of its sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Quarter {
    /// Its top-left pixel in the sheet.
    pub origin: Origin,
    /// Where that pixel goes in the cell.
    pub offset: (u32, u32),
    /// Its width and height.
    pub size: (u32, u32),
}

impl Piece {
    /// The variant of a tile that a number picks.
    pub fn variant(catalog: &Catalog, tile: TileId, pick: u64) -> Self {
        let art = &catalog.tile(tile).art;
        let origin = art.get((pick % art.len().max(1) as u64) as usize).copied().unwrap_or_default();
        Self { is_main: true, ..Self::cell(tile, origin) }
    }

    /// The variant that a painted tile shows: the one it is pinned to, or else the one that a hash picks by weight.
    pub(crate) fn painted(catalog: &Catalog, tile: Tile, hash: u64) -> Self {
        let definition = catalog.tile(tile.id);
        let by_weight = || pick_by_weight(definition.art.len(), &definition.weights, hash) as u64;
        let orientation = if definition.upright { Orientation::UPRIGHT } else { tile.orientation };
        Self { orientation, ..Self::variant(catalog, tile.id, tile.pin.map_or_else(by_weight, u64::from)) }
    }

    /// A piece that fills one cell.
    pub(crate) fn cell(tile: TileId, origin: Origin) -> Self {
        Self { tile, origin, is_main: false, orientation: Orientation::UPRIGHT, cut: None, is_border: false }
    }

    /// The same piece with only the quarters whose bits are set, counted clockwise from north-east.
    pub(crate) fn only(self, bits: u8) -> Self {
        let cut = self.cut.unwrap_or([Some((0, 0)); 4]);
        Self { cut: Some(std::array::from_fn(|quarter| cut[quarter].filter(|_| bits >> quarter & 1 == 1))), ..self }
    }

    /// What to draw in place of the cell at `origin`, if the piece is put together from quarters. `tile_size` is that of
    /// its sheet. Only a tile with an [`AutoTile`](crate::world::AutoTile), or one beside it, has such pieces.
    pub fn quarters(self, tile_size: u32) -> Option<impl Iterator<Item = Quarter>> {
        let near = (0, tile_size / 2);
        let far = (tile_size / 2, tile_size - tile_size / 2);
        let places = [(far, near), (far, far), (near, far), (near, near)];
        Some(self.cut?.into_iter().zip(places).filter_map(move |(shift, ((x, width), (y, height)))| {
            let (dx, dy) = shift?;
            let from = |origin: u32, at: u32, shift: i16| origin.saturating_add(at).saturating_add_signed(shift.into());
            let origin = (from(self.origin.0, x, dx), from(self.origin.1, y, dy));
            Some(Quarter { origin, offset: (x, y), size: (width, height) })
        }))
    }
}

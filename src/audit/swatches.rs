//! The average colours of tiles' art.

use std::sync::OnceLock;

use glam::{Vec3, Vec4};
use rustc_hash::FxHashMap;

use crate::render::Art;
use crate::scene::Piece;
use crate::world::{Catalog, LoadError, TileId, TilePos, World};

/// Pixels to a tile at which art is averaged.
const SCALE: i32 = 8;

/// What a tile's art puts on one cell.
pub struct Swatch {
    /// From the tile's own cell.
    pub step: TilePos,
    pub colour: Vec3,
    /// The share of the cell that it hides.
    pub cover: f32,
}

/// A tile is averaged when it is first met.
pub struct Swatches {
    art: Art,
    tiles: FxHashMap<TileId, OnceLock<Vec<Swatch>>>,
}

impl Swatches {
    pub fn of(world: &World) -> Result<Self, LoadError> {
        let art = Art::load(world);
        art.verify()?;
        let ids = world.catalog().tiles().map(|(id, _)| id).chain([TileId::UNKNOWN]);
        Ok(Self { art, tiles: ids.map(|id| (id, OnceLock::new())).collect() })
    }

    pub fn of_tile(&self, catalog: &Catalog, tile: TileId) -> &[Swatch] {
        let average = |(step, slice): (TilePos, image::RgbaImage)| {
            let pixels = slice.pixels().map(|pixel| Vec4::from(pixel.0.map(f32::from)) / 255.0);
            let sum: Vec4 = pixels.map(|pixel| (pixel.truncate() * pixel.w).extend(pixel.w)).sum();
            Swatch { step, colour: sum.truncate() / sum.w.max(1e-6), cover: sum.w / (SCALE * SCALE) as f32 }
        };
        let cut = || self.art.slices(Piece::variant(catalog, tile, 0), SCALE).into_iter().map(average).collect();
        self.tiles.get(&tile).map_or(&[], |swatches| swatches.get_or_init(cut))
    }
}

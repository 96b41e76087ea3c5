//! Flat pictures of the tile layers and the scenery, without relief or shadows. They need no graphics device.

use std::collections::BTreeSet;

use glam::IVec2;
use image::RgbaImage;
use rayon::prelude::*;

use super::art::{Art, SpriteCache, SpriteKey};
use super::bake::{Composed, Painter, ReliefStyle, Shown};
use super::entities::sprite_reach;
use super::error::RenderError;
use super::picture::{Area, Picture, unmultiplied};
use super::scenery;
use crate::scene::Piece;
use crate::world::{
    CHUNK, Chunk, ChunkPos, Floor, LoadError, PlacedEntity, PrefabId, Tile, TileDef, TileId, TilePos, TileRect, World,
};

const MAX_SIDE: u32 = 16384;

/// A picture of part of the world, or of one prefab alone.
pub struct Still {
    /// The tiles to draw.
    pub area: TileRect,
    /// The prefab to draw alone, with its corner on the origin. With none, the world is drawn.
    pub prefab: Option<PrefabId>,
    /// The one floor to draw. With none, every floor is stacked, roofs included.
    pub floor: Option<Floor>,
    /// The picture's size in pixels. With none, tiles have the size of their art.
    pub size: Option<[u32; 2]>,
    /// The seconds that animated tiles show.
    pub clock: f64,
}

impl Still {
    /// Its width and height in pixels. It is an error if the picture would be empty or too large.
    pub fn pixel_size(&self, world: &World) -> Result<[u32; 2], RenderError> {
        let tiles = self.area.size();
        let tile_size = world.settings().tile_size;
        let [width, height] =
            self.size.map_or([tiles.width, tiles.height].map(|side| side as u64 * u64::from(tile_size)), |size| {
                size.map(u64::from)
            });
        if width.min(height) == 0 || width.max(height) > MAX_SIDE.into() {
            return Err(RenderError::Size { width, height, limit: MAX_SIDE });
        }
        Ok([width as u32, height as u32])
    }

    /// Draws it, and calls `progress` for each chunk done.
    pub fn draw(&self, world: &World, art: &Art, progress: impl Fn() + Sync) -> Result<RgbaImage, RenderError> {
        self.draw_with(world, (art, ReliefStyle::Off), progress)
    }

    /// The same with the slopes of roofs and the shadows of walls, unless `relief` is off.
    pub(super) fn draw_with(
        &self,
        world: &World,
        look: (&Art, ReliefStyle),
        progress: impl Fn() + Sync,
    ) -> Result<RgbaImage, RenderError> {
        let [width, height] = self.pixel_size(world)?;
        let mut image = RgbaImage::new(width, height);
        let mut rows = image.chunks_exact_mut(4 * width as usize);
        self.rows_with::<RenderError>(world, look, progress, |drawn| {
            rows.next().into_iter().for_each(|row| row.copy_from_slice(drawn));
            Ok(())
        })?;
        Ok(image)
    }

    /// Draws it from the top down, and passes on each row as RGBA bytes. It holds only one row of chunks at a time.
    pub fn draw_rows<E: From<RenderError>>(
        &self,
        world: &World,
        art: &Art,
        progress: impl Fn() + Sync,
        take_row: impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        self.rows_with(world, (art, ReliefStyle::Off), progress, take_row)
    }

    fn rows_with<E: From<RenderError>>(
        &self,
        world: &World,
        look @ (art, _): (&Art, ReliefStyle),
        progress: impl Fn() + Sync,
        mut take_row: impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        let tiles = self.area.size();
        let [width, height] = self.pixel_size(world)?.map(u64::from);
        let size = IVec2::new(width as i32, height as i32);
        let tile_size = world.settings().tile_size;
        let scale =
            (width.div_ceil(tiles.width as u64).max(height.div_ceil(tiles.height as u64)) as i32).min(tile_size as i32);
        let to_picture = |pos: TilePos| {
            let within = pos - self.area.min;
            (glam::I64Vec2::new(within.x.into(), within.y.into()) * size.as_i64vec2()
                / glam::I64Vec2::new(tiles.width.into(), tiles.height.into()))
            .as_ivec2()
        };

        let is_distant = 2 * width <= tiles.width as u64 && 2 * height <= tiles.height as u64;
        let draw_part = |&pos: &ChunkPos| {
            let shown = pos.rect().intersection(self.area);
            let area = Area { min: to_picture(shown.min), max: to_picture(shown.max) };
            progress();
            if area.min.cmpge(area.max).any() {
                return Ok(None);
            }
            let chunk = self
                .prefab
                .map_or_else(|| world.chunk_without_relief(pos), |prefab| world.prefab_chunk(prefab, pos))?;
            let painted =
                if is_distant { self.dot(&chunk, art) } else { self.paint(world, look, (pos, chunk), scale)? };
            let first = IVec2::new(shown.min.x, shown.min.y).rem_euclid(IVec2::splat(CHUNK)) * scale + 1;
            let mut cropped = Picture::new(IVec2::new(shown.size().width, shown.size().height) * scale);
            cropped.copy(&painted, -first);
            Ok(Some(cropped.resized(area.max - area.min)))
        };

        let chunks: Vec<_> = self.area.chunks().collect();
        let mut row = Vec::new();
        for band in chunks.chunk_by(|a, b| a.y == b.y) {
            let parts: Result<Vec<_>, LoadError> = band.par_iter().map(draw_part).collect();
            // The parts are all as tall, and lie side by side with no gap.
            let parts = Vec::from_iter(parts.map_err(RenderError::from)?.into_iter().flatten());
            for y in 0..parts.first().map_or(0, |part| part.size.y as usize) {
                row.clear();
                for part in &parts {
                    let length = part.size.x as usize;
                    row.extend(part.pixels[y * length..][..length].iter().flat_map(|&pixel| unmultiplied(pixel)));
                }
                take_row(&row)?;
            }
        }
        Ok(())
    }

    fn shows(&self, floor: Floor) -> bool {
        self.floor.is_none_or(|only| only == floor)
    }

    /// The entities with a sprite of their own that may show in a chunk, from the bottom up.
    fn scenery(&self, world: &World, pos: ChunkPos) -> Result<Vec<PlacedEntity>, LoadError> {
        // A stretched sprite can reach any distance, but only in a prefab is a wide search cheap.
        let reach = if self.prefab.is_some() { 4 * CHUNK } else { 2 * sprite_reach(world.catalog(), 3) };
        let near = pos.rect().grown(reach);
        let mut found =
            self.prefab.map_or_else(|| world.entities_in(near), |prefab| world.prefab_entities(prefab, near))?;
        found.retain(|placed| placed.entity.sprite.is_some());
        found.sort_by(|a, b| a.entity.position().y.total_cmp(&b.entity.position().y));
        found.sort_by_key(|placed| placed.entity.order);
        Ok(found)
    }

    fn paint(
        &self,
        world: &World,
        (art, relief): (&Art, ReliefStyle),
        (pos, chunk): (ChunkPos, Chunk),
        scale: i32,
    ) -> Result<Picture, LoadError> {
        let composed = Composed::flat(chunk);
        let mut painter = Painter::new(art, world.settings(), &composed, (Chunk::TILES, scale), relief);
        painter.playhead.clock = self.clock;
        let sprites = self.scenery(world, pos)?;
        let floors = composed.chunk.floors().map(|(floor, _)| floor).chain(sprites.iter().map(|placed| placed.floor));
        for floor in BTreeSet::from_iter(floors.filter(|&floor| self.shows(floor))) {
            painter.floor(floor, Shown::Everything);
            for placed in sprites.iter().filter(|placed| placed.floor == floor) {
                scenery::draw(&mut painter.picture, (world.catalog(), art), placed, (pos.origin(), scale), self.clock);
            }
        }
        Ok(painter.picture)
    }

    /// Draws a chunk at one pixel to a tile, for a picture so small that variants, auto-tiles and transitions would not
    /// show.
    fn dot(&self, chunk: &Chunk, art: &Art) -> Picture {
        let mut picture = Picture::new(IVec2::splat(CHUNK + 2));
        let catalog = chunk.catalog();
        let reach = Chunk::TILES.grown(TileDef::MAX_OVERHANG);
        let mut sprites = SpriteCache::new(art);
        for (_, tiles) in chunk.floors().filter(|&(floor, _)| self.shows(floor)) {
            for (index, layer) in
                catalog.layers().iter().enumerate().filter(|&(index, layer)| tiles.uses(index) && !layer.hidden)
            {
                let cut = |tile| SpriteKey {
                    opacity: layer.alpha(),
                    colour: layer.tint,
                    ..SpriteKey::plain(Piece::variant(catalog, tile, 0).at(catalog, self.clock), 1)
                };
                let mut last = (TileId::UNKNOWN, sprites.get(cut(TileId::UNKNOWN)));
                for (y, x) in (reach.min.y..reach.max.y).flat_map(|y| (reach.min.x..reach.max.x).map(move |x| (y, x))) {
                    let is_small = |tile: &Tile| catalog.large_extent(tile.id).is_none();
                    let Some(tile) = tiles.tile(index, TilePos::new(x, y)).filter(is_small) else { continue };
                    if last.0 != tile.id {
                        last = (tile.id, sprites.get(cut(tile.id)));
                    }
                    let sprite = last.1;
                    match (&sprite.picture.pixels[..], IVec2::new(x, y) + 1 + sprite.offset) {
                        (&[pixel], at) => picture.blend_pixel(at, pixel),
                        (_, at) => picture.blend(&sprite.picture, at),
                    }
                }
                for large in tiles.large_tiles().iter().filter(|large| large.layer == index) {
                    let orientation = catalog.tile(large.tile.id).shown_orientation(large.tile.orientation);
                    let upright = cut(large.tile.id);
                    let sprite = sprites.get(SpriteKey { piece: Piece { orientation, ..upright.piece }, ..upright });
                    picture.blend(&sprite.picture, IVec2::new(large.pivot.x, large.pivot.y) + 1 + sprite.offset);
                }
            }
        }
        picture
    }
}

//! The ground as one small picture for each region. The depth view shows it from too far up for chunks, and in place of chunks
//! that are not ready.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{DVec2, IVec2, Vec2, Vec3};

use super::bake::Baker;
use super::cache::Cache;
use super::draw_list::{DrawList, Quad};
use super::picture::{Picture, opaque, tinted, translucent};
use super::shade::Shade;
use super::span::Span;
use super::texture::Texture;
use super::workers::{Waker, Workers, urgently};
use crate::bug::Bug;
use crate::world::{ChunkPos, Colour, DirtyRegions, Floor, LoadError, RegionPos, TileId, TilePos, TileRect, World};

/// Tiles to a pixel, each way.
const STEP: i32 = 2;
const MAX_BYTES: usize = 8 << 20;
/// What the mottles of the minimal tier leave of the ground's brightness, on average.
const MOTTLED: f32 = 0.95;
/// The share of its pixel that a tree or a rock takes.
const LANDMARK: f32 = 0.8;

/// The tiles of a region that lie inside the world.
fn tiles_of(world: &World, pos: RegionPos) -> TileRect {
    pos.rect().intersection(world.size().tiles().rect())
}

/// Paints the part of an area that lies in one chunk. It has the terrain and the paint on the ground, but nothing that is built.
fn paint_chunk(world: &World, pos: ChunkPos, area: TileRect, picture: &mut Picture) -> Result<(), LoadError> {
    let wrapped = world.size().wrap_chunk(pos);
    let near = world.terrain().neighbourhood(wrapped, |pos| world.kind_at(pos))?;
    let catalog = world.catalog();
    let content = world.region(wrapped.region())?.map(|region| &region.content);
    let paint = content.and_then(|content| {
        content.floors.get(&Floor::STREET)?.layers.get(&catalog.layers()[catalog.ground_layer()].id)
    });
    let colour = |id: TileId| catalog.tile(id).colour.to_vec3();
    for first in pos.rect().intersection(area).tiles().filter(|tile| tile.x % STEP == 0 && tile.y % STEP == 0) {
        let mut sum = Vec3::ZERO;
        let mut landmark = None;
        let mut tint = u8::MAX;
        for tile in TileRect::new(wrapped.origin() + first.local(), (STEP, STEP).into()).tiles() {
            let generated = world.terrain().generate(&near, tile);
            let stored = tile - wrapped.region().rect().min;
            let painted = paint.and_then(|paint| paint.get(stored)?.key()).map(|key| catalog.tile_id(key.as_str()));
            sum += colour(painted.unwrap_or(generated.ground));
            landmark = landmark.or(generated.object.filter(|&id| painted.is_none() && catalog.is_landmark(id)));
            let height = content.and_then(|content| content.heights.get(stored).copied());
            tint = world.settings().relief.tint(height.unwrap_or(generated.height));
        }
        let ground = sum * (MOTTLED / (STEP * STEP) as f32);
        let seen = landmark.map_or(ground, |id| ground.lerp(colour(id), LANDMARK));
        let at = first - area.min;
        picture.pixels[(at.y / STEP * picture.size.x + at.x / STEP) as usize] = tinted(translucent(seen, 1.0), tint);
    }
    Ok(())
}

/// It has a border of one pixel, so that filtering joins it to its neighbours.
fn paint(Baker { world, uploader, .. }: &Baker, pos: RegionPos) -> Arc<Texture> {
    let area = tiles_of(world, pos).grown(STEP);
    let size = IVec2::new(area.size().width, area.size().height) / STEP;
    let mut picture = Picture::from_fn(size, |_| opaque(Colour::MISSING));
    // The overview reports a region that cannot be read.
    area.chunks().for_each(|chunk| _ = paint_chunk(world, chunk, area, &mut picture));
    uploader.upload_smooth(&picture)
}

struct Painted {
    tiles: TileRect,
    texture: Arc<Texture>,
    /// It is still drawn until it has been painted again.
    is_stale: bool,
}

impl Painted {
    fn note(&mut self, world: &World, dirty: &DirtyRegions) {
        let is_touched = |&changed: &TileRect| world.size().overlaps(changed, self.tiles.grown(STEP));
        self.is_stale |= dirty.is_total() || dirty.on_the_world().iter().any(is_touched);
    }
}

pub struct Landscape {
    regions: Cache<RegionPos, Painted>,
    painters: Workers<RegionPos, (World, Arc<Texture>)>,
}

impl Default for Landscape {
    fn default() -> Self {
        Self { regions: Cache::new(MAX_BYTES), painters: Workers::new(4) }
    }
}

/// The regions under an area, from its middle outward. Each comes with how far it is moved by the world's wrapping.
fn regions_under(world: &World, area: TileRect) -> Vec<(RegionPos, TilePos)> {
    let whole = world.size().tiles().rect();
    let of_lap = |shift: TilePos| {
        let part = whole.intersection(area.moved(TilePos::ZERO - shift));
        let [first, last] = [part.min, part.last()].map(|tile| tile.chunk().region());
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| (RegionPos::new(x, y), shift)))
    };
    let mut regions = Vec::from_iter(world.size().shifts(whole, area).flat_map(of_lap));
    regions.sort_by_key(|&(pos, shift)| pos.rect().moved(shift).distance(area.centre()));
    regions
}

impl Landscape {
    pub fn set_waker(&mut self, waker: Waker) {
        self.painters.waker = waker;
    }

    /// Takes note of an edit, which led to `world`.
    pub fn note(&mut self, world: &World, dirty: &DirtyRegions) {
        self.regions.values_mut().for_each(|painted| painted.note(world, dirty));
    }

    fn store(&mut self, world: &World, pos: RegionPos, (source, texture): (World, Arc<Texture>)) {
        let mut painted = Painted { tiles: tiles_of(&source, pos), texture, is_stale: false };
        painted.note(world, &DirtyRegions::between(&source, world));
        self.regions.insert(pos, painted.texture.bytes(), painted);
    }

    /// Paints the regions under an area, at once or in the background. It says whether all are up to date.
    pub fn want(&mut self, baker: &Baker, area: TileRect, waits: bool) -> Result<bool, Bug> {
        self.regions.advance();
        for (pos, done) in self.painters.finished() {
            self.store(&baker.world, pos, done?);
        }
        let mut now = HashMap::new();
        let mut is_complete = true;
        for (pos, _) in regions_under(&baker.world, area) {
            if self.regions.touch(pos).is_some_and(|painted| !painted.is_stale) {
                continue;
            }
            if waits {
                now.insert(pos, ());
            } else {
                is_complete = false;
                self.painters.offer(pos, 1, || {
                    let baker = baker.in_background();
                    move || (baker.world.clone(), paint(&baker, pos))
                });
            }
        }
        drop(self.regions.hold());
        for (pos, done) in urgently(now, |pos, ()| (baker.world.clone(), paint(baker, pos))) {
            self.store(&baker.world, pos, done?);
        }
        Ok(is_complete)
    }

    /// Draws what is ready of an area, and returns the parts of it that are not.
    pub fn draw(
        &self,
        list: &mut DrawList,
        (world, area): (&World, TileRect),
        (camera, scale): (DVec2, f32),
        shade: Shade,
    ) -> Vec<TileRect> {
        let mut missing = Vec::new();
        for (pos, shift) in regions_under(world, area) {
            let whole = tiles_of(world, pos).moved(shift);
            let part = whole.intersection(area);
            let Some(Painted { texture, .. }) = self.regions.get(pos) else {
                missing.push(part);
                continue;
            };
            let tiles =
                Span { min: (part.min.corner() - camera).as_vec2(), max: (part.max.corner() - camera).as_vec2() };
            let texels =
                Span::of(part.moved(TilePos::ZERO - whole.min)).mapped(Vec2::splat(1.0 / STEP as f32), Vec2::ONE);
            list.push(Quad { texels, is_opaque: true, ..Quad::flat(texture, tiles, scale, shade) });
        }
        missing
    }
}

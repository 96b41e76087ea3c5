//! The whole overmap as a picture, one pixel to a chunk, with the chunks that hold a street, a river or a POI.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec2, IVec2, Vec2};
use rayon::prelude::*;

use super::draw_list::{DrawList, Quad};
use super::picture::{Picture, Pixel, opaque};
use super::shade::Shade;
use super::span::Span;
use super::texture::{Texture, Uploader};
use crate::world::{
    ChunkPos, Colour, DirtyRegions, DocumentKey, LoadError, RoadPurpose, TilePos, TileRect, World, WorldSize,
};

const POI: Colour = Colour([0xa9, 0xa6, 0xa2]);
const STREETS: Colour = Colour([0x8f, 0x98, 0x90]);
/// The tiles between the places of a road that mark their chunks.
const ROAD_STEP: i32 = 16;

pub struct Overview {
    size: WorldSize,
    kinds: Picture,
    built: Built,
    /// In squares, and blurred.
    textures: [Arc<Texture>; 2],
    /// The first region that could not be read. It shows in the colour of missing things.
    pub error: Option<LoadError>,
}

fn colour_at(world: &World, pos: ChunkPos) -> Pixel {
    opaque(world.kind_at(pos).map_or(Colour::MISSING, |kind| world.catalog().kind(kind).colour))
}

/// What lies over the kinds, from the bottom up.
type Built = Vec<(TileRect, Pixel)>;

fn built(world: &World) -> Built {
    let mut roads = BTreeMap::new();
    for road in world.roads() {
        let surface = road.style.surface.as_ref().and_then(|key| world.catalog().tile_by_key(key.as_str()));
        let (is_river, colour) = match (road.style.purpose, surface) {
            (RoadPurpose::Water, Some(water)) => (true, water.colour),
            (RoadPurpose::Traffic, _) => (false, STREETS),
            _ => continue,
        };
        for step in 0..=road.line.length() as i32 / ROAD_STEP {
            let pos = TilePos::under(road.line.point_at(f64::from(step * ROAD_STEP))).chunk();
            roads.insert((is_river, pos), (pos.rect(), opaque(colour)));
        }
    }
    roads.into_values().chain(world.pois().map(|(_, poi)| (poi.rect(), opaque(POI)))).collect()
}

fn set(picture: &mut Picture, size: WorldSize, pos: ChunkPos, pixel: Pixel) {
    let pos = size.wrap_chunk(pos);
    picture.pixels[(pos.y * size.width() + pos.x) as usize] = pixel;
}

fn upload(kinds: &Picture, built: &Built, size: WorldSize, uploader: &Uploader) -> [Arc<Texture>; 2] {
    let mut picture = kinds.clone();
    for &(area, pixel) in built {
        area.chunks().for_each(|pos| set(&mut picture, size, pos, pixel));
    }
    [uploader.upload(&picture), uploader.upload_smooth(&picture)]
}

impl Overview {
    pub fn build(world: &World, uploader: &Uploader) -> Self {
        let size = world.size();
        let pixels = (0..size.width() * size.height())
            .into_par_iter()
            .map(|index| colour_at(world, ChunkPos::new(index % size.width(), index / size.width())));
        let kinds = Picture { size: IVec2::new(size.width(), size.height()), pixels: pixels.collect() };
        let built = built(world);
        let error = world.region_positions().find_map(|pos| world.region(pos).err());
        Self { size, textures: upload(&kinds, &built, size, uploader), kinds, built, error }
    }

    /// Updates it after an edit, which was made to `earlier`.
    pub fn patch(&mut self, [earlier, world]: [&World; 2], dirty: &DirtyRegions, uploader: &Uploader) {
        let is_built =
            |key: &_| matches!(key, DocumentKey::Poi(_) | DocumentKey::Road(_) | DocumentKey::RoadProfile(_));
        let has_moved = world.changes_since(earlier).iter().any(is_built);
        let areas = dirty.overmap();
        if areas.is_empty() && !has_moved {
            return;
        }
        let built = built(world);
        if areas.is_empty() && built == self.built {
            return;
        }
        areas
            .iter()
            .flat_map(|area| area.chunks())
            .for_each(|pos| set(&mut self.kinds, self.size, pos, colour_at(world, pos)));
        self.textures = upload(&self.kinds, &built, self.size, uploader);
        self.built = built;
    }

    /// Draws the overmap under an area, which may wrap any number of times.
    pub fn draw(&self, list: &mut DrawList, area: TileRect, camera: DVec2, scale: f32, shade: Shade) {
        self.draw_texture(&self.textures[0], list, area, (camera, scale), shade);
    }

    /// The same out of focus, to stand in for ground that is not ready.
    pub fn draw_blurred(&self, list: &mut DrawList, area: TileRect, camera: DVec2, scale: f32, shade: Shade) {
        self.draw_texture(&self.textures[1], list, area, (camera, scale), shade);
    }

    fn draw_texture(
        &self,
        texture: &Arc<Texture>,
        list: &mut DrawList,
        area: TileRect,
        (camera, scale): (DVec2, f32),
        shade: Shade,
    ) {
        let whole = self.size.tiles().rect();
        let per_tile = texture.size / whole.max.corner().as_vec2();
        for shift in self.size.shifts(whole, area) {
            let part = whole.moved(shift).intersection(area);
            let tiles =
                Span { min: (part.min.corner() - camera).as_vec2(), max: (part.max.corner() - camera).as_vec2() };
            let texels = Span::of(part).moved(-shift.corner().as_vec2()).mapped(per_tile, Vec2::ZERO);
            list.push(Quad { texels, is_opaque: true, ..Quad::flat(texture, tiles, scale, shade) });
        }
    }
}

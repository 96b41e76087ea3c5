//! The whole overmap as a picture, one pixel to a chunk.

use std::sync::Arc;

use glam::{DVec2, IVec2, Vec2};
use rayon::prelude::*;

use super::draw_list::{DrawList, Quad};
use super::picture::{Picture, Pixel, opaque};
use super::shade::Shade;
use super::span::Span;
use super::texture::{Texture, Uploader};
use crate::world::{ChunkPos, Colour, DirtyRegions, LoadError, TileRect, World, WorldSize};

const POI: Colour = Colour([0xa9, 0xa6, 0xa2]);

pub struct Overview {
    size: WorldSize,
    kinds: Picture,
    pois: Vec<TileRect>,
    texture: Arc<Texture>,
    /// The first region that could not be read. It shows in the colour of missing things.
    pub error: Option<LoadError>,
}

fn colour_at(world: &World, pos: ChunkPos) -> Pixel {
    opaque(world.kind_at(pos).map_or(Colour::MISSING, |kind| world.catalog().kind(kind).colour))
}

fn footprints(world: &World) -> Vec<TileRect> {
    world.pois().map(|(_, poi)| poi.rect()).collect()
}

fn set(picture: &mut Picture, size: WorldSize, pos: ChunkPos, pixel: Pixel) {
    let pos = size.wrap_chunk(pos);
    picture.pixels[(pos.y * size.width() + pos.x) as usize] = pixel;
}

fn upload(kinds: &Picture, pois: &[TileRect], size: WorldSize, uploader: &Uploader) -> Arc<Texture> {
    let mut picture = kinds.clone();
    pois.iter().flat_map(|rect| rect.chunks()).for_each(|pos| set(&mut picture, size, pos, opaque(POI)));
    uploader.upload(&picture)
}

impl Overview {
    pub fn build(world: &World, uploader: &Uploader) -> Self {
        let size = world.size();
        let pixels = (0..size.width() * size.height())
            .into_par_iter()
            .map(|index| colour_at(world, ChunkPos::new(index % size.width(), index / size.width())));
        let kinds = Picture { size: IVec2::new(size.width(), size.height()), pixels: pixels.collect() };
        let pois = footprints(world);
        let error = world.region_positions().find_map(|pos| world.region(pos).err());
        Self { size, texture: upload(&kinds, &pois, size, uploader), kinds, pois, error }
    }

    /// Updates it after an edit.
    pub fn patch(&mut self, world: &World, dirty: &DirtyRegions, uploader: &Uploader) {
        let areas = dirty.overmap();
        if areas.is_empty() && dirty.is_only_paint() {
            return;
        }
        let pois = footprints(world);
        if areas.is_empty() && pois == self.pois {
            return;
        }
        areas
            .iter()
            .flat_map(|area| area.chunks())
            .for_each(|pos| set(&mut self.kinds, self.size, pos, colour_at(world, pos)));
        self.texture = upload(&self.kinds, &pois, self.size, uploader);
        self.pois = pois;
    }

    /// Draws the overmap under an area, which may wrap any number of times.
    pub fn draw(&self, list: &mut DrawList, area: TileRect, camera: DVec2, scale: f32, shade: Shade) {
        let texture = &self.texture;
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

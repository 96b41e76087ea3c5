//! The minimal tier's ground: each area in its one colour, with rounded outlines, as on a map.

use glam::{FloatExt, IVec2, Vec2, Vec3};
use rustc_hash::FxHashMap;

use super::painter::Painter;
use crate::render::art::SpriteKey;
use crate::render::picture::{Picture, brightened, opaque, translucent};
use crate::scene::Piece;
use crate::world::{Catalog, ChunkFloor, Feature, Floor, TileId, TilePos, hash};

/// With fewer pixels to a tile than this, a rounded outline looks no different from its cells.
const LEAST_SCALE: i32 = 3;
/// The sides, in tiles, of the patches that keep wide areas from being one colour, and how much each darkens at most.
/// They divide a chunk, so that they join across the world's edge.
const MOTTLES: [(i32, f32); 2] = [(16, 0.07), (4, 0.025)];
/// Half the width of a contour line, in tiles.
const CONTOUR_WIDTH: f32 = 0.11;
const LEAST_SCALE_FOR_GRAIN: i32 = 8;
/// How much the grain is exaggerated, because distance dims it, and the most that it brightens or darkens a pixel.
const GRAIN: f32 = 2.2;
const MOST_GRAIN: f32 = 0.15;
const SURF: Vec3 = Vec3::new(0.93, 0.99, 1.0);

/// How much the cell before, the cell itself and the cell after count at a place from 0 to 1 across it.
fn weights(at: f32) -> Vec3 {
    Vec3::new(0.5 * (1.0 - at) * (1.0 - at), 0.5 + at * (1.0 - at), 0.5 * at * at)
}

/// How much brighter each pixel of a tile's art is than the whole, so that a field keeps its furrows. Art that is not one
/// opaque tile has no grain.
fn grain(art: &Picture, scale: i32) -> Vec<f32> {
    if art.size != IVec2::splat(scale) || art.pixels.iter().any(|pixel| pixel >> 24 < 255) {
        return Vec::new();
    }
    let brightness = |pixel: &u32| pixel.to_le_bytes()[..3].iter().map(|&channel| f32::from(channel)).sum::<f32>();
    let mean = (art.pixels.iter().map(brightness).sum::<f32>() / art.pixels.len() as f32).max(1.0);
    art.pixels
        .iter()
        .map(|pixel| 1.0 + (GRAIN * (brightness(pixel) / mean - 1.0)).clamp(-MOST_GRAIN, MOST_GRAIN))
        .collect()
}

/// Paints a cell where grounds meet. Each pixel goes to the ground that weighs most among the nine cells round it.
fn outline(picture: &mut Picture, catalog: &Catalog, around: [[TileId; 3]; 3]) {
    let mut distinct = around.concat();
    distinct.sort_unstable();
    distinct.dedup();
    let grounds = Vec::from_iter(distinct.into_iter().map(|id| {
        let tile = catalog.tile(id);
        let rows = around.map(|row| Vec3::from(row.map(|near| f32::from(near == id))));
        (rows, tile.colour.to_vec3(), tile.feature == Some(Feature::Water))
    }));
    let scale = picture.size.x as f32;
    let across = Vec::from_iter((0..picture.size.x).map(|x| weights((x as f32 + 0.5) / scale)));
    let mut columns = Vec::new();
    picture.rows(picture.area(), |first, row| {
        let down = across[first.y as usize];
        columns.clear();
        columns.extend(grounds.iter().map(|([north, own, south], ..)| north * down.x + own * down.y + south * down.z));
        for (pixel, across) in row.iter_mut().zip(&across) {
            let [mut best, mut next] = [(-1.0, 0); 2];
            for found in columns.iter().map(|columns| columns.dot(*across)).zip(0..) {
                if found.0 > best.0 {
                    [best, next] = [found, best];
                } else if found.0 > next.0 {
                    next = found;
                }
            }
            // The weights of two grounds part by about 2 for each tile.
            let inset = (best.0 - next.0) / 2.0;
            let [(_, own, is_water), (_, other, is_by_water)] = [best.1, next.1].map(|index: usize| grounds[index]);
            let edge = |width: f32| (1.0 - inset / width).clamp(0.0, 1.0);
            let colour = own.lerp(other, (0.5 - inset * scale).max(0.0) * edge(0.4));
            *pixel = translucent(
                match (is_water, is_by_water) {
                    (true, false) => colour.lerp(SURF, 0.85 * edge(0.42).sqrt()),
                    (false, true) => colour * (1.0 - 0.16 * edge(0.16)),
                    (false, false) => colour * (1.0 - 0.09 * edge(0.12)),
                    (true, true) => own.lerp(other, 0.5 * edge(0.5)),
                },
                1.0,
            );
        }
    });
}

impl Painter<'_> {
    /// How much the ground is darkened at a cell's north-west corner.
    fn mottle(&self, corner: TilePos) -> f32 {
        let layer = |(side, depth): (i32, f32)| {
            let first = TilePos::new(corner.x.div_euclid(side) * side, corner.y.div_euclid(side) * side);
            let share = (corner - first).corner().as_vec2() / side as f32;
            let value = |x, y| {
                hash::unit(hash::at(side as u64, self.composed.chunk.world_pos(first.offset(x * side, y * side))))
                    as f32
            };
            let row = |y| value(0, y) + (value(1, y) - value(0, y)) * share.x;
            (row(0) + (row(1) - row(0)) * share.y) * depth
        };
        MOTTLES.into_iter().map(layer).sum()
    }

    /// The height at a cell's north-west corner, in steps, averaged so that contours are round.
    fn smooth_height(&self, corner: TilePos) -> f32 {
        const WEIGHTS: [i32; 4] = [2, 3, 3, 2];
        let cells = (0..4).flat_map(|y| (0..4).map(move |x| (x, y)));
        let weighted = |(x, y): (usize, usize)| {
            WEIGHTS[x] * WEIGHTS[y] * self.composed.chunk.height(corner.offset(x as i32 - 2, y as i32 - 2)).steps()
        };
        cells.map(weighted).sum::<i32>() as f32 / 100.0
    }

    /// Where the ground climbs a step, draws a dark line with a light rim above it, so that hills read in any light.
    fn trace_contour(&self, picture: &mut Picture, local: TilePos) {
        let [north_west, north_east, south_west, south_east] =
            [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| self.smooth_height(local.offset(dx, dy)));
        let rise = Vec2::new(
            north_east + south_east - north_west - south_west,
            south_west + south_east - north_west - north_east,
        );
        let slope = rise.length() / 2.0;
        if slope < 0.02 {
            return;
        }
        let scale = self.scale as f32;
        let width = CONTOUR_WIDTH.max(1.0 / scale);
        picture.rows(picture.area(), |first, row| {
            let down = (first.y as f32 + 0.5) / scale;
            let [west, east] =
                [(north_west, south_west), (north_east, south_east)].map(|(north, south)| north.lerp(south, down));
            for (x, pixel) in (0..).zip(row) {
                let height = west.lerp(east, (x as f32 + 0.5) / scale);
                let uphill = (height - (height as i32) as f32 - 0.5) / slope / width;
                let line = |middle: f32| (1.0 - (uphill - middle).abs()).max(0.0);
                *pixel = brightened(*pixel, 1.0 - 0.17 * line(0.0) + 0.07 * line(1.2));
            }
        });
    }

    pub(super) fn flat_ground(&mut self, floor: Floor, tiles: &ChunkFloor, shown: impl Fn(TilePos) -> bool) {
        let chunk = &self.composed.chunk;
        let catalog = chunk.catalog();
        let layer = catalog.ground_layer();
        let ground = |local| tiles.tile(layer, local).filter(|_| shown(local)).map(|tile| tile.id);
        let area = self.overlapping();
        if floor != Floor::STREET {
            for (local, id) in area.tiles().filter_map(|local| Some((local, ground(local)?))) {
                self.colour_in(self.cell(local), opaque(catalog.tile(id).colour));
            }
            return;
        }

        let curved = self.curved(floor, layer);
        // A road brings its own outline.
        let is_road = |local| curved.is_some() && chunk.road_art().is_some_and(|roads| roads.is_laid(layer, local));
        let corners = crate::world::TileRect { max: area.max.offset(1, 1), ..area };
        let mottles = Vec::from_iter(corners.tiles().map(|corner| 1.0 - self.mottle(corner)));
        let mut picture = Picture::new(IVec2::splat(self.scale));
        let mut grains = FxHashMap::default();
        for (local, own) in area.tiles().filter_map(|local| Some((local, ground(local)?))) {
            let near = |x, y| ground(local.offset(x, y)).filter(|_| !is_road(local.offset(x, y))).unwrap_or(own);
            let is_rounded = self.scale >= LEAST_SCALE && !is_road(local);
            match is_rounded.then(|| [-1, 0, 1].map(|y| [-1, 0, 1].map(|x| near(x, y)))) {
                Some(around) if around != [[own; 3]; 3] => outline(&mut picture, catalog, around),
                _ => picture.pixels.fill(opaque(catalog.tile(own).colour)),
            }
            if let Some(patches) = curved.and_then(|curved| curved.get(&local)) {
                picture = self.with_flat_patches(picture, patches);
            }
            let is_land = catalog.tile(own).feature != Some(Feature::Water) && !is_road(local);
            if is_land && self.scale >= LEAST_SCALE && self.settings.effects.hill_shading {
                self.trace_contour(&mut picture, local);
                if self.scale >= LEAST_SCALE_FOR_GRAIN {
                    let piece = Piece::variant(catalog, own, hash::at(0, chunk.world_pos(local)));
                    let key = SpriteKey::plain(piece, self.scale);
                    let grain = grains.entry(key).or_insert_with(|| grain(&self.sprites.get(key).picture, self.scale));
                    picture.pixels.iter_mut().zip(grain).for_each(|(pixel, by)| *pixel = brightened(*pixel, *by));
                }
            }
            self.give_layers_look(&mut picture);
            let within = local - area.min;
            let width = corners.size().width;
            let tints = self.corner_tints(local);
            let tint = |corner: usize| {
                let mottle = mottles[((within.y + corner as i32 / 2) * width + within.x + corner as i32 % 2) as usize];
                (tints[corner] as f32 * mottle) as i32
            };
            self.shaded(&picture, local, std::array::from_fn(tint));
        }
    }
}

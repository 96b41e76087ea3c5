//! Painting the patches of a cell that a road crosses. Baked floors and exported atlases both get their pixels here.

use glam::{IVec2, Vec2};

use super::art::{Sprite, SpriteCache, SpriteKey};
use super::picture::{Area, Picture, Pixel, opaque, over, scaled};
use crate::scene::{Field, Laid, Patch, Piece, Run, SQUARES};
use crate::world::TilePos;
use crate::world::ribbon::End;

/// Art with no more pixels to a tile than this is pixel art, whose colours are never mixed.
const CRISP_SIDE: u32 = 16;

/// The picture of one cell.
pub(super) struct CellPicture {
    pub picture: Picture,
    is_crisp: bool,
}

fn mixed(from: Pixel, to: Pixel, share: f32) -> Pixel {
    let share = ((share * 256.0 + 0.5) as u32).min(256);
    // With each channel in 16 bits of one number, two multiplications do all four.
    let spread = |pixel: Pixel| (u64::from(pixel) | u64::from(pixel) << 24) & 0x00ff_00ff_00ff_00ff;
    let sum = (spread(from) * u64::from(256 - share) + spread(to) * u64::from(share)) >> 8 & 0x00ff_00ff_00ff_00ff;
    (sum | sum >> 24) as Pixel
}

/// The least and the greatest value of a field in a square.
fn range(corners: [f32; 4]) -> (f32, f32) {
    corners.into_iter().fold((f32::MAX, f32::MIN), |(least, most), value| (least.min(value), most.max(value)))
}

/// Rounds down a number that is no less than −4096. It is much faster than `floor` on a processor without SSE4.
fn whole(number: f32) -> i32 {
    (number + 4096.0) as i32 - 4096
}

impl Sprite {
    fn at(&self, pixel: IVec2) -> Pixel {
        self.picture.get(pixel - self.offset)
    }
}

impl CellPicture {
    /// A clear cell of `scale` pixels a side, for a world whose art has `tile_size`.
    pub fn new(scale: i32, tile_size: u32) -> Self {
        Self {
            picture: Picture::new(IVec2::splat(scale)),
            is_crisp: tile_size <= CRISP_SIDE && scale >= tile_size as i32,
        }
    }

    /// Paints over each pixel of the squares that pass a test. Both closures get the values of some fields.
    fn shade<const N: usize>(
        &mut self,
        fields: [&Field; N],
        is_wanted: impl Fn(usize, [(f32, f32); N]) -> bool,
        pixel: impl Fn(IVec2, [f32; N]) -> Pixel,
    ) {
        let scale = self.picture.size.x;
        let first_pixel = |x: usize, y: usize| (IVec2::new(x as i32, y as i32) * scale + 1) / SQUARES as i32;
        let step = SQUARES as f32 / scale as f32;
        for (x, y) in (0..SQUARES).flat_map(|y| (0..SQUARES).map(move |x| (x, y))) {
            let corners = fields.map(|field| field.corners(x, y));
            if !is_wanted(y * SQUARES + x, corners.map(range)) {
                continue;
            }
            self.picture.rows(Area { min: first_pixel(x, y), max: first_pixel(x + 1, y + 1) }, |first, row| {
                let within = (first.as_vec2() + 0.5) * step - Vec2::new(x as f32, y as f32);
                let mut values = [0.0; N];
                let mut steps = [0.0; N];
                for (index, [north_west, north_east, south_west, south_east]) in corners.into_iter().enumerate() {
                    let west = north_west + (south_west - north_west) * within.y;
                    let east = north_east + (south_east - north_east) * within.y;
                    values[index] = west + (east - west) * within.x;
                    steps[index] = (east - west) * step;
                }
                for (column, below) in (first.x..).zip(row) {
                    *below = over(pixel(first.with_x(column), values), *below);
                    values.iter_mut().zip(steps).for_each(|(value, step)| *value += step);
                }
            });
        }
    }

    /// Gives a function that keeps as much of a pixel as lies inside an edge, from its distance outside that edge.
    fn cutter(&self) -> impl Fn(Pixel, f32) -> Pixel + use<> {
        let scale = self.picture.size.x as f32;
        let is_crisp = self.is_crisp;
        move |pixel, distance| match 0.5 - distance * scale {
            share if share >= 0.99 || is_crisp && share >= 0.5 => pixel,
            share if share <= 0.01 || is_crisp => 0,
            share => scaled(pixel, (share * 255.0) as u32),
        }
    }

    fn within(&mut self, edge: &Field, pixel: impl Fn(IVec2) -> Pixel) {
        let cut = self.cutter();
        self.shade([edge], |_, [(least, _)]| least < 0.0, |at, [distance]| cut(pixel(at), distance));
    }

    fn edge(&mut self, sprite: &Sprite, axis: usize, place: &Field, squares: u16) {
        let scale = self.picture.size.x;
        let is_crisp = self.is_crisp;
        let [first, end] = [sprite.inked.min[axis] - 1, sprite.inked.max[axis] + 1].map(|at| at as f32 / scale as f32);
        let is_wanted =
            |square: usize, [(least, most)]: [(f32, f32); 1]| squares >> square & 1 == 1 && most > first && least < end;
        self.shade([place], is_wanted, |at, [place]| {
            let line = |line: i32| {
                let line = line.clamp(0, scale - 1);
                sprite.at(if axis == 0 { at.with_x(line) } else { at.with_y(line) })
            };
            match place * scale as f32 {
                // It goes a little past its cell, to cover the blend of the two grounds under it.
                place if place < -0.45 || place > scale as f32 + 0.45 => 0,
                place if is_crisp => line(whole(place)),
                place => {
                    let before = whole(place - 0.5);
                    mixed(line(before), line(before + 1), place - 0.5 - before as f32)
                }
            }
        });
    }

    /// `pixel` is clear further than `inked` tiles from the centre line.
    fn run(&mut self, run: &Run, inked: f32, pixel: impl Fn(f32, f32) -> Pixel) {
        let cut = self.cutter();
        let blur = 1.0 / self.picture.size.x as f32;
        // A line that is thinner than a pixel fades instead of breaking up.
        let half_width = run.half_width.max(blur / 2.0);
        let strength = if self.is_crisp { 255 } else { (run.half_width / half_width * 255.0) as u32 };
        let reach = half_width.min(inked) + blur;
        let is_wanted = |_, [_, (least, most)]: [(f32, f32); 2]| least < reach && most > -reach;
        let [(start, first_end), (stop, last_end)] = run.ends;
        self.shade([&run.along, &run.across], is_wanted, |_, [along, across]| {
            let (past, end) =
                if start - along > along - stop { (start - along, first_end) } else { (along - stop, last_end) };
            let distance = match end {
                End::Round if past <= 0.0 => across.abs() - half_width,
                End::Round => Vec2::new(past, across).length() - half_width,
                End::Square => past.max(across.abs() - half_width),
            };
            if distance < blur && across.abs() < reach {
                let pixel = pixel(along, across);
                cut(if strength == 255 { pixel } else { scaled(pixel, strength) }, distance)
            } else {
                0
            }
        });
    }

    /// Repeats a sprite along a run. `way` is the way in the sprite that points along it.
    fn art_run(&mut self, run: &Run, sprite: &Sprite, way: TilePos) {
        let scale = self.picture.size.x;
        let is_crisp = self.is_crisp;
        let forward = Vec2::new(way.x as f32, way.y as f32);
        // An odd number of tiles has one in its middle.
        let middle = forward.perp().abs() * (2.0 * run.half_width).round().max(1.0) / 2.0;
        // The art repeats. A division for each texel would take longer than all the rest.
        let wrapped = |at: i32| at + scale * (i32::from(at < 0) - i32::from(at >= scale));
        let texel = |x: i32, y: i32| sprite.at(IVec2::new(wrapped(x), wrapped(y)));
        // Most of a centre line's tile is clear.
        let aside = usize::from(way.y == 0);
        let sides = [sprite.inked.min, sprite.inked.max].map(|side| (side[aside] as f32 / scale as f32 - 0.5).abs());
        let inked = if run.half_width <= 0.5 { sides[0].max(sides[1]) } else { run.half_width };
        self.run(run, inked, |along, across| {
            let tiles = forward * along + forward.perp() * across + middle;
            let place = (tiles - IVec2::new(whole(tiles.x), whole(tiles.y)).as_vec2()) * scale as f32;
            if is_crisp {
                return texel(whole(place.x), whole(place.y));
            }
            let (x, y) = (whole(place.x - 0.5), whole(place.y - 0.5));
            let four = match sprite.picture.square(IVec2::new(x, y) - sprite.offset) {
                Some(four) if x.min(y) >= 0 && x.max(y) < scale - 1 => four,
                _ => [texel(x, y), texel(x + 1, y), texel(x, y + 1), texel(x + 1, y + 1)],
            };
            if four == [four[0]; 4] {
                return four[0];
            }
            let row = |first: usize| mixed(four[first], four[first + 1], place.x - 0.5 - x as f32);
            mixed(row(0), row(2), place.y - 0.5 - y as f32)
        });
    }

    /// Paints patches from the bottom up. `frame_of` picks the frame of each piece.
    pub fn paint(&mut self, patches: &[Patch], sprites: &mut SpriteCache, frame_of: impl Fn(Piece) -> Piece) {
        let scale = self.picture.size.x;
        let key = |piece| SpriteKey::plain(frame_of(piece), scale);
        for patch in patches {
            match patch {
                Patch::Ground { piece, within: None, .. } => match sprites.get(key(*piece)) {
                    sprite if sprite.is_opaque => self.picture.copy(&sprite.picture, sprite.offset),
                    sprite => self.picture.blend(&sprite.picture, sprite.offset),
                },
                Patch::Ground { piece, within: Some(edge), .. } => {
                    let sprite = sprites.get(key(*piece));
                    self.within(edge, |at| sprite.at(at));
                }
                Patch::Edge { piece, axis, place, squares } => {
                    self.edge(sprites.get(key(*piece)), *axis, place, *squares)
                }
                Patch::Run(run) => match run.laid {
                    Laid::Art(piece, way) => self.art_run(run, sprites.get(key(piece)), way),
                    Laid::Paint(colour) => self.run(run, run.half_width.max(1.0), |_, _| opaque(colour)),
                },
            }
        }
    }

    /// Paints only the grounds among some patches, each in its one colour.
    pub fn paint_flat(&mut self, patches: &[Patch]) {
        for patch in patches {
            match patch {
                Patch::Ground { within: None, flat: Some(colour), .. } => self.picture.pixels.fill(opaque(*colour)),
                Patch::Ground { within: Some(edge), flat: Some(colour), .. } => self.within(edge, |_| opaque(*colour)),
                _ => {}
            }
        }
    }
}

#[cfg(feature = "editor")]
impl super::art::Art {
    /// The picture of a cell's patches at the art's own size. `frame_of` picks the frame of each piece.
    pub(crate) fn patched(&self, patches: &[Patch], side: u32, frame_of: impl Fn(Piece) -> Piece) -> image::RgbaImage {
        let mut cell = CellPicture::new(side as i32, side);
        cell.paint(patches, &mut SpriteCache::new(self), frame_of);
        cell.picture.to_image()
    }
}

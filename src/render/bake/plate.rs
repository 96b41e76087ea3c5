//! A baked picture on the device, with geometry trimmed to what it holds.

use std::sync::Arc;

use glam::{IVec2, Vec2};

use super::{Painter, ReliefStyle};
use crate::render::draw_list::{DrawList, Lighting, Quad, Shade, Span};
use crate::render::picture::Area;
use crate::render::pipeline::{Texture, Uploader};
use crate::scene::{LightMap, WallRun};
use crate::world::{CHUNK, Colour, Floor, TilePos, TileRect};

/// A stretch of outer wall, and its strip of the picture.
pub struct Wall {
    pub run: WallRun,
    pub texels: Span,
    /// The building's one colour in the minimal tier.
    pub colour: Colour,
}

#[derive(Default)]
pub struct Plate {
    /// None where there is nothing to draw.
    pub texture: Option<Arc<Texture>>,
    /// The texel at the chunk's corner.
    pub origin: Vec2,
    /// Texels to a tile.
    pub scale: f32,
    /// The cells that hold anything.
    pub cover: Vec<TileRect>,
    /// The cells that objects are drawn on.
    pub object_cover: Vec<TileRect>,
    /// Those of the street that no building stands on.
    pub outside_buildings: Vec<TileRect>,
    /// Those of the street that buildings stand on or beside.
    pub round_buildings: Vec<TileRect>,
    pub is_opaque: bool,
    pub walls: Vec<Wall>,
    pub glow: Option<Arc<Texture>>,
    pub light: Option<LightMap>,
}

/// Few rectangles that cover exactly the set bits.
fn rectangles(mut rows: [u32; CHUNK as usize]) -> Vec<TileRect> {
    let mut found = Vec::new();
    for y in 0..rows.len() {
        while rows[y] != 0 {
            let x = rows[y].trailing_zeros();
            let width = (rows[y] >> x).trailing_ones();
            let bits = (u32::MAX >> (32 - width)) << x;
            let height = rows[y..].iter().take_while(|&&row| row & bits == bits).count();
            rows[y..y + height].iter_mut().for_each(|row| *row &= !bits);
            found.push(TileRect::new(TilePos::new(x as i32, y as i32), (width as i32, height as i32).into()));
        }
    }
    found
}

impl Plate {
    pub(super) fn from_painter(painter: &Painter, uploader: &Uploader) -> Self {
        let cover = rectangles(painter.touched);
        let Some(bounds) = cover.iter().copied().reduce(TileRect::union) else { return Self::default() };
        let pixel = |pos: TilePos| IVec2::new(pos.x, pos.y) * painter.scale;
        let area = Area { min: pixel(bounds.min), max: pixel(bounds.max) + 2 };
        // Lift shows a cell's ground up to two tiles further north than the cell.
        let solid_near = |pos: TilePos| {
            let near = TileRect::spanning(pos, pos.offset(0, 1)).grown(1).tiles();
            near.map(|near| painter.composed.massing.is_solid(Floor::STREET, near))
        };
        let touched_where = |test: &dyn Fn(TilePos) -> bool| {
            let row = |y: usize| (0..CHUNK).map(|x| u32::from(test(TilePos::new(x, y as i32))) << x).sum::<u32>();
            rectangles(std::array::from_fn(|y| painter.touched[y] & row(y)))
        };
        let (outside_buildings, round_buildings) =
            if painter.relief == ReliefStyle::Lifted && painter.composed.massing.has_solid(Floor::STREET) {
                (
                    touched_where(&|pos| !solid_near(pos).all(|solid| solid)),
                    touched_where(&|pos| solid_near(pos).any(|solid| solid)),
                )
            } else {
                (cover.clone(), Vec::new())
            };
        let is_full = painter.touched.iter().all(|&row| row == u32::MAX);
        Self {
            texture: Some(uploader.upload_part(&painter.picture, area)),
            origin: (1 - area.min).as_vec2(),
            scale: painter.scale as f32,
            is_opaque: is_full && painter.picture.pixels.iter().fold(u32::MAX, |all, pixel| all & pixel) >> 24 == 255,
            object_cover: rectangles(painter.under_objects),
            cover,
            outside_buildings,
            round_buildings,
            ..Self::default()
        }
    }

    /// The memory that it takes. Even an empty one counts, so that those are evicted too.
    pub fn bytes(&self) -> usize {
        let light = self.light.as_ref().map_or(0, |light| size_of_val(light.samples()));
        4096 + light + self.texture.iter().chain(&self.glow).map(|texture| texture.bytes()).sum::<usize>()
    }

    fn texels(&self, cells: TileRect) -> Span {
        Span::of(cells).mapped(Vec2::splat(self.scale), self.origin)
    }

    /// Draws the street outside buildings as `share` of this picture and the rest of another. Says whether any showed.
    pub fn draw_mixed(
        &self,
        list: &mut DrawList,
        (other, share): (&Self, f32),
        (corner, scale): (Vec2, f32),
        shade: Shade,
    ) -> bool {
        let Some((texture, other_texture)) = self.texture.as_ref().zip(other.texture.as_ref()) else { return false };
        self.outside_buildings.iter().fold(false, |showed, &cells| {
            let quad =
                Quad { texels: self.texels(cells), ..Quad::flat(texture, Span::of(cells).moved(corner), scale, shade) };
            list.push_mixed(quad, (other_texture, other.texels(cells)), share) | showed
        })
    }

    /// Draws some of its cells, with the chunk's corner at `corner` tiles from the camera. Says whether any showed.
    pub fn draw(
        &self,
        list: &mut DrawList,
        cells: &[TileRect],
        (corner, scale): (Vec2, f32),
        shade: Shade,
        light: Option<&Self>,
    ) -> bool {
        let Some(texture) = &self.texture else { return false };
        cells.iter().fold(false, |showed, &cells| {
            let light = light.and_then(|light| {
                Some(Lighting { texture: light.texture.as_ref()?, texels: light.texels(cells), glows: false })
            });
            let flat = Quad::flat(texture, Span::of(cells).moved(corner), scale, shade);
            list.push(Quad {
                texels: self.texels(cells),
                light,
                is_opaque: self.is_opaque,
                may_skip_filtering: true,
                ..flat
            }) | showed
        })
    }
}

//! Outer walls, which join each floor to the next.

use glam::{Vec2, Vec3};

use super::stage::Stage;
use crate::render::bake::Style;
use crate::render::draw_list::{Facing, Quad};
use crate::render::span::Span;
use crate::scene::{Side, Tier};
use crate::world::{ChunkPos, Floor};

/// A storey that is fewer pixels tall than this fades to its one colour, because its art would shimmer.
const LEGIBLE: f32 = 4.0;
/// The light that the street's lamps throw on the lowest storey. Each storey above gets half as much.
const STREET_LIGHT: Vec3 = Vec3::new(0.22, 0.15, 0.05);

impl Stage<'_> {
    /// A storey's walls that face the camera. The others lie behind their own roof, which leans outward.
    pub fn draw_walls(&mut self, floor: Floor, chunks: &[ChunkPos]) {
        let level = floor.number() as f32;
        let scales = [level + 1.0, level].map(|level| self.lens.building_scale(level));
        let Ok(storey) = usize::try_from(floor.number()) else { return };
        if scales[0] <= scales[1] {
            return;
        }
        let veil = self.veil(self.lens.distance(level + 0.5));
        // Less of the sky reaches down between buildings.
        let openness = 1.0 - 0.14 * 0.6f32.powf(level);
        let lamplight = STREET_LIGHT * self.lamps * 0.5f32.powf(level);
        let shades = Side::ALL
            .map(|side| veil.painted(self.sunlight.on_wall(side.outward().corner().as_vec2()) * openness + lamplight));
        let textured = self.presence(Tier::Reduced, level);
        let windows = self.window_light() * (0.35 + 0.5 * veil.multiply.max_element()) * (1.0 - self.lens.sky);
        let scaled_style = self.scaled_style(Style::Walls, 0.0);
        let scene_cache = &self.renderer.scene_cache;
        let mut runs = 0;
        for &pos in chunks {
            let Some(walls) = scene_cache.baked_floor(pos, scaled_style).and_then(|baked| baked.walls.get(storey))
            else {
                continue;
            };
            let facades = scene_cache.baker.facades();
            let corner = self.corner(pos);
            let mut last_run = None;
            for wall in walls {
                let [start, end] = wall.ends.map(|end| corner + end);
                let pixels_tall = -start.dot(wall.side.outward().corner().as_vec2()) * (scales[0] - scales[1]);
                if pixels_tall <= 0.0 {
                    continue;
                }
                let shade = shades[wall.side as usize];
                let legible = (pixels_tall / LEGIBLE).min(1.0);
                let quad = Quad {
                    texture: &facades.art,
                    texels: Span::new(Vec2::ZERO, facades.cell * Vec2::new(start.distance(end), 1.0)),
                    corners: [start, end, start, end],
                    scales,
                    shade: shade.painted(wall.paint),
                    is_opaque: true,
                    may_skip_filtering: false,
                };
                let facing = Facing {
                    cells: wall.cells,
                    glow: (windows > 0.0).then_some((&facades.glow, windows * legible)),
                    flat: (shade.multiply * wall.colour, 1.0 - textured * legible),
                };
                if self.list.push_wall(quad, facades.cell, facing) && last_run.replace(wall.run) != Some(wall.run) {
                    runs += 1;
                }
            }
        }
        self.tally(floor).walls += runs;
    }
}

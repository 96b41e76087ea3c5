//! The visibility fog: what buildings hide from a flyer, and walls from a walker.

use glam::Vec2;

use super::stage::Stage;
use crate::render::bake::{Caster, Cells, rectangles};
use crate::render::draw_list::Shader;
use crate::render::span::Span;
use crate::scene::is_opaque;
use crate::world::{CHUNK, ChunkPos, TilePos};

/// A wall hides everything behind it, so it counts as taller than any camera.
const WALL: [f32; 2] = [-1.0, 1000.0];

/// The corners of a wedge that holds all that a box can hide, up to `stretch` times as far from the camera.
fn wedge(tiles: Span, stretch: f32, furthest: f32) -> [Vec2; 4] {
    let gaps = tiles.min.max(-tiles.max);
    if gaps.max_element() < 0.05 {
        return Span::about(Vec2::ZERO, furthest).corners();
    }
    let axis = if gaps.x > gaps.y { Vec2::X } else { Vec2::Y };
    let outward = axis * tiles.min.dot(axis).signum();
    let turned = tiles.corners().map(|corner| Vec2::new(corner.dot(outward), corner.dot(outward.perp())));
    let slopes = Span::round(turned.map(|corner| Vec2::new(corner.x, corner.y / corner.x)));
    let ends = Span { max: slopes.max.with_x((slopes.max.x * stretch).min(furthest.max(slopes.max.x))), ..slopes };
    ends.corners().map(|corner| (outward + outward.perp() * corner.y) * corner.x)
}

impl Stage<'_> {
    /// The walls of the walker's floor that stop sight.
    fn walls_in_sight(&self, chunks: &[ChunkPos]) -> Vec<Caster> {
        let of_chunk = |&pos: &ChunkPos| {
            let chunk = &self.renderer.scene_cache.chunk(pos)?.chunk;
            let tiles = chunk.floor(self.view.floor())?;
            let row = |y| (0..CHUNK).map(|x| u32::from(is_opaque(chunk, tiles, TilePos::new(x, y))) << x).sum();
            let cells: Cells = std::array::from_fn(|y| row(y as i32));
            let corner = self.corner(pos);
            Some(rectangles(cells).into_iter().map(move |area| {
                let lift = self.world.settings().lift(chunk.height(area.min));
                Caster { tiles: Span::of(area).moved(corner - Vec2::Y * lift), levels: WALL }
            }))
        };
        chunks.iter().filter_map(of_chunk).flatten().collect()
    }

    pub fn draw_unseen(&mut self, chunks: &[ChunkPos]) {
        let Some(light) = &self.list.light else { return };
        let eye = light.eye;
        let softness = light.texel() * 1.5 + 0.2;
        let furthest = light.tiles.max.max(-light.tiles.min).max_element();
        let boxes = if self.view.is_on_foot() { self.walls_in_sight(chunks) } else { self.casters(chunks) };
        for Caster { tiles, levels } in boxes {
            let holds_camera = tiles.overlaps(Span::default()) && (levels[0]..=levels[1]).contains(&eye);
            if !holds_camera {
                let soft = Span { min: tiles.min - softness, max: tiles.max + softness };
                let corners = wedge(soft, eye / (eye - levels[1]).max(1e-3), furthest);
                self.list.push_box(Shader::Unseen, corners, tiles, levels, self.lens.standing);
            }
        }
    }
}

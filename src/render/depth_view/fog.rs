//! The visibility fog: what buildings hide from a flyer, and walls from a walker.

use glam::Vec2;

use super::stage::Stage;
use crate::render::bake::Caster;
use crate::render::draw_list::Shader;
use crate::render::span::Span;
use crate::scene::is_opaque;
use crate::world::{CHUNK, Chunk, ChunkFloor, ChunkPos, Role, TilePos};

/// A wall hides everything behind it, so it counts as taller than any camera.
const WALL: [f32; 2] = [-1.0, 1000.0];
/// How far from its middle a wall is still seen, in tiles. The fog begins softly, so a wall as thick as its cell shows too.
const HALF_THICKNESS: f32 = 0.27;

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

/// The opaque stretches of the walls along one row or column, each from its start to its end. `cell` says whether a cell is
/// opaque, and whether it has any wall.
fn stretches(cell: impl Fn(i32) -> (bool, bool)) -> Vec<[f32; 2]> {
    let mut found = Vec::<[f32; 2]>::new();
    for at in (0..CHUNK).filter(|&at| cell(at).0) {
        let [before, after] = [at - 1, at + 1].map(|near| if cell(near).1 { 0.5 } else { HALF_THICKNESS });
        let [start, end] = [at as f32 + 0.5 - before, at as f32 + 0.5 + after];
        match found.last_mut() {
            Some([_, last]) if *last >= start => *last = end,
            _ => found.push([start, end]),
        }
    }
    found
}

/// The boxes that stop sight on a floor of a chunk, from its corner. They run along the middles of the walls, and those
/// that meet share their corner. Otherwise each would hide a notch of the other.
fn sight_blockers(chunk: &Chunk, tiles: &ChunkFloor) -> Vec<Span> {
    let cell = |local| (is_opaque(chunk, tiles, local), chunk.top_tile(tiles, Role::Wall, local).is_some());
    let mut boxes = Vec::new();
    for line in 0..CHUNK {
        let [near, far] = [-HALF_THICKNESS, HALF_THICKNESS].map(|aside| line as f32 + 0.5 + aside);
        let is_long = |[start, end]: &[f32; 2]| end - start > far - near + 0.01;
        for stretch @ [start, end] in stretches(|x| cell(TilePos::new(x, line))) {
            let is_pillar = || [-1, 1].iter().all(|step| !cell(TilePos::new(start as i32, line + step)).1);
            if is_long(&stretch) || is_pillar() {
                boxes.push(Span { min: Vec2::new(start, near), max: Vec2::new(end, far) });
            }
        }
        let columns = stretches(|y| cell(TilePos::new(line, y))).into_iter().filter(is_long);
        boxes.extend(columns.map(|[start, end]| Span { min: Vec2::new(near, start), max: Vec2::new(far, end) }));
    }
    boxes
}

impl Stage<'_> {
    /// The walls of the walker's floor that stop sight.
    fn walls_in_sight(&self, chunks: &[ChunkPos]) -> Vec<Caster> {
        let of_chunk = |&pos: &ChunkPos| {
            let chunk = &self.renderer.scene_cache.chunk(pos)?.chunk;
            let corner = self.corner(pos);
            Some(sight_blockers(chunk, chunk.floor(self.view.floor())?).into_iter().map(move |tiles| {
                let lift = self.world.settings().lift(chunk.height(TilePos::under(tiles.min.as_dvec2())));
                Caster { tiles: tiles.moved(corner - Vec2::Y * lift), levels: WALL }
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

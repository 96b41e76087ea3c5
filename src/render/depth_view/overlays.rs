//! QA's overlays: the chunk grid, walkability, and obstacles at the camera's altitude.

use glam::{Vec2, Vec3};

use super::stage::Stage;
use crate::render::draw_list::Quad;
use crate::render::entities::visible_tiles;
use crate::render::shade::Shade;
use crate::render::span::Span;
use crate::scene::{ROUTE_REACH, no_fly_altitudes};
use crate::world::{CHUNK, Floor, TilePos};

const GRID: Vec3 = Vec3::new(1.0, 1.0, 1.0);
const BLOCKED: Vec3 = Vec3::new(0.84, 0.37, 0.0);
const CLIFF: Vec3 = Vec3::new(0.94, 0.89, 0.26);
const OBSTACLE: Vec3 = Vec3::new(0.93, 0.3, 0.62);
const NO_FLY: Vec3 = Vec3::new(1.0, 0.3, 0.12);
/// On the map, obstacles are marked within this many tiles of the camera.
const OBSTACLE_REACH: f32 = 80.0;

impl Stage<'_> {
    pub fn draw_overlays(&mut self) {
        let floor = self.view.solo.unwrap_or(if self.view.is_on_foot() { self.view.floor() } else { Floor::STREET });
        let overlays = self.view.overlays;
        if overlays.walkability && self.lens.standing > 0.0 {
            self.mark(floor.number() as f32, BLOCKED, |stage, pos| {
                stage.chunk_at(pos).is_some_and(|near| !near.chunk.is_walkable(floor, pos.local()))
            });
            if floor == Floor::STREET {
                self.mark_cliffs();
            }
        }
        if overlays.obstacles {
            self.hatch_obstacles();
        }
        if overlays.chunks {
            self.draw_chunk_grid(floor.number() as f32);
        }
    }

    fn cell_corner(&self, pos: TilePos) -> Vec2 {
        (pos.corner() - self.view.position).as_vec2() - Vec2::Y * self.lift_at(pos.centre())
    }

    fn block(&mut self, tiles: Span, level: f32, colour: Vec3, opacity: f32) {
        let scale = self.scale(level);
        self.renderer.sprites.draw_block(&mut self.list, tiles, scale, Shade::PLAIN.painted(colour).faded(opacity));
    }

    fn mark(&mut self, level: f32, colour: Vec3, test: impl Fn(&Self, TilePos) -> bool) {
        for pos in self.visible(level).grown(2).tiles() {
            if test(self, pos) {
                self.block(Span::new(self.cell_corner(pos), Vec2::ONE), level, colour, 0.5);
            }
        }
    }

    /// Hatches what the camera would hit, and no-fly zones, at its own level. A zone above or below it is faint.
    fn hatch_obstacles(&mut self) {
        let is_on_foot = self.view.is_on_foot();
        let altitude = if is_on_foot { self.view.floor().number() as f32 + 0.5 } else { self.view.altitude };
        let scale = self.lens.building_scale(if is_on_foot { altitude - 0.5 } else { altitude });
        let area =
            visible_tiles(self.view.position, self.list.reach.min(Vec2::splat(OBSTACLE_REACH * scale)), scale).grown(2);
        self.renderer.scene_cache.want_chunks(&Vec::from_iter(area.chunks()), &[]);
        let nearby =
            self.renderer.near_camera.within(self.world, area, ROUTE_REACH, self.renderer.scene_cache.patience);
        let zones =
            nearby.visiting(area).filter_map(|placed| Some((placed, no_fly_altitudes(placed, self.world.catalog())?)));
        let zones = Vec::from_iter(zones);
        for pos in area.tiles() {
            let is_obstacle = self.chunk_at(pos).is_some_and(|near| near.massing.is_obstacle(altitude, pos.local()));
            let over = zones.iter().filter(|(zone, _)| zone.entity.contains(pos.centre()));
            let opacity = over
                .map(|(_, altitudes)| if altitudes.contains(&altitude.into()) { 1.0 } else { 0.4 })
                .fold(0.0, f32::max);
            let shade =
                if is_obstacle { Shade::PLAIN.painted(OBSTACLE) } else { Shade::PLAIN.painted(NO_FLY).faded(opacity) };
            let tiles = Span::new(self.cell_corner(pos), Vec2::ONE);
            self.list.push(Quad::flat(&self.renderer.sprites.hatching, tiles, scale, shade));
        }
    }

    fn mark_cliffs(&mut self) {
        for pos in self.visible(0.0).grown(2).tiles() {
            for (step, along) in [(TilePos::new(-1, 0), Vec2::Y), (TilePos::new(0, -1), Vec2::X)] {
                let steps = |near: &crate::world::Chunk| {
                    near.height(pos.local()).steps() - near.height(pos.local() + step).steps()
                };
                if self.chunk_at(pos).is_some_and(|near| steps(&near.chunk).abs() > 1) {
                    self.block(Span::new(self.cell_corner(pos) - 0.06, along + 0.12), 0.0, CLIFF, 1.0);
                }
            }
        }
    }

    fn draw_chunk_grid(&mut self, level: f32) {
        let area = self.visible(level);
        let scale = self.scale(level);
        let reach = self.list.reach / scale;
        let thickness = self.view.pixel_scale.max(1.0) * 1.5 / scale;
        let opacity = (scale * CHUNK as f32 / 120.0).min(0.7);
        let (first, last) = (area.min.chunk(), area.last().chunk());
        for x in first.x..=last.x {
            let at = self.corner(first.offset(x - first.x, 0)).x;
            self.block(
                Span::new(Vec2::new(at - thickness / 2.0, -reach.y), Vec2::new(thickness, 2.0 * reach.y)),
                level,
                GRID,
                opacity,
            );
        }
        for y in first.y..=last.y {
            let at = self.corner(first.offset(0, y - first.y)).y;
            self.block(
                Span::new(Vec2::new(-reach.x, at - thickness / 2.0), Vec2::new(2.0 * reach.x, thickness)),
                level,
                GRID,
                opacity,
            );
        }
    }
}

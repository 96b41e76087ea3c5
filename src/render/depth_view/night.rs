//! Lights that move or blink at night: headlights, the taxi's searchlight, the beacons on towers, and stars.

use std::ops::RangeBounds;

use glam::{DVec2, Vec2, Vec3};

use super::lens::eased;
use super::stage::Stage;
use crate::render::bake::Style;
use crate::render::draw_list::{Quad, Shader};
use crate::render::entities::visible_tiles;
use crate::render::shade::{Receiver, Shade};
use crate::render::span::Span;
use crate::world::{ChunkPos, Floor, hash};

const HEADLIGHTS: Vec3 = Vec3::new(1.0, 0.92, 0.62);
/// The ground that headlights reach, in tiles from the middle of a vehicle that faces north.
const BEAM: Span = Span { min: Vec2::new(-2.6, -10.5), max: Vec2::new(2.6, -1.5) };
const SEARCHLIGHT: Vec3 = Vec3::new(1.5, 1.35, 0.95);
/// How much larger than headlights the searchlight is on the ground, and how much more for each floor up.
const SEARCHLIGHT_SIZE: (f32, f32) = (1.25, 0.17);
/// Pixels to the square that holds one star.
const STAR_SPACING: f32 = 90.0;
const BEACON: Vec3 = Vec3::new(1.0, 0.16, 0.1);
/// The ambient light between which windows come on.
const DUSK: std::ops::Range<f32> = 0.82..0.55;
const BLINK_SECONDS: f64 = 2.4;

impl Stage<'_> {
    pub fn night_lights(&self) -> f32 {
        self.lamps * f32::from(self.world.settings().effects.night_lights)
    }

    /// How brightly windows shine. With night lights they start at dusk, before the lamps.
    pub fn window_light(&self) -> f32 {
        let dusk = eased((DUSK.start - self.view.time.ambient()) / (DUSK.start - DUSK.end));
        self.lamps.max(0.75 * dusk * f32::from(self.world.settings().effects.night_lights))
    }

    /// Adds the beams of the vehicles on the street to the frame's light.
    pub fn draw_headlights(&mut self) {
        let strength = self.night_lights() * self.actors_presence();
        let shade = Shade { receiver: Some(Receiver::Street), ..Shade::PLAIN.painted(HEADLIGHTS).faded(strength) };
        for actor in self.actors.iter().filter(|_| strength > 0.0) {
            if actor.is_large && actor.pose.is_moving && !actor.flies && actor.floor() == Floor::STREET {
                let at = self.spot(actor.pose.position, 0.0, 0.0).at;
                let turn = Vec2::from_angle(actor.pose.heading.to_radians());
                let corners = BEAM.corners().map(|corner| at + turn.rotate(corner));
                let quad = Quad { corners, ..Quad::flat(&self.renderer.sprites.beam, BEAM, 1.0, shade) };
                self.list.push_to_light(Shader::Lamp, quad);
            }
        }
    }

    /// Adds the beam that the taxi throws ahead of it to the frame's light. It spreads and weakens with altitude.
    pub fn draw_searchlight(&mut self) {
        let flying = f32::from(self.view.avatar) * (1.0 - self.lens.on_foot) * self.lens.standing;
        let size = SEARCHLIGHT_SIZE.0 + SEARCHLIGHT_SIZE.1 * self.lens.depth;
        let strength = self.night_lights() * flying * (SEARCHLIGHT_SIZE.0 / size).sqrt();
        let turn = Vec2::from_angle(self.view.heading.to_radians()) * size;
        let corners = BEAM.corners().map(|corner| turn.rotate((corner - Vec2::Y * BEAM.max.y) * Vec2::new(1.3, 1.0)));
        for receiver in [Receiver::Street, Receiver::Upper] {
            let shade = Shade { receiver: Some(receiver), ..Shade::PLAIN.painted(SEARCHLIGHT).faded(strength) };
            let quad = Quad { corners, ..Quad::flat(&self.renderer.sprites.beam, BEAM, 1.0, shade) };
            self.list.push_to_light(Shader::Searchlight, quad);
        }
    }

    /// Draws the stars of the open sky. They are too far away to move with the camera.
    pub fn draw_stars(&mut self, opacity: f32) {
        let strength = self.night_lights() * self.view.time.lamps(self.world.settings()) * opacity;
        let spacing = STAR_SPACING * self.view.pixel_scale;
        let squares = visible_tiles(DVec2::ZERO, self.list.reach, spacing);
        for square in squares.tiles().filter(|_| strength > 0.0) {
            let random = |which: u64| hash::unit(hash::at(which, square)) as f32;
            let magnitude = random(1).powi(4);
            let phase = (self.view.clock / BLINK_SECONDS * f64::from(0.4 + random(2))).fract() as f32 + random(3);
            let brightness = (0.55 + 0.45 * magnitude) * (0.82 + 0.18 * (phase * std::f32::consts::TAU).cos());
            let colour = Vec3::new(0.7, 0.8, 1.0).lerp(Vec3::new(1.0, 0.93, 0.8), random(4));
            let at = square.corner().as_vec2() + Vec2::new(random(5), random(6));
            let tiles = Span::about(at, (0.035 + 0.06 * magnitude).max(2.0 / spacing));
            let shade = Shade::PLAIN.painted(colour * 1.8).faded(strength * brightness);
            self.list.push(Quad::flat(&self.renderer.sprites.halo, tiles, spacing, shade));
        }
    }

    /// Draws the beacons on the roofs of some floors.
    pub fn draw_beacons(&mut self, floors: impl RangeBounds<Floor>, chunks: &[ChunkPos]) {
        let strength = self.night_lights() * self.relief_in_sight() * (1.0 - self.lens.on_foot) * (1.0 - self.lens.sky);
        let scaled_style = self.scaled_style(Style::Casters, 0.0);
        for &pos in chunks.iter().filter(|_| strength > 0.0) {
            let Some(baked) = self.renderer.scene_cache.baked_floor(pos, scaled_style) else { continue };
            for &(roof, at) in baked.beacons.iter().filter(|(roof, _)| floors.contains(roof)) {
                // Towers of different heights blink out of step.
                let phase = (self.view.clock / BLINK_SECONDS + f64::from(roof.number()) * 0.37).fract() as f32;
                let brightness = strength * (0.7 + 0.3 * (phase * std::f32::consts::TAU).cos());
                let scale = self.lens.building_scale(roof.number() as f32);
                for (reach, colour) in [(1.3, BEACON), (0.45, BEACON), (0.22, Vec3::new(1.0, 0.8, 0.7))] {
                    let tiles = Span::about(self.corner(pos) + at, reach);
                    let shade = Shade::PLAIN.painted(colour).faded(brightness);
                    self.list.push(Quad::flat(&self.renderer.sprites.halo, tiles, scale, shade));
                }
            }
        }
    }
}

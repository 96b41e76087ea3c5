//! Clouds, and the cabin window that a passenger looks through.

use glam::{DVec2, IVec2, Vec3};

use super::lens::eased;
use super::stage::Stage;
use crate::render::backdrop_textures::cabin;
use crate::render::draw_list::Quad;
use crate::render::shade::Shade;
use crate::render::span::Span;
use crate::world::{TilePos, hash};

/// Each layer of clouds: how far up from the ceiling to the sky it lies, and the share of its places that have a cloud.
const LAYERS: [(f32, f64); 4] = [(0.25, 0.14), (0.5, 0.16), (0.75, 0.3), (0.97, 0.42)];
/// Pixels between two places of a layer that is level with the camera.
const SPACING: f32 = 1250.0;
/// What that is multiplied by for each floor that the camera climbs.
const SHRINKING: f32 = 0.9;

impl Stage<'_> {
    /// Draws the clouds below an altitude, over a place.
    pub fn draw_clouds(&mut self, altitude: f32, opacity: f32) {
        if !self.world.settings().effects.clouds || opacity <= 0.0 {
            return;
        }
        let range = (self.rules.sky_from() - self.rules.ceiling()).max(6.0);
        let top = self.rules.ceiling() + range;
        // Far above them, they shrink ever more slowly.
        let altitude = altitude.min(top) + 3.0 * (1.0 + (altitude - top).max(0.0) / 4.0).ln();
        let light = (self.sunlight.sky * 1.1 + self.sunlight.direct).lerp(self.sunlight.air, 0.2).min(Vec3::ONE);
        let world = self.world.size().tiles().rect().max.corner();
        for (layer, (height, density)) in (0..).zip(LAYERS) {
            let level = self.rules.ceiling() + range * height;
            let below = altitude - level;
            let leaving = if height < 0.7 { 1.0 - eased((below - 5.0) / 4.0) } else { 1.0 };
            let shade = Shade::PLAIN.painted(light).toward(self.sunlight.open_sky, 0.35 * eased(below / 14.0));
            let shade = shade.faded(0.92 * opacity * eased((below + 1.0) / 3.0) * leaving);
            if shade.opacity <= 0.0 {
                continue;
            }
            let spacing = SPACING * self.view.pixel_scale * SHRINKING.powf(below);
            // They pass twice as fast as the map, and a whole number of them fits the world.
            let tiles = SPACING / (2.0 * self.rules.zoom(level) * self.world.settings().tile_size as f32);
            let places = (world / f64::from(tiles)).round().max(DVec2::splat(3.0));
            let over = self.view.position / world * places - DVec2::new(0.004, 0.0015) * self.view.clock;
            let count = (self.list.reach / spacing).ceil().as_ivec2() + 1;
            for step in (-count.y..=count.y).flat_map(|y| (-count.x..=count.x).map(move |x| IVec2::new(x, y))) {
                let place = over.floor() + step.as_dvec2();
                let seed = hash::at(layer, TilePos::under(place.rem_euclid(places)));
                let random = |which: u64| hash::unit(hash::mix(seed ^ which));
                if random(1) < density {
                    let middle = (place + DVec2::new(random(2), random(3)) * 0.7 + 0.15 - over).as_vec2();
                    let texture = self.renderer.backdrops.cloud(&self.renderer.uploader, seed);
                    let size = texture.size / texture.size.x * (0.55 + 0.4 * random(4) as f32);
                    self.list.push(Quad::flat(texture, Span::new(middle - size / 2.0, size), spacing, shade));
                }
            }
        }
    }

    /// Above the map, the sky takes the air's colour on the side of the sun, and at night the moon's.
    pub fn draw_sky(&mut self, opacity: f32) {
        let reach = self.list.reach.max_element();
        let tiles = Span::about(-self.sunlight.shadow.normalize() * reach, 2.6 * reach);
        let colour = self.sunlight.air.max(self.sunlight.total() * 0.7 * self.lamps);
        let shade = Shade::PLAIN.painted(colour).faded(0.9 * opacity * f32::from(self.world.settings().effects.air));
        self.list.push(Quad::flat(&self.renderer.sprites.halo, tiles, 1.0, shade));
        self.draw_stars(opacity);
    }

    pub fn draw_cabin(&mut self) {
        if self.view.passenger_frame {
            let texture = self.renderer.backdrops.cabin.get_or_init(|| self.renderer.uploader.upload_smooth(&cabin()));
            let shade = Shade::PLAIN.times(self.view.time.light().lerp(Vec3::ONE, 0.4)).faded(1.0 - self.view.footing);
            let reach = self.list.reach;
            self.list.push(Quad::flat(texture, Span { min: -reach, max: reach }, 1.0, shade));
        }
    }
}

//! What a frame gives the light passes: surfaces, the boxes that cast shadows, daylight and lamps.

use glam::{DVec2, Vec2, Vec3, Vec4};

use super::lens::eased;
use super::stage::Stage;
use crate::render::bake::{Caster, ScaledStyle, Style};
use crate::render::draw_list::{Quad, Shader};
use crate::render::light_field::LightField;
use crate::render::shade::{Receiver, Shade};
use crate::render::span::Span;
use crate::scene::{FLOORS_SEEN_ON_FOOT, Fog};
use crate::world::{CHUNK, ChunkPos, Floor, TilePos, TileRect};

/// Pixels of the picture to a texel of light, in flight and on the map.
const TEXEL_PIXELS: [f32; 2] = [9.0, 7.0];
/// The longest shadow of a building, in tiles. It is the end of `SHADOW_FADE` in `light.wgsl`.
const LONGEST_SHADOW: f32 = 40.0;
/// The longest shadow of a tree or a cliff, in tiles, and the tallest that counts, in floors.
const LOW_SHADOW: (f32, f32) = (5.5, 2.2);
/// Pixels to a tile between which the map gains its shadows and slopes.
const RELIEF_FADE: std::ops::Range<f32> = 2.0..3.5;
/// About how many tiles pass before the shadows of clouds repeat.
const CLOUD_TILES: f64 = 420.0;
/// Tiles that the shadows of clouds drift in a second.
const WIND: DVec2 = DVec2::new(1.6, 0.6);
/// How much stronger waves are at night, when little else shows on the water.
const MOON_GLINT: f32 = 2.0;
const GLOW: Vec3 = Vec3::new(0.16, 0.1, 0.03);

/// Texels come in three sizes to an octave, each of which divides a chunk. A size that followed the zoom would slide the
/// grid over the ground, and shadows would shimmer during a climb.
fn texel_near(tiles: f32) -> f32 {
    let stepped = ((tiles.log2() * 3.0).round() / 3.0).exp2();
    CHUNK as f32 / (CHUNK as f32 / stepped).round().max(1.0)
}

impl Stage<'_> {
    /// How much the shapes of things show. From far away they are too small to light.
    pub fn relief_in_sight(&self) -> f32 {
        let scale = self.scale(0.0) / self.view.pixel_scale;
        eased((scale - RELIEF_FADE.start) / (RELIEF_FADE.end - RELIEF_FADE.start)).max(self.lens.standing)
    }

    /// The same, or 0 if no effect needs them.
    fn relief(&self) -> f32 {
        let effects = self.world.settings().effects;
        let is_needed = effects.sun || effects.hill_shading || effects.waves || self.view.fog == Fog::Visibility;
        f32::from(is_needed) * self.relief_in_sight()
    }

    /// The highest floor that the upper half of the light shows.
    fn upper_floor(&self) -> Floor {
        if self.view.is_on_foot() { self.view.floor() } else { Floor::HIGHEST.above() }
    }

    fn low_shadow_reach(&self) -> f32 {
        (self.sunlight.shadow.length() * LOW_SHADOW.1).min(LOW_SHADOW.0)
    }

    /// Lays the frame's light over what shows at some pixels to a tile, unless the light is the same everywhere.
    pub fn start_light(&mut self, scale: f32) {
        let effects = self.world.settings().effects;
        if self.relief() <= 0.0 && self.lamps <= 0.0 && !effects.clouds {
            return;
        }
        let pixels = TEXEL_PIXELS[1] + (TEXEL_PIXELS[0] - TEXEL_PIXELS[1]) * self.lens.standing;
        let texel = texel_near((pixels * self.view.pixel_scale).max(3.0) / scale);
        let reach = self.list.reach / scale + 3.0 * texel;
        let sunward = -self.sunlight.shadow.normalize() * self.low_shadow_reach();
        // The texels keep their places in the world, or edges would crawl as the camera moves.
        let first = self.view.position + (sunward.min(Vec2::ZERO) - reach).as_dvec2();
        let corner = ((first / f64::from(texel)).floor() * f64::from(texel) - self.view.position).as_vec2();
        let size = (((2.0 * reach + LOW_SHADOW.0) / texel + 1.0) / 16.0).ceil() * 16.0;

        let world = self.world.size().tiles().rect().max.corner();
        // A whole number of repeats fits the world, so that nothing jumps at its edge.
        let clouds = (world / CLOUD_TILES).round().max(DVec2::ONE) / world;
        let drifted = ((self.view.position - WIND * self.view.clock) * clouds).fract_gl();
        let waves =
            |drift: DVec2| (self.view.position / DVec2::new(32.0, 16.0) + drift * self.view.clock).fract_gl().as_vec2();
        let mut sunlight = self.sunlight;
        if !effects.sun {
            // Slopes and clouds still need some of the light to come from one side.
            (sunlight.direct, sunlight.sky) = (sunlight.sky * 0.3, sunlight.sky * 0.7);
        }
        self.list.light = Some(LightField {
            size: size.as_uvec2(),
            tiles: Span::new(corner, size * texel),
            sunlight,
            room: self.view.time.light(),
            glow: GLOW * f32::from(effects.night_lights) * self.lamps * (1.0 - self.lens.sky),
            eye: if self.view.is_on_foot() { Floor::HIGHEST.number() as f32 + 2.0 } else { self.lens.eye.max(0.3) },
            low_shadow_reach: self.low_shadow_reach() * f32::from(effects.sun),
            clouds: 0.42 * f32::from(effects.clouds),
            to_clouds: Vec4::from((clouds.as_vec2(), drifted.as_vec2())),
            waves: f32::from(effects.waves)
                * eased(scale / self.view.pixel_scale / 12.0)
                * (1.0 + MOON_GLINT * self.lamps),
            wave_offsets: Vec4::from((waves(DVec2::new(0.012, 0.02)), waves(DVec2::new(-0.016, -0.008)) + 0.37)),
            surf: (self.view.clock * 1.3 % std::f64::consts::TAU) as f32,
        });
    }

    /// The chunks outside an area whose shadows can fall into it.
    pub fn sunward_chunks(&self, area: TileRect, inside: &[ChunkPos]) -> Vec<ChunkPos> {
        if !self.world.settings().effects.sun || self.relief() <= 0.0 {
            return Vec::new();
        }
        let toward = (-self.sunlight.shadow.normalize() * LONGEST_SHADOW).as_dvec2();
        let swept = area.union(area.moved(TilePos::under(toward)));
        let shown = rustc_hash::FxHashSet::from_iter(inside);
        swept.chunks().filter(|pos| !shown.contains(pos)).collect()
    }

    pub fn surface_style(&self, floor: Floor) -> ScaledStyle {
        let texels = self.list.light.as_ref().map_or(1.0, |light| light.texel().recip());
        ScaledStyle::new(Style::Surface(floor), self.world.settings(), texels)
    }

    /// What is needed of a chunk that only casts shadows into the view.
    pub fn shadow_styles(&self) -> Vec<ScaledStyle> {
        vec![self.scaled_style(Style::Casters, 0.0), self.surface_style(Floor::STREET)]
    }

    /// The lamps of each floor that lights something, with their strength.
    fn lamp_styles(&self) -> Vec<(Style, Receiver, f32)> {
        let own = self.view.floor();
        let lamps = |floor, indoors| Style::Light { floor, indoors };
        let sees_rooms = if own.number() > FLOORS_SEEN_ON_FOOT { 0.0 } else { self.lens.on_foot };
        let mut styles = vec![
            (lamps(Floor::STREET, false), Receiver::Street, 1.0 - sees_rooms),
            (lamps(Floor::STREET, true), Receiver::Street, sees_rooms),
        ];
        if !self.view.is_on_foot() {
            let upper = (1..=Floor::HIGHEST.number()).map(|number| lamps(Floor::level(number), false));
            styles.extend(upper.map(|style| (style, Receiver::Upper, self.lens.standing)));
        } else if own != Floor::STREET {
            styles.push((lamps(own, true), Receiver::Upper, 1.0));
        }
        styles.retain(|&(.., strength)| strength * self.lamps > 0.0);
        styles
    }

    /// What is needed of a chunk in the view.
    pub fn light_styles(&self) -> Vec<ScaledStyle> {
        let mut styles =
            Vec::from_iter(self.lamp_styles().into_iter().map(|(style, ..)| self.scaled_style(style, 0.0)));
        if self.relief() > 0.0 {
            styles.extend(self.shadow_styles());
            styles.push(self.surface_style(self.upper_floor()));
        } else if self.lamps > 0.0 && self.relief_in_sight() > 0.0 {
            styles.push(self.scaled_style(Style::Casters, 0.0));
        }
        styles
    }

    /// Fills the light passes.
    pub fn draw_light(&mut self, chunks: &[ChunkPos], sunward: &[ChunkPos]) {
        let Some(texel) = self.list.light.as_ref().map(LightField::texel) else { return };
        let relief = self.relief();
        let all = [chunks, sunward].concat();
        let strong = |receiver, shade: Shade| Shade { receiver: Some(receiver), ..shade };
        let has_upper = self.upper_floor() != Floor::STREET;
        if relief > 0.0 {
            let surfaces = [(Floor::STREET, Receiver::Street, &all[..]), (self.upper_floor(), Receiver::Upper, chunks)];
            for (floor, receiver, chunks) in surfaces.into_iter().take(1 + usize::from(has_upper)) {
                let shade = strong(receiver, Shade::PLAIN.faded(relief));
                self.draw_into_light(Shader::Surface, self.surface_style(floor), chunks, shade);
            }
        }
        if self.world.settings().effects.sun && relief > 0.0 {
            for caster in self.casters(&all) {
                self.cast_shadow(caster, texel, relief);
            }
            self.cast_vessel_shadows(texel);
        }
        if self.view.fog == Fog::Visibility {
            self.draw_unseen(chunks);
        }

        let noise = self.renderer.backdrops.noise(&self.renderer.uploader);
        let reach = self.list.reach / self.scale(self.lens.depth.min(0.0) - 2.0 * self.lens.on_foot) + 2.0 * texel;
        for receiver in [Receiver::Street, Receiver::Upper].into_iter().take(1 + usize::from(has_upper)) {
            let quad = Quad::flat(noise, Span { min: -reach, max: reach }, 1.0, strong(receiver, Shade::PLAIN));
            self.list.push_to_light(Shader::Daylight(receiver), quad);
        }
        // Lamps are dimmed less than what they light, so that streets stay chains of light from high up.
        let kept = self.veil(self.lens.distance(0.0)).multiply.max_element() + self.lens.sky;
        let boost = (0.5 / kept + 0.52).min(2.2);
        for (style, receiver, strength) in self.lamp_styles() {
            let shade = Shade::PLAIN.painted(Vec3::splat(boost)).faded(strength * self.lamps);
            self.draw_into_light(Shader::Lamp, self.scaled_style(style, 0.0), chunks, strong(receiver, shade));
        }
        self.draw_headlights();
        self.draw_searchlight();
    }

    fn draw_into_light(&mut self, shader: Shader, scaled_style: ScaledStyle, chunks: &[ChunkPos], shade: Shade) {
        let mark = self.list.mark();
        for &pos in chunks {
            let baked_floor = self.renderer.scene_cache.baked_floor(pos, scaled_style);
            if let Some(quad) = baked_floor.and_then(|baked_floor| baked_floor.quad(self.corner(pos), shade)) {
                self.list.push_to_light(shader, quad);
            }
        }
        self.list.group_since(mark);
    }

    /// The boxes of some chunks, from the camera.
    pub fn casters(&self, chunks: &[ChunkPos]) -> Vec<Caster> {
        let scaled_style = self.scaled_style(Style::Casters, 0.0);
        let of_chunk = |&pos| {
            let corner = self.corner(pos);
            let casters =
                self.renderer.scene_cache.baked_floor(pos, scaled_style).map_or(&[][..], |baked| &baked.casters);
            casters.iter().map(move |&caster| Caster { tiles: caster.tiles.moved(corner), ..caster })
        };
        chunks.iter().flat_map(of_chunk).collect()
    }

    pub fn cast_shadow(&mut self, Caster { tiles, levels }: Caster, texel: f32, strength: f32) {
        let along = self.sunlight.shadow.normalize();
        let length = (levels[1] * self.sunlight.shadow.length()).min(LONGEST_SHADOW);
        let half = (tiles.max - tiles.min) / 2.0 + texel * 1.3 + length * 0.05;
        let [ahead, aside] = [along, along.perp()].map(|axis| half.dot(axis.abs()));
        let turned = Span { min: -Vec2::new(ahead, aside), max: Vec2::new(ahead + length, aside) };
        let corners = turned.corners().map(|corner| tiles.min.midpoint(tiles.max) + along.rotate(corner));
        self.list.push_box(Shader::Shadow, corners, tiles, levels, strength);
    }
}

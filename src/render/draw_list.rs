//! A frame as a list of textured quads, from back to front.

use std::ops::Range;
use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};

use super::texture::Texture;

/// A colour transform: a multiplication, then an addition. Dimming mixes colours this way, so that the quad stays
/// opaque.
#[derive(Clone, Copy, Debug)]
pub struct Shade {
    pub multiply: Vec3,
    pub add: Vec3,
    pub opacity: f32,
    /// How strongly its light map shows.
    pub lamps: f32,
    /// The level at which the visibility fog tests it.
    pub level: f32,
}

impl Shade {
    pub const PLAIN: Self = Self { multiply: Vec3::ONE, add: Vec3::ZERO, opacity: 1.0, lamps: 0.0, level: 100.0 };

    pub fn times(self, colour: Vec3) -> Self {
        Self { multiply: self.multiply * colour, add: self.add * colour, ..self }
    }

    pub fn toward(self, colour: Vec3, amount: f32) -> Self {
        Self { multiply: self.multiply * (1.0 - amount), add: self.add.lerp(colour, amount), ..self }
    }

    pub fn faded(self, opacity: f32) -> Self {
        Self { opacity: self.opacity * opacity, ..self }
    }

    /// Gives white art a colour before the rest of the shade applies.
    pub fn painted(self, colour: Vec3) -> Self {
        Self { multiply: self.multiply * colour, ..self }
    }
}

/// A rectangle of tiles or of texels.
#[derive(Clone, Copy, Debug, Default)]
pub struct Span {
    pub min: Vec2,
    pub max: Vec2,
}

impl Span {
    pub fn new(min: Vec2, size: Vec2) -> Self {
        Self { min, max: min + size }
    }

    pub fn of(rect: crate::world::TileRect) -> Self {
        Self { min: rect.min.corner().as_vec2(), max: rect.max.corner().as_vec2() }
    }

    pub fn mapped(self, scale: impl Into<Vec2> + Copy, shift: Vec2) -> Self {
        Self { min: self.min * scale.into() + shift, max: self.max * scale.into() + shift }
    }

    pub fn moved(self, by: Vec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub fn corners(self) -> [Vec2; 4] {
        [self.min, Vec2::new(self.max.x, self.min.y), Vec2::new(self.min.x, self.max.y), self.max]
    }

    fn to_array(self) -> [f32; 4] {
        [self.min.x, self.min.y, self.max.x, self.max.y]
    }
}

/// A light texture, the part of it that covers a quad, and whether it glows rather than lights the art.
pub struct Lighting<'a> {
    pub texture: &'a Arc<Texture>,
    pub texels: Span,
    pub glows: bool,
}

pub struct Quad<'a> {
    pub texture: &'a Arc<Texture>,
    pub texels: Span,
    /// In tiles from the camera: the two ends of the first edge, then of the second.
    pub corners: [Vec2; 4],
    /// Pixels to a tile on each edge.
    pub scales: [f32; 2],
    pub shade: Shade,
    pub light: Option<Lighting<'a>>,
    /// No texel is transparent, so it need not blend.
    pub is_opaque: bool,
    /// Whether it looks the same without filtering when enlarged, because it is aligned with the screen or has one
    /// colour.
    pub may_skip_filtering: bool,
}

impl<'a> Quad<'a> {
    /// Pixels to a texel along its first edge.
    fn enlargement(&self) -> f32 {
        self.corners[0].distance(self.corners[1]) * self.scales[0]
            / (self.texels.max.x - self.texels.min.x).abs().max(1e-3)
    }

    /// A whole texture lying flat over some tiles.
    pub fn flat(texture: &'a Arc<Texture>, tiles: Span, scale: f32, shade: Shade) -> Self {
        let texels = Span::new(Vec2::ZERO, texture.size);
        Self {
            texture,
            texels,
            corners: tiles.corners(),
            scales: [scale; 2],
            shade,
            light: None,
            is_opaque: false,
            may_skip_filtering: false,
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Instance([[f32; 4]; 8]);

/// How a quad is shaded, from the cheapest up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shader {
    /// One texel to a pixel, which on software Vulkan costs two thirds of filtering. A GPU always filters.
    Point,
    Crisp,
    /// Crisp, with lamps and the visibility fog.
    Lit,
    /// Two pictures mixed, one texel of each to a pixel.
    Mixed,
}

/// From this magnification up, nearest-neighbour sampling skips no texel.
const POINT_SAMPLED_FROM: f32 = 1.05;

/// Each animated cell is a quad of its own, so a view of more tiles than this stands still.
const MOST_ANIMATED_TILES: f32 = 40_000.0;

pub struct Batch {
    pub texture: Arc<Texture>,
    pub light: Option<Arc<Texture>>,
    pub blends: bool,
    pub shader: Shader,
    pub instances: Range<u32>,
}

/// What the visibility fog reads.
pub struct SightMap {
    pub texture: Arc<Texture>,
    /// The tiles that it covers, from the camera.
    pub tiles: Span,
    /// The colour of what is hidden, and how fully it replaces the art.
    pub unseen: Vec4,
}

pub struct DrawList {
    /// Half the target's size, in pixels.
    pub reach: Vec2,
    pub background: Vec3,
    pub sight: Option<SightMap>,
    pub instances: Vec<Instance>,
    pub batches: Vec<Batch>,
    /// The seconds that animated tiles show.
    pub clock: f64,
    /// When the first of them that is in the picture changes.
    pub next_change: Option<f64>,
}

impl DrawList {
    pub fn new([width, height]: [u32; 2], background: Vec3, clock: f64) -> Self {
        Self {
            reach: Vec2::new(width as f32, height as f32) / 2.0,
            background,
            sight: None,
            instances: Vec::new(),
            batches: Vec::new(),
            clock,
            next_change: None,
        }
    }

    /// Whether a floor's animated cells move, at some pixels to a tile.
    pub fn animates_at(&self, scale: f32) -> bool {
        (self.reach * 2.0 / scale).element_product() <= MOST_ANIMATED_TILES
    }

    /// Records when something in the picture changes.
    pub fn changes_at(&mut self, clock: Option<f64>) {
        self.next_change = self.next_change.into_iter().chain(clock).reduce(f64::min);
    }

    /// Whether [`Self::push_mixed`] gives the same picture as two separate quads at this magnification.
    pub fn can_mix(&self, enlargement: f32, shade: Shade) -> bool {
        enlargement >= POINT_SAMPLED_FROM && shade.lamps <= 0.0 && self.sight.is_none()
    }

    /// Adds an opaque quad that shows `share` of its own picture and the rest of another, in one pass.
    pub fn push_mixed(&mut self, quad: Quad, (other, texels): (&Arc<Texture>, Span), share: f32) -> bool {
        let Some(mut instance) = self.instance(&quad, None) else { return false };
        (instance.0[4], instance.0[5][3]) = (texels.to_array(), share);
        self.add(instance, quad.texture, Some(other), (false, Shader::Mixed));
        true
    }

    /// Adds a quad, and says whether any of it shows.
    pub fn push(&mut self, quad: Quad) -> bool {
        let light = quad.light.as_ref().filter(|_| quad.shade.lamps > 0.0);
        let Some(instance) = self.instance(&quad, light) else { return false };
        let shader = if light.is_some() || self.sight.is_some() && quad.shade.level < Shade::PLAIN.level {
            Shader::Lit
        } else if quad.may_skip_filtering && quad.enlargement() >= POINT_SAMPLED_FROM {
            Shader::Point
        } else {
            Shader::Crisp
        };
        self.add(
            instance,
            quad.texture,
            light.map(|light| light.texture),
            (!quad.is_opaque || quad.shade.opacity < 1.0, shader),
        );
        true
    }

    /// The quad as the shaders read it, or none if it does not show.
    fn instance(&self, quad: &Quad, light: Option<&Lighting>) -> Option<Instance> {
        let Quad { corners: [a, b, c, d], scales: [first, second], shade, texture, .. } = *quad;
        let pixels = [a * first, b * first, c * second, d * second];
        let (min, max) = pixels.iter().fold((Vec2::MAX, Vec2::MIN), |(min, max), &at| (min.min(at), max.max(at)));
        if shade.opacity <= 0.0 || min.cmpge(self.reach).any() || max.cmple(-self.reach).any() {
            return None;
        }
        let crispness = if texture.is_smooth { 1.0 } else { quad.enlargement().max(1.0) };
        Some(Instance([
            [a.x, a.y, b.x, b.y],
            [c.x, c.y, d.x, d.y],
            [first, second, shade.level, f32::from(light.is_some_and(|light| light.glows))],
            quad.texels.to_array(),
            light.map_or([0.0; 4], |light| light.texels.mapped(light.texture.size.recip(), Vec2::ZERO).to_array()),
            [1.0 / texture.size.x, 1.0 / texture.size.y, crispness, shade.lamps * shade.opacity],
            (shade.multiply.extend(1.0) * shade.opacity).to_array(),
            (shade.add.extend(0.0) * shade.opacity).to_array(),
        ]))
    }

    fn add(
        &mut self,
        instance: Instance,
        texture: &Arc<Texture>,
        light: Option<&Arc<Texture>>,
        (blends, shader): (bool, Shader),
    ) {
        self.instances.push(instance);
        let end = self.instances.len() as u32;
        let continues = |last: &&mut Batch| {
            Arc::ptr_eq(&last.texture, texture)
                && last.light.as_ref().map(Arc::as_ptr) == light.map(Arc::as_ptr)
                && (last.blends, last.shader) == (blends, shader)
        };
        match self.batches.last_mut().filter(continues) {
            Some(last) => last.instances.end = end,
            None => self.batches.push(Batch {
                texture: texture.clone(),
                light: light.cloned(),
                blends,
                shader,
                instances: end - 1..end,
            }),
        }
    }
}

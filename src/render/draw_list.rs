//! A frame as a list of textured quads, from back to front.

use std::ops::Range;
use std::sync::Arc;

use glam::{UVec2, Vec2, Vec2Swizzles, Vec3, Vec4};

use super::light_field::LightField;
use super::shade::{Receiver, Shade};
use super::span::Span;
use super::texture::Texture;

/// From this magnification up, nearest-neighbour sampling skips no texel.
const POINT_SAMPLED_FROM: f32 = 1.0;
/// Each animated cell is a quad of its own, so a view of more tiles than this stands still.
const MOST_ANIMATED_TILES: f32 = 40_000.0;

/// When opaque quads cover the picture this many times over, a depth buffer saves more than it costs.
const WORTH_SORTING: f32 = 1.25;

/// Pixels by which quads overlap in a turned picture. Rounding would leave cracks where a corner meets an edge.
const SEAM: f32 = 0.03;

pub struct Quad<'a> {
    pub texture: &'a Arc<Texture>,
    pub texels: Span,
    /// In tiles from the camera: the two ends of the first edge, then of the second.
    pub corners: [Vec2; 4],
    /// Pixels to a tile on each edge.
    pub scales: [f32; 2],
    pub shade: Shade,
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
            is_opaque: false,
            may_skip_filtering: false,
        }
    }
}

/// One quad as the shaders read it. `common.wgsl` describes the fields.
#[repr(C)]
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Instance {
    corners: [[f32; 2]; 4],
    scales: [f32; 4],
    texels: [f32; 4],
    extra: [f32; 4],
    sampling: [f32; 4],
    multiply: [f32; 4],
    add: [f32; 4],
}

/// What a wall's quad shows, besides its texture and shade.
pub struct Facing<'a> {
    /// The atlas's cell for each of its tiles.
    pub cells: [u16; 8],
    /// The atlas's lit windows, and how brightly they shine.
    pub glow: Option<(&'a Arc<Texture>, f32)>,
    /// A flat colour, and how far it replaces the art.
    pub flat: (Vec3, f32),
}

/// The passes of a frame, in order. Each of the first three fills a small texture, which later ones read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pass {
    Surfaces,
    Shadows,
    Light,
    Picture,
}

/// How a picture's texels are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Sampling {
    /// One texel to a pixel, which on software Vulkan costs two thirds of filtering.
    Point,
    /// Filtered only where two texels meet.
    Crisp,
    /// Filtered evenly, for what is shrunk or is not pixel art.
    Smooth,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Shader {
    Art {
        sampling: Sampling,
        is_lit: bool,
    },
    /// Two pictures mixed.
    Mixed {
        sampling: Sampling,
        is_lit: bool,
    },
    /// Lit art that fades out round the taxi.
    Fading,
    Wall {
        glows: bool,
    },
    /// A wall of one colour, which reads no art.
    FlatWall,
    Surface,
    /// The shadow of a box in the sun.
    Shadow,
    /// The shadow of a picture's shape.
    Silhouette,
    /// What a box hides from the camera.
    Unseen,
    Daylight(Receiver),
    Lamp,
    /// A lamp that the taxi carries.
    Searchlight,
}

impl Shader {
    fn pass(self) -> Pass {
        match self {
            Self::Surface => Pass::Surfaces,
            Self::Shadow | Self::Silhouette | Self::Unseen => Pass::Shadows,
            Self::Daylight(_) | Self::Lamp | Self::Searchlight => Pass::Light,
            _ => Pass::Picture,
        }
    }
}

/// Quads that are drawn with one call.
pub struct Batch {
    pub shader: Shader,
    pub blends: bool,
    pub texture: Option<Arc<Texture>>,
    pub second: Option<Arc<Texture>>,
    /// The half of a light pass's texture that it draws into.
    pub half: Receiver,
    pub instances: Range<u32>,
}

impl Batch {
    /// What two batches have in common if one call can draw both.
    fn state(&self) -> (bool, Shader, Receiver, [Option<usize>; 2]) {
        let pages = [&self.texture, &self.second].map(|texture| texture.as_deref().map(Texture::page_id));
        (self.blends, self.shader, self.half, pages)
    }
}

/// How far a list has got.
#[derive(Clone, Copy)]
pub struct Mark([usize; 4]);

pub struct DrawList {
    /// The target's size, in pixels.
    pub size: UVec2,
    /// Radians by which the picture is turned clockwise.
    pub turn: f32,
    /// How many pixels from the camera a quad can show, along the world's axes.
    pub reach: Vec2,
    /// With none, the quads are drawn over what the target holds.
    pub background: Option<Vec3>,
    pub light: Option<LightField>,
    /// The radius, in pixels, of what fades round the taxi.
    pub hole: f32,
    /// How enlarged art is read.
    pub enlarged: Sampling,
    pub instances: Vec<Instance>,
    batches: [Vec<Batch>; 4],
    /// The pictures that share a batch with another of their page. They must last as long as the list.
    merged: Vec<[Option<Arc<Texture>>; 2]>,
    /// About how many pixels the opaque quads cover, counted again where they overlap.
    opaque_pixels: f32,
    /// The seconds that animated tiles show.
    pub clock: f64,
    /// When the first of them that is in the picture changes.
    pub next_change: Option<f64>,
}

impl DrawList {
    pub fn new([width, height]: [u32; 2], background: Vec3, clock: f64) -> Self {
        Self {
            size: UVec2::new(width, height),
            turn: 0.0,
            reach: Vec2::new(width as f32, height as f32) / 2.0,
            background: Some(background),
            light: None,
            hole: 0.0,
            enlarged: Sampling::Point,
            instances: Vec::new(),
            batches: Default::default(),
            merged: Vec::new(),
            opaque_pixels: 0.0,
            clock,
            next_change: None,
        }
    }

    /// Turns the picture of a list that is still empty.
    pub fn turned(self, turn: f32) -> Self {
        let Vec2 { x: along, y: across } = Vec2::from_angle(turn).abs();
        let reach = self.reach * along + self.reach.yx() * across;
        Self { turn, reach, enlarged: if turn == 0.0 { self.enlarged } else { Sampling::Crisp }, ..self }
    }

    pub fn batches(&self, pass: Pass) -> &[Batch] {
        &self.batches[pass as usize]
    }

    /// Whether it is quicker to draw the opaque quads from front to back first, so that what they hide is never shaded.
    /// Each quad's depth is its place in the list, so the picture is the same.
    pub fn uses_depth(&self) -> bool {
        self.opaque_pixels > WORTH_SORTING * (2.0 * self.reach).element_product()
            && self.instances.len() < u16::MAX.into()
    }

    /// Whether a floor's animated cells move, at some pixels to a tile.
    pub fn animates_at(&self, scale: f32) -> bool {
        (self.reach * 2.0 / scale).element_product() <= MOST_ANIMATED_TILES
    }

    /// Records when something in the picture changes.
    pub fn changes_at(&mut self, clock: Option<f64>) {
        self.next_change = self.next_change.into_iter().chain(clock).reduce(f64::min);
    }

    /// Adds a quad, and says whether any of it shows.
    pub fn push(&mut self, quad: Quad) -> bool {
        let Some((instance, pixels)) = self.on_screen(&quad) else { return false };
        let is_fading = quad.shade.hole > 0.0 && Vec2::ZERO.clamp(pixels.min, pixels.max).length() < self.hole;
        let shader = match is_fading {
            true => Shader::Fading,
            false => Shader::Art { sampling: self.sampling(&quad), is_lit: quad.shade.receiver.is_some() },
        };
        let blends = is_fading || !quad.is_opaque || quad.shade.opacity < 1.0;
        self.add(instance, (shader, blends), [Some(quad.texture), None], Receiver::Street);
        true
    }

    /// Adds an opaque quad that shows `share` of its own picture and the rest of another, in one pass. The other's
    /// texels are whole numbers.
    pub fn push_mixed(&mut self, quad: Quad, (other, texels): (&Arc<Texture>, Span), share: f32) -> bool {
        let Some((mut instance, _)) = self.on_screen(&quad) else { return false };
        let Span { min, max } = texels.moved(other.corner().as_vec2());
        instance.extra = bytemuck::cast([min, max, other.page_size(), Vec2::ZERO].map(|at| at.as_u16vec2().to_array()));
        instance.sampling[3] = share;
        let shader = Shader::Mixed { sampling: self.sampling(&quad), is_lit: quad.shade.receiver.is_some() };
        self.add(instance, (shader, false), [Some(quad.texture), Some(other)], Receiver::Street);
        true
    }

    /// Adds a stretch of wall. Its `texels` count one cell of the atlas for each tile, side by side.
    pub fn push_wall(&mut self, quad: Quad, cell: Vec2, Facing { cells, glow, flat: (colour, share) }: Facing) -> bool {
        let Some((mut instance, _)) = self.on_screen(&quad) else { return false };
        let Shade { multiply, add, .. } = quad.shade;
        instance.extra = bytemuck::cast(cells);
        instance.scales[2..].copy_from_slice(&cell.to_array());
        instance.multiply = (multiply * (1.0 - share)).extend(glow.map_or(0.0, |(_, strength)| strength)).to_array();
        instance.add = (add + colour * share).extend(0.0).to_array();
        let textures = [Some(quad.texture), glow.map(|(texture, _)| texture)];
        let shader =
            if share < 1.0 || glow.is_some() { Shader::Wall { glows: glow.is_some() } } else { Shader::FlatWall };
        self.add(instance, (shader, false), textures, Receiver::Street);
        true
    }

    /// Adds a picture to one of the light passes. Its shade's colour and opacity give its strength.
    pub fn push_to_light(&mut self, shader: Shader, quad: Quad) {
        let half = quad.shade.receiver.unwrap_or(Receiver::Street);
        if self.is_in_light(quad.corners) && quad.shade.opacity > 0.0 {
            self.add(Self::instance(&quad), (shader, false), [Some(quad.texture), None], half);
        }
    }

    /// Adds a box between two levels to the shadow pass. `corners` lie round all that it darkens.
    pub fn push_box(&mut self, shader: Shader, corners: [Vec2; 4], tiles: Span, levels: [f32; 2], strength: f32) {
        if self.is_in_light(corners) {
            let instance = Instance {
                corners: corners.map(Into::into),
                extra: tiles.to_array(),
                multiply: [levels[0], levels[1], 0.0, strength],
                ..Instance::default()
            };
            self.add(instance, (shader, false), [None; 2], Receiver::Street);
        }
    }

    fn is_in_light(&self, corners: [Vec2; 4]) -> bool {
        self.light.as_ref().is_some_and(|light| light.tiles.overlaps(Span::round(corners)))
    }

    fn sampling(&self, quad: &Quad) -> Sampling {
        match quad.enlargement() {
            _ if quad.texture.is_smooth => Sampling::Smooth,
            ..POINT_SAMPLED_FROM => Sampling::Smooth,
            _ if quad.may_skip_filtering => self.enlarged,
            _ => Sampling::Crisp,
        }
    }

    /// A quad's instance and the pixels round it, unless none of it shows.
    fn on_screen(&self, quad: &Quad) -> Option<(Instance, Span)> {
        let pixels = Span::round(std::array::from_fn(|corner| quad.corners[corner] * quad.scales[corner / 2]));
        let shows = quad.shade.opacity > 0.0 && pixels.overlaps(Span { min: -self.reach, max: self.reach });
        let mut instance = shows.then(|| Self::instance(quad))?;
        if self.turn != 0.0 && quad.is_opaque && quad.scales[0] == quad.scales[1] {
            let middle = quad.corners[0].midpoint(quad.corners[3]);
            let grown = |corner: Vec2| corner + (corner - middle).signum() * SEAM / quad.scales[0];
            instance.corners = quad.corners.map(|corner| grown(corner).into());
        }
        Some((instance, pixels))
    }

    fn instance(quad: &Quad) -> Instance {
        let Quad { texture, shade, scales: [first, second], .. } = *quad;
        let crispness = if texture.is_smooth { 1.0 } else { quad.enlargement().max(1.0) };
        Instance {
            corners: quad.corners.map(Into::into),
            scales: [first, second, f32::from(shade.receiver == Some(Receiver::Upper)), shade.hole],
            texels: quad.texels.moved(texture.corner().as_vec2()).to_array(),
            extra: [0.0; 4],
            sampling: texture.page_size().recip().extend(crispness).extend(0.0).to_array(),
            multiply: (shade.multiply.extend(1.0) * shade.opacity).to_array(),
            add: (Vec4::from((shade.add, 0.0)) * shade.opacity).to_array(),
        }
    }

    fn add(
        &mut self,
        mut instance: Instance,
        (shader, blends): (Shader, bool),
        [texture, second]: [Option<&Arc<Texture>>; 2],
        half: Receiver,
    ) {
        let index = self.instances.len() as u32;
        instance.add[3] = (1.0 - (index + 1) as f32 / f32::from(u16::MAX)).max(0.0);
        if !blends && shader.pass() == Pass::Picture {
            let [a, b, c, d] = std::array::from_fn(|corner| {
                (Vec2::from(instance.corners[corner]) * instance.scales[corner / 2]).clamp(-self.reach, self.reach)
            });
            self.opaque_pixels += (d - a).perp_dot(c - b).abs() / 2.0;
        }
        self.instances.push(instance);
        let [texture, second] = [texture, second].map(Option::<&_>::cloned);
        self.append(Batch { shader, blends, texture, second, half, instances: index..index + 1 });
    }

    fn append(&mut self, batch: Batch) {
        let batches = &mut self.batches[batch.shader.pass() as usize];
        match batches.last_mut() {
            Some(last) if last.instances.end == batch.instances.start && last.state() == batch.state() => {
                last.instances.end = batch.instances.end;
                self.merged.push([batch.texture, batch.second]);
            }
            _ => batches.push(batch),
        }
    }

    pub fn mark(&self) -> Mark {
        Mark(self.batches.each_ref().map(Vec::len))
    }

    /// Sorts the quads since a mark into as few batches as can draw them. Their order must not matter to the picture, as
    /// when no two overlap.
    pub fn group_since(&mut self, Mark(lengths): Mark) {
        let mut batches =
            Vec::from_iter(self.batches.iter_mut().zip(lengths).flat_map(|(all, from)| all.drain(from..)));
        let Some(first) = batches.iter().map(|batch| batch.instances.start).min() else { return };
        let instances = self.instances.split_off(first as usize);
        batches.sort_by_cached_key(Batch::state);
        for batch in batches {
            let Range { start, end } = batch.instances;
            let index = self.instances.len() as u32;
            self.instances.extend(&instances[(start - first) as usize..(end - first) as usize]);
            self.append(Batch { instances: index..index + end - start, ..batch });
        }
    }
}

//! A draw list as the passes and calls that any graphics library makes of it.

use std::ops::Range;
use std::sync::Arc;

use glam::{DVec4, IVec2, UVec2, Vec4};

use super::draw_list::{Batch, DrawList, Pass, Sampling, Shader};
use super::picture::Picture;
use super::shade::Receiver;
use super::texture::{Texture, Uploader};

/// How many sizes of light texture, and of depth buffer, are kept. A window draws several views in each frame.
const KEPT_SIZES: usize = 5;
/// `OPEN_GROUND` in `light.wgsl`.
const OPEN_GROUND: DVec4 = DVec4::new(128.0 / 255.0, 128.0 / 255.0, 0.0, 140.0 / 255.0);

/// How a quad's colour is combined with what its target holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blend {
    /// It takes its place.
    Replace,
    /// It lies over it, with premultiplied alpha.
    Over,
    /// Each channel keeps the greater value.
    Max,
}

/// A shader, and the state that it is drawn with.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Program {
    shader: Shader,
    blends: bool,
    pub has_depth: bool,
}

impl Program {
    /// The programs that most flights ask for, given how enlarged art is read. Some may come twice. On a software
    /// adapter each takes a megabyte, so the rare ones are left out.
    #[cfg(feature = "render")]
    pub fn common(enlarged: Sampling) -> Vec<Self> {
        let mut pictures = vec![(Shader::Fading, true), (Shader::FlatWall, false)];
        for flag in [false, true] {
            let art = |sampling| Shader::Art { sampling, is_lit: flag };
            pictures.extend([(Shader::Wall { glows: flag }, false), (art(Sampling::Crisp), true)]);
            for sampling in [enlarged, Sampling::Smooth] {
                let mixed = Shader::Mixed { sampling, is_lit: true };
                pictures.extend([(art(sampling), false), (art(sampling), true), (mixed, false)]);
            }
        }
        let daylight = [Receiver::Street, Receiver::Upper].map(Shader::Daylight);
        let lights =
            [Shader::Surface, Shader::Shadow, Shader::Silhouette, Shader::Unseen, Shader::Lamp, Shader::Searchlight];
        let lights = lights.into_iter().chain(daylight).map(|shader| Self { shader, blends: false, has_depth: false });
        let with_and_without_depth =
            |(shader, blends)| [false, true].map(|has_depth| Self { shader, blends, has_depth });
        pictures.into_iter().flat_map(with_and_without_depth).chain(lights).collect()
    }

    /// The names of its vertex and fragment functions in `shaders`.
    pub fn entry_points(self) -> (&'static str, String) {
        let art = |is_lit, mixed: &str, sampling| {
            let sampling = match sampling {
                Sampling::Point => "point",
                Sampling::Crisp => "crisp",
                Sampling::Smooth => "smooth",
            };
            ("flat_vertex", format!("{}_{mixed}{sampling}", if is_lit { "lit" } else { "plain" }))
        };
        match self.shader {
            Shader::Art { sampling, is_lit } => art(is_lit, "", sampling),
            Shader::Mixed { sampling, is_lit } => art(is_lit, "mixed_", sampling),
            Shader::Fading => ("flat_vertex", "fading".into()),
            Shader::Wall { glows } => ("wall_vertex", if glows { "glowing_wall" } else { "wall" }.into()),
            Shader::FlatWall => ("wall_vertex", "flat_wall".into()),
            Shader::Surface => ("light_vertex", "surface".into()),
            Shader::Shadow => ("light_vertex", "shadow".into()),
            Shader::Silhouette => ("light_vertex", "silhouette".into()),
            Shader::Unseen => ("light_vertex", "unseen".into()),
            Shader::Daylight(Receiver::Street) => ("daylight_vertex", "street_daylight".into()),
            Shader::Daylight(Receiver::Upper) => ("daylight_vertex", "upper_daylight".into()),
            Shader::Lamp => ("light_vertex", "lamplight".into()),
            Shader::Searchlight => ("light_vertex", "searchlight".into()),
        }
    }

    pub fn blend(self) -> Blend {
        match self.shader {
            Shader::Shadow | Shader::Silhouette | Shader::Unseen => Blend::Max,
            Shader::Lamp | Shader::Searchlight => Blend::Over,
            _ if self.blends => Blend::Over,
            _ => Blend::Replace,
        }
    }

    pub fn writes_depth(self) -> bool {
        !self.blends
    }
}

/// Quads that are drawn with one call.
pub struct Call<'a> {
    pub program: Program,
    /// The left, top, width and height of the pixels that it and later calls draw into, if they change.
    pub viewport: Option<[f32; 4]>,
    /// The shaders' groups 1, 2 and 3.
    pub textures: [&'a Texture; 3],
    pub instances: Range<u32>,
}

pub struct RenderPass<'a> {
    /// With none, it draws into the frame's target.
    pub into: Option<&'a Texture>,
    /// With none, it draws over what is there.
    pub clear: Option<DVec4>,
    pub has_depth: bool,
    pub calls: Vec<Call<'a>>,
}

/// What the three light passes draw into.
struct LightTextures {
    surfaces: Texture,
    shadows: Texture,
    light: Texture,
}

/// Something for each of the sizes that were last asked for. The latest is last.
pub struct BySize<T>(Vec<(UVec2, T)>);

impl<T> Default for BySize<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> BySize<T> {
    pub fn get(&mut self, size: UVec2, make: impl FnOnce() -> T) -> &T {
        let kept = self.0.iter().position(|&(held, _)| held == size);
        let entry = kept.map_or_else(|| (size, make()), |index| self.0.remove(index));
        self.0.drain(..self.0.len().saturating_sub(KEPT_SIZES - 1));
        self.0.push(entry);
        &self.0[self.0.len() - 1].1
    }
}

/// The shaders' `Globals`.
pub fn globals(list: &DrawList) -> Vec<[f32; 4]> {
    let screen = Vec4::from((list.size.as_vec2() / 2.0, list.hole, list.turn));
    let light = list.light.as_ref().map_or([Vec4::ZERO; 9], |light| light.uniforms());
    [screen].iter().chain(&light).map(Vec4::to_array).collect()
}

/// Turns lists into passes, and keeps the textures that one pass leaves for the next.
pub struct Planner {
    uploader: Uploader,
    light_textures: BySize<LightTextures>,
    black: Arc<Texture>,
}

impl Planner {
    pub fn new(uploader: &Uploader) -> Self {
        let black = uploader.upload(&Picture::new(IVec2::ONE));
        Self { uploader: uploader.clone(), light_textures: BySize::default(), black }
    }

    pub fn plan<'a>(&'a mut self, list: &'a DrawList) -> Vec<RenderPass<'a>> {
        let lit = list.light.as_ref().map(|light| {
            self.light_textures.get(light.size, || {
                let [surfaces, shadows, light] =
                    [2, 1, 2].map(|halves| self.uploader.drawable(light.size * UVec2::new(1, halves)));
                LightTextures { surfaces, shadows, light }
            })
        });
        let black = &*self.black;
        let light_passes = lit.into_iter().flat_map(|LightTextures { surfaces, shadows, light }| {
            [
                (Pass::Surfaces, Some(surfaces), Some(OPEN_GROUND), [black, black]),
                (Pass::Shadows, Some(shadows), Some(DVec4::ZERO), [surfaces, black]),
                (Pass::Light, Some(light), Some(DVec4::ZERO), [surfaces, shadows]),
            ]
        });
        let background = list.background.map(|colour| colour.as_dvec3().extend(1.0));
        let picture = (Pass::Picture, None, background, [black, lit.map_or(black, |lit| &lit.light)]);

        let mut passes = Vec::new();
        for (kind, into, clear, [second, third]) in light_passes.chain([picture]) {
            let has_depth = kind == Pass::Picture && list.uses_depth();
            let batches = list.batches(kind);
            let goes_first = |batch: &&Batch| has_depth && !batch.blends;
            let front_to_back = batches.iter().rev().filter(goes_first);
            let mut half = None;
            let calls = front_to_back.chain(batches.iter().filter(|batch| !goes_first(batch))).map(|batch| {
                let is_new_half = kind != Pass::Picture && half.replace(batch.half) != Some(batch.half);
                let viewport = lit.filter(|_| is_new_half).map(|lit| {
                    let size = lit.shadows.size;
                    [0.0, if batch.half == Receiver::Upper { size.y } else { 0.0 }, size.x, size.y]
                });
                Call {
                    program: Program { shader: batch.shader, blends: batch.blends, has_depth },
                    viewport,
                    textures: [
                        batch.texture.as_deref().unwrap_or(black),
                        batch.second.as_deref().unwrap_or(second),
                        third,
                    ],
                    instances: batch.instances.clone(),
                }
            });
            passes.push(RenderPass { into, clear, has_depth, calls: calls.collect() });
        }
        passes
    }
}

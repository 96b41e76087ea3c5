//! The wgpu pipeline of each shader. One is made when a frame first needs it, because most views use few of them.

use rustc_hash::FxHashMap;

use super::draw_list::{Instance, Sampling, Shader};
use super::gpu::FORMAT;
use super::shade::Receiver;

const SOURCE: &str = concat!(
    include_str!("shaders/common.wgsl"),
    include_str!("shaders/picture.wgsl"),
    include_str!("shaders/light.wgsl")
);

pub const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth16Unorm;

pub struct Programs {
    module: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
    made: FxHashMap<(Shader, bool, bool), wgpu::RenderPipeline>,
}

fn entry_points(shader: Shader) -> (&'static str, String) {
    let art = |is_lit, mixed: &str, sampling| {
        let sampling = match sampling {
            Sampling::Point => "point",
            Sampling::Crisp => "crisp",
            Sampling::Smooth => "smooth",
        };
        ("flat_vertex", format!("{}_{mixed}{sampling}", if is_lit { "lit" } else { "plain" }))
    };
    match shader {
        Shader::Art { sampling, is_lit } => art(is_lit, "", sampling),
        Shader::Mixed { sampling, is_lit } => art(is_lit, "mixed_", sampling),
        Shader::Fading => ("flat_vertex", "fading".into()),
        Shader::Wall { glows } => ("wall_vertex", if glows { "glowing_wall" } else { "wall" }.into()),
        Shader::Surface => ("light_vertex", "surface".into()),
        Shader::Shadow => ("light_vertex", "shadow".into()),
        Shader::Silhouette => ("light_vertex", "silhouette".into()),
        Shader::Unseen => ("light_vertex", "unseen".into()),
        Shader::Daylight(Receiver::Street) => ("daylight_vertex", "street_daylight".into()),
        Shader::Daylight(Receiver::Upper) => ("daylight_vertex", "upper_daylight".into()),
        Shader::Lamp => ("light_vertex", "lamplight".into()),
    }
}

fn blending(shader: Shader, blends: bool) -> Option<wgpu::BlendState> {
    let combining = |operation| {
        let both =
            wgpu::BlendComponent { src_factor: wgpu::BlendFactor::One, dst_factor: wgpu::BlendFactor::One, operation };
        Some(wgpu::BlendState { color: both, alpha: both })
    };
    match shader {
        Shader::Shadow | Shader::Silhouette | Shader::Unseen => combining(wgpu::BlendOperation::Max),
        Shader::Lamp => combining(wgpu::BlendOperation::Add),
        _ => blends.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
    }
}

impl Programs {
    pub fn new(device: &wgpu::Device, globals: &wgpu::BindGroupLayout, texture: &wgpu::BindGroupLayout) -> Self {
        let source = wgpu::ShaderSource::Wgsl(SOURCE.into());
        Self {
            module: device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
            layout: device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                label: None,
                bind_group_layouts: &[Some(globals), Some(texture), Some(texture), Some(texture)],
                immediate_size: 0,
            }),
            made: FxHashMap::default(),
        }
    }

    pub fn get(
        &mut self,
        device: &wgpu::Device,
        shader: Shader,
        blends: bool,
        has_depth: bool,
    ) -> &wgpu::RenderPipeline {
        self.made.entry((shader, blends, has_depth)).or_insert_with(|| {
            let attributes = wgpu::vertex_attr_array![
                0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4,
                4 => Uint32x4, 5 => Float32x4, 6 => Float32x4, 7 => Float32x4,
            ];
            let buffers = [Some(wgpu::VertexBufferLayout {
                array_stride: size_of::<Instance>() as u64,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes: &attributes,
            })];
            let (vertex, fragment) = entry_points(shader);
            let target = wgpu::ColorTargetState { blend: blending(shader, blends), ..FORMAT.into() };
            let depth = has_depth.then(|| wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(!blends),
                depth_compare: Some(wgpu::CompareFunction::Less),
                stencil: Default::default(),
                bias: Default::default(),
            });
            create(device, &self.layout, (&self.module, vertex, &fragment), &buffers, (target, depth))
        })
    }
}

pub fn create(
    device: &wgpu::Device,
    layout: &wgpu::PipelineLayout,
    (module, vertex, fragment): (&wgpu::ShaderModule, &str, &str),
    buffers: &[Option<wgpu::VertexBufferLayout>],
    (target, depth_stencil): (wgpu::ColorTargetState, Option<wgpu::DepthStencilState>),
) -> wgpu::RenderPipeline {
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(fragment),
        layout: Some(layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(vertex),
            buffers,
            compilation_options: Default::default(),
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(fragment),
            targets: &[Some(target)],
            compilation_options: Default::default(),
        }),
        primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
        depth_stencil,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

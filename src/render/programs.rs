//! The wgpu pipeline of each shader. One is made when a frame first needs it, because most views use few of them.

use rustc_hash::FxHashMap;

use super::draw_list::Instance;
use super::gpu::FORMAT;
use super::passes::{Blend, Program};

const SOURCE: &str = concat!(
    include_str!("shaders/common.wgsl"),
    include_str!("shaders/picture.wgsl"),
    include_str!("shaders/light.wgsl")
);

pub const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth16Unorm;

pub struct Programs {
    module: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
    made: FxHashMap<Program, wgpu::RenderPipeline>,
}

fn blending(blend: Blend) -> Option<wgpu::BlendState> {
    let combining = |operation| {
        let both =
            wgpu::BlendComponent { src_factor: wgpu::BlendFactor::One, dst_factor: wgpu::BlendFactor::One, operation };
        Some(wgpu::BlendState { color: both, alpha: both })
    };
    match blend {
        Blend::Replace => None,
        Blend::Over => Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        Blend::Max => combining(wgpu::BlendOperation::Max),
        Blend::Add => combining(wgpu::BlendOperation::Add),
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

    pub fn get(&mut self, device: &wgpu::Device, program: Program) -> &wgpu::RenderPipeline {
        self.made.entry(program).or_insert_with(|| {
            let attributes = wgpu::vertex_attr_array![
                0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4,
                4 => Uint32x4, 5 => Float32x4, 6 => Float32x4, 7 => Float32x4,
            ];
            let buffers = [Some(wgpu::VertexBufferLayout {
                array_stride: size_of::<Instance>() as u64,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes: &attributes,
            })];
            let (vertex, fragment) = program.entry_points();
            let target = wgpu::ColorTargetState { blend: blending(program.blend()), ..FORMAT.into() };
            let depth = program.has_depth.then(|| wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(program.writes_depth()),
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

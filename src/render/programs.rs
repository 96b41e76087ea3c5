//! The wgpu pipeline of each shader. One is made when a frame first needs it, unless a window has made it ahead.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use rustc_hash::FxHashMap;

use super::draw_list::{Instance, Sampling};
use super::gpu::FORMAT;
use super::passes::{Blend, Program};
use super::workers::after_frame;

const SOURCE: &str = concat!(
    include_str!("shaders/common.wgsl"),
    include_str!("shaders/picture.wgsl"),
    include_str!("shaders/light.wgsl")
);

pub const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth16Unorm;

pub struct Programs {
    device: wgpu::Device,
    module: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
    made: Mutex<FxHashMap<Program, wgpu::RenderPipeline>>,
}

fn blending(blend: Blend) -> Option<wgpu::BlendState> {
    let one = wgpu::BlendFactor::One;
    let max = wgpu::BlendComponent { src_factor: one, dst_factor: one, operation: wgpu::BlendOperation::Max };
    match blend {
        Blend::Replace => None,
        Blend::Over => Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        Blend::Max => Some(wgpu::BlendState { color: max, alpha: max }),
    }
}

impl Programs {
    pub fn new(device: &wgpu::Device, globals: &wgpu::BindGroupLayout, texture: &wgpu::BindGroupLayout) -> Self {
        let source = wgpu::ShaderSource::Wgsl(SOURCE.into());
        Self {
            device: device.clone(),
            module: device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
            layout: device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                label: None,
                bind_group_layouts: &[Some(globals), Some(texture), Some(texture), Some(texture)],
                immediate_size: 0,
            }),
            made: Mutex::default(),
        }
    }

    fn made(&self) -> MutexGuard<'_, FxHashMap<Program, wgpu::RenderPipeline>> {
        self.made.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get(&self, program: Program) -> wgpu::RenderPipeline {
        let known = self.made().get(&program).cloned();
        known.unwrap_or_else(|| {
            // The lock is not held meanwhile, or a frame would wait for a program that it does not use.
            let pipeline = self.make(program);
            self.made().entry(program).or_insert(pipeline).clone()
        })
    }

    /// Makes the common programs in the background, so that no frame stalls on the way up to the sky.
    pub fn prepare(self: &Arc<Self>, enlarged: Sampling) {
        Self::prepare_next(Arc::downgrade(self), Program::common(enlarged));
    }

    /// Each is a job of its own, so that baking never waits for them all.
    fn prepare_next(programs: Weak<Self>, mut left: Vec<Program>) {
        after_frame(move || {
            if let Some((held, next)) = programs.upgrade().zip(left.pop()) {
                held.get(next);
                Self::prepare_next(programs, left);
            }
        });
    }

    fn make(&self, program: Program) -> wgpu::RenderPipeline {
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
        create(&self.device, &self.layout, (&self.module, vertex, &fragment), &buffers, (target, depth))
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

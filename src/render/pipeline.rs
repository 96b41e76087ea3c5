//! Drawing a list of quads with wgpu.

use std::sync::Arc;

use wgpu::AddressMode::{ClampToEdge, Repeat};
use wgpu::FilterMode::{Linear, Nearest};
use wgpu::util::DeviceExt;

use super::draw_list::DrawList;
use super::gpu::Gpu;
use super::passes::{BySize, Planner, RenderPass, globals};
use super::programs::{DEPTH_FORMAT, Programs};
use super::texture::Uploader;

pub struct Pipeline {
    pub uploader: Uploader,
    globals_layout: wgpu::BindGroupLayout,
    samplers: [wgpu::Sampler; 3],
    pub programs: Arc<Programs>,
    planner: Planner,
    depth_buffers: BySize<wgpu::TextureView>,
}

impl Pipeline {
    pub fn new(gpu: &Gpu) -> Self {
        let device = &gpu.device;
        let entry = |binding, ty| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: match ty {
                wgpu::BindingType::Buffer { .. } => wgpu::ShaderStages::VERTEX,
                _ => wgpu::ShaderStages::FRAGMENT,
            },
            ty,
            count: None,
        };
        let layout =
            |entries: &[_]| device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries });
        let filtering = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let uniform = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let globals_layout =
            layout(&[entry(0, uniform), entry(1, filtering), entry(2, filtering), entry(3, filtering)]);
        let texture_layout = layout(&[entry(
            0,
            wgpu::BindingType::Texture {
                sample_type: wgpu::TextureSampleType::Float { filterable: true },
                view_dimension: wgpu::TextureViewDimension::D2,
                multisampled: false,
            },
        )]);
        let samplers = [(ClampToEdge, Linear), (Repeat, Linear), (ClampToEdge, Nearest)].map(|(mode, filter)| {
            device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: mode,
                address_mode_v: mode,
                mag_filter: filter,
                min_filter: filter,
                ..Default::default()
            })
        });
        let programs = Programs::new(device, &globals_layout, &texture_layout).into();
        let uploader = Uploader { gpu: gpu.clone(), layout: texture_layout, atlas: Arc::default(), gate: None };
        Self {
            planner: Planner::new(&uploader),
            uploader,
            globals_layout,
            samplers,
            programs,
            depth_buffers: BySize::default(),
        }
    }

    /// One buffer that holds the globals and then the quads, the globals' bind group, and where the quads start.
    fn upload(&self, list: &DrawList) -> (wgpu::Buffer, wgpu::BindGroup, u64) {
        let device = &self.uploader.gpu.device;
        let globals = globals(list);
        let globals: &[u8] = bytemuck::cast_slice(&globals);
        let buffer = device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents: &[globals, bytemuck::cast_slice(&list.instances)].concat(),
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::VERTEX,
        });
        let uniform =
            wgpu::BufferBinding { buffer: &buffer, offset: 0, size: wgpu::BufferSize::new(globals.len() as u64) };
        let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.globals_layout,
            entries: &[
                wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::Buffer(uniform) },
                wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::Sampler(&self.samplers[0]) },
                wgpu::BindGroupEntry { binding: 2, resource: wgpu::BindingResource::Sampler(&self.samplers[1]) },
                wgpu::BindGroupEntry { binding: 3, resource: wgpu::BindingResource::Sampler(&self.samplers[2]) },
            ],
        });
        (buffer, group, globals.len() as u64)
    }

    /// Records a list's passes.
    pub fn record(&mut self, list: &DrawList, target: &wgpu::TextureView) -> wgpu::CommandBuffer {
        let (buffer, globals, quads) = self.upload(list);
        let gpu = &self.uploader.gpu;
        let size = list.size;
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        for RenderPass { into, clear, has_depth, calls } in self.planner.plan(list) {
            let depth = has_depth.then(|| {
                self.depth_buffers.get(size, || {
                    let texture = gpu.texture(size.into(), DEPTH_FORMAT, wgpu::TextureUsages::RENDER_ATTACHMENT);
                    texture.create_view(&Default::default())
                })
            });
            let load = clear.map_or(wgpu::LoadOp::Load, |colour| {
                let [r, g, b, a] = colour.to_array();
                wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a })
            });
            let mut pass = begin_pass(&mut encoder, into.map_or(target, |texture| &texture.page.view), load, depth);
            if !calls.is_empty() {
                pass.set_vertex_buffer(0, buffer.slice(quads..));
                pass.set_bind_group(0, &globals, &[]);
            }
            let mut program = None;
            for call in calls {
                if let Some([left, top, width, height]) = call.viewport {
                    pass.set_viewport(left, top, width, height, 0.0, 1.0);
                }
                if program.replace(call.program) != Some(call.program) {
                    pass.set_pipeline(&self.programs.get(call.program));
                }
                for (group, texture) in (1..).zip(call.textures) {
                    pass.set_bind_group(group, &texture.page.bind_group, &[]);
                }
                pass.draw(0..4, call.instances);
            }
        }
        encoder.finish()
    }
}

pub fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
    depth: Option<&wgpu::TextureView>,
) -> wgpu::RenderPass<'a> {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
        })],
        depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Discard }),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}

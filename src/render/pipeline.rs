//! Drawing a list of quads with wgpu.

use std::sync::Arc;

use glam::{IVec2, UVec2, Vec4};
use wgpu::util::DeviceExt;

use super::draw_list::{Batch, DrawList, Pass};
use super::gpu::Gpu;
use super::picture::Picture;
use super::programs::{DEPTH_FORMAT, Programs};
use super::shade::Receiver;
use super::texture::{Texture, Uploader};

/// How many sizes of light texture, and of depth buffer, are kept. A window draws several views in each frame.
const KEPT_SIZES: usize = 5;
/// `OPEN_GROUND` in `light.wgsl`.
const OPEN_GROUND: wgpu::Color = wgpu::Color { r: 128.0 / 255.0, g: 128.0 / 255.0, b: 0.0, a: 140.0 / 255.0 };

/// What the three light passes draw into.
struct LightTextures {
    surfaces: Texture,
    shadows: Texture,
    light: Texture,
}

/// Something for each of the sizes that were last asked for. The latest is last.
struct BySize<T>(Vec<(UVec2, T)>);

impl<T> BySize<T> {
    fn get(&mut self, size: UVec2, make: impl FnOnce() -> T) -> &T {
        let kept = self.0.iter().position(|&(held, _)| held == size);
        let entry = kept.map_or_else(|| (size, make()), |index| self.0.remove(index));
        self.0.drain(..self.0.len().saturating_sub(KEPT_SIZES - 1));
        self.0.push(entry);
        &self.0[self.0.len() - 1].1
    }
}

pub struct Pipeline {
    pub uploader: Uploader,
    globals_layout: wgpu::BindGroupLayout,
    samplers: [wgpu::Sampler; 2],
    programs: Programs,
    light_textures: BySize<LightTextures>,
    depth_buffers: BySize<wgpu::TextureView>,
    black: Arc<Texture>,
}

impl Pipeline {
    pub fn new(gpu: &Gpu) -> Self {
        let device = &gpu.device;
        let entry = |binding, ty| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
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
        let globals_layout = layout(&[entry(0, uniform), entry(1, filtering), entry(2, filtering)]);
        let texture_layout = layout(&[entry(
            0,
            wgpu::BindingType::Texture {
                sample_type: wgpu::TextureSampleType::Float { filterable: true },
                view_dimension: wgpu::TextureViewDimension::D2,
                multisampled: false,
            },
        )]);
        let samplers = [wgpu::AddressMode::ClampToEdge, wgpu::AddressMode::Repeat].map(|mode| {
            device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: mode,
                address_mode_v: mode,
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            })
        });
        let programs = Programs::new(device, &globals_layout, &texture_layout);
        let uploader = Uploader { gpu: gpu.clone(), layout: texture_layout, gate: None };
        Self {
            black: uploader.upload(&Picture::new(IVec2::ONE)),
            uploader,
            globals_layout,
            samplers,
            programs,
            light_textures: BySize(Vec::new()),
            depth_buffers: BySize(Vec::new()),
        }
    }

    /// One buffer that holds the globals and then the quads, the globals' bind group, and where the quads start.
    fn upload(&self, list: &DrawList) -> (wgpu::Buffer, wgpu::BindGroup, u64) {
        let device = &self.uploader.gpu.device;
        let screen = Vec4::new(list.reach.x, list.reach.y, list.hole, 0.0);
        let light = list.light.as_ref().map_or([Vec4::ZERO; 9], |light| light.uniforms());
        let globals = Vec::from_iter([screen].iter().chain(&light).map(Vec4::to_array));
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
            ],
        });
        (buffer, group, globals.len() as u64)
    }

    /// Records a list's passes.
    pub fn record(&mut self, list: &DrawList, target: &wgpu::TextureView) -> wgpu::CommandBuffer {
        let (buffer, globals, quads) = self.upload(list);
        let uploader = &self.uploader;
        let lit = list.light.as_ref().map(|light| {
            self.light_textures.get(light.size, || {
                let [surfaces, shadows, light] =
                    [2, 1, 2].map(|halves| uploader.drawable(light.size * UVec2::new(1, halves)));
                LightTextures { surfaces, shadows, light }
            })
        });
        let size = (2.0 * list.reach).as_uvec2();
        let depth = list.uses_depth().then(|| {
            self.depth_buffers.get(size, || {
                let texture = uploader.gpu.texture(size.into(), DEPTH_FORMAT, wgpu::TextureUsages::RENDER_ATTACHMENT);
                texture.create_view(&Default::default())
            })
        });
        let black = &*self.black;
        let clear = |colour| wgpu::LoadOp::Clear(colour);
        let nothing = clear(wgpu::Color::TRANSPARENT);
        let light_passes = lit.into_iter().flat_map(|LightTextures { surfaces, shadows, light }| {
            [
                (Pass::Surfaces, &surfaces.view, clear(OPEN_GROUND), [black, black]),
                (Pass::Shadows, &shadows.view, nothing, [surfaces, black]),
                (Pass::Light, &light.view, nothing, [surfaces, shadows]),
            ]
        });
        let background = list.background.map_or(wgpu::LoadOp::Load, |colour| {
            let [r, g, b] = colour.as_dvec3().to_array();
            clear(wgpu::Color { r, g, b, a: 1.0 })
        });
        let picture = (Pass::Picture, target, background, [black, lit.map_or(black, |lit| &lit.light)]);

        let device = &self.uploader.gpu.device;
        let mut encoder = device.create_command_encoder(&Default::default());
        for (kind, view, load, [second, third]) in light_passes.chain([picture]) {
            let depth = depth.filter(|_| kind == Pass::Picture);
            let mut pass = begin_pass(&mut encoder, view, load, depth);
            let batches = list.batches(kind);
            if !batches.is_empty() {
                pass.set_vertex_buffer(0, buffer.slice(quads..));
                pass.set_bind_group(0, &globals, &[]);
                pass.set_bind_group(3, &third.bind_group, &[]);
            }
            let mut half = None;
            let goes_first = |batch: &&Batch| depth.is_some() && !batch.blends;
            let front_to_back = batches.iter().rev().filter(goes_first);
            for batch in front_to_back.chain(batches.iter().filter(|batch| !goes_first(batch))) {
                if let Some(lit) = lit.filter(|_| kind != Pass::Picture && half.replace(batch.half) != Some(batch.half))
                {
                    let size = lit.shadows.size;
                    let top = if batch.half == Receiver::Upper { size.y } else { 0.0 };
                    pass.set_viewport(0.0, top, size.x, size.y, 0.0, 1.0);
                }
                pass.set_pipeline(self.programs.get(device, batch.shader, batch.blends, depth.is_some()));
                pass.set_bind_group(1, &batch.texture.as_deref().unwrap_or(black).bind_group, &[]);
                pass.set_bind_group(2, &batch.second.as_deref().unwrap_or(second).bind_group, &[]);
                pass.draw(0..4, batch.instances.clone());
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

//! Drawing a list of quads with wgpu.

use std::sync::Arc;

use glam::{IVec2, Vec2, Vec4};
use wgpu::util::DeviceExt;

use super::draw_list::{DrawList, Instance};
use super::gpu::{FORMAT, Gpu, Target};
use super::picture::Picture;
use super::texture::{Texture, Uploader};

pub struct Pipeline {
    pub uploader: Uploader,
    globals_layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    /// The passes that wait to be submitted.
    encoder: Option<wgpu::CommandEncoder>,
    /// By [`Shader`](super::draw_list::Shader), then by whether it blends.
    variants: [[wgpu::RenderPipeline; 2]; 4],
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
        let globals_layout = layout(&[
            entry(
                0,
                wgpu::BindingType::Buffer {
                    ty: wgpu::BufferBindingType::Uniform,
                    has_dynamic_offset: false,
                    min_binding_size: None,
                },
            ),
            entry(1, wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering)),
        ]);
        let texture_layout = layout(&[entry(
            0,
            wgpu::BindingType::Texture {
                sample_type: wgpu::TextureSampleType::Float { filterable: true },
                view_dimension: wgpu::TextureViewDimension::D2,
                multisampled: false,
            },
        )]);
        let linear = wgpu::FilterMode::Linear;
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: linear,
            min_filter: linear,
            ..Default::default()
        });
        let module = device.create_shader_module(wgpu::include_wgsl!("quad.wgsl"));
        let layouts = [Some(&globals_layout), Some(&texture_layout), Some(&texture_layout), Some(&texture_layout)];
        let pipeline_layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: &layouts,
            immediate_size: 0,
        });
        let attributes: [_; 8] = std::array::from_fn(|index| wgpu::VertexAttribute {
            format: wgpu::VertexFormat::Float32x4,
            offset: 16 * index as u64,
            shader_location: index as u32,
        });
        let buffers = [Some(wgpu::VertexBufferLayout {
            array_stride: size_of::<Instance>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &attributes,
        })];
        let variant = |(vertex, fragment), blend| {
            let stages = (&module, vertex, fragment);
            create(device, &pipeline_layout, stages, &buffers, wgpu::ColorTargetState { blend, ..FORMAT.into() })
        };
        let is_software = device.adapter_info().device_type == wgpu::DeviceType::Cpu;
        let (cheapest, mixed) = if is_software {
            ("point_fragment", "mixed_point_fragment")
        } else {
            ("crisp_fragment", "mixed_crisp_fragment")
        };
        let variants = [
            ("plain_vertex", cheapest),
            ("plain_vertex", "crisp_fragment"),
            ("lit_vertex", "lit_fragment"),
            ("lit_vertex", mixed),
        ]
        .map(|kind| [None, Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING)].map(|blend| variant(kind, blend)));
        let uploader = Uploader { gpu: gpu.clone(), layout: texture_layout, gate: None };
        Self {
            black: uploader.upload(&Picture::new(IVec2::ONE)),
            uploader,
            globals_layout,
            sampler,
            encoder: None,
            variants,
        }
    }

    /// Returns a function that submits the passes recorded so far.
    pub fn finish(&mut self) -> impl FnOnce() + Send + use<> {
        let commands = self.encoder.take().map(wgpu::CommandEncoder::finish);
        let queue = self.uploader.gpu.queue.clone();
        move || commands.into_iter().for_each(|commands| _ = queue.submit([commands]))
    }

    /// Records a pass.
    pub fn draw(&mut self, list: &DrawList, target: &Target) {
        let device = &self.uploader.gpu.device;
        let (sight, scale, offset, unseen) = match &list.sight {
            Some(sight) => {
                let scale = (sight.tiles.max - sight.tiles.min).recip();
                (&sight.texture, scale, -sight.tiles.min * scale, sight.unseen)
            }
            None => (&self.black, Vec2::ZERO, Vec2::ZERO, Vec4::ZERO),
        };
        let globals = [
            [1.0 / list.reach.x, -1.0 / list.reach.y, scale.x, scale.y],
            [offset.x, offset.y, 0.0, 0.0],
            unseen.to_array(),
        ];
        // One buffer holds the globals and then the quads.
        let globals: &[u8] = bytemuck::cast_slice(&globals);
        let buffer = device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents: &[globals, bytemuck::cast_slice(&list.instances)].concat(),
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::VERTEX,
        });
        let uniform =
            wgpu::BufferBinding { buffer: &buffer, offset: 0, size: wgpu::BufferSize::new(globals.len() as u64) };
        let globals_group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.globals_layout,
            entries: &[
                wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::Buffer(uniform) },
                wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::Sampler(&self.sampler) },
            ],
        });

        let encoder = self.encoder.get_or_insert_with(|| device.create_command_encoder(&Default::default()));
        let [r, g, b] = list.background.as_dvec3().to_array();
        let mut pass = begin_pass(encoder, target, wgpu::Color { r, g, b, a: 1.0 });
        if !list.instances.is_empty() {
            pass.set_vertex_buffer(0, buffer.slice(globals.len() as u64..));
            pass.set_bind_group(0, &globals_group, &[]);
            pass.set_bind_group(3, &sight.bind_group, &[]);
        }
        for batch in &list.batches {
            pass.set_pipeline(&self.variants[batch.shader as usize][usize::from(batch.blends)]);
            pass.set_bind_group(1, &batch.texture.bind_group, &[]);
            pass.set_bind_group(2, &batch.light.as_ref().unwrap_or(&self.black).bind_group, &[]);
            pass.draw(0..4, batch.instances.clone());
        }
    }
}

pub fn create(
    device: &wgpu::Device,
    layout: &wgpu::PipelineLayout,
    (module, vertex, fragment): (&wgpu::ShaderModule, &str, &str),
    buffers: &[Option<wgpu::VertexBufferLayout>],
    target: wgpu::ColorTargetState,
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
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

pub fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    target: &Target,
    clear: wgpu::Color,
) -> wgpu::RenderPass<'a> {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: target.view(),
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load: wgpu::LoadOp::Clear(clear), store: wgpu::StoreOp::Store },
        })],
        ..Default::default()
    })
}

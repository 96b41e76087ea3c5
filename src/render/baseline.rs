//! Two plain ways to fill a screen with tiles, which the benchmark measures the depth view against.

use std::sync::Arc;

use glam::IVec2;

use super::gpu::{FORMAT, Gpu, Target};
use super::picture::{Picture, translucent};
use super::pipeline::begin_pass;
use super::renderer::Renderer;
use super::texture::Texture;
use crate::world::{TilePos, hash};

/// The reference renderers of the benchmark.
pub struct Baseline {
    gpu: Gpu,
    opaque: wgpu::RenderPipeline,
    blended: wgpu::RenderPipeline,
    textures: [Arc<Texture>; 2],
}

impl Baseline {
    /// Makes their pipelines and textures.
    pub fn new(renderer: &Renderer) -> Self {
        let uploader = &renderer.uploader;
        let device = &uploader.gpu.device;
        let random = |at: IVec2| hash::at(0, TilePos::new(at.x, at.y));
        let ids = Picture::from_fn(IVec2::splat(128), |at| random(at) as u32 & 0x0707);
        let atlas = Picture::from_fn(IVec2::splat(256), |at| {
            translucent(glam::Vec3::splat(hash::unit(random(at)) as f32), 0.5)
        });
        let module = device.create_shader_module(wgpu::include_wgsl!("baseline.wgsl"));
        let layouts = [Some(&uploader.layout), Some(&uploader.layout)];
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: &layouts,
            immediate_size: 0,
        });
        let pipeline = |blend| {
            super::programs::create(
                device,
                &layout,
                (&module, "vertex", "fragment"),
                &[],
                (wgpu::ColorTargetState { blend, ..FORMAT.into() }, None),
            )
        };
        Self {
            gpu: uploader.gpu.clone(),
            opaque: pipeline(None),
            blended: pipeline(Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING)),
            textures: [uploader.upload(&ids), uploader.upload(&atlas)],
        }
    }

    /// One opaque full-screen pass: the least that a tile renderer can do.
    pub fn draw_one_pass(&self, target: &Target) {
        self.draw(&self.opaque, 1, target);
    }

    /// Eleven full-screen floors, each blended over the last.
    pub fn draw_eleven_floors(&self, target: &Target) {
        self.draw(&self.blended, 11, target);
    }

    fn draw(&self, pipeline: &wgpu::RenderPipeline, floors: u32, target: &Target) {
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let mut pass = begin_pass(&mut encoder, target.view(), wgpu::LoadOp::Clear(wgpu::Color::BLACK), None);
        pass.set_pipeline(pipeline);
        (0..)
            .zip(&self.textures)
            .for_each(|(index, texture)| pass.set_bind_group(index, &texture.page.bind_group, &[]));
        pass.draw(0..3, 0..floors);
        drop(pass);
        self.gpu.queue.submit([encoder.finish()]);
    }
}

//! Putting pictures on the device.

use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2};

use super::frame_gate::FrameGate;
use super::gpu::{FORMAT, Gpu};
use super::picture::{Area, Picture};

/// A picture on the device.
pub struct Texture {
    pub texture: wgpu::Texture,
    pub view: wgpu::TextureView,
    pub bind_group: wgpu::BindGroup,
    pub size: Vec2,
    /// Whether it is smoothed when enlarged. Pixel art is not.
    pub is_smooth: bool,
}

impl Texture {
    pub fn bytes(&self) -> usize {
        self.size.element_product() as usize * 4
    }
}

/// Makes textures, on any thread.
#[derive(Clone)]
pub struct Uploader {
    pub gpu: Gpu,
    pub layout: wgpu::BindGroupLayout,
    /// What it waits for before each upload, on a background thread.
    pub gate: Option<FrameGate>,
}

impl Uploader {
    pub fn upload(&self, picture: &Picture) -> Arc<Texture> {
        self.upload_part(picture, picture.area())
    }

    pub fn upload_smooth(&self, picture: &Picture) -> Arc<Texture> {
        Arc::new(Texture { is_smooth: true, ..self.texture(picture, picture.area()) })
    }

    pub fn upload_part(&self, picture: &Picture, area: Area) -> Arc<Texture> {
        Arc::new(self.texture(picture, area))
    }

    fn texture(&self, picture: &Picture, area: Area) -> Texture {
        self.gate.iter().for_each(FrameGate::wait);
        let size = (area.max - area.min).as_uvec2();
        let texture =
            self.gpu.texture(size.into(), FORMAT, wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST);
        self.write(&texture, picture, area, IVec2::ZERO);
        self.bound(texture)
    }

    /// A texture that a pass can draw into, and a later one read.
    pub fn drawable(&self, size: UVec2) -> Texture {
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::RENDER_ATTACHMENT;
        self.bound(self.gpu.texture(size.into(), FORMAT, usage))
    }

    fn bound(&self, texture: wgpu::Texture) -> Texture {
        let size = UVec2::new(texture.width(), texture.height());
        let view = texture.create_view(&Default::default());
        let entries = [wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(&view) }];
        let bind_group = self.gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.layout,
            entries: &entries,
        });
        Texture { texture, view, bind_group, size: size.as_vec2(), is_smooth: false }
    }

    /// Copies an area of a picture into a texture, with its corner at `to`.
    pub fn write(&self, texture: &wgpu::Texture, picture: &Picture, area: Area, to: IVec2) {
        let first = (area.min.y * picture.size.x + area.min.x) as usize;
        let size = (area.max - area.min).as_uvec2();
        self.gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x: to.x as u32, y: to.y as u32, z: 0 },
                ..texture.as_image_copy()
            },
            bytemuck::cast_slice(&picture.pixels[first..]),
            wgpu::TexelCopyBufferLayout {
                offset: 0,
                bytes_per_row: Some(picture.size.x as u32 * 4),
                rows_per_image: None,
            },
            wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        );
    }
}

//! Putting pictures on the device.

use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2};

use super::atlas::{Atlas, Place};
use super::frame_gate::FrameGate;
use super::gpu::{FORMAT, Gpu};
use super::picture::{Area, Picture};

/// The most pixels that a background thread uploads at once. A frame that begins meanwhile has to wait for them.
const BAND_PIXELS: i32 = 1 << 16;

/// One of the device's textures. It holds one picture, or is a page of the atlas.
pub struct Page {
    texture: wgpu::Texture,
    pub view: wgpu::TextureView,
    pub bind_group: wgpu::BindGroup,
}

/// A picture on the device.
pub struct Texture {
    pub page: Arc<Page>,
    /// Where it lies in its page, if it shares that.
    place: Option<Place<Page>>,
    pub size: Vec2,
    /// Whether it is smoothed when enlarged. Pixel art is not.
    pub is_smooth: bool,
}

impl Texture {
    fn alone(page: Page, size: IVec2) -> Self {
        Self { page: page.into(), place: None, size: size.as_vec2(), is_smooth: false }
    }

    /// The memory that it takes, with its share of the gaps in its page. Pages are about two thirds full.
    pub fn bytes(&self) -> usize {
        self.size.element_product() as usize * if self.place.is_some() { 6 } else { 4 }
    }

    /// A number that is the same for pictures that one call can draw.
    pub fn page_id(&self) -> usize {
        Arc::as_ptr(&self.page).addr()
    }

    pub fn page_size(&self) -> Vec2 {
        UVec2::new(self.page.texture.width(), self.page.texture.height()).as_vec2()
    }

    /// Its first texel in its page.
    pub fn corner(&self) -> IVec2 {
        self.place.as_ref().map_or(IVec2::ZERO, |place| place.corner)
    }
}

/// Makes textures, on any thread.
#[derive(Clone)]
pub struct Uploader {
    pub gpu: Gpu,
    pub layout: wgpu::BindGroupLayout,
    pub atlas: Arc<Atlas<Page>>,
    /// What it waits for before each upload, on a background thread.
    pub gate: Option<FrameGate>,
}

impl Uploader {
    pub fn upload(&self, picture: &Picture) -> Arc<Texture> {
        self.filled(Texture::alone(self.writable(picture.size), picture.size), picture, picture.area())
    }

    pub fn upload_smooth(&self, picture: &Picture) -> Arc<Texture> {
        let texture = Texture { is_smooth: true, ..Texture::alone(self.writable(picture.size), picture.size) };
        self.filled(texture, picture, picture.area())
    }

    /// Uploads an area whose outermost pixels are only a border for filtering, so that it can share a page.
    pub fn upload_bordered(&self, picture: &Picture, area: Area) -> Arc<Texture> {
        let size = area.max - area.min;
        let place = self.atlas.place(size, |size| self.writable(size));
        let page = place.as_ref().map_or_else(|| self.writable(size).into(), |place| place.texture().clone());
        self.filled(Texture { page, place, size: size.as_vec2(), is_smooth: false }, picture, area)
    }

    fn filled(&self, texture: Texture, picture: &Picture, area: Area) -> Arc<Texture> {
        self.write(&texture, picture, area, IVec2::ZERO);
        Arc::new(texture)
    }

    /// A texture that a pass can draw into, and a later one read.
    pub fn drawable(&self, size: UVec2) -> Texture {
        Texture::alone(self.page(size, wgpu::TextureUsages::RENDER_ATTACHMENT), size.as_ivec2())
    }

    fn writable(&self, size: IVec2) -> Page {
        self.page(size.as_uvec2(), wgpu::TextureUsages::COPY_DST)
    }

    fn page(&self, size: UVec2, usage: wgpu::TextureUsages) -> Page {
        let texture = self.gpu.texture(size.into(), FORMAT, usage | wgpu::TextureUsages::TEXTURE_BINDING);
        let view = texture.create_view(&Default::default());
        let entries = [wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(&view) }];
        let bind_group = self.gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.layout,
            entries: &entries,
        });
        Page { texture, view, bind_group }
    }

    /// Copies an area of a picture into a texture, with its corner at `to`.
    pub fn write(&self, texture: &Texture, picture: &Picture, area: Area, to: IVec2) {
        let size = area.max - area.min;
        let rows = if self.gate.is_some() { BAND_PIXELS / size.x.max(1) } else { size.y }.max(1);
        for top in (0..size.y).step_by(rows as usize) {
            self.gate.iter().for_each(FrameGate::wait);
            let first = ((area.min.y + top) * picture.size.x + area.min.x) as usize;
            let to = (texture.corner() + to + IVec2::Y * top).as_uvec2();
            self.gpu.queue.write_texture(
                wgpu::TexelCopyTextureInfo {
                    origin: wgpu::Origin3d { x: to.x, y: to.y, z: 0 },
                    ..texture.page.texture.as_image_copy()
                },
                bytemuck::cast_slice(&picture.pixels[first..]),
                wgpu::TexelCopyBufferLayout {
                    offset: 0,
                    bytes_per_row: Some(picture.size.x as u32 * 4),
                    rows_per_image: None,
                },
                wgpu::Extent3d {
                    width: size.x as u32,
                    height: rows.min(size.y - top) as u32,
                    depth_or_array_layers: 1,
                },
            );
        }
    }
}

//! Textures that another graphics library holds.

use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2};

use crate::render::frame_gate::FrameGate;
use crate::render::gpu::{Command, Gpu, TextureId};
use crate::render::picture::{Area, Picture};

pub struct Texture {
    pub texture: TextureId,
    pub size: Vec2,
    pub is_smooth: bool,
    gpu: Gpu,
}

impl Texture {
    pub fn bytes(&self) -> usize {
        self.size.element_product() as usize * 4
    }

    pub fn page_id(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }

    /// Each picture has a page to itself.
    pub fn page_size(&self) -> Vec2 {
        self.size
    }

    pub fn corner(&self) -> IVec2 {
        IVec2::ZERO
    }
}

impl Drop for Texture {
    fn drop(&mut self) {
        self.gpu.push(Command::Free(self.texture));
    }
}

#[derive(Clone)]
pub struct Uploader {
    pub gpu: Gpu,
    /// A queued upload holds no frame up, so it never waits for this.
    pub gate: Option<FrameGate>,
}

impl Uploader {
    pub fn upload(&self, picture: &Picture) -> Arc<Texture> {
        self.upload_bordered(picture, picture.area())
    }

    pub fn upload_smooth(&self, picture: &Picture) -> Arc<Texture> {
        let mut texture = self.filled(picture, picture.area());
        texture.is_smooth = true;
        Arc::new(texture)
    }

    pub fn upload_bordered(&self, picture: &Picture, area: Area) -> Arc<Texture> {
        Arc::new(self.filled(picture, area))
    }

    fn filled(&self, picture: &Picture, area: Area) -> Texture {
        let blank = self.drawable((area.max - area.min).as_uvec2());
        self.write(&blank, picture, area, IVec2::ZERO);
        blank
    }

    pub fn drawable(&self, size: UVec2) -> Texture {
        let texture = self.gpu.create_texture(size.into());
        Texture { texture, size: size.as_vec2(), is_smooth: false, gpu: self.gpu.clone() }
    }

    pub fn write(&self, &Texture { texture, .. }: &Texture, picture: &Picture, area: Area, to: IVec2) {
        let size = (area.max - area.min).as_uvec2();
        let row = |y| bytemuck::cast_slice::<_, u8>(picture.row(area.min.with_y(y), size.x as usize));
        let pixels = Vec::from_iter((area.min.y..area.max.y).map(row)).concat();
        self.gpu.push(Command::Write { texture, corner: to.as_uvec2().into(), size: size.into(), pixels });
    }
}

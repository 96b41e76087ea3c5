//! In place of wgpu: a queue of commands, which another graphics library carries out.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use crate::render::draw_list::Instance;
use crate::render::passes::Blend;

/// Names a texture until it is freed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextureId(pub u32);

/// One step of drawing. Every texture has four bytes to a texel, and its first row is the top.
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum Command {
    /// Makes a texture.
    Create { texture: TextureId, size: [u32; 2] },
    /// Replaces the texels of a rectangle.
    Write { texture: TextureId, corner: [u32; 2], size: [u32; 2], pixels: Vec<u8> },
    /// Frees a texture.
    Free(TextureId),
    /// Sets the shaders' `Globals` and their `Quad`s, for the passes that follow.
    Load { globals: Vec<u8>, quads: Vec<u8> },
    /// Starts to draw into a texture, or else into the target. A depth buffer starts at 1, and passes what is less.
    Pass { into: Option<TextureId>, clear: Option<[f32; 4]>, has_depth: bool },
    /// Sets the left, top, width and height of the pixels that the rest of the pass draws into.
    Viewport([f32; 4]),
    /// Draws quads as strips of four corners, with two functions of the shaders and the textures of groups 1 to 3.
    Draw {
        shaders: (&'static str, String),
        blend: Blend,
        writes_depth: bool,
        textures: [TextureId; 3],
        quads: Range<u32>,
    },
}

impl Command {
    /// The bytes of one quad. Each of its attributes takes 16, in order of location.
    pub const QUAD_BYTES: usize = size_of::<Instance>();
}

/// Collects the commands of a renderer.
#[derive(Clone, Default)]
pub struct Gpu {
    commands: Arc<Mutex<Vec<Command>>>,
    last_texture: Arc<AtomicU32>,
    is_software: bool,
}

impl Gpu {
    /// For a device that `is_software`, frames are made cheaper to shade.
    pub fn new(is_software: bool) -> Self {
        Self { is_software, ..Self::default() }
    }

    /// The commands since this was last called, in order.
    pub fn take_commands(&self) -> Vec<Command> {
        std::mem::take(&mut self.commands.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub(super) fn is_software(&self) -> bool {
        self.is_software
    }

    pub(super) fn push(&self, command: Command) {
        self.commands.lock().unwrap_or_else(PoisonError::into_inner).push(command);
    }

    pub(super) fn create_texture(&self, size: [u32; 2]) -> TextureId {
        let texture = TextureId(self.last_texture.fetch_add(1, Ordering::Relaxed));
        self.push(Command::Create { texture, size });
        texture
    }
}

/// The width and the height, in pixels, of what a frame is drawn into.
pub struct Target(pub [u32; 2]);

impl Target {
    pub(super) fn size(&self) -> [u32; 2] {
        self.0
    }
}

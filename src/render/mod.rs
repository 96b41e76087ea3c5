//! Draws a world with wgpu, without any user interface.
//!
//! Chunks are composed and flattened into cached pictures on worker threads, so a frame is only a few
//! large textured quads. That is what keeps it quick on software Vulkan, where every pixel shaded counts.

// With the feature `frames` alone there is no wgpu. The files in `detached` then queue commands for bindings/web.

mod art;
#[cfg(feature = "render")]
mod atlas;
mod backdrop_textures;
mod bake;
#[cfg(feature = "render")]
mod baseline;
mod cache;
mod depth_view;
mod draw_list;
mod entities;
mod error;
mod frame;
mod frame_gate;
mod game_actors;
#[cfg_attr(not(feature = "render"), path = "detached/gpu.rs")]
mod gpu;
mod handover;
mod hull;
mod landscape;
mod light_field;
mod nearby;
#[cfg(target_family = "wasm")]
mod one_thread;
mod overview;
mod passes;
mod patches;
mod picture;
#[cfg(feature = "render")]
mod pipeline;
mod plan_view;
#[cfg(feature = "render")]
mod programs;
mod rebake;
#[cfg_attr(not(feature = "render"), path = "detached/recorder.rs")]
mod recorder;
mod renderer;
mod scene_cache;
mod scenery;
mod shade;
mod span;
mod standing;
mod still;
#[cfg_attr(not(feature = "render"), path = "detached/texture.rs")]
mod texture;
mod workers;

pub use depth_view::{Hit, Projection};
pub use error::RenderError;
pub use frame::{Drew, Frame};
pub use game_actors::{GameActors, GameSprite, SpriteImage};
pub use gpu::{Gpu, Target};
#[cfg(target_family = "wasm")]
pub use one_thread::run_background_job;
pub use renderer::Renderer;
pub use scene_cache::Patience;
#[cfg(feature = "render")]
pub use wgpu;
#[cfg(not(feature = "render"))]
pub use {
    gpu::{Command, TextureId},
    passes::Blend,
};

// Only the editor uses these.
#[cfg(feature = "render")]
pub(crate) use {
    art::{Art, decode_image, decode_sheet, encode_png},
    bake::LayerSet,
    baseline::Baseline,
    entities::piece_of,
    frame_gate::FrameGate,
    handover::Handover,
    nearby::Nearby,
    plan_view::{Heights, PlanView},
    still::Still,
    workers::discard,
};

//! Draws a world with wgpu, without any user interface.
//!
//! Chunks are composed and flattened into cached pictures on worker threads, so a frame is only a few
//! large textured quads. That is what keeps it quick on software Vulkan, where every pixel shaded counts.

mod art;
mod backdrop_textures;
mod bake;
mod baseline;
mod cache;
mod depth_view;
mod draw_list;
mod entities;
mod frame;
mod frame_gate;
mod gpu;
mod handover;
mod hull;
mod landscape;
mod light_field;
mod nearby;
mod overview;
mod patches;
mod picture;
mod pipeline;
mod plan_view;
mod programs;
mod rebake;
mod recorder;
mod renderer;
mod scene_cache;
mod scenery;
mod shade;
mod span;
mod standing;
mod still;
mod texture;
mod workers;

pub use depth_view::Hit;
pub use frame::{Drew, Frame};
pub use gpu::{Gpu, RenderError, Target};
pub use renderer::Renderer;
pub use scene_cache::Patience;
pub use wgpu;

// Only the editor uses these.
pub(crate) use {
    art::{Art, decode_image, decode_sheet, encode_png},
    bake::LayerSet,
    baseline::Baseline,
    frame_gate::FrameGate,
    handover::Handover,
    nearby::Nearby,
    plan_view::{Heights, PlanView},
    still::Still,
    workers::discard,
};

//! Why a picture could not be made.

use crate::world::LoadError;

/// Why a picture could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// The system has no graphics adapter that wgpu can use.
    #[error(
        "no graphics adapter was found ({0}). Install a Vulkan, Metal or DirectX 12 driver; \
         without a GPU, Debian's and Ubuntu's mesa-vulkan-drivers will do"
    )]
    NoAdapter(String),
    /// The graphics device could not be opened, or has failed.
    #[error("the graphics device failed: {0}")]
    Device(String),
    /// The picture that was asked for is empty or too large.
    #[error("a picture of {width}×{height} pixels is outside the limit of 1 to {limit} on each side")]
    Size {
        /// The width that was asked for, in pixels.
        width: u64,
        /// The height that was asked for, in pixels.
        height: u64,
        /// The longest side that is allowed.
        limit: u32,
    },
    /// Part of the world could not be read.
    #[error(transparent)]
    World(#[from] LoadError),
}

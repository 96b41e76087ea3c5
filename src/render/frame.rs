//! What drawing a frame reports.

use crate::world::{Floor, LoadError};

/// Counts of what one floor put on the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Drew {
    /// Chunks whose tiles showed.
    pub tile_chunks: u32,
    /// Chunks whose objects showed.
    pub object_chunks: u32,
    /// Chunks that showed in flat colours.
    pub flat_chunks: u32,
    /// Straight runs of outer wall.
    pub walls: u32,
    /// Entities that were drawn as sprites.
    pub sprites: u32,
    /// Entities that were drawn as dots.
    pub dots: u32,
}

/// The result of drawing a frame. Until it is dropped, the renderer keeps the chunks and pictures that it used.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Frame {
    /// False while some of the view is still being prepared.
    pub is_complete: bool,
    /// A file that the view needed and could not read, or [`LoadError::Panicked`] if a worker thread panicked. The rest of
    /// the view is still drawn.
    pub error: Option<LoadError>,
    /// What each floor put on the screen.
    pub drew: Vec<(Floor, Drew)>,
    /// The time on the view's clock at which an animated tile in the picture next changes, if any is in it.
    pub next_change: Option<f64>,
    pub(super) _hold: Option<std::sync::Arc<dyn std::any::Any + Send + Sync>>,
}

impl Frame {
    /// What one floor put on the screen. The counts are 0 for a floor that was not drawn.
    pub fn drew_on(&self, floor: Floor) -> Drew {
        self.drew.iter().find(|&&(drawn, _)| drawn == floor).map(|&(_, drew)| drew).unwrap_or_default()
    }
}

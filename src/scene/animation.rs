//! The frames of an animated tile's pieces.

use super::piece::Piece;
use crate::world::{Animation, Catalog};

impl Piece {
    /// The animation that moves it, if any.
    pub fn animation(self, catalog: &Catalog) -> Option<&Animation> {
        catalog.tile(self.tile).animation_of(self.origin)
    }

    /// The piece to draw in its place after `clock` seconds, such as those of
    /// [`Session::clock`](crate::runtime::Session::clock). A piece without an animation stays as it is.
    pub fn at(self, catalog: &Catalog, clock: f64) -> Self {
        self.animation(catalog).map_or(self, |animation| self.in_frame(animation, animation.frame_at(clock)))
    }

    /// The piece to draw in its place in one frame of its animation.
    pub fn in_frame(self, animation: &Animation, index: usize) -> Self {
        Self { origin: animation.frames.get(index).map_or(self.origin, |frame| frame.moved(self.origin)), ..self }
    }
}

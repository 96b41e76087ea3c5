//! Which frame each animation shows in a picture, and where in the picture it shows.

use crate::render::picture::Area;
use crate::scene::Piece;
use crate::world::{Animation, Catalog};

#[derive(Clone, Default)]
pub struct Playhead<'a> {
    /// The time that animations show, unless their frame is chosen.
    pub clock: f64,
    /// The frame of every animation that keeps time with one of these.
    pub(super) chosen: Vec<(&'a Animation, usize)>,
    /// The pixels that each animated piece may have changed.
    pub(super) painted: Vec<(&'a Animation, Area)>,
}

impl Playhead<'_> {
    pub(super) fn frame_of(&self, catalog: &Catalog, piece: Piece) -> Piece {
        let Some(animation) = piece.animation(catalog) else { return piece };
        let chosen = self.chosen.iter().find(|(other, _)| other.keeps_time_with(animation));
        piece.in_frame(animation, chosen.map_or_else(|| animation.frame_at(self.clock), |&(_, frame)| frame))
    }
}

//! Which pieces of a tile its animation moves, and where to.

use super::animation::Animation;
use super::auto_tile::Mark;
use super::tileset::{Origin, TileDef};

impl TileDef {
    /// The position and the size in pixels of every piece of its art, given its sheet's `tile_size`. The frames of its
    /// animation come last.
    pub fn pieces(&self, tile_size: u32) -> impl Iterator<Item = (Origin, (u32, u32))> {
        let frames = self.animation.iter().flat_map(|animation| &animation.frames);
        let moved = frames.filter(|frame| frame.offset != (0, 0)).flat_map(move |frame| {
            self.moving_pieces(tile_size).map(move |(origin, size)| (frame.moved(origin), size))
        });
        self.still_pieces(tile_size).chain(moved)
    }

    /// The animation of its piece at `origin`, if that piece has one.
    pub fn animation_of(&self, origin: Origin) -> Option<&Animation> {
        self.animation.as_ref().filter(|animation| !animation.still_edges || self.is_middle(origin))
    }

    /// Whether its piece at `origin` is one that has no edge.
    pub(crate) fn is_middle(&self, origin: Origin) -> bool {
        let marked = self.auto_tile.as_ref().and_then(|auto_tile| {
            let piece = auto_tile.pieces.iter().find(|piece| piece.at == origin)?;
            Some(auto_tile.matches.reduce(piece.marks) == [Mark::OWN; 8])
        });
        marked.unwrap_or_else(|| self.art.contains(&origin))
    }

    /// The pieces that its animation moves, or that a new one would. A facade never moves.
    pub(crate) fn moving_pieces(&self, tile_size: u32) -> impl Iterator<Item = (Origin, (u32, u32))> {
        let moves_edges = self.animation.as_ref().is_none_or(|animation| !animation.still_edges);
        self.still_pieces(tile_size).filter(move |(origin, _)| {
            moves_edges && ![self.facade, self.glow].contains(&Some(*origin)) || self.is_middle(*origin)
        })
    }
}

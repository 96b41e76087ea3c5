//! What is being done on the Auto-tiling page.

use super::marking::Marking;
use super::sample::Sample;
use crate::edit::primitives::templates::Template;
use crate::world::Key;

/// What the pointer does on the sheet, in place of choosing tiles.
pub enum SheetTool {
    Placing(Template),
    Marking(Marking),
}

#[derive(Default)]
pub struct AutoTilingState {
    /// The tile that the rest belongs to.
    pub(super) tile: Option<Key>,
    pub(super) tool: Option<SheetTool>,
    /// The terrain that the next template's art shows round the tile.
    pub(super) meets: Option<Key>,
    pub(super) sample: Sample,
}

impl AutoTilingState {
    /// Starts afresh when another tile is shown, or none.
    pub fn follow(&mut self, tile: Option<&Key>) {
        if self.tile.as_ref() != tile {
            *self = Self { tile: tile.cloned(), ..Self::default() };
        }
    }

    /// Gives the sheet back to choosing tiles, and says whether it was in other use.
    pub fn escape(&mut self) -> bool {
        self.tool.take().is_some()
    }
}

//! What is chosen in the Tilesets panel.

use super::animation::FramePicker;
use super::auto_tiling::AutoTilingState;
use super::collision::CollisionEditor;
use super::frame::Frame;
use super::large::{Making, Marking};
use crate::ui::widgets::sheet_view::SheetView;
use crate::world::Key;

/// A page of the settings of one tile.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Page {
    #[default]
    Tile,
    AutoTiling,
}

#[derive(Default)]
pub struct SheetState {
    pub tileset: Option<Key>,
    /// The first is the one that the form shows.
    pub tiles: Vec<Key>,
    /// The piece of art that the next click on the sheet sets.
    pub assigning: Option<Frame>,
    pub frame_picker: FramePicker,
    pub page: Page,
    pub auto_tiling: AutoTilingState,
    pub making: Making,
    pub marking: Marking,
    pub collision: CollisionEditor,
    pub view: SheetView,
}

impl SheetState {
    pub fn choose(&mut self, tileset: Key, tile: Option<Key>) {
        *self = Self { tileset: Some(tileset), tiles: tile.into_iter().collect(), ..Self::default() };
    }
}

//! The side panels, one to a file.

mod bookmarks;
mod definitions;
mod elevation;
mod floors;
mod history;
mod inspector;
mod library;
mod minimap;
mod outline;
mod palette;
mod paths;
mod playback;
mod problems;
mod settings;
mod stamps;
mod strip;
mod timeline;

pub use inspector::vessels;

/// What the panels remember about the current world.
#[derive(Default)]
pub struct PanelState {
    palette: palette::Palette,
    library: library::Library,
    outline: outline::Outline,
    minimap: minimap::Minimap,
    pub problems: problems::Problems,
    pub definitions: definitions::Definitions,
    /// Whether something that was drawn this frame is still being worked out.
    pub is_waiting: bool,
    /// The floor that the list last scrolled to.
    listed_floor: Option<crate::world::Floor>,
    /// The step that the history list last scrolled to.
    history_head: usize,
    playback: playback::Playback,
    strip: strip::Strip,
}

impl PanelState {
    pub fn is_settled(&self) -> bool {
        self.playback.is_settled() && !self.is_waiting
    }
}

//! The side panels, one to a file.

mod altitudes;
mod bookmarks;
mod definitions;
mod floors;
mod history;
mod inspector;
mod library;
mod minimap;
mod outline;
mod palette;
mod paths;
pub mod playtest;
pub mod preview;
mod problems;
mod settings;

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
    playback: paths::playback::Playback,
    strip: altitudes::Strip,
}

impl PanelState {
    pub fn is_settled(&self) -> bool {
        self.playback.is_settled() && !self.is_waiting
    }
}

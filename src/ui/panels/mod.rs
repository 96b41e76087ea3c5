//! The side panels, one to a file.

mod bookmarks;
mod floors;
mod history;
mod inspector;
mod palette;
mod paths;
mod playback;
mod prefabs;
mod settings;
mod strip;
mod timeline;

/// What the panels remember about the current world.
#[derive(Default)]
pub struct PanelState {
    palette: palette::Palette,
    prefab_search: String,
    /// The step that the history list last scrolled to.
    history_head: usize,
    playback: playback::Playback,
    strip: strip::Strip,
}

impl PanelState {
    pub fn is_settled(&self) -> bool {
        self.playback.is_settled()
    }
}

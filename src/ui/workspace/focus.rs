//! Which panel the keys are meant for. A click decides that, and never where the pointer rests.

use super::requests::PanelId;

#[derive(Clone, Copy, PartialEq)]
pub struct Focus {
    /// The panel that was last clicked in or asked for.
    pub panel: PanelId,
    /// The panel that the layout gives the window to.
    pub main: PanelId,
    /// Whether `panel` is shown alone.
    pub fills_window: bool,
}

impl Focus {
    /// As a layout starts: on its main panel.
    pub fn on(main: PanelId) -> Self {
        Self { panel: main, main, fills_window: false }
    }

    /// Focusing another panel brings back the whole layout.
    pub fn move_to(&mut self, panel: PanelId) {
        self.fills_window &= panel == self.panel;
        self.panel = panel;
    }
}

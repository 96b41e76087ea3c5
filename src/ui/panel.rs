//! What a docked panel is. The panels themselves are listed in `panels::all`.

use egui::{Ui, WidgetText};

use crate::ui::workspace::{PanelEvent, PanelId, Workspace};

/// A tab of the dock. It holds its own state, and reaches the world and the editor through the workspace.
///
/// Every panel is made afresh when another world is opened.
pub trait Panel {
    fn spec(&self) -> PanelSpec;

    /// Draws the contents. It is called only while the tab is showing.
    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace);

    /// The text on the tab, for a panel that says more there than its title.
    fn tab_text(&self, _workspace: &Workspace) -> WidgetText {
        self.spec().title.into()
    }

    /// Runs at the start of every frame, whether or not the tab is showing.
    fn update(&mut self, _workspace: &mut Workspace) {}

    /// Reacts to something that happened elsewhere in the window.
    fn handle(&mut self, _event: &PanelEvent, _workspace: &mut Workspace) {}

    /// Offers it the Escape key before the editor gets it. Returns whether it had something to cancel.
    fn escape(&mut self) -> bool {
        false
    }

    /// False while it waits for background work. Tests and benchmarks run frames until every panel is settled.
    fn is_settled(&self) -> bool {
        true
    }
}

/// A group of tabs in the Build layout. In another layout, a panel that is asked for joins one with the same home.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Home {
    Left,
    BottomLeft,
    /// With the canvas.
    Centre,
    /// Under the canvas, for wide lists. It is closed until one of its panels is asked for.
    Drawer,
    /// With the flight preview, at the top right.
    Preview,
    Right,
    BottomRight,
}

/// How the dock, the View menu and the search box present a panel.
#[derive(Clone, Copy)]
pub struct PanelSpec {
    pub id: PanelId,
    pub title: &'static str,
    pub home: Home,
    pub scrolls: bool,
    pub has_margin: bool,
    pub is_on_request: bool,
}

impl PanelSpec {
    pub fn new(id: PanelId, title: &'static str, home: Home) -> Self {
        Self { id, title, home, scrolls: false, has_margin: true, is_on_request: false }
    }

    /// Build leaves it out until it is asked for.
    pub fn on_request(self) -> Self {
        Self { is_on_request: true, ..self }
    }

    /// The dock scrolls the contents up and down.
    pub fn scrolling(self) -> Self {
        Self { scrolls: true, ..self }
    }

    /// The contents reach the edges, as suits a picture.
    pub fn without_margin(self) -> Self {
        Self { has_margin: false, ..self }
    }
}

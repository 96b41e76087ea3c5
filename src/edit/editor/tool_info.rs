//! What the editor and the window need to know about a tool without running it.

use std::fmt;

use lucide_icons::Icon;

/// A tool, named by its description.
pub type ToolId = &'static ToolInfo;

pub struct ToolInfo {
    /// What rebound keys are stored under, so it never changes.
    pub id: &'static str,
    pub name: &'static str,
    pub icon: Icon,
    /// Its default key, such as `"B"` or `"Shift+D"`.
    pub key: Option<&'static str>,
    /// Without a group it has no button, and is taken up from a panel.
    pub group: Option<ToolGroup>,
    pub works: Works,
    pub role: ToolRole,
}

/// A section of the toolbar and of the Tools menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ToolGroup {
    Select,
    Paint,
    Build,
    Place,
    Review,
}

impl ToolGroup {
    pub const ALL: [Self; 5] = [Self::Select, Self::Paint, Self::Build, Self::Place, Self::Review];
}

/// Where a tool can be used, which decides what happens when it is chosen or something is opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Works {
    Anywhere,
    /// Choosing it closes what is open, and opening something puts it down.
    OnTheWorld,
    /// Choosing it shows a floor in place of the roofs.
    OnAFloor,
    /// Opening a building swaps it for the brush.
    Outdoors,
    /// It changes the selection, so it is put down when that is lost.
    OnTheSelection,
}

/// What a tool has to do with the ink, and so with the right button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ToolRole {
    /// It lays the ink down. The right button picks or erases.
    Paints,
    /// The same, along a line from where the button went down. A ramp needs such a tool.
    PaintsLines,
    /// It works on the ink's cells without laying the ink. The right button picks or erases.
    UsesCells,
    /// It edits a list of points. The right button removes one.
    EditsPoints,
    /// The right button opens the canvas's menu.
    Other,
}

impl ToolInfo {
    pub fn paints(&self) -> bool {
        matches!(self.role, ToolRole::Paints | ToolRole::PaintsLines)
    }

    /// Whether it works on the ink's cells, which are tiles or overmap tiles.
    pub fn uses_cells(&self) -> bool {
        self.paints() || self.role == ToolRole::UsesCells
    }
}

impl PartialEq for ToolInfo {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for ToolInfo {}

impl fmt::Debug for ToolInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.id)
    }
}

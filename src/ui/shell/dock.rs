//! The docked panels and their default places.

use egui::{Id, Margin, Ui, WidgetText};
use egui_dock::{DockState, NodeIndex, TabStyle, TabViewer};
use serde::{Deserialize, Serialize};

use crate::ui::theme;
use crate::ui::workspace::Workspace;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Tab {
    Canvas,
    Palette,
    Library,
    Outline,
    Minimap,
    Problems,
    Tilesets,
    Layers,
    Kinds,
    Types,
    Preview,
    Playtest,
    Inspector,
    Settings,
    Floors,
    History,
    Paths,
    Bookmarks,
    Strip,
}

pub enum LayoutRequest {
    Show(Tab),
    Reset,
}

impl Tab {
    pub const ALL: [Self; 19] = [
        Self::Canvas,
        Self::Palette,
        Self::Library,
        Self::Outline,
        Self::Minimap,
        Self::Problems,
        Self::Tilesets,
        Self::Layers,
        Self::Kinds,
        Self::Types,
        Self::Preview,
        Self::Playtest,
        Self::Inspector,
        Self::Settings,
        Self::Floors,
        Self::History,
        Self::Paths,
        Self::Bookmarks,
        Self::Strip,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::Canvas => "World",
            Self::Palette => "Palette",
            Self::Library => "Library",
            Self::Outline => "Outline",
            Self::Minimap => "Minimap",
            Self::Problems => "Problems",
            Self::Tilesets => "Tilesets",
            Self::Layers => "Layers",
            Self::Kinds => "Kinds",
            Self::Types => "Entity types",
            Self::Preview => "Flight preview",
            Self::Playtest => "Playtest",
            Self::Inspector => "Inspector",
            Self::Settings => "Settings",
            Self::Floors => "Floors",
            Self::History => "History",
            Self::Paths => "Paths",
            Self::Bookmarks => "Bookmarks",
            Self::Strip => "Altitudes",
        }
    }
}

pub fn default_layout() -> DockState<Tab> {
    let mut layout = DockState::new(vec![Tab::Canvas, Tab::Tilesets, Tab::Layers, Tab::Kinds, Tab::Types]);
    let tree = layout.main_surface_mut();
    let [rest, left] = tree.split_left(NodeIndex::root(), 0.14, vec![Tab::Palette, Tab::Library, Tab::Outline]);
    tree.split_below(left, 0.76, vec![Tab::Minimap]);
    let [rest, right] = tree.split_right(rest, 0.83, vec![Tab::Inspector, Tab::Settings]);
    tree.split_below(right, 0.56, vec![Tab::Floors]);
    let [_, preview] = tree.split_right(rest, 0.58, vec![Tab::Preview, Tab::Playtest]);
    tree.split_below(preview, 0.66, vec![Tab::Problems, Tab::History, Tab::Paths, Tab::Bookmarks, Tab::Strip]);
    layout
}

pub fn apply(layout: &mut DockState<Tab>, request: LayoutRequest) {
    match request {
        LayoutRequest::Reset => *layout = default_layout(),
        LayoutRequest::Show(tab) => match layout.find_tab(&tab) {
            Some(path) => _ = layout.set_active_tab(path),
            None => _ = layout.add_window(vec![tab]),
        },
    }
}

impl TabViewer for Workspace {
    type Tab = Tab;

    fn id(&mut self, tab: &mut Tab) -> Id {
        Id::unique(*tab)
    }

    fn title(&mut self, tab: &mut Tab) -> WidgetText {
        match (*tab, self.panels.problems.counts()) {
            (Tab::Problems, [0, 0]) => tab.title().into(),
            (Tab::Problems, [errors, warnings]) => egui::RichText::new(format!("Problems {}", errors + warnings))
                .color(if errors > 0 { theme::WARNING } else { theme::FLIGHT })
                .into(),
            _ => tab.title().into(),
        }
    }

    fn ui(&mut self, ui: &mut Ui, tab: &mut Tab) {
        match tab {
            Tab::Canvas => self.canvas_panel(ui),
            Tab::Palette => self.palette_panel(ui),
            Tab::Library => self.library_panel(ui),
            Tab::Outline => self.outline_panel(ui),
            Tab::Minimap => self.minimap_panel(ui),
            Tab::Problems => self.problems_panel(ui),
            Tab::Tilesets => self.tilesets_panel(ui),
            Tab::Layers => self.layers_panel(ui),
            Tab::Kinds => self.kinds_panel(ui),
            Tab::Types => self.types_panel(ui),
            Tab::Preview => self.preview_panel(ui),
            Tab::Playtest => self.playtest_panel(ui),
            Tab::Inspector => self.inspector_panel(ui),
            Tab::Settings => self.settings_panel(ui),
            Tab::Floors => self.floors_panel(ui),
            Tab::History => self.history_panel(ui),
            Tab::Paths => self.paths_panel(ui),
            Tab::Bookmarks => self.bookmarks_panel(ui),
            Tab::Strip => self.strip_panel(ui),
        }
    }

    fn on_tab_button(&mut self, tab: &mut Tab, response: &egui::Response) {
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Tab, true, tab.title()));
    }

    fn is_closeable(&self, tab: &Tab) -> bool {
        *tab != Tab::Canvas
    }

    fn scroll_bars(&self, tab: &Tab) -> [bool; 2] {
        [false, matches!(tab, Tab::Inspector | Tab::Settings)]
    }

    fn tab_style_override(&self, tab: &Tab, style: &TabStyle) -> Option<TabStyle> {
        let mut style =
            matches!(tab, Tab::Canvas | Tab::Preview | Tab::Playtest | Tab::Minimap).then(|| style.clone())?;
        style.tab_body.inner_margin = Margin::ZERO;
        Some(style)
    }
}

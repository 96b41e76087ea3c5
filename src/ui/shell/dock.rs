//! The docked panels, and how they are arranged.

use egui::{Id, Margin, Ui, WidgetText};
use egui_dock::{DockArea, DockState, TabStyle, TabViewer};
use ron::value::RawValue;

use super::arrangement::{self, Tab};
use crate::ui::panel::{Panel, PanelSpec};
use crate::ui::workspace::{LayoutRequest, PanelEvent, PanelId, Workspace};
use crate::ui::{panels, theme};

pub struct Dock {
    layout: DockState<Tab>,
    panels: Vec<Box<dyn Panel>>,
}

impl Dock {
    pub fn new(stored_layout: Option<&RawValue>) -> Self {
        let layout = stored_layout.and_then(arrangement::read).unwrap_or_else(arrangement::default);
        Self { layout, panels: panels::all() }
    }

    pub fn stored_layout(&self) -> Option<Box<RawValue>> {
        RawValue::from_rust(&self.layout).ok()
    }

    pub fn is_settled(&self) -> bool {
        self.panels.iter().all(|panel| panel.is_settled())
    }

    pub fn update(&mut self, workspace: &mut Workspace) {
        self.panels.iter_mut().for_each(|panel| panel.update(workspace));
    }

    /// Returns whether a panel had something to cancel.
    pub fn escape(&mut self) -> bool {
        self.panels.iter_mut().any(|panel| panel.escape())
    }

    pub fn deliver_events(&mut self, workspace: &mut Workspace) {
        for event in std::mem::take(&mut workspace.requests.events) {
            if matches!(event, PanelEvent::WorldOpened) {
                self.panels = panels::all();
            }
            self.panels.iter_mut().for_each(|panel| panel.handle(&event, workspace));
            workspace.context.request_repaint();
        }
    }

    pub fn rearrange(&mut self, request: LayoutRequest) {
        match request {
            LayoutRequest::Reset => self.layout = arrangement::default(),
            LayoutRequest::Show(id) => match self.layout.find_tab(&Tab(id)) {
                Some(path) => _ = self.layout.set_active_tab(path),
                None => _ = self.layout.add_window(vec![Tab(id)]),
            },
        }
    }

    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        DockArea::new(&mut self.layout)
            .style(theme::dock_style(ui.style()))
            .show_close_buttons(false)
            .show_leaf_close_all_buttons(false)
            .show_leaf_collapse_buttons(false)
            .show_inside(ui, &mut Viewer { panels: &mut self.panels, workspace });
    }
}

/// Answers egui_dock's questions about a tab by asking its panel.
struct Viewer<'a> {
    panels: &'a mut [Box<dyn Panel>],
    workspace: &'a mut Workspace,
}

impl Viewer<'_> {
    fn index(&self, tab: Tab) -> usize {
        self.panels.iter().position(|panel| panel.spec().id == tab.0).expect("every tab is a panel in `panels::all`")
    }

    fn spec(&self, tab: Tab) -> PanelSpec {
        self.panels[self.index(tab)].spec()
    }
}

impl TabViewer for Viewer<'_> {
    type Tab = Tab;

    fn id(&mut self, tab: &mut Tab) -> Id {
        Id::unique(tab.0)
    }

    fn title(&mut self, tab: &mut Tab) -> WidgetText {
        self.panels[self.index(*tab)].tab_text(self.workspace)
    }

    fn ui(&mut self, ui: &mut Ui, tab: &mut Tab) {
        self.panels[self.index(*tab)].show(ui, self.workspace);
    }

    fn on_tab_button(&mut self, tab: &mut Tab, response: &egui::Response) {
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Tab, true, self.spec(*tab).title));
    }

    fn is_closeable(&self, tab: &Tab) -> bool {
        tab.0 != PanelId::CANVAS
    }

    fn scroll_bars(&self, tab: &Tab) -> [bool; 2] {
        [false, self.spec(*tab).scrolls]
    }

    fn tab_style_override(&self, tab: &Tab, style: &TabStyle) -> Option<TabStyle> {
        let mut style = (!self.spec(*tab).has_margin).then(|| style.clone())?;
        style.tab_body.inner_margin = Margin::ZERO;
        Some(style)
    }
}

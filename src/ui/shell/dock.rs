//! The docked panels, and how they are arranged.

use egui::{Id, Margin, Ui, WidgetText};
use egui_dock::{DockArea, NodePath, TabStyle, TabViewer};
use ron::value::RawValue;

use super::arrangement::{self, Arrangement, Tab, main_panel};
use super::welcome::Welcome;
use crate::ui::actions::Action;
use crate::ui::layout::Layout;
use crate::ui::panel::{Panel, PanelSpec};
use crate::ui::panels::preview::Preview;
use crate::ui::workspace::preferences::Preferences;
use crate::ui::workspace::{Focus, LayoutRequest, PanelEvent, PanelId, Workspace};
use crate::ui::{panels, theme};

pub struct Dock {
    /// That of the current layout. The others wait in the preferences.
    arrangement: Arrangement,
    /// The panels that the layout starts with. Any other was asked for, and can be closed again.
    residents: Vec<PanelId>,
    /// The layout that was left in order to show another layout's main panel.
    interrupted: Option<Layout>,
    /// The panels that the last frame drew.
    shown: Vec<PanelId>,
    panels: Vec<Box<dyn Panel>>,
    /// It takes the place of all the panels while it shows.
    welcome: Option<Welcome>,
}

impl Dock {
    pub fn new(workspace: &mut Workspace) -> Self {
        let mut dock = Self {
            arrangement: Arrangement::new(Vec::new()),
            residents: Vec::new(),
            interrupted: None,
            shown: Vec::new(),
            panels: panels::all(),
            welcome: None,
        };
        dock.load(workspace);
        dock
    }

    /// Takes up the current layout as it was last left.
    fn load(&mut self, workspace: &mut Workspace) {
        let layout = workspace.preferences.current_layout;
        let default = arrangement::default(layout);
        self.residents = default.iter_all_tabs().map(|(_, tab)| tab.0).collect();
        let stored = workspace.preferences.arrangement().and_then(|stored| arrangement::read(stored, layout));
        self.arrangement = stored.unwrap_or(default);
        workspace.focus = Focus::on(main_panel(layout));
    }

    pub fn store(&self, preferences: &mut Preferences) {
        preferences.set_arrangement(RawValue::from_rust(&self.arrangement).ok());
    }

    /// A panel that is out of sight gets no frames in which to finish its work, so it is not waited for.
    pub fn is_settled(&self) -> bool {
        self.welcome.as_ref().is_none_or(Welcome::is_settled)
            && self.panels.iter().all(|panel| !self.shows(panel.spec().id) || panel.is_settled())
    }

    pub fn shows(&self, id: PanelId) -> bool {
        self.shown.contains(&id)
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

    pub fn rearrange(&mut self, request: LayoutRequest, workspace: &mut Workspace) {
        workspace.shows_welcome = false;
        match request {
            LayoutRequest::Switch(layout) => self.switch(layout, workspace),
            LayoutRequest::Reset => {
                workspace.preferences.set_arrangement(None);
                self.load(workspace);
            }
            LayoutRequest::Show(id) => self.bring_forward(id, workspace),
            LayoutRequest::Toggle(id) if self.shows(id) && !self.residents.contains(&id) => {
                self.arrangement.find_tab(&Tab(id)).into_iter().for_each(|path| _ = self.arrangement.remove_tab(path));
                workspace.focus = Focus::on(workspace.focus.main);
            }
            LayoutRequest::Toggle(id) => self.bring_forward(id, workspace),
            LayoutRequest::Return => self.interrupted.into_iter().for_each(|layout| self.switch(layout, workspace)),
        }
    }

    fn switch(&mut self, layout: Layout, workspace: &mut Workspace) {
        self.store(&mut workspace.preferences);
        workspace.preferences.current_layout = layout;
        self.interrupted = None;
        self.load(workspace);
    }

    /// A panel that this layout lacks is added to it, unless it has a layout of its own.
    fn bring_forward(&mut self, id: PanelId, workspace: &mut Workspace) {
        if self.arrangement.find_tab(&Tab(id)).is_none() {
            let current = workspace.preferences.current_layout;
            match Layout::ALL.into_iter().find(|&layout| main_panel(layout) == id) {
                Some(own) => {
                    self.switch(own, workspace);
                    self.interrupted = Some(current);
                }
                None => arrangement::add(&mut self.arrangement, workspace.focus.main, id),
            }
        }
        self.arrangement.find_tab(&Tab(id)).into_iter().for_each(|path| _ = self.arrangement.set_active_tab(path));
        workspace.focus.move_to(id);
    }

    /// Shows two panels at once, by moving the second into a group of its own under the first.
    pub fn show_both(&mut self, [upper, lower]: [PanelId; 2], workspace: &mut Workspace) {
        self.arrangement.find_tab(&Tab(lower)).into_iter().for_each(|path| _ = self.arrangement.remove_tab(path));
        self.bring_forward(upper, workspace);
        if let Some(path) = self.arrangement.find_tab(&Tab(upper)) {
            self.arrangement[path.surface].split_below(path.node, 0.5, vec![Tab(lower)]);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        self.shown.clear();
        if workspace.shows_welcome {
            self.welcome.get_or_insert_with(|| Welcome::new(ui.ctx())).show(ui, workspace);
        } else {
            self.welcome = None;
            self.show_panels(ui, workspace);
        }
        // Only the preview slows its camera, and a camera that still glides keeps the window repainting.
        if !self.shows(Preview::ID) {
            workspace.preview.velocity = glam::DVec2::ZERO;
        }
    }

    fn show_panels(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let focus = workspace.focus;
        let mut alone = focus.fills_window.then(|| Arrangement::new(vec![Tab(focus.panel)]));
        let arrangement = alone.as_mut().unwrap_or(&mut self.arrangement);
        arrangement::fit(arrangement.main_surface_mut(), focus.main, ui.available_width());
        let mut viewer =
            Viewer { panels: &mut self.panels, residents: &self.residents, shown: &mut self.shown, workspace };
        DockArea::new(arrangement)
            .style(theme::dock_style(ui.style()))
            .draggable_tabs(!focus.fills_window)
            .show_close_buttons(!focus.fills_window)
            .show_leaf_close_all_buttons(false)
            .show_leaf_collapse_buttons(false)
            .show_inside(ui, &mut viewer);
        // The focused panel was closed, or another tab has come in front of it.
        if workspace.focus == focus && !self.shows(focus.panel) {
            workspace.focus.panel = focus.main;
        }
        if workspace.focus != focus {
            ui.ctx().request_repaint();
        }
    }
}

/// Answers egui_dock's questions about a tab by asking its panel.
struct Viewer<'a> {
    panels: &'a mut [Box<dyn Panel>],
    residents: &'a [PanelId],
    shown: &'a mut Vec<PanelId>,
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
        if ui.input(|input| input.pointer.any_pressed()) && ui.rect_contains_pointer(ui.max_rect()) {
            self.workspace.focus.move_to(tab.0);
        }
        self.shown.push(tab.0);
        self.panels[self.index(*tab)].show(ui, self.workspace);
    }

    fn on_tab_button(&mut self, tab: &mut Tab, response: &egui::Response) {
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Tab, true, self.spec(*tab).title));
        if response.clicked() {
            self.workspace.focus.move_to(tab.0);
        }
    }

    fn context_menu(&mut self, ui: &mut Ui, tab: &mut Tab, _: NodePath) {
        let action = Action::FillWindow;
        let item = egui::Button::new(action.entry().name).shortcut_text(action.shortcut_text(ui.ctx()));
        if ui.add(item.selected(self.workspace.focus.fills_window)).accessible_name(action.entry().name).clicked() {
            self.workspace.requests.show_panel(tab.0);
            self.workspace.focus.move_to(tab.0);
            self.workspace.requests.actions.push(action);
        }
    }

    fn is_closeable(&self, tab: &Tab) -> bool {
        !self.residents.contains(&tab.0)
    }

    fn allowed_in_windows(&self, _: &mut Tab) -> bool {
        !self.workspace.focus.fills_window
    }

    fn scroll_bars(&self, tab: &Tab) -> [bool; 2] {
        [false, self.spec(*tab).scrolls]
    }

    fn tab_style_override(&self, tab: &Tab, style: &TabStyle) -> Option<TabStyle> {
        let mut style = style.clone();
        if !self.spec(*tab).has_margin {
            style.tab_body.inner_margin = Margin::ZERO;
        }
        if self.workspace.focus.panel == tab.0 {
            style.active.text_color = theme::ACCENT;
            style.focused.text_color = theme::ACCENT;
        }
        Some(style)
    }
}

//! The canvas, which zooms from the whole overmap down to a tile.

mod collision;
mod districts;
mod ghost;
mod heat;
mod input;
mod labels;
mod marks;
mod measure;
mod notes;
mod outline;
mod overlay;
mod polygon;
mod references;
mod roads;
pub mod scratch;
mod sky;
mod surface;
mod systems;
mod tool_options;
mod toolbar;

use egui::Ui;

use self::overlay::canvas_overlay;
use self::references::Pictures;
use self::surface::Surface;
use self::systems::Systems;
use self::toolbar::{canvas_toolbar, tool_strip};
use crate::edit::tools::SelectTool;
use crate::render::Nearby;
use crate::ui::panel::{Home, Panel, PanelSpec};
use crate::ui::workspace::no_art::invite_art;
use crate::ui::workspace::{PanelEvent, PanelId, Workspace};

#[derive(Default)]
pub struct Canvas {
    surface: Surface,
    /// A cache of the entities round the view.
    nearby: Nearby,
    systems: Systems,
    pictures: Pictures,
    /// What has been typed of a note that is not pinned yet.
    new_note: String,
}

impl Panel for Canvas {
    fn spec(&self) -> PanelSpec {
        PanelSpec::new(PanelId::CANVAS, "World", Home::Centre).without_margin()
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        ui.spacing_mut().item_spacing.y = 0.0;
        tool_strip(ui, workspace);
        canvas_toolbar(ui, workspace);
        let rect = self.surface.show(ui, workspace, "World canvas", true);
        canvas_overlay(ui, workspace, &ui.painter_at(rect), &mut self.nearby, &mut self.systems, &mut self.pictures);
        notes::ask_for_text(ui, workspace, &mut self.new_note);
        // It makes way as soon as the user turns to something else, such as entities, which need no art.
        if !workspace.editor.history.can_undo() && workspace.editor.tool() == SelectTool::ID {
            invite_art(&mut ui.new_child(egui::UiBuilder::new().max_rect(rect)), workspace);
        }
    }

    fn handle(&mut self, event: &PanelEvent, _: &mut Workspace) {
        if let PanelEvent::WorldResized = event {
            *self = Self::default();
        }
    }

    fn is_settled(&self) -> bool {
        self.surface.is_complete()
            && self.nearby.is_complete()
            && self.systems.is_settled()
            && self.pictures.is_settled()
    }
}

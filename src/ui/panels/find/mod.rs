//! Finding every use of a prefab, a tile or an entity type, and replacing it.

mod form;
mod results;

use egui::{ScrollArea, Ui};

use self::form::Form;
use self::results::Results;
use crate::ui::panel::{Home, Panel, PanelSpec};
use crate::ui::theme;
use crate::ui::workspace::{PanelEvent, PanelId, Workspace};

const FORM_WIDTH: f32 = 340.0;

#[derive(Default)]
pub struct Find {
    form: Form,
    results: Results,
}

impl Panel for Find {
    fn spec(&self) -> PanelSpec {
        PanelSpec::new(PanelId::FIND, "Find and replace", Home::Drawer)
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let gap = theme::GAP as i8;
        let frame = egui::Frame::new().inner_margin(egui::Margin { right: gap, ..Default::default() });
        let width = FORM_WIDTH.min(ui.available_width() * 0.6);
        egui::Panel::left("find form").frame(frame).resizable(false).exact_size(width).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.form.show(ui, workspace));
        });
        let frame = egui::Frame::new().inner_margin(egui::Margin { left: gap, ..Default::default() });
        frame.show(ui, |ui| self.results.show(ui, workspace, self.form.subject()));
    }

    fn update(&mut self, _: &mut Workspace) {
        self.form.prefabs.update();
        self.results.found.update();
    }

    fn handle(&mut self, event: &PanelEvent, _: &mut Workspace) {
        if let PanelEvent::UsesWanted(subject) = event {
            self.form.look_for(subject);
        }
    }

    fn is_settled(&self) -> bool {
        self.form.prefabs.is_settled() && self.results.found.is_settled()
    }
}

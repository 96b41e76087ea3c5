//! Asking about unsaved work before the open world is closed.

use egui::Ui;

use super::form::buttons;
use crate::ui::widgets;
use crate::ui::workspace::files::Departure;
use crate::ui::workspace::{Dialog, Workspace};

pub struct Unsaved(pub Departure);

impl Dialog for Unsaved {
    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> bool {
        ui.heading(format!("Save the changes to {}?", workspace.name()));
        widgets::advice(ui, "If you do not, everything since the last save is lost.");
        let pressed = buttons(ui, &["Save", "Don't save", "Cancel"]);
        match pressed {
            Some(0) => workspace.save(Some(self.0.clone())),
            Some(1) => workspace.depart_now(self.0.clone()),
            _ => {}
        }
        pressed.is_some()
    }
}

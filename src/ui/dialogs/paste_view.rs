//! Going to the view that a pasted `skywright render` command describes.

use egui::Ui;

use super::form::{buttons, error_line, first_field};
use crate::ui::widgets;
use crate::ui::workspace::{Dialog, Workspace, navigation};

#[derive(Default)]
pub struct PasteView {
    text: String,
    error: Option<String>,
}

impl Dialog for PasteView {
    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> bool {
        ui.heading("Go to a view");
        widgets::advice(
            ui,
            "Paste a skywright render command from a bug report. Pasting one anywhere in the window works too.",
        );
        widgets::property(ui, "Command", |ui| first_field(ui, &mut self.text, "Paste it here"));
        error_line(ui, self.error.as_ref());
        let pressed = buttons(ui, &["Go", "Cancel"]);
        if pressed == Some(0) {
            self.error = navigation::go_to_view(workspace, &self.text).err().map(|refusal| refusal.0);
            return self.error.is_none();
        }
        pressed.is_some()
    }
}

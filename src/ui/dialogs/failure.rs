//! An error that is too important for the status bar.

use egui::Ui;

use super::form::{buttons, error_line};
use crate::diagnostics::logging;
use crate::ui::workspace::{Dialog, Workspace};

pub struct Failure {
    pub title: &'static str,
    pub message: String,
}

impl Dialog for Failure {
    fn show(&mut self, ui: &mut Ui, _: &mut Workspace) -> bool {
        ui.heading(self.title);
        error_line(ui, Some(&self.message));
        buttons(ui, &["Close"]).is_some()
    }
}

/// Says where the log is, for a dialog about a bug or a crash.
pub(super) fn log_line(ui: &mut Ui) {
    if let Some(path) = logging::path() {
        let text = egui::RichText::new(format!("To report this, attach the log: {}", path.display())).weak();
        ui.add(egui::Label::new(text).wrap().selectable(true));
    }
}

pub fn show_failure(workspace: &mut Workspace, title: &'static str, result: anyhow::Result<()>) {
    if let Err(error) = result {
        log::error!("{title}: {error:#}");
        workspace.open_dialog(Failure { title, message: format!("{error:#}") });
    }
}

//! An error that is too important for the status bar.

use egui::Ui;

use super::form::{buttons, error_line};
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

pub fn show_failure(workspace: &mut Workspace, title: &'static str, result: anyhow::Result<()>) {
    if let Err(error) = result {
        log::error!("{title}: {error:#}");
        workspace.open_dialog(Failure { title, message: format!("{error:#}") });
    }
}

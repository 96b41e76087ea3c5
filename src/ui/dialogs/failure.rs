//! An error that is too important for the status bar.

use egui::Ui;

use super::form::{buttons, error_line};
use crate::bug::Bug;
use crate::diagnostics::logging;
use crate::ui::widgets;
use crate::ui::workspace::{Dialog, Workspace};

pub struct Failure {
    pub title: &'static str,
    pub message: String,
    pub is_bug: bool,
}

impl Dialog for Failure {
    fn show(&mut self, ui: &mut Ui, _: &mut Workspace) -> bool {
        ui.heading(self.title);
        error_line(ui, Some(&self.message));
        if self.is_bug {
            widgets::advice(ui, "Your work is still here. Save it, or use Save as if that fails.");
            log_line(ui);
        }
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
        workspace.open_dialog(Failure { title, message: format!("{error:#}"), is_bug: error.is::<Bug>() });
    }
}

/// Shows a panic in background work. Work that is redone after each edit may panic each time, so only the first opens
/// a dialog.
pub fn show_bug(workspace: &mut Workspace, bug: Bug) {
    if std::mem::replace(&mut workspace.has_shown_bug, true) {
        workspace.notices.warn(bug);
    } else {
        show_failure(workspace, "Some background work failed", Err(bug.into()));
    }
}

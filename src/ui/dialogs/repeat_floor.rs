//! Asking how many times to repeat the current floor.

use egui::Ui;

use super::form::{buttons, error_line, first_field};
use crate::edit::commands;
use crate::ui::widgets;
use crate::ui::workspace::{Dialog, Workspace};

pub struct RepeatFloor {
    times: String,
}

impl Default for RepeatFloor {
    fn default() -> Self {
        Self { times: "3".into() }
    }
}

impl Dialog for RepeatFloor {
    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> bool {
        ui.heading(format!("Repeat floor {}", workspace.editor.floor));
        widgets::property(ui, "More floors", |ui| first_field(ui, &mut self.times, ""));
        let times = self.times.trim().parse().ok().filter(|times| (1..=60).contains(times));
        error_line(ui, times.is_none().then(|| "Type a number from 1 to 60".into()).as_ref());
        match (buttons(ui, &["Repeat", "Cancel"]), times) {
            (Some(0), Some(times)) => {
                let outcome = workspace.editor.change_floors("Repeat floor", commands::Repeat(times));
                workspace.notices.report(outcome);
                true
            }
            (pressed, _) => pressed == Some(1),
        }
    }
}

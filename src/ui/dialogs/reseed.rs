//! Trying other seeds on the real canvas before keeping one.

use egui::Ui;

use super::form::{buttons, error_line, parse_seed, seed_field};
use crate::edit::commands;
use crate::ui::widgets;
use crate::ui::workspace::{Dialog, Workspace};

pub struct Reseed {
    seed: String,
}

impl Reseed {
    pub fn new(current: u64) -> Self {
        Self { seed: current.to_string() }
    }
}

impl Dialog for Reseed {
    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> bool {
        ui.heading("Reseed the world");
        widgets::advice(ui, "The canvas shows the new terrain. Everything painted or placed by hand stays.");
        seed_field(ui, &mut self.seed);
        let seed = parse_seed(&self.seed);
        match seed {
            Ok(seed) if seed != workspace.editor.world().header().seed => {
                workspace.adjust("Reseed", commands::EditWorld { seed: Some(seed), ..Default::default() });
            }
            _ => error_line(ui, seed.as_ref().err()),
        }
        match buttons(ui, &["Keep", "Cancel"]) {
            Some(0) if seed.is_ok() => workspace.editor.history.commit(),
            Some(1) => {}
            _ => return false,
        }
        true
    }

    fn previews_draft(&self) -> bool {
        true
    }
}

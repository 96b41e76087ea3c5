//! Trying other seeds on the real canvas before keeping one.

use egui::Ui;

use super::{buttons, error_line, parse_seed, seed_field};
use crate::edit;
use crate::ui::widgets;
use crate::ui::workspace::Workspace;

pub fn show(ui: &mut Ui, text: &mut String, workspace: &mut Workspace) -> bool {
    ui.heading("Reseed the world");
    widgets::advice(ui, "The canvas shows the new terrain. Everything painted or placed by hand stays.");
    seed_field(ui, text);
    let seed = parse_seed(text);
    match seed {
        Ok(seed) if seed != workspace.editor.world().header().seed => {
            workspace.adjust("Reseed", |world| edit::change_header(world, |header| header.seed = seed));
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

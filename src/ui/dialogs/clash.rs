//! Choosing a side where unsaved edits cannot be merged with changes on disk.

use egui::{Key, Ui};

use super::form::buttons;
use crate::merge::Side;
use crate::project::Project;
use crate::ui::widgets;
use crate::ui::workspace::{Dialog, Workspace, files};
use crate::world::DocumentKey;

const FILES_LISTED: usize = 12;

struct Clash {
    on_disk: Project,
    /// The files that cannot be merged, one to a line.
    files: String,
}

/// Merges the project as it is on disk into the window, and asks about whatever cannot be merged.
pub fn merge_or_ask(workspace: &mut Workspace, on_disk: Project, on_clash: Option<Side>) {
    if let Err(files) = files::take_in(workspace, &on_disk, on_clash) {
        let files: Vec<_> = files.iter().take(FILES_LISTED).map(DocumentKey::path).collect();
        workspace.open_dialog(Clash { on_disk, files: files.join("\n") });
    }
}

impl Dialog for Clash {
    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> bool {
        ui.heading("Your edits clash with changes on disk");
        widgets::advice(
            ui,
            "One side deleted these files and the other changed them, or both changed a picture. Everything else is merged.",
        );
        ui.label(&self.files);
        let pressed = buttons(ui, &["Keep mine", "Take theirs", "Later"]);
        if let Some(side) = pressed.and_then(|index| [Side::Ours, Side::Theirs].get(index)) {
            merge_or_ask(workspace, self.on_disk.clone(), Some(*side));
        }
        if pressed == Some(2) || ui.input(|input| input.key_pressed(Key::Escape)) {
            workspace.disk.give_up_saving();
        }
        pressed.is_some()
    }

    fn pauses_disk(&self) -> bool {
        true
    }
}

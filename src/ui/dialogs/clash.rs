//! Choosing a side where unsaved edits cannot be merged with changes on disk.

use egui::{Key, Ui};

use super::form::buttons;
use crate::merge::Side;
use crate::project::Project;
use crate::ui::widgets;
use crate::ui::workspace::{Dialog, Workspace};
use crate::world::DocumentKey;

const FILES_LISTED: usize = 12;

pub struct Clash {
    on_disk: Project,
    /// The files that cannot be merged, one to a line.
    files: String,
}

impl Clash {
    pub fn new(on_disk: Project, files: &[DocumentKey]) -> Self {
        let files: Vec<_> = files.iter().take(FILES_LISTED).map(DocumentKey::path).collect();
        Self { on_disk, files: files.join("\n") }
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
            workspace.take_in(self.on_disk.clone(), Some(*side));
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

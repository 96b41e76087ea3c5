//! Asking about unsaved work before the open world is closed.

use egui::Ui;

use super::failure::show_failure;
use super::form::buttons;
use super::new_world::NewWorld;
use super::path::{PathPurpose, ask_for_path, save};
use crate::project::template;
use crate::ui::widgets;
use crate::ui::workspace::{Departure, Dialog, Workspace, files};

struct Unsaved(Departure);

impl Dialog for Unsaved {
    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> bool {
        ui.heading(format!("Save the changes to {}?", workspace.name()));
        widgets::advice(ui, "If you do not, everything since the last save is lost.");
        let pressed = buttons(ui, &["Save", "Don't save", "Cancel"]);
        match pressed {
            Some(0) => save(workspace, Some(self.0.clone())),
            Some(1) => depart_now(workspace, self.0.clone()),
            _ => {}
        }
        pressed.is_some()
    }
}

/// Asks first if there is unsaved work.
pub fn depart(workspace: &mut Workspace, departure: Departure) {
    if workspace.disk.is_saving() {
        workspace.disk.save(Some(departure));
    } else if workspace.editor.history.is_saved() {
        depart_now(workspace, departure);
    } else {
        workspace.open_dialog(Unsaved(departure));
    }
}

fn depart_now(workspace: &mut Workspace, departure: Departure) {
    let result = match departure {
        Departure::New => return workspace.open_dialog(NewWorld::default()),
        Departure::ChooseProject => return ask_for_path(workspace, PathPurpose::Open),
        Departure::Open(path) => files::open(workspace, &path),
        Departure::Recover => {
            return workspace.safety.iter_mut().for_each(|safety| safety.search(&workspace.context, true));
        }
        Departure::Sample(sample) => sample.make(template::Choices::default()).map_err(Into::into).map(|world| {
            files::switch_to(workspace, world, None);
            files::frame_sample(workspace, sample);
        }),
        Departure::Quit => {
            workspace.may_quit = true;
            return workspace.context.send_viewport_cmd(egui::ViewportCommand::Close);
        }
    };
    show_failure(workspace, "The project could not be opened", result);
}

//! Asking for one path.

use std::path::Path;

use anyhow::{Result, ensure};
use egui::Ui;

use super::form::{buttons, error_line};
use super::import::ImportForm;
use super::path_field::{PathField, Wanted, ending_in};
use crate::ui::widgets;
use crate::ui::workspace::files::Departure;
use crate::ui::workspace::{Dialog, Workspace};

#[derive(Clone)]
pub enum PathPurpose {
    Open,
    /// With what to do once it is saved.
    SaveAs(Option<Departure>),
    Import,
    Picture,
    /// With the tileset whose image it replaces.
    Art(Option<std::sync::Arc<crate::world::Tileset>>),
}

pub struct PathPrompt {
    purpose: PathPurpose,
    field: PathField,
    is_chosen: bool,
    error: Option<String>,
}

impl PathPrompt {
    pub fn new(purpose: PathPurpose, suggestion: &Path) -> Self {
        Self { purpose, field: PathField::new(suggestion), is_chosen: false, error: None }
    }

    fn choose(&mut self, path: &Path) {
        (self.field, self.is_chosen) = (PathField::new(path), true);
    }

    fn accept(&self, path: &Path, workspace: &mut Workspace) -> Result<()> {
        ensure!(!path.as_os_str().is_empty(), "Type a path, or browse for one");
        match &self.purpose {
            PathPurpose::Open => workspace.open(path),
            PathPurpose::SaveAs(then) => workspace.save_as(path, then.clone()),
            PathPurpose::Art(replaced) => workspace.take_art(path, replaced.as_deref()),
            PathPurpose::Picture => workspace.save_picture(&ending_in(path, "png")),
            PathPurpose::Import => {
                ensure!(path.is_file(), "{} is not a file", path.display());
                workspace.open_dialog(ImportForm::new(workspace, path));
                Ok(())
            }
        }
    }
}

impl Dialog for PathPrompt {
    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> bool {
        let (title, advice, wanted, verb) = match self.purpose {
            PathPurpose::Open => {
                ("Open a project", "Choose its folder, or drop the folder on the window.", Wanted::Folder, "Open")
            }
            PathPurpose::SaveAs(_) => (
                "Save the project",
                "A project is a folder of small text files. Name a new or empty one.",
                Wanted::NewFolder,
                "Save",
            ),
            PathPurpose::Import => (
                "Import a map or a picture",
                &*format!(
                    "Choose {}, or drop one on the window. A grey picture becomes heights, and a colour one the overmap.",
                    crate::import::formats::names()
                ),
                Wanted::File("Maps and pictures", crate::import::formats::extensions()),
                "Open",
            ),
            PathPurpose::Art(_) => (
                "Choose a sheet of art",
                "A PNG with tiles in a grid. Dropping one on the window adds it too.",
                Wanted::File("PNG picture", &["png"]),
                "Open",
            ),
            PathPurpose::Picture => (
                "Save the preview as a picture",
                "A PNG of the view as it is now.",
                Wanted::NewFile("PNG picture", &["png"]),
                "Save",
            ),
        };
        ui.heading(title);
        widgets::advice(ui, advice);
        self.is_chosen |= self.field.show(ui, title, wanted);
        if matches!(self.purpose, PathPurpose::Open) && !workspace.preferences.recent.is_empty() {
            widgets::section(ui, "Recent");
            ui.scope(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                for folder in &workspace.preferences.recent {
                    if widgets::plain_row(ui, &folder.display().to_string(), "", false).clicked() {
                        self.choose(folder);
                    }
                }
            });
        }
        error_line(ui, self.error.as_ref());
        let pressed = buttons(ui, &[verb, "Cancel"]);
        if std::mem::take(&mut self.is_chosen) || pressed == Some(0) {
            self.error = self.accept(&self.field.path(), workspace).err().map(|error| format!("{error:#}"));
            return self.error.is_none();
        }
        pressed.is_some()
    }

    fn accept_drop(&mut self, path: &Path) -> bool {
        let wants_existing = matches!(self.purpose, PathPurpose::Open | PathPurpose::Import | PathPurpose::Art(_));
        if wants_existing {
            self.choose(path);
        }
        wants_existing
    }
}

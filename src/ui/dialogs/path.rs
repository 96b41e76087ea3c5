//! Asking for a path to open, save, import or add, and acting on the answer.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use egui::Ui;

use super::form::{buttons, error_line};
use super::import::ImportForm;
use super::path_field::{PathField, Wanted, ending_in};
use super::sheet::NewSheet;
use crate::aseprite;
use crate::edit::commands;
use crate::edit::history::History;
use crate::edit::primitives::art_file::{self, ArtFile};
use crate::edit::primitives::sheets::Layout;
use crate::edit::primitives::{definitions, references};
use crate::project::{Project, template};
use crate::ui::widgets;
use crate::ui::workspace::{Departure, Dialog, Workspace, annotations, files};
use crate::world::Tileset;

#[derive(Clone)]
pub enum PathPurpose {
    Open,
    /// With what to do once it is saved.
    SaveAs(Option<Departure>),
    Import,
    Picture,
    Reference,
    /// With the tileset whose image it replaces.
    Art(Option<std::sync::Arc<Tileset>>),
    PracticeSheet,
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
        self.field = PathField::new(path);
        self.is_chosen = true;
    }

    fn accept(&self, path: &Path, workspace: &mut Workspace) -> Result<()> {
        ensure!(!path.as_os_str().is_empty(), "Type a path, or browse for one");
        match &self.purpose {
            PathPurpose::Open => files::open(workspace, path),
            PathPurpose::SaveAs(then) => save_as(workspace, path, then.clone()),
            PathPurpose::Art(replaced) => take_art(workspace, path, replaced.as_deref()),
            PathPurpose::PracticeSheet => take_practice_sheet(workspace, &ending_in(path, "png")),
            PathPurpose::Reference => Ok(annotations::add_reference(workspace, path)?),
            PathPurpose::Picture => files::save_picture(workspace, &ending_in(path, "png")),
            PathPurpose::Import if aseprite::is_named(path) => take_art(workspace, path, None),
            PathPurpose::Import => {
                ensure!(path.exists(), "{} is not a file or a folder", path.display());
                workspace.open_dialog(ImportForm::new(workspace, &[path.into()]));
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
                "Import maps or a picture",
                &*format!(
                    "Choose {}. For many maps, type their folder, or drop them on the window. A grey picture becomes heights, and a colour one the overmap.",
                    crate::import::formats::names()
                ),
                Wanted::File("Maps and pictures", crate::import::formats::extensions()),
                "Open",
            ),
            PathPurpose::Art(_) => (
                "Choose a sheet of art",
                "A PNG or an Aseprite file with tiles in a grid. Dropping one on the window adds it too.",
                Wanted::File("PNG or Aseprite file", art_file::EXTENSIONS),
                "Open",
            ),
            PathPurpose::PracticeSheet => (
                "Save the practice sheet",
                "It is an ordinary PNG. Whenever you save it from a paint program, the world follows.",
                Wanted::NewFile("PNG picture", &["png"]),
                "Save",
            ),
            PathPurpose::Reference => (
                "Choose a picture to trace",
                "A sketch, a plan or a photograph. It is copied into the project, and left out of exports.",
                Wanted::File("Pictures", references::EXTENSIONS),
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
        let wants_existing = matches!(
            self.purpose,
            PathPurpose::Open | PathPurpose::Import | PathPurpose::Art(_) | PathPurpose::Reference
        );
        if wants_existing {
            self.choose(path);
        }
        wants_existing
    }
}

/// Opens the path dialog on a likely answer.
pub fn ask_for_path(workspace: &mut Workspace, purpose: PathPurpose) {
    let path = match purpose {
        PathPurpose::Open | PathPurpose::Import | PathPurpose::Art(_) | PathPurpose::Reference => PathBuf::new(),
        PathPurpose::SaveAs(_) => files::unused_path(workspace, ""),
        PathPurpose::PracticeSheet => files::unused_path_for(workspace, "meadow", ".png"),
        PathPurpose::Picture => files::unused_path(workspace, ".png"),
    };
    workspace.open_dialog(PathPrompt::new(purpose, &path));
}

/// Saves, asking where if the world is untitled, and then goes on with a departure.
pub fn save(workspace: &mut Workspace, then: Option<Departure>) {
    workspace.editor.travel(History::commit);
    match workspace.project {
        Some(_) => workspace.disk.save(then),
        None => ask_for_path(workspace, PathPurpose::SaveAs(then)),
    }
    workspace.context.request_repaint();
}

/// Reads a sheet, to replace a tileset's or else to cut into new tiles.
pub fn take_art(workspace: &mut Workspace, path: &Path, replaced: Option<&Tileset>) -> Result<()> {
    let source = std::path::absolute(path)?;
    let Some(tileset) = replaced else {
        let file = ArtFile::read(path, Layout::usual(workspace.editor.world()))?;
        workspace.open_dialog(NewSheet::new(workspace, &source, &file));
        return Ok(());
    };
    let found = definitions::tilesets(workspace.editor.world()).find(|(_, other)| other.image == tileset.image);
    let Some(key) = found.map(|(key, _)| key.clone()) else {
        anyhow::bail!("The tileset {} no longer exists", tileset.name)
    };
    workspace
        .editor
        .run("Replace a tileset's image", commands::ReplaceImage { tileset: key.clone(), file: source.clone() })?;
    workspace.art_sources.insert(key, source);
    Ok(())
}

fn take_practice_sheet(workspace: &mut Workspace, path: &Path) -> Result<()> {
    std::fs::File::create_new(path)
        .and_then(|mut file| file.write_all(template::PRACTICE_SHEET))
        .with_context(|| format!("Cannot write {}", path.display()))?;
    take_art(workspace, path, None)
}

fn save_as(workspace: &mut Workspace, folder: &Path, then: Option<Departure>) -> Result<()> {
    if workspace.project_folder() == Some(std::path::absolute(folder)?) {
        save(workspace, then);
        return Ok(());
    }
    workspace.editor.travel(History::commit);
    let project = Project::create(folder, &workspace.editor.world().planet())?;
    workspace.disk = Default::default();
    files::saved(workspace, project, then);
    Ok(())
}

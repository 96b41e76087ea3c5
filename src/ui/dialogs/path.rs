//! Asking for a path. It can always be typed, because a Linux desktop may have no file chooser to offer.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use egui::Ui;

use super::{buttons, error_line, first_field};
use crate::ui::files::Departure;
use crate::ui::job::Job;
use crate::ui::widgets;
use crate::ui::workspace::Workspace;

#[derive(Clone)]
pub enum PathPurpose {
    Open,
    /// With what to do once it is saved.
    SaveAs(Option<Departure>),
    Export,
    Picture,
    /// With the tileset whose image it replaces.
    Art(Option<std::sync::Arc<crate::world::Tileset>>),
}

pub struct PathPrompt {
    purpose: PathPurpose,
    text: String,
    error: Option<String>,
    chooser: Option<Job<Option<PathBuf>>>,
    chooser_gave_nothing: bool,
}

impl PathPrompt {
    pub fn new(purpose: PathPurpose, suggestion: &Path) -> Self {
        Self {
            purpose,
            text: suggestion.display().to_string(),
            error: None,
            chooser: None,
            chooser_gave_nothing: false,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> bool {
        let (title, advice, label, verb) = match self.purpose {
            PathPurpose::Open => {
                ("Open a project", "Choose its folder, or drop the folder on the window.", "Folder", "Open")
            }
            PathPurpose::SaveAs(_) => (
                "Save the project",
                "A project is a folder of small text files. Name a new or empty one.",
                "Folder",
                "Save",
            ),
            PathPurpose::Export => (
                "Export a bundle",
                "One .skyworld file for a game to load. It replaces an earlier bundle of that name.",
                "File",
                "Export",
            ),
            PathPurpose::Art(_) => (
                "Choose a sheet of art",
                "A PNG with tiles in a grid. Dropping one on the window adds it too.",
                "File",
                "Open",
            ),
            PathPurpose::Picture => {
                ("Save the preview as a picture", "A PNG of the view as it is now.", "File", "Save")
            }
        };
        ui.heading(title);
        widgets::advice(ui, advice);
        widgets::property(ui, label, |ui| {
            ui.spacing_mut().text_edit_width -= 88.0;
            let field = first_field(ui, &mut self.text, "");
            if ui
                .add_enabled(self.chooser.is_none(), egui::Button::new("Browse…"))
                .on_hover_text("Use the system's file chooser")
                .clicked()
            {
                self.browse(ui.ctx(), title);
            }
            field
        });
        let mut chosen = Job::finish(&mut self.chooser).and_then(|path| {
            self.chooser_gave_nothing = path.is_none();
            path
        });
        if self.chooser_gave_nothing && cfg!(target_os = "linux") {
            widgets::advice(
                ui,
                "If no file chooser appeared, type the path here, or install zenity or a desktop portal.",
            );
        }
        if matches!(self.purpose, PathPurpose::Open) && !workspace.preferences.recent.is_empty() {
            widgets::section(ui, "Recent");
            ui.scope(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                let mut recent = workspace.preferences.recent.iter();
                chosen = chosen.take().or(recent
                    .by_ref()
                    .filter(|folder| widgets::plain_row(ui, &folder.display().to_string(), "", false).clicked())
                    .last()
                    .cloned());
            });
        }
        error_line(ui, self.error.as_ref());
        let pressed = buttons(ui, &[verb, "Cancel"]);
        if let Some(path) = &chosen {
            self.text = path.display().to_string();
        }
        if chosen.is_some() || pressed == Some(0) {
            self.error = self
                .accept(chosen.unwrap_or_else(|| self.typed_path()), workspace)
                .err()
                .map(|error| format!("{error:#}"));
            return self.error.is_none();
        }
        pressed.is_some()
    }

    /// As a shell would read it, or as a file manager copies it: with `~`, or in quotes.
    fn typed_path(&self) -> PathBuf {
        let path = Path::new(self.text.trim().trim_matches('"'));
        path.strip_prefix("~").ok().zip(std::env::home_dir()).map_or(path.into(), |(rest, home)| home.join(rest))
    }

    fn browse(&mut self, context: &egui::Context, title: &str) {
        let typed = self.typed_path();
        let mut chooser = rfd::AsyncFileDialog::new()
            .set_title(title)
            .set_file_name(typed.file_name().unwrap_or_default().to_string_lossy());
        if let Some(folder) = typed.ancestors().find(|folder| folder.is_dir()) {
            chooser = chooser.set_directory(folder);
        }
        let chosen: std::pin::Pin<Box<dyn Future<Output = _> + Send>> = match self.purpose {
            PathPurpose::Open => Box::pin(chooser.pick_folder()),
            PathPurpose::SaveAs(_) => Box::pin(chooser.save_file()),
            PathPurpose::Export => Box::pin(chooser.add_filter("Skywright bundle", &["skyworld"]).save_file()),
            PathPurpose::Art(_) => Box::pin(chooser.add_filter("PNG picture", &["png"]).pick_file()),
            PathPurpose::Picture => Box::pin(chooser.add_filter("PNG picture", &["png"]).save_file()),
        };
        self.chooser = Some(Job::start(context, move || pollster::block_on(chosen).map(PathBuf::from)));
    }

    fn accept(&self, path: PathBuf, workspace: &mut Workspace) -> Result<()> {
        ensure!(!path.as_os_str().is_empty(), "Type a path, or browse for one");
        let ending_in = |extension| {
            if path.extension().is_none() && !path.is_dir() { path.with_extension(extension) } else { path.clone() }
        };
        match &self.purpose {
            PathPurpose::Open => workspace.open(&path),
            PathPurpose::SaveAs(then) => workspace.save_as(&path, then.clone()),
            PathPurpose::Art(replaced) => workspace.take_art(&path, replaced.as_deref()),
            PathPurpose::Picture => workspace.save_picture(&ending_in("png")),
            PathPurpose::Export => {
                workspace.start_export(ending_in("skyworld"));
                Ok(())
            }
        }
    }
}

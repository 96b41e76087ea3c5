//! A field for a path. It can always be typed, because a Linux desktop may have no file chooser to offer.

use std::path::{Path, PathBuf};

use egui::Ui;

use super::form::first_field;
use crate::ui::job::Job;
use crate::ui::widgets;

/// What the system's file chooser is to ask for. A file comes with what to call it, and its extensions.
#[derive(Clone, Copy)]
pub enum Wanted {
    Folder,
    NewFolder,
    File(&'static str, &'static [&'static str]),
    NewFile(&'static str, &'static [&'static str]),
}

#[derive(Default)]
pub struct PathField {
    text: String,
    chooser: Option<Job<Option<PathBuf>>>,
    chooser_gave_nothing: bool,
}

impl PathField {
    pub fn new(path: &Path) -> Self {
        Self { text: path.display().to_string(), ..Self::default() }
    }

    /// As a shell would read it, or as a file manager copies it: with `~`, or in quotes.
    pub fn path(&self) -> PathBuf {
        let path = Path::new(self.text.trim().trim_matches('"'));
        path.strip_prefix("~").ok().zip(std::env::home_dir()).map_or(path.into(), |(rest, home)| home.join(rest))
    }

    /// Says whether a path has just come from the chooser.
    pub fn show(&mut self, ui: &mut Ui, title: &str, wanted: Wanted) -> bool {
        let label = if matches!(wanted, Wanted::Folder | Wanted::NewFolder) { "Folder" } else { "File" };
        widgets::property(ui, label, |ui| {
            ui.spacing_mut().text_edit_width -= 88.0;
            let field = first_field(ui, &mut self.text, "");
            let button = ui.add_enabled(self.chooser.is_none(), egui::Button::new("Browse…"));
            if button.on_hover_text("Use the system's file chooser").clicked() {
                self.browse(ui.ctx(), title, wanted);
            }
            field
        });
        let chosen =
            Job::finish(&mut self.chooser).inspect(|path| self.chooser_gave_nothing = path.is_none()).flatten();
        if self.chooser_gave_nothing && cfg!(target_os = "linux") {
            widgets::advice(
                ui,
                "If no file chooser appeared, type the path here, or install zenity or a desktop portal.",
            );
        }
        chosen.map(|path| *self = Self::new(&path)).is_some()
    }

    fn browse(&mut self, context: &egui::Context, title: &str, wanted: Wanted) {
        let typed = self.path();
        let mut chooser = rfd::AsyncFileDialog::new()
            .set_title(title)
            .set_file_name(typed.file_name().unwrap_or_default().to_string_lossy());
        if let Some(folder) = typed.ancestors().find(|folder| folder.is_dir()) {
            chooser = chooser.set_directory(folder);
        }
        let chosen: std::pin::Pin<Box<dyn Future<Output = _> + Send>> = match wanted {
            Wanted::Folder => Box::pin(chooser.pick_folder()),
            Wanted::NewFolder => Box::pin(chooser.save_file()),
            Wanted::File(name, extensions) => Box::pin(chooser.add_filter(name, extensions).pick_file()),
            Wanted::NewFile(name, extensions) => Box::pin(chooser.add_filter(name, extensions).save_file()),
        };
        self.chooser = Some(Job::start(context, move || pollster::block_on(chosen).map(PathBuf::from)));
    }
}

/// The path of a new file, with an extension if none was typed.
pub fn ending_in(path: &Path, extension: &str) -> PathBuf {
    if path.extension().is_none() && !path.is_dir() { path.with_extension(extension) } else { path.into() }
}

//! New, open and save, and never dropping unsaved work without asking.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::state::Workspace;
use crate::edit::definitions;
use crate::edit::sheets::{self, Sheet};
use crate::export::Request;
use crate::project::{Project, template};
use crate::ui::dialogs::export::ExportForm;
use crate::ui::dialogs::failure::Failure;
use crate::ui::dialogs::import::ImportForm;
use crate::ui::dialogs::new_world::NewWorld;
use crate::ui::dialogs::path::{PathPrompt, PathPurpose};
use crate::ui::dialogs::sheet::NewSheet;
use crate::ui::dialogs::unsaved::Unsaved;
use crate::ui::job::Job;
use crate::world::{CHUNK, TilePos, Tileset};

/// Something that leaves the current world behind.
#[derive(Clone)]
pub enum Departure {
    New,
    ChooseProject,
    Open(PathBuf),
    Recover,
    Sample,
    Quit,
}

impl Workspace {
    pub fn name(&self) -> &str {
        Some(self.editor.world().header().name.trim()).filter(|name| !name.is_empty()).unwrap_or("Untitled")
    }

    pub fn title(&self) -> String {
        let place =
            self.project.as_ref().map_or("not saved yet".into(), |project| project.folder().display().to_string());
        format!("{}{} ({place}) – Skywright", if self.editor.history.is_saved() { "" } else { "* " }, self.name())
    }

    /// Asks first if there is unsaved work.
    pub fn depart(&mut self, departure: Departure) {
        if self.disk.is_saving() {
            self.disk.save(Some(departure));
        } else if self.editor.history.is_saved() {
            self.depart_now(departure);
        } else {
            self.open_dialog(Unsaved(departure));
        }
    }

    pub fn depart_now(&mut self, departure: Departure) {
        let result = match departure {
            Departure::New => return self.open_dialog(NewWorld::default()),
            Departure::ChooseProject => return self.ask_for_path(PathPurpose::Open),
            Departure::Open(path) => self.open(&path),
            Departure::Recover => return self.safety.iter_mut().for_each(|safety| safety.search(&self.context, true)),
            Departure::Sample => template::sample_city().map_err(Into::into).map(|world| self.switch_to(world, None)),
            Departure::Quit => {
                self.may_quit = true;
                return self.context.send_viewport_cmd(egui::ViewportCommand::Close);
            }
        };
        self.show_failure("The project could not be opened", result);
    }

    pub fn show_failure(&mut self, title: &'static str, result: Result<()>) {
        if let Err(error) = result {
            self.open_dialog(Failure { title, message: format!("{error:#}") });
        }
    }

    pub fn open(&mut self, path: &Path) -> Result<()> {
        let project = Project::open(path)?;
        self.switch_to(project.world().clone(), Some(project));
        Ok(())
    }

    /// A picture is art to add, a map is to be imported, and anything else is a project to open.
    pub fn take_dropped(&mut self, path: PathBuf) {
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
            let result = self.take_art(&path, None);
            self.show_failure("The art could not be added", result);
        } else if crate::import::formats::find(&path).is_ok() {
            self.open_dialog(ImportForm::new(self, &path));
        } else {
            self.depart(Departure::Open(path));
        }
    }

    /// Reads a sheet, to replace a tileset's or else to cut into new tiles.
    pub fn take_art(&mut self, path: &Path, replaced: Option<&Tileset>) -> Result<()> {
        let (sheet, source) = (Sheet::read(path)?, std::path::absolute(path)?);
        let Some(tileset) = replaced else {
            self.open_dialog(NewSheet::new(self, &source, sheet));
            return Ok(());
        };
        self.editor
            .history
            .apply("Replace a tileset's image", |world| sheets::replace_image(world, tileset, &sheet))?;
        let key = definitions::tilesets(self.editor.world())
            .find(|(_, other)| other.image == tileset.image)
            .map(|(key, _)| key.clone());
        self.art_sources.extend(key.map(|key| (key, source)));
        Ok(())
    }

    /// Saves, asking where if the world is untitled, and then goes on with a departure.
    pub fn save(&mut self, then: Option<Departure>) {
        self.editor.travel(crate::edit::History::commit);
        match self.project {
            Some(_) => self.disk.save(then),
            None => self.ask_for_path(PathPurpose::SaveAs(then)),
        }
        self.context.request_repaint();
    }

    pub fn save_as(&mut self, folder: &Path, then: Option<Departure>) -> Result<()> {
        if self.project_folder() == Some(std::path::absolute(folder)?) {
            self.save(then);
            return Ok(());
        }
        self.editor.travel(crate::edit::History::commit);
        let project = Project::create(folder, &self.editor.world().planet())?;
        self.disk = Default::default();
        self.saved(project, then);
        Ok(())
    }

    /// Edits made during the save are still unsaved, so a departure asks again.
    pub fn saved(&mut self, project: Project, then: Option<Departure>) {
        self.editor.history.mark_saved(Some(project.world()));
        self.preferences.opened(Some(project.folder()));
        if !crate::check::conflicts::disputed(project.world()).is_empty() {
            self.warn("Saved, with conflicts that are not settled: take a side in Problems before you commit");
        } else if self.notice().is_none_or(|notice| !notice.is_warning) {
            self.announce(format!("Saved {}", project.folder().display()));
        }
        let saved = self.project.insert(project).world().clone();
        self.export_after_saving(&saved);
        then.into_iter().for_each(|departure| self.depart(departure));
    }

    pub fn save_picture(&mut self, target: &Path) -> Result<()> {
        let image =
            self.preview.picture(&mut self.graphics, self.editor.world()).context("the preview could not be drawn")?;
        crate::qa::png::save(&image, target)?;
        self.announce(format!("Saved {}", target.display()));
        Ok(())
    }

    pub fn finish_jobs(&mut self) {
        self.finish_export();
        if let Some(result) = Job::finish(&mut self.preload) {
            self.show_failure("A prefab could not be read. It will not be changed or overwritten", result);
        }
    }

    pub fn project_folder(&self) -> Option<PathBuf> {
        std::path::absolute(self.project.as_ref()?.folder()).ok()
    }

    /// A free name beside the project.
    fn unused_path(&self, ending: &str) -> PathBuf {
        let documents =
            || directories::UserDirs::new().map(|user| user.document_dir().unwrap_or(user.home_dir()).to_path_buf());
        let last = self.project_folder().or(self.preferences.recent.first().cloned());
        let beside =
            last.and_then(|folder| Some(folder.parent()?.to_path_buf())).or_else(documents).unwrap_or_default();
        let words: Vec<_> =
            self.name().split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let stem = if words.is_empty() { "world".into() } else { words.join("-").to_lowercase() };
        let names =
            [format!("{stem}{ending}")].into_iter().chain((2..).map(|number| format!("{stem}-{number}{ending}")));
        names.map(|name| beside.join(name)).find(|path| !path.exists()).unwrap_or_default()
    }

    /// Opens the path dialog on a likely answer.
    pub fn ask_for_path(&mut self, purpose: PathPurpose) {
        let path = match purpose {
            PathPurpose::Open | PathPurpose::Import | PathPurpose::Art(_) => PathBuf::new(),
            PathPurpose::SaveAs(_) => self.unused_path(""),
            PathPurpose::Picture => self.unused_path(".png"),
        };
        self.open_dialog(PathPrompt::new(purpose, &path));
    }

    /// A region starts as what is selected, or else as the chunks round the middle of the canvas.
    pub fn ask_what_to_export(&mut self) {
        let request = self
            .last_export()
            .cloned()
            .unwrap_or_else(|| Request { out: self.unused_path(".skyworld"), ..Request::default() });
        let around = TilePos::under(self.editor.world().size().wrap_point(self.canvas.camera.centre))
            .chunk()
            .rect()
            .grown(CHUNK);
        let selected = self.editor.area().map(|area| area.bounds()).or(self.editor.selected().map(|copy| copy.rect));
        self.open_dialog(ExportForm::new(&request, selected.unwrap_or(around)));
    }
}

//! The Import dialog. It shows what an import would make and lose, before it changes anything.

mod choices;
mod preview;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use egui::Ui;

use self::choices::{Choices, Offer};
use self::preview::Preview;
use super::form::{buttons, buttons_if, error_line};
use crate::edit::command::things::Thing;
use crate::import::{Import, ImportFile, Options, Target};
use crate::progress::Progress;
use crate::ui::job::Job;
use crate::ui::workspace::{Dialog, PanelEvent, Workspace};
use crate::ui::{theme, widgets};
use crate::world::{TilePos, World};

const CHOICES_WIDTH: f32 = 400.0;
const PREVIEW_WIDTH: f32 = 480.0;
/// Of both columns, if the window has room.
const HEIGHT: f32 = 540.0;

/// Reading and importing run in the background, because a whole game takes seconds.
pub struct ImportForm {
    title: String,
    paths: Vec<PathBuf>,
    progress: Progress,
    reading: Option<Job<Result<(Import, Offer)>>>,
    read: Option<(Arc<Import>, Choices)>,
    /// What the latest preview was asked for.
    asked: Option<(Options, World)>,
    previewing: Option<Job<Result<Preview>>>,
    preview: Option<Preview>,
    error: Option<String>,
}

impl Drop for ImportForm {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

impl ImportForm {
    pub fn new(workspace: &Workspace, paths: &[PathBuf]) -> Self {
        let paths = Vec::from_iter(paths.iter().map(|path| std::path::absolute(path).unwrap_or(path.clone())));
        let title = match &paths[..] {
            [path] => format!("Import {}", path.file_name().unwrap_or_default().display()),
            _ => format!("Import {} files", paths.len()),
        };
        let progress = Progress::default();
        let (files, followed, world) = (paths.clone(), progress.clone(), workspace.editor.world().clone());
        let read = move || {
            let import = Import::read_all(&files, &followed)?;
            let offer = Offer::of(&import, &world)?;
            Ok((import, offer))
        };
        Self {
            title,
            paths,
            progress,
            reading: Some(Job::start(&workspace.context, read)),
            read: None,
            asked: None,
            previewing: None,
            preview: None,
            error: None,
        }
    }

    /// Starts again whenever the choices or the world have changed, as it does when it is reloaded from disk.
    fn ask(&mut self, workspace: &Workspace) -> Result<(), String> {
        let Some((import, choices)) = &self.read else { return Ok(()) };
        let (options, world) = (choices.options()?, workspace.editor.world());
        if options.target != Some(Target::Prefab) && world.is_vessel_only() {
            return Err("Close the vessel first: this goes onto the planet".into());
        }
        if !self.asked.as_ref().is_some_and(|asked| asked.0 == options && asked.1.is_same(world)) {
            std::mem::take(&mut self.progress).cancel();
            let command = ImportFile::new(&self.paths, options.clone());
            let (import, before, progress) = (import.clone(), world.clone(), self.progress.clone());
            let context = workspace.context.clone();
            let make = move || Preview::make(&import, command, before, &progress, &context);
            self.previewing = Some(Job::start(&workspace.context, make));
            self.asked = Some((options, world.clone()));
            self.error = None;
        }
        Ok(())
    }

    fn follow(&mut self, workspace: &Workspace) {
        match Job::result(&mut self.reading) {
            Some(Ok((import, offer))) => {
                let centre = TilePos::under(workspace.canvas.camera.centre);
                let choices = Choices::new(&import, offer, workspace.editor.world(), centre);
                self.read = Some((import.into(), choices));
            }
            Some(Err(error)) => self.error = Some(format!("{error:#}")),
            None => {}
        }
        if let Err(cause) = self.ask(workspace) {
            (self.asked, self.previewing, self.error) = (None, None, Some(cause));
        }
        match Job::result(&mut self.previewing) {
            Some(Ok(preview)) => self.preview = Some(preview),
            Some(Err(error)) => (self.preview, self.error) = (None, Some(format!("{error:#}"))),
            None => {}
        }
    }

    /// The one place where this dialog changes the world.
    fn commit(&self, preview: Preview, workspace: &mut Workspace) -> Result<()> {
        let effects = workspace.editor.history.record(&self.title, preview.done)?;
        match (effects.area, &effects.things[..]) {
            (Some(area), _) => {
                workspace.editor.open(&[]);
                workspace.canvas.camera.open_on(area);
            }
            (None, &[Thing::Prefab(prefab)]) if preview.report.updated == 0 => {
                workspace.requests.tell_panels(PanelEvent::PrefabImported(prefab));
            }
            _ => {}
        }
        workspace.notices.announce(&preview.report.summary);
        Ok(())
    }

    fn progress_bar(&self, ui: &mut Ui, doing: &str) {
        let (done, all) = self.progress.steps();
        ui.add(egui::ProgressBar::new(done as f32 / all.max(1) as f32).desired_height(theme::ROW).text(doing));
        ui.ctx().request_repaint_after(Duration::from_millis(100));
    }

    fn result(&self, ui: &mut Ui) {
        let is_current = self.previewing.is_none() && self.error.is_none();
        let shows_collision = self.read.as_ref().is_some_and(|(_, choices)| choices.shows_collision);
        Preview::show_pictures(self.preview.as_ref(), ui, is_current, shows_collision);
        match &self.preview {
            _ if self.previewing.is_some() => self.progress_bar(ui, "Working out the result"),
            Some(preview) if is_current => preview.show_report(ui),
            _ => _ = egui::ScrollArea::vertical().id_salt("error").show(ui, |ui| error_line(ui, self.error.as_ref())),
        }
    }
}

impl Dialog for ImportForm {
    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> bool {
        self.follow(workspace);
        let screen = ui.ctx().content_rect().size();
        let height = HEIGHT.min(screen.y * 0.7);
        if self.read.is_some() {
            ui.set_width((CHOICES_WIDTH + PREVIEW_WIDTH + 2.0 * theme::GAP).min(screen.x - 6.0 * theme::GAP));
        }
        ui.add(egui::Label::new(egui::RichText::new(&self.title).heading()).truncate());
        if self.reading.is_some() {
            self.progress_bar(ui, "Reading");
            return buttons(ui, &["Cancel"]).is_some();
        }
        if self.read.is_none() {
            egui::ScrollArea::vertical().max_height(height).show(ui, |ui| error_line(ui, self.error.as_ref()));
            widgets::advice(ui, "Nothing was changed.");
            return buttons(ui, &["Close"]).is_some();
        }

        let (whole, _) = ui.allocate_exact_size(egui::vec2(ui.available_width(), height), egui::Sense::hover());
        let (left, right) = whole.split_left_right_at_x(whole.min.x + CHOICES_WIDTH.min(whole.width() / 2.0));
        let column = |name: &str, rect| egui::UiBuilder::new().id_salt(name).max_rect(rect);
        let mut is_update = false;
        if let Some((_, choices)) = &mut self.read {
            choices.show(&mut ui.new_child(column("choices", left)));
            is_update = choices.is_update();
        }
        self.follow(workspace);
        self.result(&mut ui.new_child(column("result", right.with_min_x(right.min.x + 2.0 * theme::GAP))));
        let is_ready = self.preview.is_some() && self.previewing.is_none() && self.error.is_none();
        let pressed = buttons_if(ui, &[if is_update { "Update" } else { "Import" }, "Cancel"], is_ready);
        if let Some(preview) = self.preview.take_if(|_| pressed == Some(0)) {
            self.error = self.commit(preview, workspace).err().map(|error| format!("{error:#}"));
            return self.error.is_none();
        }
        pressed == Some(1)
    }

    fn is_busy(&self) -> bool {
        self.reading.is_some() || self.previewing.is_some()
    }
}

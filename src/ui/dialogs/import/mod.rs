//! Choosing how a map or a picture comes in, and saying what could not.

use std::path::{Path, PathBuf};

use anyhow::Result;
use egui::Ui;

use super::form::{buttons, error_line, first_field, is_entered};
use crate::edit::Outcome;
use crate::edit::command::context::Context;
use crate::edit::command::cursor::Cursor;
use crate::edit::command::things::Thing;
use crate::edit::history::log::Done;
use crate::import::{Assignment, Import, ImportFile, Options, Target};
use crate::qa::parse;
use crate::ui::job::Job;
use crate::ui::theme;
use crate::ui::widgets::{self, fields, property};
use crate::ui::workspace::{Dialog, PanelEvent, Workspace};
use crate::world::{Floor, Role, TilePos, World};

/// The world that an import began from, and what it did.
type Imported = (World, Outcome<Done>);

/// A file that has been read, and the dialog's fields.
struct Choices {
    import: Import,
    target: Target,
    name: String,
    at: String,
    layers: Vec<Assignment>,
}

impl Choices {
    /// A map or a small picture of heights is offered the middle of the canvas.
    fn new(import: Import, world: &World, canvas_centre: TilePos) -> Self {
        let near = world.size().wrap(canvas_centre - import.size().rect().centre());
        let target = import.targets()[0];
        let is_part_of_world = target == Target::Heights && import.size() != world.size().tiles();
        let at = if is_part_of_world { near } else { import.default_corner(near) };
        let layers = import.default_layers(world);
        Self { target, name: import.default_name(), at: at.to_string(), layers, import }
    }

    fn options(&self) -> Result<Options, String> {
        let is_prefab = self.target == Target::Prefab;
        let at = (!is_prefab).then(|| parse::tile(&self.at)).transpose();
        Ok(Options {
            target: Some(self.target),
            name: is_prefab.then(|| self.name.clone()),
            at: at.map_err(|cause| format!("The corner is a tile: {cause}"))?,
            layers: self.layers.clone(),
            collision: None,
        })
    }
}

/// Reading and importing run in the background, because a large map takes seconds.
pub struct ImportForm {
    title: String,
    path: PathBuf,
    reading: Option<Job<Result<Import>>>,
    choices: Option<Choices>,
    importing: Option<Job<Imported>>,
    /// What the import said: a summary, and then what it could not carry over.
    report: Vec<String>,
    error: Option<String>,
}

fn describe(target: Target) -> (&'static str, &'static str) {
    match target {
        Target::Prefab => ("A prefab", "It joins the Library, ready to be placed. Its art is copied into the project."),
        Target::Ground => ("Ground", "It is painted onto the world. Its art is copied into the project."),
        Target::Tileset => ("A tileset", "Each cell with anything on it becomes a tile."),
        Target::Heights => ("Heights", "A pixel is a tile. Black is height 0 and white is 5."),
        Target::Overmap => ("The overmap", "A pixel is an overmap tile, of the kind whose colour is nearest."),
    }
}

fn layers(ui: &mut Ui, layers: &mut [Assignment]) {
    widgets::section(ui, "The floor and role of each layer, top first");
    let list = egui::ScrollArea::vertical().max_height(8.5 * (theme::ROW + theme::GAP));
    list.show(ui, |ui| {
        for (index, layer) in layers.iter_mut().enumerate().rev() {
            ui.push_id(index, |ui| {
                ui.horizontal(|ui| {
                    let mut floor = layer.floor.number();
                    let field = widgets::property_of_width(ui, &layer.name, 220.0, |ui| {
                        fields::number(ui, "Floor", &mut floor, Floor::LOWEST.number()..=Floor::HIGHEST.number(), 0.05)
                            .on_hover_text("Its floor")
                    });
                    is_entered(ui, &field);
                    layer.floor = Floor::new(floor).unwrap_or(layer.floor);
                    if let Some(role) = &mut layer.role {
                        ui.spacing_mut().combo_width = ui.available_width();
                        let roles = Role::ALL.map(|role| (role, widgets::capitalised(role.name())));
                        fields::choice(ui, &format!("Role of {}", layer.name), role, roles);
                    }
                })
            });
        }
    });
}

impl ImportForm {
    pub fn new(workspace: &Workspace, path: &Path) -> Self {
        let title = format!("Import {}", path.file_name().unwrap_or_default().display());
        let path = std::path::absolute(path).unwrap_or(path.into());
        let read = path.clone();
        let reading = Some(Job::start(&workspace.context, move || Import::read(&read)));
        Self { title, path, reading, choices: None, importing: None, report: Vec::new(), error: None }
    }

    fn start(&mut self, workspace: &Workspace) {
        let Some(choices) = &self.choices else { return };

        let options = match choices.options() {
            Ok(options) => options,
            Err(cause) => return self.error = Some(cause),
        };
        if choices.target != Target::Prefab && workspace.editor.world().is_vessel_only() {
            return self.error = Some("Close the vessel first: this goes onto the planet".into());
        }
        let before = workspace.editor.world().clone();
        let context = Context::new(before.clone(), Cursor::default());
        let command = ImportFile::new(self.path.clone(), options);
        self.importing = Some(Job::start(&workspace.context, move || (before, Done::run(context, command.into()))));
    }

    /// The one place where this dialog changes the world.
    fn commit(&mut self, (before, made): Imported, workspace: &mut Workspace) -> Result<()> {
        if !before.is_same(workspace.editor.world()) {
            // The project was reloaded from disk during the import, and this result would undo that.
            self.start(workspace);
            return Ok(());
        }
        let effects = workspace.editor.history.record(&self.title, made?)?;
        if let [Thing::Prefab(prefab)] = effects.things[..] {
            workspace.requests.tell_panels(PanelEvent::PrefabImported(prefab));
        }
        if let Some(area) = effects.area {
            workspace.editor.open(&[]);
            workspace.canvas.camera.open_on(area);
        }
        effects.notes.first().into_iter().for_each(|summary| workspace.notices.announce(summary));
        self.report = effects.notes;
        Ok(())
    }

    fn follow(&mut self, workspace: &mut Workspace) -> Result<()> {
        if let Some(import) = Job::result(&mut self.reading).transpose()? {
            let centre = TilePos::under(workspace.canvas.camera.centre);
            self.choices = Some(Choices::new(import, workspace.editor.world(), centre));
        }
        Job::outcome(&mut self.importing).map_or(Ok(()), |made| self.commit(made?, workspace))
    }
}

impl Dialog for ImportForm {
    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> bool {
        self.error = self.follow(workspace).err().map(|error| format!("{error:#}")).or(self.error.take());
        ui.add(egui::Label::new(egui::RichText::new(&self.title).heading()).truncate());
        if let Some((summary, notes)) = self.report.split_first() {
            ui.add(egui::Label::new(summary).wrap());
            widgets::section(ui, "Not carried over as it was");
            egui::ScrollArea::vertical()
                .max_height(12.0 * theme::ROW)
                .show(ui, |ui| notes.iter().for_each(|note| error_line(ui, Some(note))));
            return buttons(ui, &["Close"]).is_some() || notes.is_empty();
        }
        let is_busy = self.is_busy();
        let Some(choices) = self.choices.as_mut().filter(|_| !is_busy) else {
            if is_busy {
                widgets::advice(ui, "Working…")
            } else {
                error_line(ui, self.error.as_ref())
            }
            return buttons(ui, &[if is_busy { "Cancel" } else { "Close" }]).is_some();
        };
        widgets::fact(ui, "Size", choices.import.size());
        property(ui, "As", |ui| {
            fields::choice(
                ui,
                "As",
                &mut choices.target,
                choices.import.targets().map(|target| (target, describe(target).0)),
            )
        });
        widgets::advice(ui, describe(choices.target).1);
        match choices.target {
            Target::Prefab => property(ui, "Name", |ui| first_field(ui, &mut choices.name, "")),
            _ => property(ui, "Corner", |ui| {
                first_field(ui, &mut choices.at, "0, 0").on_hover_text("The north-west tile")
            }),
        };
        if !choices.layers.is_empty() {
            layers(ui, &mut choices.layers);
        }
        error_line(ui, self.error.as_ref());
        let pressed = buttons(ui, &["Import", "Cancel"]);
        if pressed == Some(0) {
            self.error = None;
            self.start(workspace);
        }
        pressed == Some(1)
    }

    fn is_busy(&self) -> bool {
        self.reading.is_some() || self.importing.is_some()
    }
}

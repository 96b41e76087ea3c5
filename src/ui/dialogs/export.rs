//! Choosing what to export, and watching it go.

use std::path::Path;
use std::time::Duration;

use egui::Ui;
use lucide_icons::Icon;

use super::form::{buttons, error_line, is_entered};
use super::path_field::{PathField, Wanted, ending_in};
use super::type_paths::TypePathsForm;
use crate::edit::store;
use crate::export::{Cancelled, Request};
use crate::qa::parse;
use crate::ui::theme;
use crate::ui::widgets::{self, fields, property};
use crate::ui::workspace::{Dialog, Workspace};
use crate::world::{Document, DocumentKey, Format, PresetId, TileRect};

const FORMATS: [(Format, &str, &str); 4] = [
    (Format::World, "Skywright bundle", "One .skyworld file for the Skywright runtime. It holds the whole world."),
    (Format::Tiled, "Tiled and Phaser", "A .tmj map for each chunk, a .world file, the art and a manifest."),
    (
        Format::Godot,
        "Godot 4",
        "A TileSet, a scene for each chunk, and world.tscn, which streams them. Choose a folder inside the Godot project.",
    ),
    (Format::Dmm, "BYOND", "A multi-z .dmm map for each POI and vessel, and for each chunk outside them."),
];

#[derive(Clone, Copy, PartialEq)]
enum Extent {
    Authored,
    Region,
    World,
}

pub struct ExportForm {
    format: Format,
    out: PathField,
    extent: Extent,
    region: String,
    preset_name: String,
    type_paths: Option<TypePathsForm>,
    is_running: bool,
    error: Option<String>,
}

/// Each format is offered a path of its own.
fn ending(format: Format) -> &'static str {
    match format {
        Format::World => ".skyworld",
        Format::Tiled => "-tiled",
        Format::Godot => "-godot",
        Format::Dmm => "-byond",
    }
}

fn region_text(area: TileRect) -> String {
    format!("{}, {}, {}, {}", area.min.x, area.min.y, area.size().width, area.size().height)
}

impl ExportForm {
    /// `area` is what the region starts as, where the request has none.
    pub fn new(request: &Request, area: TileRect) -> Self {
        Self {
            format: request.format,
            out: PathField::new(&request.out),
            extent: request
                .region
                .map_or(if request.bake { Extent::World } else { Extent::Authored }, |_| Extent::Region),
            region: region_text(request.region.unwrap_or(area)),
            preset_name: String::new(),
            type_paths: None,
            is_running: false,
            error: None,
        }
    }

    fn request(&self) -> Result<Request, String> {
        let (out, is_bundle) = (self.out.path(), self.format == Format::World);
        let out =
            std::path::absolute(if is_bundle && out.file_name().is_some() { ending_in(&out, "skyworld") } else { out });
        let region = (self.extent == Extent::Region).then(|| parse::region(&self.region)).transpose();
        Ok(Request {
            format: self.format,
            out: out.map_err(|_| "Type a path, or browse for one")?,
            region: region.map_err(|cause| format!("The region is x, y, width and height in tiles: {cause}"))?,
            bake: self.extent == Extent::World || is_bundle && self.extent == Extent::Region,
        })
    }

    fn presets(&mut self, ui: &mut Ui, workspace: &mut Workspace, project: &Path) {
        let world = workspace.editor.world().clone();
        let mut presets: Vec<_> = world.presets().collect();
        presets.sort_by_key(|(_, preset)| &preset.name);
        widgets::section(ui, "Presets, stored in the project");
        egui::ScrollArea::vertical().max_height(4.5 * theme::ROW).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for &(_, preset) in &presets {
                let is_chosen = self.preset_name == preset.name;
                let format =
                    FORMATS.iter().find(|(format, ..)| *format == preset.format).map_or("", |(_, name, _)| name);
                if widgets::plain_row(ui, &preset.name, format, is_chosen).on_hover_text(&preset.out).clicked() {
                    let area = parse::region(&self.region).unwrap_or(world.header().start.chunk().rect());
                    *self = Self { preset_name: preset.name.clone(), ..Self::new(&Request::of(preset, project), area) };
                }
            }
        });
        let held = presets.iter().find(|(_, preset)| preset.name == self.preset_name.trim()).map(|&(id, _)| id);
        property(ui, "Preset name", |ui| {
            ui.spacing_mut().text_edit_width -= 2.0 * (theme::ROW + theme::GAP) + theme::GAP;
            let field = ui.add(widgets::text_field(&mut self.preset_name).hint_text("Name these choices to keep them"));
            let is_entered = is_entered(ui, &field);
            let (name, history) = (self.preset_name.trim(), &mut workspace.editor.history);
            let mut button = |is_enabled, icon, name| {
                ui.add_enabled(is_enabled, |ui: &mut Ui| widgets::icon_button(ui, icon, name, "", false)).clicked()
            };
            let key = DocumentKey::Preset(held.unwrap_or_else(|| PresetId::from_bits(store::random_bits())));
            let keeps = button(!name.is_empty(), Icon::Save, "Keep these choices as a preset")
                || is_entered && !name.is_empty();
            if button(held.is_some(), Icon::Trash, "Delete this preset") {
                self.error = history
                    .apply("Delete an export preset", |world| store::put_or_remove(world, key, None))
                    .err()
                    .map(|refusal| refusal.0);
            } else if keeps {
                let keep = |request: Request| {
                    let preset = Document::Preset(request.to_preset(name, project).into());
                    history
                        .apply("Keep an export preset", |world| store::put(world, key, preset))
                        .map_err(|refusal| refusal.0)
                };
                self.error = self.request().and_then(keep).err();
            }
            field
        });
    }

    fn choices(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let before = self.format;
        property(ui, "Format", |ui| {
            fields::choice(ui, "Format", &mut self.format, FORMATS.map(|(format, name, _)| (format, name)))
        });
        let is_bundle = self.format == Format::World;
        if self.format != before {
            let path = self.out.path().display().to_string();
            self.out =
                PathField::new(Path::new(&format!("{}{}", path.trim_end_matches(ending(before)), ending(self.format))));
        }
        widgets::advice(ui, FORMATS.iter().find(|(format, ..)| *format == self.format).map_or("", |(.., about)| about));
        self.out.show(
            ui,
            "Export",
            if is_bundle { Wanted::NewFile("Skywright bundle", &["skyworld"]) } else { Wanted::NewFolder },
        );
        let (label, first) = if is_bundle {
            ("Bake", "Nothing: the game generates terrain")
        } else {
            ("Cover", "The chunks that were authored")
        };
        let extents = [
            (Extent::Authored, first),
            (Extent::Region, "A region"),
            (Extent::World, "The whole world, with generated chunks"),
        ];
        property(ui, label, |ui| fields::choice(ui, label, &mut self.extent, extents));
        if self.extent == Extent::Region {
            property(ui, "Region", |ui| ui.add(widgets::text_field(&mut self.region)));
            widgets::advice(ui, "x, y, width and height, in tiles. It starts as what is selected on the canvas.");
        }
        if self.format == Format::Dmm {
            let button = property(ui, "Type paths", |ui| {
                ui.button("Edit…").on_hover_text("Choose what each tile and entity is in the game")
            });
            self.type_paths = button.clicked().then(TypePathsForm::default);
        }
        let Some(project) = workspace.project_folder() else {
            return widgets::advice(ui, "Save the project to keep presets in it, and to export on every save.");
        };
        property(ui, "On save", |ui| {
            let repeats = ui.checkbox(&mut workspace.preferences.exports_on_save, "Repeat the last export");
            let last = workspace
                .last_export()
                .map_or("None has been made yet".into(), |last| format!("It went to {}", last.out.display()));
            repeats.on_hover_text(format!(
                "{last}.\nThis keeps a running game fed. Only the files that changed are written"
            ))
        });
        self.presets(ui, workspace, &project);
    }

    fn running(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> bool {
        match workspace.exporting.finish(&workspace.context) {
            Some(Ok(summary)) => {
                workspace.announce(summary);
                return true;
            }
            Some(Err(error)) => {
                (self.is_running, self.error) =
                    (false, Some(if error.is::<Cancelled>() { error.to_string() } else { format!("{error:#}") }));
                ui.ctx().request_repaint();
            }
            None => ui.ctx().request_repaint_after(Duration::from_millis(100)),
        }
        let Some(progress) = workspace.exporting.progress() else { return false };
        let (done, all) = progress.steps();
        let text = match done {
            0 => "Checking the project…".into(),
            _ if done == all => "Writing…".into(),
            _ => format!("{done} of {all}"),
        };
        ui.add(egui::ProgressBar::new(done as f32 / all.max(1) as f32).text(text).fill(theme::ACCENT_FILL));
        let is_escaped = ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::Escape));
        let pressed = buttons(ui, &["Keep working", "Cancel"]);
        if is_escaped || pressed == Some(1) {
            progress.cancel();
        }
        pressed == Some(0)
    }
}

impl Dialog for ExportForm {
    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> bool {
        if let Some(form) = &mut self.type_paths {
            form.show(ui, workspace).then(|| self.type_paths = None);
            return false;
        }
        ui.heading("Export for a game");
        self.is_running |= workspace.exporting.progress().is_some();
        if self.is_running {
            return self.running(ui, workspace);
        }
        self.choices(ui, workspace);
        error_line(ui, self.error.as_ref());
        let pressed = buttons(ui, &["Export", "Cancel"]);
        if pressed == Some(0) {
            workspace.dismiss_notice();
            self.error = self.request().map(|request| workspace.start_export(request)).err();
            self.is_running = self.error.is_none();
            ui.ctx().request_repaint();
        }
        pressed == Some(1)
    }

    fn awaits_export(&self) -> bool {
        self.is_running
    }

    fn changes_preferences(&self) -> bool {
        true
    }
}

//! Choosing what to export, and watching it go.

use std::path::Path;
use std::time::Duration;

use egui::Ui;
use lucide_icons::Icon;

use super::form::{buttons, error_line, is_entered};
use super::path_field::{PathField, Wanted, ending_in};
use super::region_drag::{Dragged, RegionDrag};
use super::type_paths::TypePathsForm;
use crate::edit::command::batch::Batch;
use crate::edit::commands;
use crate::export::{Cancelled, Covers, Exporter, Request, formats};
use crate::qa::parse;
use crate::ui::theme;
use crate::ui::widgets::{self, fields, property};
use crate::ui::workspace::{Dialog, PanelId, Workspace, files};
use crate::world::{CHUNK, TilePos, TileRect};

#[derive(Clone, Copy, PartialEq)]
enum Extent {
    Authored,
    Region,
    World,
}

pub struct ExportForm {
    exporter: &'static Exporter,
    out: PathField,
    extent: Extent,
    region: String,
    preset_name: String,
    type_paths: Option<TypePathsForm>,
    drag: Option<RegionDrag>,
    is_running: bool,
    error: Option<String>,
}

fn region_text(area: TileRect) -> String {
    format!("{}, {}, {}, {}", area.min.x, area.min.y, area.size().width, area.size().height)
}

impl ExportForm {
    /// `area` fills in the Region field if the request has no region.
    pub fn new(request: &Request, area: TileRect) -> Self {
        Self {
            exporter: formats::find(request.format).unwrap_or(&formats::bundle::EXPORTER),
            out: PathField::new(&request.out),
            extent: request
                .region
                .map_or(if request.bake { Extent::World } else { Extent::Authored }, |_| Extent::Region),
            region: region_text(request.region.unwrap_or(area)),
            preset_name: String::new(),
            type_paths: None,
            drag: None,
            is_running: false,
            error: formats::find(request.format).err().map(|error| error.to_string()),
        }
    }

    fn request(&self) -> Result<Request, String> {
        let exporter = self.exporter;
        let out = self.out.path();
        let file = exporter.file().filter(|_| out.file_name().is_some());
        let out = std::path::absolute(file.map_or(out.clone(), |file| ending_in(&out, file.extension)));
        let extent = if exporter.covers == Covers::Definitions { Extent::Authored } else { self.extent };
        let region = (extent == Extent::Region).then(|| parse::region(&self.region)).transpose();
        Ok(Request {
            format: exporter.format,
            out: out.map_err(|_| "Type a path, or browse for one")?,
            region: region.map_err(|cause| format!("The region is x, y, width and height in tiles: {cause}"))?,
            bake: extent == Extent::World || exporter.covers == Covers::World && extent == Extent::Region,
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
                let format = formats::find(preset.format).map_or(preset.format.name(), |exporter| exporter.label);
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
            let name = self.preset_name.trim();
            let editor = &mut workspace.editor;
            let mut button = |is_enabled, icon, name| {
                ui.add_enabled(is_enabled, |ui: &mut Ui| widgets::icon_button(ui, icon, name, "", false)).clicked()
            };
            let keeps = button(!name.is_empty(), Icon::Save, "Keep these choices as a preset")
                || is_entered && !name.is_empty();
            if button(held.is_some(), Icon::Trash, "Delete this preset") {
                let delete: Batch = held.map(|id| commands::Delete(id.into())).into_iter().collect();
                self.error = editor.run("Delete an export preset", delete).err().map(|refusal| refusal.0);
            } else if keeps {
                let keep = |request: Request| {
                    let save = commands::SavePreset(request.to_preset(name, project));
                    editor.run("Keep an export preset", save).map_err(|refusal| refusal.0)
                };
                self.error = self.request().and_then(keep).err();
            }
            field
        });
    }

    fn extent(&mut self, ui: &mut Ui, workspace: &mut Workspace, label: &str, least: &str) {
        let extents = [
            (Extent::Authored, least),
            (Extent::Region, "A region"),
            (Extent::World, "The whole world, with generated chunks"),
        ];
        property(ui, label, |ui| fields::choice(ui, label, &mut self.extent, extents));
        if self.extent == Extent::Region {
            property(ui, "Region", |ui| ui.add(widgets::text_field(&mut self.region)));
            widgets::advice(ui, "x, y, width and height, in tiles. It starts as what is selected on the canvas.");
            let button = property(ui, "On the map", |ui| {
                ui.button("Drag it out…").on_hover_text("Put this dialog aside, and drag out the region")
            });
            if button.clicked() {
                self.drag = Some(RegionDrag::new(parse::region(&self.region).ok()));
                workspace.requests.show_panel(PanelId::CANVAS);
            }
        }
    }

    fn choices(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let before = self.exporter;
        let mut format = before.format;
        let choices = formats::ALL.iter().map(|exporter| (exporter.format, exporter.label));
        property(ui, "Format", |ui| fields::choice(ui, "Format", &mut format, choices));
        if format != before.format {
            self.exporter = formats::find(format).unwrap_or(before);
            let path = self.out.path().display().to_string();
            let path = format!("{}{}", path.trim_end_matches(&before.suffix()), self.exporter.suffix());
            self.out = PathField::new(Path::new(&path));
        }
        let exporter = self.exporter;
        widgets::advice(ui, exporter.about);
        let new_file =
            exporter.file().map(|file| Wanted::NewFile(exporter.label, std::slice::from_ref(&file.extension)));
        self.out.show(ui, "Export", new_file.unwrap_or(Wanted::NewFolder));
        match exporter.covers {
            Covers::World => self.extent(ui, workspace, "Bake", "Nothing: the game generates terrain"),
            Covers::Chunks => self.extent(ui, workspace, "Cover", "The chunks that were authored"),
            Covers::Definitions => {}
        }
        if exporter.format == formats::dmm::EXPORTER.format {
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
                workspace.notices.announce(summary);
                return true;
            }
            Some(Err(error)) => {
                self.is_running = false;
                self.error = Some(if error.is::<Cancelled>() { error.to_string() } else { format!("{error:#}") });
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
        if let Some(drag) = &mut self.drag {
            match drag.show(ui, &workspace.canvas.camera) {
                Dragged::NotYet => return false,
                Dragged::Out(area) => {
                    let corner = workspace.editor.world().size().wrap(area.min);
                    self.region = region_text(TileRect::new(corner, area.size()));
                }
                Dragged::Cancelled => {}
            }
            self.drag = None;
            ui.ctx().request_repaint();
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
            workspace.notices.dismiss();
            self.error = self.request().map(|request| start_export(workspace, request)).err();
            self.is_running = self.error.is_none();
            ui.ctx().request_repaint();
        }
        pressed == Some(1)
    }

    fn picks_on_canvas(&self) -> bool {
        self.drag.is_some()
    }

    fn awaits_export(&self) -> bool {
        self.is_running
    }

    fn changes_preferences(&self) -> bool {
        true
    }
}

/// A region starts as what is selected, or else as the chunks round the middle of the canvas.
pub fn ask_what_to_export(workspace: &mut Workspace) {
    let request = workspace
        .last_export()
        .cloned()
        .unwrap_or_else(|| Request { out: files::unused_path(workspace, ".skyworld"), ..Request::default() });
    let around = TilePos::under(workspace.editor.world().size().wrap_point(workspace.canvas.camera.centre))
        .chunk()
        .rect()
        .grown(CHUNK);
    let selected =
        workspace.editor.area().map(|area| area.bounds()).or(workspace.editor.selected().map(|instance| instance.rect));
    workspace.open_dialog(ExportForm::new(&request, selected.unwrap_or(around)));
}

fn start_export(workspace: &mut Workspace, request: Request) {
    workspace.preferences.last_exports.extend(workspace.project_folder().map(|folder| (folder, request.clone())));
    workspace.exporting.start(
        &workspace.context,
        workspace.editor.world().clone(),
        request,
        workspace.checks.error_checker(),
    );
}

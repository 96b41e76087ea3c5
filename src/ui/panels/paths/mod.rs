//! Choosing, making and playing flight paths.

mod playback;
mod timeline;

use egui::{ComboBox, DragValue, RichText, Ui};
use lucide_icons::Icon;

use self::playback::{Playback, current_path};
use self::timeline::show_timeline;
use crate::edit::commands;
use crate::edit::tools::PathTool;
use crate::scene::{Flight, View};
use crate::ui::panel::{Home, Panel, PanelSpec};
use crate::ui::workspace::{PanelId, Workspace};
use crate::ui::{theme, widgets};
use crate::world::{FlightPath, PathId};

#[derive(Default)]
pub struct Paths {
    playback: Playback,
}

impl Panel for Paths {
    fn spec(&self) -> PanelSpec {
        PanelSpec::new(PanelId("Paths"), "Paths", Home::Drawer)
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        ui.horizontal_wrapped(|ui| self.path_chooser(ui, workspace));
        if self.playback.recording.is_some() {
            return widgets::advice(ui, "Recording. Fly in the preview, then press Stop recording to keep the flight.");
        }
        let Some((id, path)) = current_path(workspace) else {
            return widgets::advice(
                ui,
                "Choose a flight path, draw one on the canvas, or record one as you fly. The command skywright fly renders it.",
            );
        };
        let Some(flight) = Flight::new(&path, workspace.editor.world().size()).filter(|flight| flight.seconds() > 0.0)
        else {
            return widgets::advice(
                ui,
                "Click on the canvas with the flight path tool (K) to add at least two points.",
            );
        };
        ui.horizontal_wrapped(|ui| self.transport(ui, workspace, id, &path, &flight));
        show_timeline(ui, workspace, &mut self.playback, id, &flight);
    }

    fn update(&mut self, workspace: &mut Workspace) {
        self.playback.advance_flight(workspace, workspace.frame_seconds());
    }

    fn is_settled(&self) -> bool {
        self.playback.is_settled()
    }
}

impl Paths {
    fn path_chooser(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        ui.spacing_mut().item_spacing.x = 4.0;
        let world = workspace.editor.world().clone();
        let before = workspace.editor.path;
        let current = current_path(workspace);
        let chooser = ComboBox::from_id_salt("flight path")
            .width(104.0)
            .truncate()
            .selected_text(current.as_ref().map_or("No path", |(_, path)| &path.name));
        chooser
            .show_ui(ui, |ui| {
                ui.selectable_value(&mut workspace.editor.path, None, "No path");
                let mut all: Vec<_> = world.flight_paths().collect();
                all.sort_by_key(|&(id, path)| (&path.name, id));
                all.into_iter()
                    .for_each(|(id, path)| _ = ui.selectable_value(&mut workspace.editor.path, Some(id), &path.name));
            })
            .response
            .accessible_name("Flight path");
        if workspace.editor.path != before {
            self.playback.selected_point = None;
            self.playback.seek(workspace, 0.0);
        }
        if ui.button("Draw new").on_hover_text("Start a new path, and click its points on the canvas (K)").clicked() {
            workspace.editor.path = None;
            workspace.editor.choose_tool(PathTool::ID);
        }
        if self.playback.recording.is_some() {
            if ui
                .button(RichText::new("Stop recording").color(theme::WARNING))
                .on_hover_text("Keep the flight as a new path")
                .clicked()
            {
                self.playback.finish_recording(workspace);
            }
        } else if ui.button("Record").on_hover_text("Record a new path as you fly the preview").clicked() {
            self.playback.recording = Some(Default::default());
            self.playback.is_playing = false;
        }
        let Some((id, path)) = current else { return };
        let mut name = path.name.clone();
        if ui
            .add(
                widgets::text_field(&mut name)
                    .desired_width((ui.available_size_before_wrap().x - theme::ROW - 20.0).clamp(50.0, 160.0)),
            )
            .accessible_name("Path name")
            .on_hover_text("Its name, which skywright fly asks for")
            .changed()
        {
            workspace.adjust("Rename flight path", commands::Rename { what: id.into(), to: name });
        }
        if widgets::icon_button(ui, Icon::Trash2, "Delete flight path", "", false).clicked() {
            workspace.adjust("Delete flight path", commands::Delete(id.into()));
        }
    }

    fn transport(&mut self, ui: &mut Ui, workspace: &mut Workspace, id: PathId, path: &FlightPath, flight: &Flight) {
        ui.spacing_mut().item_spacing.x = 4.0;

        let (icon, name) =
            if self.playback.is_playing { (Icon::Pause, "Pause the flight") } else { (Icon::Play, "Play the flight") };
        let seconds = self.playback.seconds.min(flight.seconds());
        if widgets::icon_button(ui, icon, name, "", false).clicked() {
            self.playback.is_playing ^= true;
            let from = if self.playback.is_playing && seconds >= flight.seconds() { 0.0 } else { seconds };
            self.playback.seek(workspace, from);
        }
        ui.label(RichText::new(format!("{seconds:>4.1} / {:.1} s", flight.seconds())).font(theme::FIGURES));
        let mut speed = path.speed;
        if ui
            .add(DragValue::new(&mut speed).range(FlightPath::SPEEDS).speed(0.1).suffix(" m/s"))
            .accessible_name("Speed")
            .on_hover_text("Speed")
            .changed()
        {
            workspace.adjust(
                "Change flight speed",
                commands::EditFlightPath { path: id.into(), speed: Some(speed), points: None },
            );
        }
        if let Some(index) = self.playback.selected_point.filter(|&index| index < path.points.len()) {
            let label = ui.weak(format!("Point {} at", index + 1));
            let mut altitude = path.points[index].2;
            if ui
                .add(DragValue::new(&mut altitude).range(0.0..=View::MAX_ALTITUDE).speed(0.05))
                .labelled_by(label.id)
                .on_hover_text("Its altitude, in floors")
                .changed()
            {
                let command = commands::EditFlightPath::changing(workspace.editor.world(), id, |path| {
                    path.points[index].2 = altitude
                });
                workspace.adjust("Change flight altitude", command);
            }
        }
        match self.playback.profile(ui.ctx(), workspace.editor.world(), id, flight) {
            Some(Ok(profile)) if profile.collisions.is_empty() => ui.weak("No collisions"),
            Some(Ok(profile)) => {
                ui.colored_label(theme::WARNING, widgets::counted(profile.collisions.len(), "collision"))
            }
            Some(Err(error)) => ui.colored_label(theme::WARNING, error.to_string()),
            None => ui.weak("Measuring…"),
        };
    }
}

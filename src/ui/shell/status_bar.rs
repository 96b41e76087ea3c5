//! The line along the bottom: what the tool does or why it did not, and what is under the pointer.

use egui::{Align, Layout, RichText, Ui};

use crate::edit::rooms::RoomKind;
use crate::edit::{BuildingStamp, Medium, Tool};
use crate::ui::actions::{Action, keymap};
use crate::ui::theme;
use crate::ui::workspace::Workspace;

fn hint(workspace: &Workspace) -> String {
    if workspace.playtest.has_keys {
        return "Playtest: W A S D move, Q and E take stairs or change altitude, Shift hurries, and a click walks there".into();
    }
    if workspace.preview.has_keys {
        return "Fly: W A S D or drag. Q and E or the wheel change altitude, Shift is faster, and a click selects"
            .into();
    }
    let editor = &workspace.editor;
    let what = match editor.ink().medium() {
        Medium::Overmap => "overmap tiles",
        Medium::Tiles => "tiles",
        Medium::Relief => "heights",
    };
    let key = |action: Action| {
        Some(action.shortcut_text(&workspace.context))
            .filter(|keys| !keys.is_empty())
            .unwrap_or(action.entry().name.into())
    };
    let turning = format!("{} rotates, {} and {} flip", key(Action::Rotate), key(Action::FlipX), key(Action::FlipY));
    let hint = match editor.tool() {
        Tool::Select if editor.selected().is_some() => format!("Drag to move, double-click to open. {turning}"),
        Tool::Select if editor.area().is_some() => {
            format!("Drag the selection to move it. Shift adds and Ctrl subtracts. {turning}")
        }
        Tool::Select if !editor.selected_refs().is_empty() => {
            "Drag to move, Shift and a click to select more".into()
        }
        Tool::Select => {
            "Select: click a thing, or drag to select tiles. The wheel zooms, and the middle button or Space pans"
                .into()
        }
        Tool::Wand => "Wand: click to select joined tiles that are alike. Shift adds and Ctrl subtracts".into(),
        Tool::SameTile => "Same tile: click to select every such tile nearby. Shift adds and Ctrl subtracts".into(),
        Tool::Stamp => format!("Stamp: click to put it down, or drag to repeat it. {turning}"),
        Tool::Brush => format!("Brush: drag to paint {what}, Shift for a line, Alt and a click to pick"),
        Tool::Line => format!("Line: drag to draw a line of {what}, Shift to keep it straight"),
        Tool::Rectangle => format!("Rectangle: drag to paint {what}, Shift for a square"),
        Tool::Ellipse => format!("Ellipse: drag to paint {what}, Shift for a circle"),
        Tool::Fill => format!("Fill: click to replace joined {what} that are alike"),
        Tool::Eraser => format!("Eraser: drag to give {what} back to what is beneath"),
        Tool::Picker => format!("Picker: click to take up one of the {what}"),
        Tool::Poi => "POI: drag a footprint, which snaps to multiples of 32 tiles".into(),
        Tool::Building if editor.stamp == BuildingStamp::New => {
            "Building: drag out a new one, or pick a prefab in the Library to place an instance".into()
        }
        Tool::Building => format!("Building: click to place an instance. {turning}"),
        Tool::Room if editor.room.kind == RoomKind::Balcony => "Balcony: drag outward from a wall, or over a room for a terrace".into(),
        Tool::Room if editor.room.kind == RoomKind::Atrium => "Atrium: drag the hole, inside a room on an upper floor".into(),
        Tool::Room if editor.room.kind == RoomKind::Setback => "Setback: drag over the part of this floor to take away".into(),
        Tool::Room => format!(
            "{}: drag from corner to corner. Beside the open building, it joins that",
            editor.room.kind.name()
        ),
        Tool::Door => "Door: click a wall. Click a door to wall it up".into(),
        Tool::Window => "Window: click a wall, or drag along one for a row. Click a window to wall it up".into(),
        Tool::Stairs | Tool::Lift => {
            format!("Click a tile to join the floors there. {} turns the art", key(Action::Rotate))
        }
        Tool::Road => {
            "Road: drag from end to end. Shift takes the bend the other way, and an end on a road joins it".into()
        }
        Tool::District => {
            format!("District: drag an area. Click one to select it, and {} re-rolls it", key(Action::Reroll))
        }
        Tool::Entity => "Entity: click to place one, or drag to aim it. A zone is dragged out".into(),
        Tool::Route => "Route: click to add a stop, right-click to take the last away, Enter when done".into(),
        Tool::Link => "Link: click an entity, here or in the Outline".into(),
        Tool::Object => "Overmap object: click to place one, Shift and a click to add a stop to its route, right-click a stop to remove it".into(),
        Tool::Path => "Flight path: click to add a point, drag one to move it, right-click one to remove it".into(),
    };
    let hint = keymap::for_platform(&hint);
    destination(workspace).map_or(hint.clone(), |destination| format!("{destination}.  {hint}"))
}

/// What painting at the pointer would change, if that is not simply the ground.
fn destination(workspace: &Workspace) -> Option<String> {
    let editor = &workspace.editor;
    let world = workspace.editor.world();
    let pos = workspace
        .canvas
        .hovered
        .filter(|_| editor.tool().uses_cells() && editor.ink().medium() != Medium::Overmap)?
        .tile();
    let scope = editor.scope();
    if editor.area().is_some_and(|area| !area.contains(world.size(), pos)) {
        return Some("Outside the selection: press Esc to clear it".into());
    }
    if let Some(scope) = scope.as_ref().filter(|scope| scope.shift_to(world, pos).is_none()) {
        return Some(format!("Outside {}: press Esc twice to close it", scope.name()));
    }
    let (chunk, _) = workspace.graphics.renderer.cached_chunk(pos.chunk())?;
    match (editor.surface(scope.as_ref()).cover(chunk, pos), &scope) {
        (Some(building), _) => {
            Some(format!("{building} covers this tile: double-click it with Select to paint inside"))
        }
        (None, Some(scope)) => Some(format!("Editing {}", scope.name())),
        (None, None) => Some(format!("This edits the POI {}", world.poi_name(world.poi_at(pos)?.1).ok()?)),
    }
}

fn read_out(workspace: &Workspace) -> String {
    let world = workspace.editor.world();
    let editor = &workspace.editor;
    let mut parts = Vec::new();
    if let Some(pos) = workspace.canvas.hovered.map(|pointer| world.size().wrap(pointer.tile())) {
        parts.push(pos.to_string());
        if let Some((chunk, _)) = workspace.graphics.renderer.cached_chunk(pos.chunk()) {
            parts.push(format!("height {}", chunk.height(pos.local()).steps()));
        }
        parts.extend(world.kind_at(pos.chunk()).ok().map(|kind| world.catalog().kind(kind).name.clone()));
    }
    parts.push(if editor.from_above { "roofs".into() } else { format!("floor {}", editor.floor) });
    let percent = workspace.canvas.camera.scale() * 100.0 / f64::from(world.settings().tile_size);
    parts.push(format!("{percent:.*}%", usize::from(percent < 10.0)));
    parts.join("  ·  ")
}

pub fn status_bar(ui: &mut Ui, workspace: &mut Workspace) {
    let (text, colour) = match workspace.notices.current() {
        _ if ui.input(|input| !input.raw.hovered_files.is_empty()) => {
            (format!("Drop {} to import it, or a project to open it", crate::import::formats::names()), theme::ACCENT)
        }
        Some(notice) => (notice.text.clone(), if notice.is_warning { theme::WARNING } else { theme::ACCENT }),
        None if workspace.disk.is_saving() => ("Saving…".into(), theme::ACCENT),
        None if let Some(read_error) = &workspace.disk.read_error => {
            (format!("What changed on disk is not loaded yet. {read_error}"), theme::WARNING)
        }
        None if workspace.exporting.progress().is_some() => ("Exporting…".into(), theme::ACCENT),
        None => (hint(workspace), theme::TEXT_WEAK),
    };
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.label(read_out(workspace));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(egui::Label::new(RichText::new(text).color(colour)).truncate())
            });
        });
    });
}

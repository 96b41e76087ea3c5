//! The line along the bottom: what the tool does or why it did not, and what is under the pointer.

use egui::{Align, Layout, RichText, Ui};
use lucide_icons::Icon;

use crate::edit::editor::brush::Medium;
use crate::ui::actions::{Action, Way, keymap, steering};
use crate::ui::panels::preview::Preview;
use crate::ui::workspace::Workspace;
use crate::ui::{theme, widgets};

fn hint(workspace: &Workspace) -> String {
    if workspace.playtest.has_keys || workspace.preview.has_keys {
        let (moving, climbing) = steering::key_names(&workspace.context);
        let is_at_the_helm = workspace.playtest.game.as_ref().is_some_and(|game| game.helmsman.is_some());
        return if workspace.playtest.has_keys && is_at_the_helm {
            let [ahead, astern, left, right] = [Way::North, Way::South, Way::West, Way::East]
                .map(|way| Action::Steer(way).shortcut_text(&workspace.context));
            format!(
                "Helm: {ahead} and {astern} move the throttle, {left} and {right} steer, {climbing} sink and climb, and Shift burns gas. Sink all the way to land"
            )
        } else if workspace.playtest.has_keys {
            format!(
                "Playtest: {moving} move, {climbing} take stairs or change altitude, Shift hurries, and a click walks there"
            )
        } else {
            let leaving =
                if workspace.focus.main == Preview::ID { "" } else { ". Esc gives the keys back to the tools" };
            format!(
                "Fly: {moving} or drag. {climbing} or the wheel change altitude, Shift is faster, and a click selects{leaving}"
            )
        };
    }

    let key = |action: Action| {
        Some(action.shortcut_text(&workspace.context))
            .filter(|keys| !keys.is_empty())
            .unwrap_or(action.entry().name.into())
    };
    let hint = keymap::for_platform(&workspace.editor.hint(&|action| key(action.into())));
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

/// How many problems there are. A click opens or closes their list.
fn problem_count(ui: &mut Ui, workspace: &mut Workspace) {
    let (icon, text, colour) = match workspace.checks.counts() {
        [0, 0] if !workspace.checks.has_run() => (Icon::Hourglass, "Checking…".into(), theme::TEXT_WEAK),
        [0, 0] => (Icon::CircleCheck, "No problems".into(), theme::TEXT_WEAK),
        [0, warnings] => (Icon::TriangleAlert, widgets::counted(warnings, "problem"), theme::FLIGHT),
        [errors, warnings] => (Icon::OctagonAlert, widgets::counted(errors + warnings, "problem"), theme::WARNING),
    };
    let button = egui::Button::new((widgets::icon_text(icon).color(colour), RichText::new(&text).color(colour)));
    let response = ui.add(button.frame_when_inactive(false)).accessible_name(text);
    if widgets::hinted(response, || Action::ShowProblems.tooltip(ui.ctx())).clicked() {
        workspace.requests.actions.push(Action::ShowProblems);
    }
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
        None if workspace.shows_welcome => (String::new(), theme::TEXT_WEAK),
        None => (hint(workspace), theme::TEXT_WEAK),
    };
    ui.horizontal(|ui| {
        if workspace.shows_welcome {
            ui.add(egui::Label::new(RichText::new(text).color(colour)).truncate());
            return;
        }
        problem_count(ui, workspace);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.label(read_out(workspace));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(egui::Label::new(RichText::new(text).color(colour)).truncate())
            });
        });
    });
}

//! Whether each action can be used just now, and whether it is switched on.

use super::state::Workspace;
use crate::edit::editor::{clipboard, members};
use crate::edit::tools::{RouteTool, StampTool};
use crate::project::template;
use crate::ui::actions::Action;
use crate::world::DocumentKey;

/// Whether a switch is on, or none for an action that is not a switch.
pub fn is_on(workspace: &Workspace, action: Action) -> Option<bool> {
    Some(match action {
        Action::Use(tool) => workspace.editor.tool() == tool,
        Action::Switch(layout) => workspace.preferences.current_layout == layout,
        Action::FillWindow => workspace.focus.fills_window,
        Action::ShowRoofs => workspace.editor.from_above,
        Action::SoloFloor => workspace.editor.is_solo,
        Action::ShowLoaded => workspace.canvas.shows_loaded,
        Action::ShowNetworks => workspace.canvas.shows_networks,
        Action::ShowCollision => workspace.canvas.shows_collision,
        Action::ShowAir => workspace.canvas.shows_air,
        Action::ShowNotes => workspace.editor.shows_notes,
        Action::ShowGrid => workspace.preferences.shows_grid,
        Action::AnimateTiles => workspace.preferences.animates_tiles,
        Action::ShowContours => workspace.preferences.shows_contours,
        Action::ShadeHeights => workspace.preferences.shades_heights,
        Action::Walk => workspace.preview.is_walking || workspace.preview.view.altitude <= 0.0,
        Action::PassThrough => workspace.preview.passes_through,
        Action::Play => workspace.preview.is_playing,
        Action::LodOverlay => workspace.preview.view.overlays.lod,
        _ => return None,
    })
}

pub fn is_enabled(workspace: &Workspace, action: Action) -> bool {
    let editor = &workspace.editor;
    // Tests the current floor's index among the open prefab's floors, and their number.
    let stack = |test: fn(usize, usize) -> bool| {
        editor.scope().filter(|_| !editor.from_above).is_some_and(|scope| {
            let floors = &scope.prefab.content.floors;
            floors
                .keys()
                .position(|&floor| Some(floor) == scope.local_floor(editor.floor))
                .is_some_and(|index| test(index, floors.len()))
        })
    };
    match action {
        Action::OpenSelection | Action::Delete | Action::Undo if editor.is_drawing() => true,
        Action::Undo => workspace.focused_editor().history.can_undo(),
        Action::Redo => workspace.focused_editor().history.can_redo(),
        Action::Delete | Action::Deselect | Action::Nudge(..) => editor.selection.is_some(),
        Action::OpenSelection => {
            editor.tool() == RouteTool::ID
                || editor.selected().is_some()
                || editor.selected_object().is_some_and(|(_, object)| object.vessel.is_some())
        }
        Action::Rotate | Action::FlipX | Action::FlipY => editor.selection.is_some() || editor.turns_tool(),
        Action::Cut | Action::Copy => clipboard::can_copy(editor),
        Action::Duplicate => clipboard::can_copy(editor) || members::are_pois(editor),
        Action::Align(_) | Action::RotateEach => members::count(editor) >= 2,
        Action::SpaceOut(_) => members::count(editor) >= 3,
        Action::Paste => editor.clipboard.is_some(),
        Action::MakePrefab => editor.area().is_some(),
        Action::RestoreDecorations => editor.area().is_some() && editor.world().has_decorations(),
        Action::MakeUnique => match editor.selected_object() {
            Some((_, object)) => {
                editor
                    .world()
                    .objects()
                    .filter(|(_, other)| object.vessel.is_some() && other.vessel == object.vessel)
                    .count()
                    > 1
            }
            None => editor.selected().or(editor.scope()).is_some_and(|instance| !instance.is_alone()),
        },
        Action::KeepStamp => clipboard::can_copy(editor) || editor.tool() == StampTool::ID,
        Action::Reroll => editor.selected_district().is_some() || editor.area().is_some(),
        Action::AddFloor | Action::AddFloorBelow | Action::SelectAll => editor.scope().is_some(),
        Action::DuplicateFloor | Action::RepeatFloor => stack(|_, _| true),
        Action::RaiseFloor => stack(|index, count| index + 1 < count),
        Action::LowerFloor => stack(|index, _| index > 0),
        Action::RemoveFloor => stack(|_, count| count > 1),
        Action::RemoveStockArt => editor.world().slot(&DocumentKey::Tileset(template::stock_tileset())).is_some(),
        Action::Steer(_) => false,
        Action::Reload => workspace.project.is_some(),
        _ => true,
    }
}

//! What several parts of the window do with notes and reference pictures.

use std::path::Path;

use super::requests::PanelId;
use super::state::Workspace;
use crate::edit::command::shape::Point;
use crate::edit::command::things::Thing;
use crate::edit::commands::{AddReference, EditNote, EditReference};
use crate::edit::editor::selection;
use crate::edit::primitives::references;
use crate::edit::{Outcome, Refusal};
use crate::world::{Note, NoteId, ReferencePicture};

/// How much of the canvas a new picture fills.
const SHARE_OF_VIEW: f64 = 0.7;

pub fn toggle_resolved(workspace: &mut Workspace, id: NoteId, note: &Note) {
    let label = if note.resolved { "Reopen a note" } else { "Resolve a note" };
    let command = EditNote::between(id.into(), note, &Note { resolved: !note.resolved, ..note.clone() });
    let outcome = workspace.editor.run(label, command);
    workspace.notices.report(outcome);
}

/// Lays a picture in the middle of the canvas, selected and ready to be moved.
pub fn add_reference(workspace: &mut Workspace, path: &Path) -> Outcome {
    const LABEL: &str = "Add a reference picture";
    let editor = &mut workspace.editor;
    let camera = &workspace.canvas.camera;
    let file = std::path::absolute(path).map_err(|error| Refusal(error.to_string()))?;
    let add = AddReference { file, at: Point(camera.centre), name: None, width: None, opacity: None, locked: false };
    editor.put_tool_down();
    editor.history.commit();
    let things = editor.draft(LABEL, add)?.things;
    if let [Thing::Reference(id)] = things[..] {
        let old = references::get(editor.world(), id)?.clone();
        let room = camera.visible().size().rect().max.corner() * SHARE_OF_VIEW;
        let fitted = ReferencePicture {
            width: (old.width * (room / old.size()).min_element()).ceil(),
            ..ReferencePicture::clone(&old)
        };
        let new = ReferencePicture { at: (camera.centre - fitted.size() / 2.0).round(), ..fitted };
        editor.draft(LABEL, EditReference::between(id.into(), &old, &new))?;
    }
    editor.history.commit();
    selection::select_things(editor, &things);
    [PanelId::CANVAS, PanelId::REFERENCES].into_iter().for_each(|panel| workspace.requests.show_panel(panel));
    Ok(())
}

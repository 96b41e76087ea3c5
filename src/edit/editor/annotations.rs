//! Which notes and reference pictures the canvas shows, and which of them the pointer is on.

use std::sync::Arc;

use glam::DVec2;

use super::pointer::Pointer;
use super::state::{Editor, Selection};
use crate::edit::primitives::references;
use crate::world::{Note, NoteId, ReferenceId, ReferencePicture};

/// The radius of a note's pin, as a multiple of the pointer's reach.
pub const PIN_RADIUS: f64 = 1.3;

/// From above, the notes of every floor show.
pub fn notes(editor: &Editor) -> impl Iterator<Item = (NoteId, &Arc<Note>)> {
    editor.world().all::<Note>().filter(|&(id, note)| {
        let is_listed = editor.shows_notes && (editor.shows_resolved || !note.resolved);
        (is_listed || editor.selection == Some(Selection::Note(id)))
            && (editor.from_above || note.floor == editor.floor)
            && !editor.world().is_vessel_only()
    })
}

pub fn note_at(editor: &Editor, pointer: Pointer) -> Option<NoteId> {
    let distance = |note: &Note| editor.world().size().point_delta(pointer.at, note.at.centre()).length();
    notes(editor).filter(|(_, note)| distance(note) <= pointer.reach * PIN_RADIUS).map(|(id, _)| id).last()
}

/// From the bottom up. The smaller lie on top, so that none is lost under another.
pub fn pictures(editor: &Editor) -> Vec<(ReferenceId, &Arc<ReferencePicture>)> {
    let floor = editor.working_floor();
    let all = editor.world().all::<ReferencePicture>().filter(|_| !editor.world().is_vessel_only());
    let mut shown = Vec::from_iter(all.filter(|(_, held)| !held.hidden && held.floor.is_none_or(|own| own == floor)));
    shown.sort_by(|a, b| b.1.width.total_cmp(&a.1.width));
    shown
}

/// The uppermost picture at a point that is not locked.
pub fn picture_at(editor: &Editor, point: DVec2) -> Option<(ReferenceId, &Arc<ReferencePicture>)> {
    pictures(editor).into_iter().rfind(|(_, reference)| {
        let inside = point - references::corner_near(editor.world(), reference, point);
        !reference.locked && inside.cmpge(DVec2::ZERO).all() && inside.cmple(reference.size()).all()
    })
}

/// The corner of the selected picture that the pointer is on, as 0 or 1 along each side.
pub fn picture_corner_at(editor: &Editor, pointer: Pointer) -> Option<(ReferenceId, DVec2)> {
    let is_selected = |id| editor.selection == Some(Selection::Reference(id));
    let (id, reference) = pictures(editor).into_iter().find(|&(id, held)| is_selected(id) && !held.locked)?;
    let origin = references::corner_near(editor.world(), reference, pointer.at);
    let mut corners = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE].into_iter();
    Some((id, corners.find(|corner| (origin + corner * reference.size()).distance(pointer.at) <= pointer.reach)?))
}

/// What a click would select.
pub fn at(editor: &Editor, pointer: Pointer) -> Option<Selection> {
    let picture = || picture_at(editor, pointer.at).map(|(id, _)| Selection::Reference(id));
    note_at(editor, pointer).map(Selection::Note).or_else(picture)
}

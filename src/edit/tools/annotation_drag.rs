//! Dragging a note's pin, a reference picture, or a corner that scales one.

use glam::DVec2;

use crate::edit::commands::{EditReference, Move};
use crate::edit::editor::annotations;
use crate::edit::editor::pointer::Pointer;
use crate::edit::editor::state::{Editor, Selection};
use crate::edit::outcome::Outcome;
use crate::edit::primitives::{notes, references};
use crate::world::{NoteId, ReferenceId, ReferencePicture, TilePos};

enum Held {
    /// With where it was pinned.
    Note(NoteId, TilePos),
    /// With how it was, and the corner if it is being scaled.
    Picture(ReferenceId, ReferencePicture, Option<DVec2>),
}

pub struct AnnotationDrag {
    held: Held,
    from: Pointer,
    has_moved: bool,
}

impl AnnotationDrag {
    /// Selects the note or the picture under the pointer, and takes hold of it.
    pub fn grab(editor: &mut Editor, from: Pointer) -> Option<Self> {
        let corner = annotations::picture_corner_at(editor, from);
        let selection = corner.map(|(id, _)| Selection::Reference(id)).or_else(|| annotations::at(editor, from))?;
        let held = match selection {
            Selection::Note(id) => Held::Note(id, notes::get(editor.world(), id).ok()?.at),
            Selection::Reference(id) => {
                let reference = ReferencePicture::clone(references::get(editor.world(), id).ok()?);
                Held::Picture(id, reference, corner.map(|(_, corner)| corner))
            }
            _ => return None,
        };
        editor.selection = Some(selection);
        Some(Self { held, from, has_moved: false })
    }

    pub fn move_to(&mut self, editor: &mut Editor, to: Pointer) -> Outcome {
        self.has_moved |= to.has_left(self.from);
        if !self.has_moved {
            return Ok(());
        }
        // Each move starts afresh, so that a copied script has one line for the drag.
        editor.history.cancel();
        let step = to.at - self.from.at;
        match self.held {
            Held::Note(id, at) => {
                let step = TilePos::under(at.centre() + step) - at;
                if step == TilePos::ZERO { Ok(()) } else { editor.draft("Move a note", Move::by(id, step)).map(drop) }
            }
            Held::Picture(id, ref old, None) => {
                let new = ReferencePicture { at: old.at + step, ..old.clone() };
                editor.draft("Move a picture", EditReference::between(id.into(), old, &new)).map(drop)
            }
            Held::Picture(id, ref old, Some(corner)) => {
                let diagonal = (corner * 2.0 - 1.0) * old.size();
                let factor = (diagonal + step).dot(diagonal) / diagonal.length_squared();
                let new = references::scaled(old, old.at + (1.0 - corner) * old.size(), factor);
                editor.draft("Scale a picture", EditReference::between(id.into(), old, &new)).map(drop)
            }
        }
    }
}

//! Reading and changing notes.

use std::sync::Arc;

use super::store;
use crate::edit::outcome::{Outcome, Refusal};
use crate::world::{Document, DocumentKey, Note, NoteId, World};

pub fn get(world: &World, id: NoteId) -> Outcome<&Arc<Note>> {
    world.get::<Note>(id)?.ok_or_else(|| Refusal("That note no longer exists".into()))
}

pub fn put(world: &mut World, id: NoteId, note: Note) -> Outcome {
    let note = Note { at: world.size().wrap(note.at), ..note };
    store::put(world, DocumentKey::Note(id), Document::Note(note.into()))
}

pub fn change(world: &mut World, id: NoteId, change: impl FnOnce(&mut Note)) -> Outcome {
    let mut note = Note::clone(get(world, id)?);
    change(&mut note);
    put(world, id, note)
}

//! Reading and changing notes, and keeping them on the buildings that they are pinned on.

use std::sync::Arc;

use super::locate::{Located, locate};
use super::store;
use crate::edit::outcome::{Outcome, Refusal};
use crate::world::{Document, DocumentKey, Note, NoteId, PlacementId, TileRect, World};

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

/// Finds an instance again, even if it has entered or left a POI.
fn find_again(world: &World, path: &[PlacementId]) -> Option<Located> {
    let id = *path.last()?;
    let in_holder = |holder: DocumentKey| match holder {
        DocumentKey::Prefab(prefab) => locate(world, &[world.pois_of(prefab).into_iter().next()?, id]),
        _ => locate(world, &[id]),
    };
    locate(world, path).or_else(|| world.holders_of_id(id.bits()).ok()?.into_iter().find_map(in_holder))
}

/// Moves each note with the uppermost building or POI that it lay on `before` some were moved or turned.
pub fn follow_buildings(world: &mut World, before: &World) -> Outcome {
    for (id, note) in before.all::<Note>().filter(|_| !before.is_vessel_only()) {
        // A file that cannot be read is no reason to refuse a move somewhere else.
        let under = before.instances_in(TileRect::single(note.at)).unwrap_or_default();
        let to = under
            .iter()
            .rev()
            .find_map(|was| Some(was.transform.inverse().then(find_again(world, &was.path)?.transform).tile(note.at)));
        if let Some(at) = to.filter(|&at| world.size().wrap(at) != note.at) {
            put(world, id, Note { at, ..Note::clone(note) })?;
        }
    }
    Ok(())
}

//! Bringing a map's changes into the prefab that it became, beside those that were made here.

use anyhow::Result;

use crate::edit::primitives::{library, store};
use crate::import::report::Notes;
use crate::world::merging::{Difference, Walk};
use crate::world::{Document, DocumentKey, Prefab, PrefabId, TileRect, World};

pub const KEPT: &str = "What was changed here too stays as it is here";

/// The new version as an edit of the old one. A change of size is then a growth, which merges with any other edit.
fn as_edit_of(base: &Prefab, new: &Prefab, bounds: TileRect) -> Prefab {
    let mut edited = Prefab { content: new.content.clone().shifted(base.grown.origin()), ..base.clone() };
    edited.properties = new.properties.clone();
    for (floor, storey) in &mut edited.content.floors {
        storey.id = base.content.floors.get(floor).map_or(storey.id, |old| old.id);
    }
    edited.set_bounds(bounds);
    edited
}

fn describe(name: &str, Difference { what, area, .. }: &Difference) -> String {
    format!("{what}{} of {name}", area.map(|area| format!(" at {}", area.min)).unwrap_or_default())
}

/// Returns the new version as its record is to hold it.
pub fn prefab(world: &mut World, id: PrefabId, base: &Prefab, new: &Prefab, notes: &mut Notes) -> Result<Prefab> {
    let bounds = TileRect::new(base.grown.origin(), new.size);
    if !base.size.rect().encloses(bounds) {
        // This refuses a size that one of its instances has no room for.
        let corner = world.prefab(id)?.grown.origin();
        library::grow(world, id, TileRect::new(corner, new.size))?;
    }
    let ours = world.prefab(id)?.clone();
    let mut theirs = as_edit_of(base, new, bounds);
    let (mut merged, mut conflicts) = Walk::favouring_ours(base, &*ours, &theirs);
    if conflicts.iter().any(|conflict| conflict.id == "size and contents") {
        notes.add("Maps that have shrunk keep their size where something was added here", &ours.name);
        theirs = as_edit_of(base, new, bounds.union(base.size.rect()));
        (merged, conflicts) = Walk::favouring_ours(base, &*ours, &theirs);
    }
    conflicts.iter().for_each(|conflict| notes.add(KEPT, describe(&ours.name, conflict)));
    store::drop_empty_layers(&mut merged);
    if merged != *ours {
        store::put(world, DocumentKey::Prefab(id), Document::Prefab(merged.into()))?;
    }
    Ok(theirs)
}

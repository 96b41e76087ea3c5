//! Putting a copy of the selection beside it.

use super::state::{Editor, Selection};
use super::{clipboard, selection};
use crate::edit::command::batch::Batch;
use crate::edit::command::shape::At;
use crate::edit::commands;
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::area::Combine;
use crate::edit::primitives::entities::EntityRef;
use crate::world::{Orientation, TilePos, TileRect};

/// The step to the first side, clockwise from the east, that has room: inside what is open and, for a building,
/// clear of other buildings.
fn step_aside(editor: &Editor, bounds: TileRect) -> Outcome<TilePos> {
    let world = editor.world();
    let scope = editor.scope();
    let building = editor.selected();
    let size = bounds.size();
    for step in [(size.width, 0), (0, size.height), (-size.width, 0), (0, -size.height)].map(TilePos::from) {
        let copy = bounds.moved(step);
        let is_inside =
            scope.as_ref().is_none_or(|scope| scope.rect_near(world, copy.centre()).intersection(copy) == copy);
        let is_taken = match &building {
            Some(building) => {
                world.instances_in(copy)?.iter().any(|other| !other.is_poi && !building.path.starts_with(&other.path))
            }
            None => false,
        };
        if is_inside && !is_taken {
            return Ok(step);
        }
    }
    refuse("There is no room for a copy beside it. Copy and paste it instead")
}

/// Selects the copy, so that doing it again makes a row. The clipboard is left as it is.
pub fn duplicate(editor: &mut Editor) -> Outcome {
    editor.cancel_drag();
    let stamp = clipboard::selection_as_stamp(editor)?.into();
    let Some(bounds) = selection::bounds(editor) else { return Ok(()) };
    let step = step_aside(editor, bounds)?;
    let copy = bounds.moved(step);
    let before = editor.world().clone();
    let paste = commands::Paste { at: At(copy.min), turn: Orientation::UPRIGHT, stamp };
    editor.run("Duplicate the selection", Batch::at(editor.placing_cursor(), paste))?;
    match &editor.selection {
        Some(Selection::Tiles(area)) => {
            let runs = Vec::from_iter(area.runs().iter().map(|run| run.moved(step)));
            selection::select_tiles(editor, &runs, Combine::Replace)?;
        }
        Some(Selection::Entities(_)) => {
            let old = Vec::from_iter(before.entities_in(copy)?.iter().map(EntityRef::of));
            let now = editor.world().entities_in(copy)?;
            let added = now.iter().map(EntityRef::of).filter(|entity| !old.contains(entity));
            editor.selection = Some(Selection::Entities(added.collect()));
        }
        _ => {
            let old = before.instances_in(copy)?;
            let now = editor.world().instances_in(copy)?;
            let added = now.iter().find(|instance| old.iter().all(|other| other.path != instance.path));
            added.into_iter().for_each(|instance| editor.reveal(&instance.path));
        }
    }
    Ok(())
}

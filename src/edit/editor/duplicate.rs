//! Putting a copy of the selection beside it.

use super::state::Editor;
use super::{clipboard, members, selection};
use crate::edit::command::batch::Batch;
use crate::edit::command::shape::At;
use crate::edit::commands;
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::area::Combine;
use crate::edit::primitives::locate::locate;
use crate::world::{Instance, Orientation, TilePos, TileRect};

/// The step to the first side, clockwise from the east, that has room: inside what is open and, for a building,
/// clear of other buildings. A POI must be clear of other POIs.
fn step_aside(editor: &Editor, bounds: TileRect) -> Outcome<TilePos> {
    let world = editor.world();
    let scope = editor.scope();
    let instances = Vec::from_iter(editor.selected_paths().iter().filter_map(|path| locate(world, path)));
    let size = bounds.size();
    for step in [(size.width, 0), (0, size.height), (-size.width, 0), (0, -size.height)].map(TilePos::from) {
        let copy = bounds.moved(step);
        let is_inside =
            scope.as_ref().is_none_or(|scope| scope.rect_near(world, copy.centre()).intersection(copy) == copy);
        let mut is_taken = false;
        for building in &instances {
            let there = world.instances_in(building.rect.moved(step))?;
            let is_rival = |other: &Instance| match building.is_poi() {
                true => other.is_poi,
                false => !other.is_poi && !building.path.starts_with(&other.path),
            };
            is_taken |= there.iter().any(is_rival);
        }
        if is_inside && !is_taken {
            return Ok(step);
        }
    }
    refuse("There is no room for a copy beside it. Copy and paste it instead")
}

/// Selects the copy, so that doing it again makes a row. The clipboard is left as it is.
pub fn duplicate(editor: &mut Editor) -> Outcome {
    const LABEL: &str = "Duplicate the selection";
    editor.cancel_drag();
    let Some(bounds) = selection::bounds(editor) else { return Ok(()) };
    let step = step_aside(editor, bounds)?;
    let Some(area) = editor.area() else {
        let command = commands::Duplicate { things: members::names(editor), by: At(step) };
        return selection::run_and_select(editor, LABEL, command);
    };
    let runs = Vec::from_iter(area.runs().iter().map(|run| run.moved(step)));
    let stamp = clipboard::selection_as_stamp(editor)?.into();
    let paste = commands::Paste { at: At(bounds.min + step), turn: Orientation::UPRIGHT, stamp };
    editor.run(LABEL, Batch::at(editor.placing_cursor(), paste))?;
    selection::select_tiles(editor, &runs, Combine::Replace)
}

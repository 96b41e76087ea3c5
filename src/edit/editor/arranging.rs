//! Lining up, spacing out and turning the selected buildings and entities.

use super::members;
use super::selection::run_and_select;
use super::state::Editor;
use crate::edit::command::batch::Batch;
use crate::edit::commands;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::arrange::{Axis, Edge};
use crate::world::Orientation;

pub fn align(editor: &mut Editor, edge: Edge) -> Outcome {
    editor.cancel_drag();
    run_and_select(editor, &members::label(editor, "Align"), commands::Align { things: members::names(editor), edge })
}

pub fn space_out(editor: &mut Editor, axis: Axis, gap: Option<u16>) -> Outcome {
    editor.cancel_drag();
    let command = commands::SpaceOut { things: members::names(editor), axis, gap };
    run_and_select(editor, &members::label(editor, "Space out"), command)
}

/// Turns each about its own middle.
pub fn turn_each(editor: &mut Editor, turn: Orientation) -> Outcome {
    editor.cancel_drag();
    let turns: Batch = members::names(editor).into_iter().map(|what| commands::Turn { what, turn }).collect();
    run_and_select(editor, &members::label(editor, "Turn"), turns)
}

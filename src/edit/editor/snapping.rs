//! Where an entity or a polygon's point goes: on the grid, or on any pixel of the art.

use glam::DVec2;

use super::pointer::Pointer;
use super::state::Editor;
use crate::world::{Entity, TilePos};

/// The nearest pixel to a point, if the pointer is free of the grid. Ctrl does the opposite of the option, as in Tiled.
fn free(editor: &Editor, pointer: Pointer, point: DVec2) -> Option<DVec2> {
    let pixels = f64::from(editor.world().settings().tile_size);
    (editor.snaps == pointer.ctrl).then(|| (point * pixels).round() / pixels)
}

/// Where an entity is placed.
pub fn position(editor: &Editor, pointer: Pointer) -> DVec2 {
    free(editor, pointer, pointer.at).unwrap_or(pointer.tile().centre())
}

/// Where a polygon's point is placed.
pub fn corner(editor: &Editor, pointer: Pointer) -> DVec2 {
    free(editor, pointer, pointer.at).unwrap_or(pointer.at.round())
}

/// How far a drag moves an entity. With snapping, one that was off the grid comes back onto it.
pub fn step(editor: &Editor, entity: &Entity, from: Pointer, to: Pointer) -> DVec2 {
    let dragged = entity.position() + to.at - from.at;
    free(editor, to, dragged).unwrap_or(TilePos::under(dragged).centre()) - entity.position()
}

/// The end of a hint, which says what Ctrl does.
pub fn hint(editor: &Editor) -> &'static str {
    if editor.snaps { "Ctrl frees it from the grid" } else { "Ctrl snaps it to the grid" }
}

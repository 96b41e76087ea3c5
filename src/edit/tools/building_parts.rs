//! What the tools share that put rooms, doors, windows and stairs into a building.

use crate::edit::command::batch::Batch;
use crate::edit::command::things::Thing;
use crate::edit::editor::state::Editor;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::construction;
use crate::edit::primitives::locate::Located;
use crate::edit::primitives::paint::Surface;
use crate::edit::primitives::work_area::WorkArea;
use crate::edit::tool::ghost::{Ghost, GhostFill};
use crate::world::{Feature, Key, PlacementId, TilePos, TileRect};

/// The building that something on an area would go into.
pub fn host(editor: &Editor, area: TileRect) -> Option<Located> {
    construction::host(editor.world(), editor.scope().as_ref(), area)
}

/// Opens the building that has just been worked on, and stays on the same floor.
pub fn enter(editor: &mut Editor, path: Option<&[PlacementId]>) {
    let floor = editor.working_floor();
    path.into_iter().for_each(|path| editor.open(path));
    editor.show_floor(floor);
}

/// Runs a command in the building on an area, as one step named after the part and that building, and opens the building.
pub fn build(editor: &mut Editor, part: &str, area: TileRect, command: impl Into<Batch>) -> Outcome {
    let host = host(editor, area);
    let label = host.as_ref().map_or(part.into(), |host| format!("{part} in {}", host.name()));
    let effects = editor.run(&label, Batch::at(editor.placing_cursor(), command))?;
    editor.notes = effects.notes;
    match effects.things.first() {
        Some(Thing::Instance(started)) => enter(editor, Some(started)),
        _ => enter(editor, host.as_ref().map(|host| &host.path[..])),
    }
    Ok(())
}

/// The stored tiles round a position, in the building that is there.
pub fn tiles_round(editor: &Editor, pos: TilePos) -> Outcome<WorkArea> {
    let host = host(editor, TileRect::single(pos));
    Surface::on(host.as_ref(), editor.working_floor()).read(editor.world(), &[TileRect::single(pos).grown(2)])
}

/// A ghost of some tiles, with an outline round them all.
pub fn ghost_of(tiles: Vec<(TilePos, Key)>) -> Ghost {
    let tiles: Vec<_> = tiles.into_iter().map(|(pos, key)| (TileRect::single(pos), key)).collect();
    let bounds = tiles.iter().map(|&(rect, _)| rect).reduce(TileRect::union);
    Ghost { tiles, ..Ghost::of(bounds.into_iter().collect(), GhostFill::Outline) }
}

/// What a click would make of the wall on or beside a tile.
pub fn opening_ghost(editor: &Editor, pos: TilePos, feature: Feature) -> Outcome<Option<Ghost>> {
    let host = host(editor, TileRect::single(pos));
    let (tiles, _) = Surface::on(host.as_ref(), editor.working_floor()).opening_tiles(editor.world(), pos, feature)?;
    Ok(Some(ghost_of(tiles)))
}

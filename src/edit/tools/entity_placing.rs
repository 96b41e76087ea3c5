//! What the tools that place and move entities share.

use super::building_parts;
use crate::edit::command::batch::Batch;
use crate::edit::command::cursor::Cursor;
use crate::edit::commands;
use crate::edit::editor::selection;
use crate::edit::editor::state::Editor;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::entities;
use crate::edit::tool::form::Form;
use crate::world::{Entity, TileRect};

pub fn snap_option(editor: &mut Editor, form: &mut dyn Form) {
    let tooltip =
        "Entities go on the middles of tiles, and a polygon's points on their corners. Ctrl does the opposite";
    form.checkbox("Snap to tiles", &mut editor.snaps, tooltip);
}

/// Places an entity, and selects it.
pub fn place(editor: &mut Editor, entity: Entity) -> Outcome {
    // Indoors, it belongs to the building, so that it moves and is copied with it.
    let host = building_parts::host(editor, TileRect::single(entity.at));
    let host = host.filter(|host| !editor.from_above && host.shift_to(editor.world(), entity.at).is_some());
    let cursor = Cursor::in_place(host.as_ref().map_or(editor.opened(), |host| &host.path), editor.working_floor());
    let label = format!("Place {}", entities::name(editor.world(), &entity));
    let effects = editor.run(&label, Batch::at(cursor, commands::AddEntity::of(entity)))?;
    if let Some(host) = host {
        building_parts::enter(editor, Some(&host.path));
    }
    selection::select_things(editor, &effects.things);
    Ok(())
}

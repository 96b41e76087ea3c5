//! The picker, which takes the kind or the uppermost tile under the pointer as the ink.

use lucide_icons::Icon;

use super::painting;
use crate::edit::editor::brush::{Ink, Medium};
use crate::edit::editor::pointer::Pointer;
use crate::edit::editor::state::Editor;
use crate::edit::editor::tool_info::{ToolGroup, ToolInfo, ToolRole, Works};
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::tool::form::KeyNames;
use crate::edit::tool::ghost::{Ghost, GhostFill};
use crate::edit::tool::interface::Tool;
use crate::world::TileRect;

#[derive(Clone, Default)]
pub struct PickerTool;

impl Tool for PickerTool {
    const INFO: ToolInfo = ToolInfo {
        id: "Picker",
        name: "Picker",
        icon: Icon::Pipette,
        key: Some("I"),
        group: Some(ToolGroup::Paint),
        works: Works::Anywhere,
        role: ToolRole::UsesCells,
    };

    type Drag = ();

    fn hint(&self, editor: &Editor, _: KeyNames) -> String {
        format!("Picker: click to take up one of the {}", editor.ink().medium().cells())
    }

    fn press(&self, editor: &mut Editor, pointer: Pointer) -> Outcome<Option<Self::Drag>> {
        let pos = pointer.tile();
        let chunk = editor.world().chunk_with_dynamic_pois(pos.chunk())?;
        if editor.ink().medium() == Medium::Overmap {
            editor.choose_ink(Ink::Kind(chunk.kind().clone()));
            return Ok(None);
        }
        let catalog = chunk.catalog();
        let floors = chunk.floors().rev().filter(|&(floor, _)| editor.from_above || floor == editor.floor);
        let layers =
            || (0..catalog.layers().len()).rev().filter(|&layer| editor.from_above || layer != catalog.roof_layer());
        let Some(tile) =
            floors.flat_map(|(_, tiles)| layers().filter_map(move |layer| tiles.tile(layer, pos.local()))).next()
        else {
            return refuse(format!("There is nothing on floor {} here to pick", editor.floor));
        };
        editor.choose_ink(Ink::Tile(catalog.tile(tile.id).key.clone()));
        editor.orientation = tile.orientation;
        Ok(None)
    }

    fn ghost(&self, editor: &Editor, _: Option<&()>, pointer: Pointer) -> Outcome<Option<Ghost>> {
        Ok(Some(painting::ghost_of(
            editor,
            vec![TileRect::single(painting::cell(editor, pointer))],
            GhostFill::Outline,
        )))
    }
}

//! The tool that selects every tile nearby that is like one, joined to it or not.

use lucide_icons::Icon;

use super::selecting;
use crate::edit::editor::pointer::Pointer;
use crate::edit::editor::selection;
use crate::edit::editor::state::Editor;
use crate::edit::editor::tool_info::{ToolGroup, ToolInfo, ToolRole, Works};
use crate::edit::outcome::{Outcome, Refusal};
use crate::edit::primitives::paint::Reader;
use crate::edit::tool::form::{Form, KeyNames};
use crate::edit::tool::interface::Tool;
use crate::world::TileRect;

/// Outside a prefab, it looks this many tiles round the click.
const REACH: i32 = 128;

#[derive(Clone, Default)]
pub struct SameTileTool;

impl Tool for SameTileTool {
    const INFO: ToolInfo = ToolInfo {
        id: "SameTile",
        name: "Select same tile",
        icon: Icon::SquareDashedMousePointer,
        key: Some("S"),
        group: Some(ToolGroup::Select),
        works: Works::Anywhere,
        role: ToolRole::Other,
    };

    type Drag = ();

    fn hint(&self, _: &Editor, _: KeyNames) -> String {
        "Same tile: click to select every such tile nearby. Shift adds and Ctrl subtracts".into()
    }

    fn options(&mut self, editor: &mut Editor, form: &mut dyn Form) {
        selecting::options(editor, form);
    }

    fn press(&self, editor: &mut Editor, pointer: Pointer) -> Outcome<Option<Self::Drag>> {
        let world = editor.world();
        let start = pointer.tile();
        let mut reader = Reader::new(world);
        let layer = selecting::compared_layer(editor, &mut reader, start)?;
        let mut tile_at = |pos| Ok::<_, Refusal>(reader.tile(editor.floor, layer, pos)?.map(|tile| tile.id));
        let wanted = tile_at(start)?;
        let mut runs = Vec::new();
        for pos in
            editor.scope().map_or(TileRect::single(start).grown(REACH), |scope| scope.rect_near(world, start)).tiles()
        {
            if tile_at(pos)? == wanted {
                runs.push(TileRect::single(pos));
            }
        }
        selection::select_tiles(editor, &runs, pointer.combine()).map(|()| None)
    }
}

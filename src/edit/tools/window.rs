//! The window tool.

use lucide_icons::Icon;

use super::{building_parts, painting};
use crate::edit::command::batch::Batch;
use crate::edit::command::shape::At;
use crate::edit::commands;
use crate::edit::editor::pointer::Pointer;
use crate::edit::editor::state::Editor;
use crate::edit::editor::tool_info::{ToolGroup, ToolInfo, ToolRole, Works};
use crate::edit::outcome::Outcome;
use crate::edit::primitives::paint::Surface;
use crate::edit::tool::form::KeyNames;
use crate::edit::tool::ghost::Ghost;
use crate::edit::tool::interface::Tool;
use crate::world::{Feature, TilePos, TileRect};

#[derive(Clone, Default)]
pub struct WindowTool;

/// The first and last tile of the row of windows that a drag means. A short drag is a click.
fn row(from: Pointer, to: Pointer) -> Option<(TilePos, TilePos)> {
    let first = from.tile();
    let last = painting::straightened(first, to.tile());
    (TileRect::spanning(first, last).size().longest_side() > 2).then_some((first, last))
}

impl Tool for WindowTool {
    const INFO: ToolInfo = ToolInfo {
        id: "Window",
        name: "Window",
        icon: Icon::Grid2x2,
        key: Some("Shift+D"),
        group: Some(ToolGroup::Build),
        works: Works::OnAFloor,
        role: ToolRole::Other,
    };

    type Drag = Pointer;

    fn hint(&self, _: &Editor, _: KeyNames) -> String {
        "Window: click a wall, or drag along one for a row. Click a window to wall it up".into()
    }

    fn press(&self, _: &mut Editor, pointer: Pointer) -> Outcome<Option<Pointer>> {
        Ok(Some(pointer))
    }

    fn release(&self, editor: &mut Editor, from: Pointer, to: Pointer) -> Outcome {
        let (pos, command): (_, Batch) = match row(from, to) {
            Some((first, last)) => (first, commands::Windows(At(first), At(last)).into()),
            None => (to.tile(), commands::Window(At(to.tile())).into()),
        };
        building_parts::build(editor, "Window", TileRect::single(pos), command)
    }

    fn ghost(&self, editor: &Editor, from: Option<&Pointer>, pointer: Pointer) -> Outcome<Option<Ghost>> {
        let Some((first, last)) = from.and_then(|&from| row(from, pointer)) else {
            return building_parts::opening_ghost(editor, pointer.tile(), Feature::Window);
        };
        let host = building_parts::host(editor, TileRect::single(first));
        let windows = Surface::on(host.as_ref(), editor.working_floor()).window_row(editor.world(), first, last)?;
        Ok(Some(building_parts::ghost_of(windows)))
    }
}

//! The door tool.

use lucide_icons::Icon;

use super::building_parts;
use crate::edit::command::shape::At;
use crate::edit::commands;
use crate::edit::editor::pointer::Pointer;
use crate::edit::editor::state::Editor;
use crate::edit::editor::tool_info::{ToolGroup, ToolInfo, ToolRole, Works};
use crate::edit::outcome::Outcome;
use crate::edit::tool::form::KeyNames;
use crate::edit::tool::ghost::Ghost;
use crate::edit::tool::interface::Tool;
use crate::world::{Feature, TileRect};

#[derive(Clone, Default)]
pub struct DoorTool;

impl Tool for DoorTool {
    const INFO: ToolInfo = ToolInfo {
        id: "Door",
        name: "Door",
        icon: Icon::DoorOpen,
        key: Some("D"),
        group: Some(ToolGroup::Build),
        works: Works::OnAFloor,
        role: ToolRole::Other,
    };

    type Drag = ();

    fn hint(&self, _: &Editor, _: KeyNames) -> String {
        "Door: click a wall. Click a door to wall it up".into()
    }

    fn press(&self, _: &mut Editor, _: Pointer) -> Outcome<Option<()>> {
        Ok(Some(()))
    }

    fn release(&self, editor: &mut Editor, (): (), pointer: Pointer) -> Outcome {
        let pos = pointer.tile();
        building_parts::build(editor, "Door", TileRect::single(pos), commands::Door(At(pos)))
    }

    fn ghost(&self, editor: &Editor, _: Option<&()>, pointer: Pointer) -> Outcome<Option<Ghost>> {
        building_parts::opening_ghost(editor, pointer.tile(), Feature::Door)
    }
}

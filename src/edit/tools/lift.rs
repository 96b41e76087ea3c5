//! The lift tool. It works as the stairs tool does, with the same options.

use lucide_icons::Icon;

use super::building_parts;
use super::stairs::{StairsTool, tile_option};
use crate::edit::commands;
use crate::edit::editor::pointer::Pointer;
use crate::edit::editor::state::Editor;
use crate::edit::editor::tool_info::{ToolGroup, ToolInfo, ToolRole, Works};
use crate::edit::outcome::Outcome;
use crate::edit::tool::form::{Form, KeyNames};
use crate::edit::tool::ghost::Ghost;
use crate::edit::tool::interface::Tool;
use crate::world::{Feature, TileRect};

#[derive(Clone, Default)]
pub struct LiftTool;

impl Tool for LiftTool {
    const INFO: ToolInfo = ToolInfo {
        id: "Lift",
        name: "Lift",
        icon: Icon::ArrowUpDown,
        key: Some("Shift+J"),
        group: Some(ToolGroup::Build),
        works: Works::OnAFloor,
        role: ToolRole::Other,
    };

    type Drag = ();

    fn hint(&self, editor: &Editor, keys: KeyNames) -> String {
        editor.options::<StairsTool>().hint(editor, keys)
    }

    fn options(&mut self, editor: &mut Editor, form: &mut dyn Form) {
        tile_option(editor, form, Feature::Lift);
        editor.options_mut::<StairsTool>().reach_options(form);
    }

    fn press(&self, _: &mut Editor, _: Pointer) -> Outcome<Option<()>> {
        Ok(Some(()))
    }

    fn release(&self, editor: &mut Editor, (): (), pointer: Pointer) -> Outcome {
        let command = commands::AddLift(editor.options::<StairsTool>().shaft(editor, pointer, Feature::Lift));
        building_parts::build(editor, "Lift", TileRect::single(pointer.tile()), command)
    }

    fn ghost(&self, editor: &Editor, _: Option<&()>, pointer: Pointer) -> Outcome<Option<Ghost>> {
        editor.options::<StairsTool>().shaft_ghost(editor, pointer.tile(), Feature::Lift)
    }

    fn turns(&self) -> bool {
        true
    }
}

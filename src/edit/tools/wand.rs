//! The magic wand, which selects joined tiles that are alike.

use lucide_icons::Icon;

use super::selecting;
use crate::edit::editor::pointer::Pointer;
use crate::edit::editor::selection;
use crate::edit::editor::state::Editor;
use crate::edit::editor::tool_info::{ToolGroup, ToolInfo, ToolRole, Works};
use crate::edit::outcome::Outcome;
use crate::edit::primitives::paint::Reader;
use crate::edit::tool::form::{Form, KeyNames};
use crate::edit::tool::interface::Tool;

#[derive(Clone, Default)]
pub struct WandTool;

impl Tool for WandTool {
    const INFO: ToolInfo = ToolInfo {
        id: "Wand",
        name: "Wand",
        icon: Icon::WandSparkles,
        key: Some("W"),
        group: Some(ToolGroup::Select),
        works: Works::Anywhere,
        role: ToolRole::Other,
    };

    type Drag = ();

    fn hint(&self, _: &Editor, _: KeyNames) -> String {
        "Wand: click to select joined tiles that are alike. Shift adds and Ctrl subtracts".into()
    }

    fn options(&mut self, editor: &mut Editor, form: &mut dyn Form) {
        selecting::options(editor, form);
    }

    fn press(&self, editor: &mut Editor, pointer: Pointer) -> Outcome<Option<Self::Drag>> {
        let world = editor.world();
        let start = pointer.tile();
        let layer = selecting::compared_layer(editor, &mut Reader::new(world), start)?;
        let found = editor.surface(editor.scope().as_ref()).fill(world, Some(layer), start)?;
        let runs: Vec<_> = found.into_iter().map(|run| world.size().near(run, start)).collect();
        selection::select_tiles(editor, &runs, pointer.combine()).map(|()| None)
    }
}

//! The brush, which paints wherever it is dragged.

use lucide_icons::Icon;

use super::painting::{self, Freehand, Stroke};
use crate::edit::editor::pointer::Pointer;
use crate::edit::editor::state::Editor;
use crate::edit::editor::tool_info::{ToolGroup, ToolInfo, ToolRole, Works};
use crate::edit::outcome::Outcome;
use crate::edit::tool::form::{Form, KeyNames};
use crate::edit::tool::ghost::Ghost;
use crate::edit::tool::interface::Tool;

#[derive(Clone, Default)]
pub struct BrushTool;

impl Tool for BrushTool {
    const INFO: ToolInfo = ToolInfo {
        id: "Brush",
        name: "Brush",
        icon: Icon::Paintbrush,
        key: Some("B"),
        group: Some(ToolGroup::Paint),
        works: Works::Anywhere,
        role: ToolRole::Paints,
    };

    type Drag = Freehand;

    fn hint(&self, editor: &Editor, _: KeyNames) -> String {
        format!(
            "Brush: drag to paint {}, Shift for a line, right-click or right-drag to pick",
            editor.ink().medium().cells()
        )
    }

    fn options(&mut self, editor: &mut Editor, form: &mut dyn Form) {
        painting::brush_options(editor, form);
    }

    fn press(&self, editor: &mut Editor, pointer: Pointer) -> Outcome<Option<Self::Drag>> {
        Ok(Some(Freehand::start(editor, Stroke::painting(editor, "Paint", pointer), pointer)))
    }

    fn drag(&self, editor: &mut Editor, drag: &mut Freehand, pointer: Pointer) -> Outcome {
        drag.move_to(editor, pointer)
    }

    fn release(&self, editor: &mut Editor, drag: Freehand, _: Pointer) -> Outcome {
        drag.finish(editor)
    }

    fn ghost(&self, editor: &Editor, drag: Option<&Freehand>, pointer: Pointer) -> Outcome<Option<Ghost>> {
        Ok(Some(Freehand::ghost(editor, drag, pointer)))
    }
}

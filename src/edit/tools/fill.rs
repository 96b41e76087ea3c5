//! The fill tool.

use lucide_icons::Icon;

use super::painting::{self, Stroke};
use crate::edit::command::shape::{At, Shape};
use crate::edit::editor::pointer::Pointer;
use crate::edit::editor::state::Editor;
use crate::edit::editor::tool_info::{ToolGroup, ToolInfo, ToolRole, Works};
use crate::edit::outcome::Outcome;
use crate::edit::tool::form::{Form, KeyNames};
use crate::edit::tool::ghost::Ghost;
use crate::edit::tool::interface::Tool;

#[derive(Clone, Default)]
pub struct FillTool;

impl Tool for FillTool {
    const INFO: ToolInfo = ToolInfo {
        id: "Fill",
        name: "Fill",
        icon: Icon::PaintBucket,
        key: Some("F"),
        group: Some(ToolGroup::Paint),
        works: Works::Anywhere,
        role: ToolRole::Paints,
    };

    type Drag = ();

    fn hint(&self, editor: &Editor, _: KeyNames) -> String {
        format!("Fill: click to replace joined {} that are alike", editor.ink().medium().cells())
    }

    fn options(&mut self, editor: &mut Editor, form: &mut dyn Form) {
        painting::ink_label(editor, form);
    }

    fn press(&self, editor: &mut Editor, pointer: Pointer) -> Outcome<Option<Self::Drag>> {
        let cell = painting::cell(editor, pointer);
        Stroke::painting(editor, "Fill with", pointer).draft(editor, Shape::Fill(At(cell)), cell)?;
        editor.history.commit();
        Ok(None)
    }

    fn ghost(&self, editor: &Editor, _: Option<&()>, pointer: Pointer) -> Outcome<Option<Ghost>> {
        Ok(Some(painting::fill_ghost(editor, pointer)))
    }
}

//! The line tool.

use lucide_icons::Icon;

use super::painting::{self, Stroke};
use crate::edit::command::shape::Shape;
use crate::edit::editor::pointer::Pointer;
use crate::edit::editor::state::Editor;
use crate::edit::editor::tool_info::{ToolGroup, ToolInfo, ToolRole, Works};
use crate::edit::outcome::Outcome;
use crate::edit::tool::form::{Form, KeyNames};
use crate::edit::tool::ghost::Ghost;
use crate::edit::tool::interface::Tool;
use crate::world::TilePos;

#[derive(Clone, Default)]
pub struct LineTool;

/// Shift keeps the line along a row or a column.
fn ends(editor: &Editor, from: Pointer, to: Pointer) -> (TilePos, TilePos) {
    let first = painting::cell(editor, from);
    let last = painting::cell(editor, to);
    (first, if to.shift { painting::straightened(first, last) } else { last })
}

impl Tool for LineTool {
    const INFO: ToolInfo = ToolInfo {
        id: "Line",
        name: "Line",
        icon: Icon::Slash,
        key: Some("L"),
        group: Some(ToolGroup::Paint),
        works: Works::Anywhere,
        role: ToolRole::PaintsLines,
    };

    type Drag = Pointer;

    fn hint(&self, editor: &Editor, _: KeyNames) -> String {
        format!("Line: drag to draw a line of {}, Shift to keep it straight", editor.ink().medium().cells())
    }

    fn options(&mut self, editor: &mut Editor, form: &mut dyn Form) {
        painting::brush_options(editor, form);
    }

    fn press(&self, _: &mut Editor, pointer: Pointer) -> Outcome<Option<Pointer>> {
        Ok(Some(pointer))
    }

    fn release(&self, editor: &mut Editor, from: Pointer, to: Pointer) -> Outcome {
        let (first, last) = ends(editor, from, to);
        let shape = Shape::of(&painting::line(editor, first, last));
        Stroke::painting(editor, "Line of", from).draft(editor, shape, painting::cell(editor, to))
    }

    fn ghost(&self, editor: &Editor, from: Option<&Pointer>, pointer: Pointer) -> Outcome<Option<Ghost>> {
        let (first, last) = ends(editor, from.copied().unwrap_or(pointer), pointer);
        let ghost = painting::line_ghost(editor, first, last);
        Ok(Some(if from.is_some() { painting::with_size(ghost, editor) } else { ghost }))
    }
}

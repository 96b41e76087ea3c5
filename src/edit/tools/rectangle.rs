//! The rectangle tool.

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

#[derive(Clone, Default)]
pub struct RectangleTool;

fn shape(editor: &Editor, from: Pointer, to: Pointer) -> Shape {
    let figure = if editor.brush.fills_shapes { Shape::Rect } else { Shape::Outline };
    Shape::figure(figure, painting::dragged_bounds(editor, from, to))
}

impl Tool for RectangleTool {
    const INFO: ToolInfo = ToolInfo {
        id: "Rectangle",
        name: "Rectangle",
        icon: Icon::Square,
        key: Some("P"),
        group: Some(ToolGroup::Paint),
        works: Works::Anywhere,
        role: ToolRole::Paints,
    };

    type Drag = Pointer;

    fn hint(&self, editor: &Editor, _: KeyNames) -> String {
        format!("Rectangle: drag to paint {}, Shift for a square", editor.ink().medium().cells())
    }

    fn options(&mut self, editor: &mut Editor, form: &mut dyn Form) {
        painting::figure_options(editor, form);
    }

    fn press(&self, _: &mut Editor, pointer: Pointer) -> Outcome<Option<Pointer>> {
        Ok(Some(pointer))
    }

    fn release(&self, editor: &mut Editor, from: Pointer, to: Pointer) -> Outcome {
        let shape = shape(editor, from, to);
        Stroke::figure(editor, "Rectangle of", shape, from, to)
    }

    fn ghost(&self, editor: &Editor, from: Option<&Pointer>, pointer: Pointer) -> Outcome<Option<Ghost>> {
        painting::shape_ghost(editor, from.map(|&from| shape(editor, from, pointer)), pointer)
    }
}

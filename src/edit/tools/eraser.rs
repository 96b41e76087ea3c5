//! The eraser, which gives cells back to whatever is beneath them.

use lucide_icons::Icon;

use super::painting::{self, Freehand, Stroke};
use crate::edit::editor::brush::Medium;
use crate::edit::editor::pointer::Pointer;
use crate::edit::editor::state::Editor;
use crate::edit::editor::tool_info::{ToolGroup, ToolInfo, ToolRole, Works};
use crate::edit::outcome::Outcome;
use crate::edit::tool::form::{Form, KeyNames};
use crate::edit::tool::ghost::Ghost;
use crate::edit::tool::interface::Tool;

#[derive(Clone, Default)]
pub struct EraserTool;

impl Tool for EraserTool {
    const INFO: ToolInfo = ToolInfo {
        id: "Eraser",
        name: "Eraser",
        icon: Icon::Eraser,
        key: Some("E"),
        group: Some(ToolGroup::Paint),
        works: Works::Anywhere,
        role: ToolRole::UsesCells,
    };

    type Drag = Freehand;

    fn hint(&self, editor: &Editor, _: KeyNames) -> String {
        format!("Eraser: drag to give {} back to what is beneath", editor.ink().medium().cells())
    }

    fn options(&mut self, editor: &mut Editor, form: &mut dyn Form) {
        painting::size_options(editor, form);
        if editor.ink().medium() == Medium::Tiles {
            let layer = editor.current_layer().map(|layer| &editor.world().catalog().layers()[layer].name);
            form.label(&layer.map_or("Every layer that shows and is unlocked".into(), |name| format!("Only {name}")));
        }
    }

    fn press(&self, editor: &mut Editor, pointer: Pointer) -> Outcome<Option<Self::Drag>> {
        Ok(Some(Freehand::start(editor, Stroke::erasing(editor, pointer), pointer)))
    }

    fn drag(&self, editor: &mut Editor, stroke: &mut Freehand, pointer: Pointer) -> Outcome {
        stroke.move_to(editor, pointer)
    }

    fn release(&self, editor: &mut Editor, stroke: Freehand, _: Pointer) -> Outcome {
        stroke.finish(editor)
    }

    fn ghost(&self, editor: &Editor, _: Option<&Freehand>, pointer: Pointer) -> Outcome<Option<Ghost>> {
        Ok(Some(Freehand::outline(editor, pointer)))
    }
}

//! The note tool. A click chooses the place, and the window then asks for the text.

use lucide_icons::Icon;

use super::annotation_drag::AnnotationDrag;
use crate::edit::command::shape::At;
use crate::edit::commands;
use crate::edit::editor::pointer::Pointer;
use crate::edit::editor::state::Editor;
use crate::edit::editor::tool_info::{ToolGroup, ToolInfo, ToolRole, Works};
use crate::edit::editor::{annotations, selection};
use crate::edit::outcome::Outcome;
use crate::edit::tool::form::{Form, KeyNames};
use crate::edit::tool::interface::Tool;
use crate::world::{Spot, TilePos};

#[derive(Clone, Default)]
pub struct NoteTool {
    /// Where the note that is being written will go.
    pub writing: Option<Spot>,
}

impl NoteTool {
    /// Takes up the tool, and starts a note on a tile of the floor that shows.
    pub fn begin(editor: &mut Editor, at: TilePos) {
        editor.choose_tool(&Self::INFO);
        editor.selection = None;
        editor.shows_notes = true;
        editor.options_mut::<Self>().writing = Some(Spot::new(editor.world().size().wrap(at), editor.working_floor()));
    }

    /// Pins the note that is being written.
    pub fn finish(editor: &mut Editor, text: &str) -> Outcome {
        let Some(spot) = editor.options::<Self>().writing else { return Ok(()) };
        let command = commands::AddNote { text: text.trim().into(), at: At(spot.at), floor: Some(spot.floor) };
        selection::run_and_select(editor, "Pin a note", command)?;
        editor.options_mut::<Self>().writing = None;
        Ok(())
    }
}

impl Tool for NoteTool {
    const INFO: ToolInfo = ToolInfo {
        id: "Note",
        name: "Pin a note",
        icon: Icon::MessageSquarePlus,
        key: Some("Shift+N"),
        group: Some(ToolGroup::Review),
        works: Works::Anywhere,
        role: ToolRole::Other,
    };

    /// The pin that was taken, if there was one.
    type Drag = Option<AnnotationDrag>;

    fn hint(&self, _: &Editor, _: KeyNames) -> String {
        match self.writing {
            Some(_) => "Type the note. Enter pins it, Shift+Enter starts a new line, and Esc drops it".into(),
            None => "Note: click where it goes. Drag a pin to move it".into(),
        }
    }

    fn options(&mut self, editor: &mut Editor, form: &mut dyn Form) {
        form.label("Notes are for the team, and are left out of exports");
        form.checkbox("Show resolved notes", &mut editor.shows_resolved, "");
    }

    fn press(&self, editor: &mut Editor, pointer: Pointer) -> Outcome<Option<Self::Drag>> {
        Ok(Some(annotations::note_at(editor, pointer).and_then(|_| AnnotationDrag::grab(editor, pointer))))
    }

    fn drag(&self, editor: &mut Editor, pin: &mut Self::Drag, pointer: Pointer) -> Outcome {
        pin.as_mut().map_or(Ok(()), |pin| pin.move_to(editor, pointer))
    }

    fn release(&self, editor: &mut Editor, pin: Self::Drag, pointer: Pointer) -> Outcome {
        if pin.is_none() {
            Self::begin(editor, pointer.tile());
        }
        Ok(())
    }

    fn forget_missing(&mut self, editor: &mut Editor) {
        self.writing.take_if(|_| editor.tool() != &Self::INFO);
    }
}

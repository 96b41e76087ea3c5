//! The interface that every tool has.

use std::any::Any;
use std::marker::PhantomData;

use glam::DVec2;

use super::form::{Form, KeyNames};
use super::ghost::Ghost;
use crate::edit::editor::pointer::Pointer;
use crate::edit::editor::state::{ActiveDrag, Editor};
use crate::edit::editor::tool_info::{ToolId, ToolInfo};
use crate::edit::outcome::Outcome;

/// Turns pointer events into commands. The tool's own fields are its options.
pub trait Tool: Clone + Default + 'static {
    const INFO: ToolInfo;

    /// What it remembers from the press to the release. Escape drops it, with whatever the drag has changed.
    type Drag: 'static;

    /// The line in the status bar that says how to use it.
    fn hint(&self, editor: &Editor, keys: KeyNames) -> String;

    /// Shows its options over the canvas.
    fn options(&mut self, _editor: &mut Editor, form: &mut dyn Form) {
        form.label(Self::INFO.name);
    }

    /// Starts a drag, or does its work at once and returns none. A drag is first moved to this same point.
    fn press(&self, editor: &mut Editor, pointer: Pointer) -> Outcome<Option<Self::Drag>>;

    fn drag(&self, _editor: &mut Editor, _drag: &mut Self::Drag, _pointer: Pointer) -> Outcome {
        Ok(())
    }

    /// Ends a drag. Whatever it has drafted then becomes one step of the history.
    fn release(&self, _editor: &mut Editor, _drag: Self::Drag, _pointer: Pointer) -> Outcome {
        Ok(())
    }

    /// Removes a point. Only a tool whose role is [`ToolRole::EditsPoints`] gets the right button.
    fn right_click(&self, _editor: &mut Editor, _pointer: Pointer) -> Outcome {
        Ok(())
    }

    /// For a tool that is used by clicking several points: those so far. Escape drops them, a right click takes the
    /// last one back, and Enter calls [`Self::finish`].
    fn clicked_points(&mut self) -> Option<&mut Vec<DVec2>> {
        None
    }

    /// Makes something of the clicked points. They are dropped unless it refuses.
    fn finish(&self, _editor: &mut Editor) -> Outcome {
        Ok(())
    }

    /// What it would do at the pointer. A refusal is shown there.
    fn ghost(&self, _editor: &Editor, _drag: Option<&Self::Drag>, pointer: Pointer) -> Outcome<Option<Ghost>> {
        Ok(Some(Ghost::tile(pointer.tile())))
    }

    /// Whether Rotate and Flip turn what it is about to place. Otherwise they turn the selection.
    fn turns(&self) -> bool {
        Self::INFO.paints()
    }

    /// Drops any option that names something which has been deleted, or whose making was undone.
    fn forget_missing(&mut self, _editor: &mut Editor) {}
}

/// A tool of any type. It keeps its options and its drag in the editor.
pub trait AnyTool {
    fn id(&self) -> ToolId;
    fn default_options(&self) -> Box<dyn Any>;
    fn hint(&self, editor: &Editor, keys: KeyNames) -> String;
    fn show_options(&self, editor: &mut Editor, form: &mut dyn Form);
    fn press(&self, editor: &mut Editor, pointer: Pointer) -> Outcome;
    fn drag(&self, editor: &mut Editor, pointer: Pointer) -> Outcome;
    fn release(&self, editor: &mut Editor, pointer: Pointer) -> Outcome;
    fn right_click(&self, editor: &mut Editor, pointer: Pointer) -> Outcome;
    fn ghost(&self, editor: &Editor, pointer: Pointer) -> Outcome<Option<Ghost>>;
    fn is_drawing(&self, editor: &Editor) -> bool;
    fn change_points(&self, editor: &mut Editor, change: fn(&mut Vec<DVec2>));
    fn finish(&self, editor: &mut Editor) -> Outcome;
    fn turns(&self, editor: &Editor) -> bool;
    fn forget_missing(&self, editor: &mut Editor);
}

/// Changes a copy of a tool's options, so that the editor can be changed meanwhile.
fn change_options<T: Tool>(editor: &mut Editor, change: impl FnOnce(&mut T, &mut Editor)) {
    let mut tool = editor.options::<T>().clone();
    change(&mut tool, editor);
    *editor.options_mut() = tool;
}

impl<T: Tool> AnyTool for PhantomData<T> {
    fn id(&self) -> ToolId {
        const { &T::INFO }
    }

    fn default_options(&self) -> Box<dyn Any> {
        Box::new(T::default())
    }

    fn hint(&self, editor: &Editor, keys: KeyNames) -> String {
        editor.options::<T>().hint(editor, keys)
    }

    fn show_options(&self, editor: &mut Editor, form: &mut dyn Form) {
        change_options(editor, |tool: &mut T, editor| tool.options(editor, form));
    }

    fn press(&self, editor: &mut Editor, pointer: Pointer) -> Outcome {
        editor.history.commit();
        let drag = editor.options::<T>().clone().press(editor, pointer)?;
        editor.drag = drag.map(|drag| ActiveDrag { tool: self.id(), state: Box::new(drag) });
        self.drag(editor, pointer)
    }

    fn drag(&self, editor: &mut Editor, pointer: Pointer) -> Outcome {
        let Some(mut active) = editor.drag.take() else { return Ok(()) };
        let tool = editor.options::<T>().clone();
        let outcome = active.state.downcast_mut().map_or(Ok(()), |drag| tool.drag(editor, drag, pointer));
        editor.drag = Some(active);
        outcome
    }

    fn release(&self, editor: &mut Editor, pointer: Pointer) -> Outcome {
        let drag = editor.drag.take().and_then(|active| active.state.downcast().ok());
        let outcome = drag.map_or(Ok(()), |drag| editor.options::<T>().clone().release(editor, *drag, pointer));
        editor.history.commit();
        outcome
    }

    fn right_click(&self, editor: &mut Editor, pointer: Pointer) -> Outcome {
        editor.options::<T>().clone().right_click(editor, pointer)
    }

    fn ghost(&self, editor: &Editor, pointer: Pointer) -> Outcome<Option<Ghost>> {
        let drag = editor.drag.as_ref().and_then(|active| active.state.downcast_ref());
        editor.options::<T>().ghost(editor, drag, pointer)
    }

    fn is_drawing(&self, editor: &Editor) -> bool {
        editor.options::<T>().clone().clicked_points().is_some_and(|points| !points.is_empty())
    }

    fn change_points(&self, editor: &mut Editor, change: fn(&mut Vec<DVec2>)) {
        editor.options_mut::<T>().clicked_points().into_iter().for_each(change);
    }

    fn finish(&self, editor: &mut Editor) -> Outcome {
        editor.options::<T>().clone().finish(editor)?;
        self.change_points(editor, Vec::clear);
        Ok(())
    }

    fn turns(&self, editor: &Editor) -> bool {
        editor.options::<T>().turns()
    }

    fn forget_missing(&self, editor: &mut Editor) {
        change_options(editor, T::forget_missing);
        if editor.tool() != self.id() {
            self.change_points(editor, Vec::clear);
        }
    }
}

//! The link tool, which picks what one link property of the selected entities points at.

use lucide_icons::Icon;

use super::route::property_options;
use crate::edit::command::batch::Batch;
use crate::edit::commands;
use crate::edit::editor::pointer::Pointer;
use crate::edit::editor::state::Editor;
use crate::edit::editor::tool_info::{ToolInfo, ToolRole, Works};
use crate::edit::editor::{picking, selection};
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::entities::EntityRef;
use crate::edit::tool::form::{Form, KeyNames};
use crate::edit::tool::ghost::Ghost;
use crate::edit::tool::interface::Tool;

#[derive(Clone, Default)]
pub struct LinkTool {
    pub property: String,
    /// Which item of that property, if it is a list.
    pub item: Option<usize>,
}

impl LinkTool {
    /// Links the selected entities to another, and puts the tool down.
    pub fn link_to(editor: &mut Editor, target: &EntityRef) -> Outcome {
        let Self { property, item } = editor.options::<Self>();
        let link = |source: &EntityRef| commands::Link {
            from: source.into(),
            property: property.clone(),
            to: target.into(),
            item: *item,
        };
        let links: Batch = editor.selected_refs().iter().map(link).collect();
        editor.run(&selection::entity_label(editor, "Link"), links)?;
        editor.put_tool_down();
        Ok(())
    }
}

impl Tool for LinkTool {
    const INFO: ToolInfo = ToolInfo {
        id: "Link",
        name: "Pick link",
        icon: Icon::Link,
        key: None,
        group: None,
        works: Works::OnTheSelection,
        role: ToolRole::Other,
    };

    type Drag = ();

    fn hint(&self, _: &Editor, _: KeyNames) -> String {
        "Link: click an entity, here or in the Outline".into()
    }

    fn options(&mut self, editor: &mut Editor, form: &mut dyn Form) {
        property_options(&self.property, editor, form);
    }

    fn press(&self, _: &mut Editor, _: Pointer) -> Outcome<Option<()>> {
        Ok(Some(()))
    }

    fn release(&self, editor: &mut Editor, (): (), pointer: Pointer) -> Outcome {
        let Some(target) = picking::entity_at(editor, pointer) else {
            return refuse("Click the entity to link to, or press Esc");
        };
        Self::link_to(editor, &EntityRef::of(&target))
    }

    fn ghost(&self, _: &Editor, _: Option<&()>, _: Pointer) -> Outcome<Option<Ghost>> {
        Ok(None)
    }
}

//! The entity tool.

use lucide_icons::Icon;

use super::building_parts;
use crate::edit::command::batch::Batch;
use crate::edit::command::cursor::Cursor;
use crate::edit::commands;
use crate::edit::editor::pointer::{Pointer, footprint};
use crate::edit::editor::selection;
use crate::edit::editor::state::Editor;
use crate::edit::editor::tool_info::{ToolGroup, ToolInfo, ToolRole, Works};
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::entities;
use crate::edit::tool::form::{Form, KeyNames};
use crate::edit::tool::ghost::{Ghost, GhostFill};
use crate::edit::tool::interface::Tool;
use crate::scene::heading_of;
use crate::world::{Entity, Key, TileRect};

#[derive(Clone)]
pub struct EntityTool {
    pub type_key: Option<Key>,
}

impl Default for EntityTool {
    fn default() -> Self {
        Self { type_key: Some(Key::built_in("person")) }
    }
}

impl EntityTool {
    /// What it would place. A zone is as large as the drag, and anything else faces along it.
    fn entity(&self, editor: &Editor, from: Pointer, to: Pointer) -> Option<Entity> {
        let key = self.type_key.clone()?;
        if editor.world().catalog().entity_type(key.as_str())?.zone {
            let rect = if to.has_left(from) { footprint(from, to, 1) } else { TileRect::single(from.tile()).grown(2) };
            return Some(Entity { size: Some(rect.size()), ..Entity::new(key, rect.centre()) });
        }
        let dragged = (heading_of(to.at - from.at) / 45.0).round() * 45.0 % 360.0;
        let heading = if to.tile() == from.tile() { editor.orientation.heading(0.0) } else { dragged };
        Some(Entity { heading, ..Entity::new(key, from.tile()) })
    }
}

impl Tool for EntityTool {
    const INFO: ToolInfo = ToolInfo {
        id: "Entity",
        name: "Place entity",
        icon: Icon::UserPlus,
        key: Some("N"),
        group: Some(ToolGroup::Place),
        works: Works::Anywhere,
        role: ToolRole::Other,
    };

    type Drag = Pointer;

    fn hint(&self, _: &Editor, _: KeyNames) -> String {
        "Entity: click to place one, or drag to aim it. A zone is dragged out".into()
    }

    fn options(&mut self, editor: &mut Editor, form: &mut dyn Form) {
        form.label("Type");
        let types = editor.world().catalog().entity_types().map(|(key, known)| (Some(key.clone()), &known.name));
        form.choice("Entity type", &mut self.type_key, types, "");
    }

    fn press(&self, _: &mut Editor, pointer: Pointer) -> Outcome<Option<Pointer>> {
        Ok(Some(pointer))
    }

    fn release(&self, editor: &mut Editor, from: Pointer, to: Pointer) -> Outcome {
        let Some(entity) = self.entity(editor, from, to) else {
            return refuse("Choose a type in the Entities panel first");
        };
        // Indoors, it belongs to the building, so that it moves and is copied with it.
        let host = building_parts::host(editor, TileRect::single(entity.at));
        let host = host.filter(|host| !editor.from_above && host.shift_to(editor.world(), entity.at).is_some());
        let cursor = Cursor::in_place(host.as_ref().map_or(editor.opened(), |host| &host.path), editor.working_floor());
        let label = format!("Place {}", entities::name(editor.world(), &entity));
        let command = commands::AddEntity::of(entity);
        let effects = editor.run(&label, Batch::at(cursor, command))?;
        if let Some(host) = host {
            building_parts::enter(editor, Some(&host.path));
        }
        selection::select_things(editor, &effects.things);
        Ok(())
    }

    fn ghost(&self, editor: &Editor, from: Option<&Pointer>, pointer: Pointer) -> Outcome<Option<Ghost>> {
        let entity = self.entity(editor, *from.unwrap_or(&pointer), pointer);
        Ok(entity.map(|entity| Ghost::of(vec![entity.rect()], GhostFill::Entities(vec![entity]))))
    }

    fn turns(&self) -> bool {
        true
    }

    fn forget_missing(&mut self, editor: &mut Editor) {
        self.type_key.take_if(|key| editor.world().catalog().entity_type(key.as_str()).is_none());
    }
}

//! The room tool, which also makes balconies, atriums and setbacks.

use lucide_icons::Icon;

use super::building_parts;
use crate::edit::command::shape::Bounds;
use crate::edit::commands;
use crate::edit::editor::pointer::{Pointer, footprint};
use crate::edit::editor::state::Editor;
use crate::edit::editor::tool_info::{ToolGroup, ToolInfo, ToolRole, Works};
use crate::edit::outcome::Outcome;
use crate::edit::primitives::rooms::{RoomKind, RoomStyle};
use crate::edit::primitives::{construction, shapes};
use crate::edit::tool::form::{Form, KeyNames};
use crate::edit::tool::ghost::{Ghost, GhostFill};
use crate::edit::tool::interface::Tool;
use crate::world::{Key, Part};

#[derive(Clone, Default)]
pub struct RoomTool {
    pub style: RoomStyle,
}

fn named(key: &Key) -> Option<Key> {
    (key.as_str() != Key::NO_TILE).then(|| key.clone())
}

impl RoomTool {
    /// It has none while the project has no wall.
    pub fn wall(&self) -> Option<Key> {
        named(&self.style.wall)
    }
}

fn tooltip(kind: RoomKind) -> &'static str {
    match kind {
        RoomKind::Room => "Floor and walls. Below the street, it is a basement",
        RoomKind::Balcony => "Outdoor ground with a railing and a door. Over a room, it is a terrace",
        RoomKind::Atrium => "A hole to the floor below, with a railing round it",
        RoomKind::Setback => "Cuts this floor back, and walls what is left",
    }
}

impl Tool for RoomTool {
    const INFO: ToolInfo = ToolInfo {
        id: "Room",
        name: "Room",
        icon: Icon::BrickWall,
        key: Some("A"),
        group: Some(ToolGroup::Build),
        works: Works::OnAFloor,
        role: ToolRole::Other,
    };

    type Drag = Pointer;

    fn hint(&self, _: &Editor, _: KeyNames) -> String {
        match self.style.kind {
            RoomKind::Room => "Room: drag from corner to corner. Beside the open building, it joins that",
            RoomKind::Balcony => "Balcony: drag outward from a wall, or over a room for a terrace",
            RoomKind::Atrium => "Atrium: drag the hole, inside a room on an upper floor",
            RoomKind::Setback => "Setback: drag over the part of this floor to take away",
        }
        .into()
    }

    fn options(&mut self, editor: &mut Editor, form: &mut dyn Form) {
        let catalog = editor.world().catalog();
        let style = &mut self.style;
        for kind in RoomKind::ALL {
            if form.radio(kind.name(), style.kind == kind, tooltip(kind)) {
                style.kind = kind;
            }
        }
        let mut choose =
            |name, key, part, tooltip| form.tile(name, key, catalog, &|tile| catalog.suits(part, tile), tooltip);
        if style.kind == RoomKind::Room {
            choose("Walls", &mut style.wall, Part::Wall, "Its walls");
            choose("Flooring", &mut style.flooring, Part::Flooring, "Its floor");
        } else if style.kind == RoomKind::Balcony {
            choose("Decking", &mut style.decking, Part::Decking, "Its ground");
        }
    }

    fn press(&self, _: &mut Editor, pointer: Pointer) -> Outcome<Option<Pointer>> {
        Ok(Some(pointer))
    }

    fn release(&self, editor: &mut Editor, from: Pointer, to: Pointer) -> Outcome {
        let style = &self.style;
        let area = footprint(from, to, 1);
        let flooring = if style.kind == RoomKind::Balcony { &style.decking } else { &style.flooring };
        let command = commands::Room {
            area: Bounds(area),
            kind: style.kind,
            wall: self.wall().filter(|wall| Some(wall) != editor.world().catalog().part(Part::Wall)),
            flooring: named(flooring).filter(|_| style.kind.adds()),
        };
        building_parts::build(editor, style.kind.name(), area, command)
    }

    fn ghost(&self, editor: &Editor, from: Option<&Pointer>, pointer: Pointer) -> Outcome<Option<Ghost>> {
        let Some(&from) = from else { return Ok(Some(Ghost::tile(pointer.tile()))) };
        let style = &self.style;
        let dragged = footprint(from, pointer, 1);
        let host = building_parts::host(editor, dragged);
        let rect = match construction::room_rect(editor.world(), host.as_ref(), editor.working_floor(), dragged, style)
        {
            Ok(rect) => rect,
            Err(refusal) => return Ok(Some(Ghost::footprint(dragged, GhostFill::Footprint, Err(refusal)))),
        };
        let tiles = match style.kind {
            RoomKind::Room => {
                let walls = shapes::outline(rect).into_iter().map(|run| (run, style.wall.clone()));
                [(rect.grown(-1), style.flooring.clone())].into_iter().chain(walls).collect()
            }
            RoomKind::Balcony => vec![(rect, style.decking.clone())],
            RoomKind::Atrium | RoomKind::Setback => Vec::new(),
        };
        let ghost = Ghost { tiles, ..Ghost::footprint(rect, GhostFill::Outline, Ok(())) };
        Ok(Some(ghost.noting(host.map_or("Starts a new building".into(), |host| format!("In {}", host.name())))))
    }

    fn forget_missing(&mut self, editor: &mut Editor) {
        self.style.mend(editor.world().catalog());
    }
}

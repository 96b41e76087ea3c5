//! The POI tool.

use lucide_icons::Icon;

use crate::edit::command::shape::Bounds;
use crate::edit::commands;
use crate::edit::editor::pointer::{Pointer, footprint};
use crate::edit::editor::selection;
use crate::edit::editor::state::Editor;
use crate::edit::editor::tool_info::{ToolGroup, ToolInfo, ToolRole, Works};
use crate::edit::outcome::Outcome;
use crate::edit::primitives::pois;
use crate::edit::tool::form::KeyNames;
use crate::edit::tool::ghost::{Ghost, GhostFill};
use crate::edit::tool::interface::Tool;
use crate::world::CHUNK;

#[derive(Clone, Default)]
pub struct PoiTool;

impl Tool for PoiTool {
    const INFO: ToolInfo = ToolInfo {
        id: "Poi",
        name: "Place POI",
        icon: Icon::MapPinned,
        key: Some("O"),
        group: Some(ToolGroup::Place),
        works: Works::OnTheWorld,
        role: ToolRole::Other,
    };

    type Drag = Pointer;

    fn hint(&self, _: &Editor, _: KeyNames) -> String {
        "POI: drag a footprint, which snaps to multiples of 32 tiles".into()
    }

    fn press(&self, _: &mut Editor, pointer: Pointer) -> Outcome<Option<Pointer>> {
        Ok(Some(pointer))
    }

    fn release(&self, editor: &mut Editor, from: Pointer, to: Pointer) -> Outcome {
        let area = footprint(from, to, CHUNK);
        let command = commands::AddPoi { name: None, area: Bounds(area), height: None, uneven: false, dynamic: false };
        selection::run_and_select(editor, &format!("Place POI, {}", area.size()), command)?;
        editor.put_tool_down();
        Ok(())
    }

    fn ghost(&self, editor: &Editor, from: Option<&Pointer>, pointer: Pointer) -> Outcome<Option<Ghost>> {
        let area = footprint(*from.unwrap_or(&pointer), pointer, CHUNK);
        Ok(Some(Ghost::footprint(area, GhostFill::Footprint, pois::check(editor.world(), area, None))))
    }
}

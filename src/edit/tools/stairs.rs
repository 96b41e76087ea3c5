//! The stairs tool.

use lucide_icons::Icon;

use super::building_parts;
use crate::edit::command::shape::At;
use crate::edit::commands;
use crate::edit::editor::pointer::Pointer;
use crate::edit::editor::state::Editor;
use crate::edit::editor::tool_info::{ToolGroup, ToolInfo, ToolRole, Works};
use crate::edit::outcome::Outcome;
use crate::edit::primitives::rooms::{self, Reach};
use crate::edit::tool::form::{Form, KeyNames, WindowAction};
use crate::edit::tool::ghost::Ghost;
use crate::edit::tool::interface::Tool;
use crate::world::{Feature, TilePos, TileRect};

/// The lift tool shares its options.
#[derive(Clone, Default)]
pub struct StairsTool {
    pub reach: Reach,
}

impl StairsTool {
    pub(super) fn shaft(&self, editor: &Editor, pointer: Pointer) -> commands::Shaft {
        commands::Shaft { at: At(pointer.tile()), reach: self.reach, turn: editor.orientation }
    }

    pub(super) fn shaft_ghost(&self, editor: &Editor, pos: TilePos, feature: Feature) -> Outcome<Option<Ghost>> {
        let floors = building_parts::tiles_round(editor, pos)?.shaft(editor.working_floor(), pos, self.reach)?;
        let ghost = building_parts::ghost_of(vec![(pos, rooms::with_feature(editor.world().catalog(), feature)?)]);
        Ok(Some(ghost.noting(format_args!("Joins floors {} to {}", floors[0], floors[floors.len() - 1]))))
    }

    pub(super) fn reach_options(&mut self, form: &mut dyn Form) {
        form.label("Join");
        for (reach, name) in
            [(Reach::All, "Every floor"), (Reach::Up, "The floor above"), (Reach::Down, "The floor below")]
        {
            if form.radio(name, self.reach == reach, "") {
                self.reach = reach;
            }
        }
    }
}

impl Tool for StairsTool {
    const INFO: ToolInfo = ToolInfo {
        id: "Stairs",
        name: "Stairs",
        icon: Icon::ChartNoAxesColumnIncreasing,
        key: Some("J"),
        group: Some(ToolGroup::Build),
        works: Works::OnAFloor,
        role: ToolRole::Other,
    };

    type Drag = ();

    fn hint(&self, _: &Editor, keys: KeyNames) -> String {
        format!("Click a tile to join the floors there. {} turns the art", keys(WindowAction::Rotate))
    }

    fn options(&mut self, _: &mut Editor, form: &mut dyn Form) {
        self.reach_options(form);
    }

    fn press(&self, _: &mut Editor, _: Pointer) -> Outcome<Option<()>> {
        Ok(Some(()))
    }

    fn release(&self, editor: &mut Editor, (): (), pointer: Pointer) -> Outcome {
        let command = commands::Stairs(self.shaft(editor, pointer));
        building_parts::build(editor, "Stairs", TileRect::single(pointer.tile()), command)
    }

    fn ghost(&self, editor: &Editor, _: Option<&()>, pointer: Pointer) -> Outcome<Option<Ghost>> {
        self.shaft_ghost(editor, pointer.tile(), Feature::Stairs)
    }

    fn turns(&self) -> bool {
        true
    }
}

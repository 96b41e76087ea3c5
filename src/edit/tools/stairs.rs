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
use crate::world::{Feature, Key, TileDef, TilePos, TileRect};

/// The lift tool shares its options.
#[derive(Clone, Default)]
pub struct StairsTool {
    pub reach: Reach,
}

/// The stairs or the lift that were last chosen, here or in the palette, or else the project's first.
fn placed_tile(editor: &Editor, feature: Feature) -> Outcome<Key> {
    let catalog = editor.world().catalog();
    editor.brush.preferred(catalog, feature).cloned().map_or_else(|| rooms::with_feature(catalog, feature), Ok)
}

pub(super) fn tile_option(editor: &mut Editor, form: &mut dyn Form, feature: Feature) {
    let Ok(before) = placed_tile(editor, feature) else { return };
    let mut key = before.clone();
    let fits = |tile: &TileDef| tile.feature == Some(feature);
    form.tile("Tile to place", &mut key, editor.world().catalog(), &fits, "The tiles with this feature");
    if key != before {
        editor.brush.prefer(&key);
    }
}

impl StairsTool {
    pub(super) fn shaft(&self, editor: &Editor, pointer: Pointer, feature: Feature) -> commands::Shaft {
        let tile = editor.brush.preferred(editor.world().catalog(), feature).cloned();
        commands::Shaft { at: At(pointer.tile()), tile, reach: self.reach, turn: editor.orientation }
    }

    pub(super) fn shaft_ghost(&self, editor: &Editor, pos: TilePos, feature: Feature) -> Outcome<Option<Ghost>> {
        let floors = building_parts::tiles_round(editor, pos)?.shaft(editor.working_floor(), pos, self.reach)?;
        let ghost = building_parts::ghost_of(vec![(pos, placed_tile(editor, feature)?)]);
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

    fn options(&mut self, editor: &mut Editor, form: &mut dyn Form) {
        tile_option(editor, form, Feature::Stairs);
        self.reach_options(form);
    }

    fn press(&self, _: &mut Editor, _: Pointer) -> Outcome<Option<()>> {
        Ok(Some(()))
    }

    fn release(&self, editor: &mut Editor, (): (), pointer: Pointer) -> Outcome {
        let command = commands::Stairs(self.shaft(editor, pointer, Feature::Stairs));
        building_parts::build(editor, "Stairs", TileRect::single(pointer.tile()), command)
    }

    fn ghost(&self, editor: &Editor, _: Option<&()>, pointer: Pointer) -> Outcome<Option<Ghost>> {
        self.shaft_ghost(editor, pointer.tile(), Feature::Stairs)
    }

    fn turns(&self) -> bool {
        true
    }
}

//! The building tool, which drags out a new building or places instances of a prefab.

use std::collections::BTreeMap;

use lucide_icons::Icon;

use super::room::RoomTool;
use crate::edit::command::batch::Batch;
use crate::edit::command::shape::{At, Bounds};
use crate::edit::commands;
use crate::edit::editor::pointer::{Pointer, footprint};
use crate::edit::editor::selection;
use crate::edit::editor::state::Editor;
use crate::edit::editor::tool_info::{ToolGroup, ToolInfo, ToolRole, Works};
use crate::edit::generators::design;
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::buildings;
use crate::edit::primitives::store::random_bits;
use crate::edit::tool::form::{Form, KeyNames, turning_hint};
use crate::edit::tool::ghost::{Ghost, GhostFill};
use crate::edit::tool::interface::Tool;
use crate::world::{DistrictPlan, DocumentKey, Footprint, Key, Orientation, Part, PrefabId, TileDef, TileRect};

#[derive(Clone)]
pub struct BuildingTool {
    /// The prefab to place. Without one, a drag makes a new building.
    pub prefab: Option<PrefabId>,
    pub storeys: i32,
    /// The building style of a new building. Without one it is an empty shell.
    pub furnishing: Option<Key>,
    /// Without one, the style picks.
    footprint: Option<Footprint>,
}

impl Default for BuildingTool {
    fn default() -> Self {
        Self { prefab: None, storeys: 1, furnishing: None, footprint: None }
    }
}

impl BuildingTool {
    /// Takes the tool up, to place instances of a prefab.
    pub fn take_up(editor: &mut Editor, prefab: PrefabId) {
        editor.choose_tool(Self::ID);
        editor.options_mut::<Self>().prefab = Some(prefab);
        editor.orientation = Orientation::UPRIGHT;
    }

    /// What is dragged, or the prefab's own footprint round the pointer.
    fn area(&self, editor: &Editor, from: Pointer, to: Pointer) -> Outcome<TileRect> {
        let Some(prefab) = self.prefab else { return Ok(footprint(from, to, 1)) };
        let size = editor.orientation.size(editor.world().prefab(prefab)?.size);
        Ok(TileRect::new(to.tile() - size.rect().centre(), size))
    }

    /// A shell has the room tool's walls, so that rooms added to it match.
    fn new_building(&self, editor: &Editor, area: TileRect) -> commands::AddBuilding {
        let is_shell = self.furnishing.is_none();
        commands::AddBuilding {
            area: Bounds(area),
            storeys: Some(self.storeys),
            style: None,
            building_style: self.furnishing.clone(),
            footprint: self.footprint.filter(|_| !is_shell),
            wall: editor.options::<RoomTool>().wall().filter(|_| is_shell),
            seed: 0,
            turn: if is_shell { Orientation::UPRIGHT } else { editor.orientation },
        }
    }

    /// Says why a building cannot go on an area.
    fn check(&self, editor: &Editor, area: TileRect) -> Outcome {
        let scope = editor.scope();
        match (self.prefab, &scope) {
            (None, _) => self.new_building(editor, area).check_size()?,
            (Some(prefab), Some(open)) if open.placement.prefab == prefab => {
                return refuse(format!("{} cannot contain itself", open.prefab.name));
            }
            _ => {}
        }
        buildings::parent_for(editor.world(), scope.as_ref(), area).map(drop)
    }
}

impl Tool for BuildingTool {
    const INFO: ToolInfo = ToolInfo {
        id: "Building",
        name: "Place building",
        icon: Icon::Building2,
        key: Some("U"),
        group: Some(ToolGroup::Place),
        works: Works::Outdoors,
        role: ToolRole::Other,
    };

    type Drag = Pointer;

    fn hint(&self, _: &Editor, keys: KeyNames) -> String {
        match self.prefab {
            None => "Building: drag out a new one, or pick a prefab in the Library to place an instance".into(),
            Some(_) => format!("Building: click to place an instance. {}", turning_hint(keys)),
        }
    }

    fn options(&mut self, editor: &mut Editor, form: &mut dyn Form) {
        if let Some(prefab) = self.prefab {
            form.label(editor.world().prefab(prefab).map_or("", |prefab| &prefab.name));
            if form.button("New building", "Drag out a new building instead of placing instances") {
                self.prefab = None;
            }
            return;
        }
        let styles = design::styles(editor.world()).map(|(key, style)| (Some(key.clone()), style.name.as_str()));
        let styles = Vec::from_iter([(None, "Empty shell")].into_iter().chain(styles));
        let tooltip = match styles.len() {
            1 => "Make a building style in the Styles panel, and it is listed here",
            _ => "With a style, it is designed with rooms, furniture and people",
        };
        form.choice("Furnishing", &mut self.furnishing, styles, tooltip);
        if self.furnishing.is_some() {
            let named = Footprint::ALL.map(|footprint| (Some(footprint), footprint.name()));
            let footprints = [(None, "Any shape")].into_iter().chain(named);
            form.choice(
                "Footprint",
                &mut self.footprint,
                footprints,
                "Its shape from above. Any is one of its style's",
            );
        }
        form.number("Storeys", &mut self.storeys, DistrictPlan::STOREYS, 0.1, "");
        if self.furnishing.is_none() {
            let catalog = editor.world().catalog().clone();
            let is_outer_wall = |tile: &TileDef| catalog.suits(Part::Wall, tile);
            form.tile("Outer walls", &mut editor.options_mut::<RoomTool>().style.wall, &catalog, &is_outer_wall, "");
        }
    }

    fn press(&self, _: &mut Editor, pointer: Pointer) -> Outcome<Option<Pointer>> {
        Ok(Some(pointer))
    }

    fn release(&self, editor: &mut Editor, from: Pointer, to: Pointer) -> Outcome {
        let area = self.area(editor, from, to)?;
        self.check(editor, area)?;
        let (label, command): (_, Batch) = match self.prefab {
            Some(prefab) => {
                let place = commands::Place {
                    prefab: prefab.into(),
                    at: At(area.min),
                    turn: editor.orientation,
                    name: None,
                    properties: BTreeMap::new(),
                };
                (format!("Place {}", editor.world().prefab(prefab)?.name), place.into())
            }
            None => {
                let seed = self.furnishing.as_ref().map_or(0, |_| random_bits());
                (
                    format!("New building, {}", area.size()),
                    commands::AddBuilding { seed, ..self.new_building(editor, area) }.into(),
                )
            }
        };
        selection::run_and_select(editor, &label, Batch::at(editor.placing_cursor(), command))
    }

    fn ghost(&self, editor: &Editor, from: Option<&Pointer>, pointer: Pointer) -> Outcome<Option<Ghost>> {
        let area = self.area(editor, *from.unwrap_or(&pointer), pointer)?;
        let fill = match self.prefab {
            Some(prefab) => GhostFill::Prefab(prefab, editor.orientation),
            None if from.is_some() => GhostFill::Footprint,
            None => return Ok(Some(Ghost::of(vec![area], GhostFill::Footprint))),
        };
        let ghost = Ghost::footprint(area, fill, self.check(editor, area)).noting_overlap(editor, None);
        let front = ["south", "west", "north", "east"][editor.orientation.heading(0.0) as usize / 90];
        let has_front = self.furnishing.is_some() && self.prefab.is_none();
        Ok(Some(if has_front { ghost.noting(format_args!("Faces {front}")) } else { ghost }))
    }

    fn turns(&self) -> bool {
        self.prefab.is_some() || self.furnishing.is_some()
    }

    fn forget_missing(&mut self, editor: &mut Editor) {
        self.furnishing.take_if(|key| editor.world().slot(&DocumentKey::BuildingStyle(key.clone())).is_none());
        let missing = self.prefab.take_if(|id| editor.world().slot(&DocumentKey::Prefab(*id)).is_none());
        if missing.is_some() && editor.tool() == Self::ID {
            editor.put_tool_down();
        }
    }
}

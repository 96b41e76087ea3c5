//! The road tool.

use lucide_icons::Icon;

use crate::edit::command::shape::At;
use crate::edit::commands;
use crate::edit::editor::pointer::Pointer;
use crate::edit::editor::state::Editor;
use crate::edit::editor::tool_info::{ToolGroup, ToolInfo, ToolRole, Works};
use crate::edit::generators::roads::{self, RoadPlan};
use crate::edit::outcome::Outcome;
use crate::edit::tool::form::{Form, KeyNames};
use crate::edit::tool::ghost::{Ghost, GhostFill};
use crate::edit::tool::interface::Tool;
use crate::world::{Key, TilePos, TileRect, World};

#[derive(Clone, Default)]
pub struct RoadTool {
    pub plan: RoadPlan,
}

impl RoadTool {
    /// A drag's corners, with each end that is on a road moved to that road's middle.
    fn corners(&self, world: &World, from: Pointer, to: Pointer) -> Outcome<Vec<TilePos>> {
        let start = roads::snapped(world, from.tile())?;
        if !to.has_left(from) {
            return Ok(vec![start]);
        }
        Ok(roads::corners(start, roads::snapped(world, to.tile())?, self.plan, to.shift))
    }
}

/// The tiles of a ghost of some roads, with their pavements beneath.
pub(super) fn road_tiles(world: &World, carriageways: &[TileRect], pavement: i32) -> Outcome<Vec<(TileRect, Key)>> {
    let materials = roads::Materials::of(world.catalog())?;
    let pavements = carriageways.iter().map(|rect| (rect.grown(pavement), materials.pavement.clone()));
    Ok(pavements.chain(carriageways.iter().map(|&rect| (rect, materials.road.clone()))).collect())
}

impl Tool for RoadTool {
    const INFO: ToolInfo = ToolInfo {
        id: "Road",
        name: "Lay road",
        icon: Icon::Road,
        key: Some("Q"),
        group: Some(ToolGroup::Place),
        works: Works::OnTheWorld,
        role: ToolRole::Other,
    };

    type Drag = Pointer;

    fn hint(&self, _: &Editor, _: KeyNames) -> String {
        "Road: drag from end to end. Shift takes the bend the other way, and an end on a road joins it".into()
    }

    fn options(&mut self, _: &mut Editor, form: &mut dyn Form) {
        let plan = &mut self.plan;
        form.number(
            "Width",
            &mut plan.width,
            RoadPlan::WIDTHS,
            0.1,
            "Tiles of carriageway. An odd width from 5 up has a centre line",
        );
        form.number("Pavement", &mut plan.pavement, RoadPlan::PAVEMENTS, 0.05, "Tiles on each side");
        form.checkbox("Markings", &mut plan.markings, "Centre lines, and crossings and stop lines at junctions");
        form.checkbox("Lamps", &mut plan.lamps, "Street lamps, where the pavement is at least 2 wide");
        form.checkbox("Trees", &mut plan.trees, "Street trees, where the pavement is at least 2 wide");
        form.checkbox("Grade", &mut plan.grading, "Levels the road across, and eases its slopes");
    }

    fn press(&self, _: &mut Editor, pointer: Pointer) -> Outcome<Option<Pointer>> {
        Ok(Some(pointer))
    }

    fn release(&self, editor: &mut Editor, from: Pointer, to: Pointer) -> Outcome {
        let through = self.corners(editor.world(), from, to)?.into_iter().map(At).collect();
        editor.run("Lay a road", commands::Road { through, plan: self.plan }).map(drop)
    }

    fn ghost(&self, editor: &Editor, from: Option<&Pointer>, pointer: Pointer) -> Outcome<Option<Ghost>> {
        let corners = self.corners(editor.world(), *from.unwrap_or(&pointer), pointer)?;
        let legs = match corners[..] {
            [only] => vec![roads::Leg::new(only, only, self.plan, |_| false)],
            _ => roads::legs(&corners, self.plan, |_| false)?,
        };
        let carriageways: Vec<_> = legs.iter().map(|leg| leg.carriageway).collect();
        let tiles = road_tiles(editor.world(), &carriageways, self.plan.pavement)?;
        let length: i32 = corners.windows(2).map(|pair| TileRect::single(pair[0]).distance(pair[1])).sum();
        let ghost = Ghost {
            caption: (length > 0).then(|| format!("{length} tiles")),
            ..Ghost::of(carriageways, GhostFill::Outline)
        };
        Ok(Some(Ghost { tiles, areas: Vec::new(), ..ghost.noting_overlap(editor, None) }))
    }
}

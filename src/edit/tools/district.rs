//! The district tool.

use lucide_icons::Icon;

use crate::edit::command::shape::Bounds;
use crate::edit::commands;
use crate::edit::editor::pointer::{Pointer, footprint};
use crate::edit::editor::selection;
use crate::edit::editor::state::{Editor, Selection};
use crate::edit::editor::tool_info::{ToolGroup, ToolInfo, ToolRole, Works};
use crate::edit::generators::{district, roads};
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::districts;
use crate::edit::tool::form::{Form, KeyNames, WindowAction};
use crate::edit::tool::ghost::{Ghost, GhostFill};
use crate::edit::tool::interface::Tool;
use crate::world::{DistrictId, DistrictPlan, DistrictStyle, Key, TileRect, World};

#[derive(Clone, Default)]
pub struct DistrictTool {
    pub plan: DistrictPlan,
}

impl DistrictTool {
    /// Selects a district. The tool's options become its own, ready to be changed and laid again.
    pub fn select(editor: &mut Editor, id: DistrictId) {
        editor.open(&[]);
        if let Some(plan) = districts::get(editor.world(), id).map(|found| found.plan) {
            editor.options_mut::<Self>().plan = plan;
        }
        editor.selection = Some(Selection::District(id));
    }

    /// Lays the selected district again from the tool's options, and says what it kept.
    pub fn reroll(editor: &mut Editor, seed: u64) -> Outcome<String> {
        let Some(id) = editor.selected_district() else {
            return refuse("Select a district first: click it with the district tool");
        };
        let DistrictPlan { style, density, storeys, .. } = editor.options::<Self>().plan;
        let command = commands::Reroll {
            district: id.into(),
            seed,
            style: Some(style),
            density: Some(density),
            storeys: Some(storeys),
        };
        let effects = editor.run("Re-roll a district", command)?;
        editor.options_mut::<Self>().plan.seed = seed;
        Ok(effects.notes.concat())
    }
}

/// The tiles of a ghost of some roads, with their pavements beneath.
fn road_tiles(world: &World, carriageways: &[TileRect], pavement: i32) -> Outcome<Vec<(TileRect, Key)>> {
    let materials = roads::Materials::of(world)?;
    let pavements = carriageways.iter().map(|rect| (rect.grown(pavement), materials.pavement.clone()));
    Ok(pavements.chain(carriageways.iter().map(|&rect| (rect, materials.road.clone()))).collect())
}

impl Tool for DistrictTool {
    const INFO: ToolInfo = ToolInfo {
        id: "District",
        name: "Lay district",
        icon: Icon::LandPlot,
        key: Some("M"),
        group: Some(ToolGroup::Place),
        works: Works::OnTheWorld,
        role: ToolRole::Other,
    };

    type Drag = Pointer;

    fn hint(&self, _: &Editor, keys: KeyNames) -> String {
        format!("District: drag an area. Click one to select it, and {} re-rolls it", keys(WindowAction::Reroll))
    }

    fn options(&mut self, _: &mut Editor, form: &mut dyn Form) {
        let plan = &mut self.plan;
        form.choice("Style", &mut plan.style, DistrictStyle::ALL.map(|style| (style, style.name())), "");
        form.number(
            "Density",
            &mut plan.density,
            0.0..=1.0,
            0.005,
            "How closely the buildings stand, or a park's trees",
        );
        form.number("Storeys", &mut plan.storeys.0, DistrictPlan::STOREYS, 0.1, "");
        plan.storeys.1 = plan.storeys.1.max(plan.storeys.0);
        form.number("to", &mut plan.storeys.1, DistrictPlan::STOREYS, 0.1, "");
        plan.storeys.0 = plan.storeys.0.min(plan.storeys.1);
        form.number("Seed", &mut plan.seed, 0..=1 << 53, 0.2, "The same seed lays the same district");
        form.action(WindowAction::Reroll);
    }

    fn press(&self, _: &mut Editor, pointer: Pointer) -> Outcome<Option<Pointer>> {
        Ok(Some(pointer))
    }

    fn release(&self, editor: &mut Editor, from: Pointer, to: Pointer) -> Outcome {
        if let Some(id) = districts::at(editor.world(), from.tile()).filter(|_| !to.has_left(from)) {
            Self::select(editor, id);
            return Ok(());
        }
        let DistrictPlan { style, density, storeys, seed } = self.plan;
        let area = Bounds(footprint(from, to, 1));
        let command =
            commands::LayDistrict { name: None, area, style, density: Some(density), storeys: Some(storeys), seed };
        selection::run_and_select(editor, &format!("{} district", style.name()), command)
    }

    fn ghost(&self, editor: &Editor, from: Option<&Pointer>, pointer: Pointer) -> Outcome<Option<Ghost>> {
        let Some(&from) = from else { return Ok(Some(Ghost::tile(pointer.tile()))) };
        let area = footprint(from, pointer, 1);
        let mut ghost = Ghost::footprint(area, GhostFill::Footprint, district::check(editor.world(), area));
        if ghost.refusal.is_none() {
            let streets = district::Streets::new(area, self.plan.style, self.plan.seed);
            let carriageway = |(from, to)| roads::Leg::new(from, to, streets.plan, |_| false).carriageway;
            let carriageways: Vec<_> = streets.stretches().into_iter().map(carriageway).collect();
            ghost.tiles = road_tiles(editor.world(), &carriageways, streets.plan.pavement)?;
        }
        Ok(Some(ghost))
    }
}

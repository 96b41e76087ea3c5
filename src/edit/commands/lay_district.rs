//! Laying a rectangular district of painted streets and buildings.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::shape::Bounds;
use crate::edit::command::things::Thing;
use crate::edit::generators::district;
use crate::edit::outcome::Outcome;
use crate::world::text::is_default;
use crate::world::{DistrictPlan, DistrictStyle};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LayDistrict {
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    pub area: Bounds,
    #[serde(default, skip_serializing_if = "is_default")]
    pub style: DistrictStyle,
    #[serde(default, skip_serializing_if = "is_default")]
    pub density: Option<f32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub storeys: Option<(i32, i32)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub seed: u64,
}

impl Command for LayDistrict {
    fn run(&self, context: &mut Context) -> Outcome {
        let scope = context.scope()?;
        scope.require_outdoors()?;
        let usual = DistrictPlan::default();
        let plan = DistrictPlan {
            style: self.style,
            density: self.density.unwrap_or(usual.density),
            storeys: self.storeys.unwrap_or(usual.storeys),
            seed: self.seed,
        };
        let (area, name) = (scope.frame.rect(self.area.0), self.name.as_deref());
        let (id, notes) = district::lay_rectangle(&mut context.world, area, plan, name, &context.progress)?;
        context.effects.things.push(Thing::District(id));
        context.effects.notes.extend(notes);
        Ok(())
    }
}

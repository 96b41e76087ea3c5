//! Laying a district again, keeping whatever was edited by hand.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::things::Name;
use crate::edit::generators::district;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::districts;
use crate::world::text::is_default;
use crate::world::{DistrictPlan, DistrictStyle};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reroll {
    pub district: Name,
    pub seed: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub style: Option<DistrictStyle>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub density: Option<f32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub storeys: Option<(i32, i32)>,
}

impl Command for Reroll {
    fn run(&self, context: &mut Context) -> Outcome {
        let id = self.district.district(&context.world)?;
        let old = districts::require(&context.world, id)?.plan;
        let plan = DistrictPlan {
            style: self.style.unwrap_or(old.style),
            density: self.density.unwrap_or(old.density),
            storeys: self.storeys.unwrap_or(old.storeys),
            seed: self.seed,
        };
        let keeping = match district::reroll(&mut context.world, id, plan)? {
            0 => String::new(),
            1 => ", keeping 1 edited building".into(),
            kept => format!(", keeping {kept} edited buildings"),
        };
        context.effects.notes.push(format!("Laid again from seed {}{keeping}", self.seed));
        Ok(())
    }
}

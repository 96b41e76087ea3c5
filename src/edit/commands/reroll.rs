//! Laying a district again, keeping whatever was edited by hand.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::things::Name;
use crate::edit::generators::district::{self, Settings};
use crate::edit::outcome::Outcome;
use crate::edit::primitives::districts;
use crate::world::DistrictStyle;
use crate::world::text::is_default;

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
        let style = self.style.map(|style| districts::stock_style(&context.world, style)).transpose()?;
        let settings = Settings {
            style,
            density: self.density,
            storeys: self.storeys,
            seed: Some(self.seed),
            ..Settings::default()
        };
        context.effects.notes.extend(district::change(&mut context.world, id, &settings, &context.progress)?);
        Ok(())
    }
}

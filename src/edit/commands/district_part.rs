//! Re-rolling or locking a block, a lot or some tiles of a district.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::shape::{At, Shape};
use crate::edit::generators::district::{self, Part};
use crate::edit::outcome::Outcome;
use crate::world::text::is_default;

#[derive(Clone, Serialize, Deserialize)]
pub enum DistrictPart {
    Block(At),
    Lot(At),
    /// With every lot that they touch.
    Tiles(Shape),
}

impl DistrictPart {
    fn in_world(&self, context: &Context) -> Outcome<Part> {
        let frame = context.scope()?.frame;
        Ok(match self {
            Self::Block(at) => Part::Block(frame.tile(at.0)),
            Self::Lot(at) => Part::Lot(frame.tile(at.0)),
            Self::Tiles(shape) => Part::Tiles(shape.runs()?.into_iter().map(|run| frame.rect(run)).collect()),
        })
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RerollPart {
    pub part: DistrictPart,
    pub seed: u64,
}

impl Command for RerollPart {
    fn run(&self, context: &mut Context) -> Outcome {
        let part = self.part.in_world(context)?;
        context.effects.notes.extend(district::reroll_part(&mut context.world, &part, self.seed, &context.progress)?);
        Ok(())
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LockPart {
    pub part: DistrictPart,
    #[serde(default, skip_serializing_if = "is_default")]
    pub unlock: bool,
}

impl Command for LockPart {
    fn run(&self, context: &mut Context) -> Outcome {
        let part = self.part.in_world(context)?;
        district::lock(&mut context.world, &part, !self.unlock)
    }
}

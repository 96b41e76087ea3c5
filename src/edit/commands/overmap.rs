//! Painting overmap tiles.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::keys;
use crate::edit::command::shape::{At, Shape};
use crate::edit::outcome::Outcome;
use crate::edit::primitives::paint;
use crate::world::Key;
use crate::world::text::is_default;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Overmap {
    /// Without one, the tiles go back to what the seed gives.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kind: Option<Key>,
    /// In overmap tiles.
    pub shape: Shape,
}

impl Command for Overmap {
    fn run(&self, context: &mut Context) -> Outcome {
        self.kind.iter().try_for_each(|kind| keys::kind(&context.world, kind).map(drop))?;
        let runs = match self.shape {
            Shape::Fill(At(start)) => paint::overmap_fill(&context.world, start)?,
            ref shape => shape.runs()?,
        };
        paint::overmap(&mut context.world, &runs, self.kind.as_ref())
    }

    fn absorb(&mut self, next: &Self) -> bool {
        self.kind == next.kind && self.shape.extend(&next.shape)
    }
}

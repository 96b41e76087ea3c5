//! Stairs and lifts, which join floors.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::keys;
use crate::edit::command::shape::At;
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::paint::Surface;
use crate::edit::primitives::rooms::{self, Reach};
use crate::world::text::is_default;
use crate::world::{Feature, Key, Orientation, TileRect};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shaft {
    pub at: At,
    /// By default, the project's first tile with the feature.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tile: Option<Key>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub reach: Reach,
    #[serde(default, skip_serializing_if = "is_default")]
    pub turn: Orientation,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Stairs(pub Shaft);

#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub struct AddLift(pub Shaft);

impl Shaft {
    fn build(&self, context: &mut Context, feature: Feature) -> Outcome {
        let scope = context.scope()?;
        let at = scope.tile(self.at);
        let key = self.tile.clone().map_or_else(|| rooms::with_feature(context.world.catalog(), feature), Ok)?;
        if keys::tile(&context.world, &key)?.feature != Some(feature) {
            return refuse(format!("{key} does not have the feature {feature:?}"));
        }
        let host = scope.host(&context.world, TileRect::single(at));
        Surface::on(host.as_ref(), scope.floor).link(&mut context.world, at, &key, self.reach, scope.turned(self.turn))
    }
}

impl Command for Stairs {
    fn run(&self, context: &mut Context) -> Outcome {
        self.0.build(context, Feature::Stairs)
    }
}

impl Command for AddLift {
    fn run(&self, context: &mut Context) -> Outcome {
        self.0.build(context, Feature::Lift)
    }
}

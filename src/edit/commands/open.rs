//! Opening a POI or a prefab, so that positions count from its corner.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::cursor::Opened;
use crate::edit::command::interface::Command;
use crate::edit::command::things::Name;
use crate::edit::outcome::Outcome;
use crate::world::PlacementId;

#[derive(Clone, Serialize, Deserialize)]
pub struct Open(pub Name);

impl Command for Open {
    fn run(&self, context: &mut Context) -> Outcome {
        // A POI opens where it stands, so that roads and districts can read the land under it.
        let world = &context.world;
        let is_named = |id: PlacementId, poi| world.poi_name(poi) == Ok(&self.0.0) || id.to_string() == self.0.0;
        let opened = match world.pois().find(|&(id, poi)| is_named(id, poi)) {
            Some((id, _)) => Opened::Poi(id),
            None => Opened::Prefab(self.0.prefab(world)?),
        };
        context.open(opened);
        context.scope().map(drop)
    }
}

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
        let by_id = self.0.0.parse::<PlacementId>().ok().filter(|&id| world.poi(id).is_some());
        let opened = match by_id.or_else(|| world.pois_named(&self.0.0).first().copied()) {
            Some(id) => Opened::Poi(id),
            None => Opened::Prefab(self.0.prefab(world)?),
        };
        context.open(opened);
        context.scope().map(drop)
    }
}

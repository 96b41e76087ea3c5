//! Generating a furnished prefab that faces south.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::keys;
use crate::edit::command::things::require_unused_prefab_name;
use crate::edit::generators::design::Brief;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::store;
use crate::world::text::is_default;
use crate::world::{DistrictStyle, Key, TileSize};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Design {
    pub name: String,
    pub size: TileSize,
    #[serde(default, skip_serializing_if = "is_default")]
    pub style: DistrictStyle,
    pub storeys: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub seed: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub roof: Option<Key>,
}

impl Command for Design {
    fn run(&self, context: &mut Context) -> Outcome {
        let world = &mut context.world;
        require_unused_prefab_name(world, Some(&self.name))?;
        keys::optional_tile(world, self.roof.as_ref())?;
        let brief = Brief { style: self.style, size: self.size, storeys: self.storeys, seed: self.seed };
        let id = brief.make(world, Some(&self.name))?;
        store::edit_prefab(world, id, |prefab| prefab.roof = self.roof.clone().or(prefab.roof.take()))
    }
}

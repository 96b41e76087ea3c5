//! Making an empty prefab, and opening it.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::cursor::Opened;
use crate::edit::command::interface::Command;
use crate::edit::command::keys;
use crate::edit::command::things::require_unused_prefab_name;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::store;
use crate::world::text::is_default;
use crate::world::{Key, TileSize};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddPrefab {
    pub name: String,
    pub size: TileSize,
    #[serde(default, skip_serializing_if = "is_default")]
    pub roof: Option<Key>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tags: Vec<String>,
}

impl Command for AddPrefab {
    fn run(&self, context: &mut Context) -> Outcome {
        let world = &mut context.world;
        require_unused_prefab_name(world, Some(&self.name))?;
        keys::optional_tile(world, self.roof.as_ref())?;
        let id = store::add_prefab(world, "Prefab", self.size)?;
        store::edit_prefab(world, id, |prefab| {
            prefab.name.clone_from(&self.name);
            prefab.roof.clone_from(&self.roof);
            prefab.tags.clone_from(&self.tags);
        })?;
        context.open(Opened::Prefab(id));
        Ok(())
    }
}

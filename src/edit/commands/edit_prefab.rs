//! Changing what every instance of a prefab shares.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::edit::command::changes::{given, overwrite};
use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::keys;
use crate::edit::command::things::Name;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::store;
use crate::world::text::is_default;
use crate::world::{Key, Value};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[derive(Default)]
pub struct EditPrefab {
    pub prefab: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tags: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "Option::is_none", with = "given")]
    pub roof: Option<Option<Key>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub generated: Option<bool>,
    /// Added to those that it has.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: BTreeMap<String, Value>,
}

impl Command for EditPrefab {
    fn run(&self, context: &mut Context) -> Outcome {
        let id = self.prefab.prefab(&context.world)?;
        keys::optional_tile(&context.world, self.roof.as_ref().and_then(Option::as_ref))?;
        store::edit_prefab(&mut context.world, id, |prefab| {
            self.name.iter().for_each(|name| prefab.name.clone_from(name));
            self.tags.iter().for_each(|tags| prefab.tags.clone_from(tags));
            self.roof.iter().for_each(|roof| prefab.roof.clone_from(roof));
            prefab.generated = self.generated.unwrap_or(prefab.generated);
            prefab.properties.extend(self.properties.clone());
        })
    }

    fn absorb(&mut self, next: &Self) -> bool {
        self.prefab == next.prefab && overwrite(self, next)
    }
}

//! Changing the world's name, seed, start, default roof or parts.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::edit::command::changes::overwrite;
use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::keys;
use crate::edit::command::shape::At;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::store;
use crate::world::text::is_default;
use crate::world::{Key, Part};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[derive(Default)]
pub struct EditWorld {
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub start: Option<At>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub seed: Option<u64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub roof: Option<Key>,
    /// The parts to fill, or with no key to leave unfilled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub parts: BTreeMap<Part, Option<Key>>,
}

impl Command for EditWorld {
    fn run(&self, context: &mut Context) -> Outcome {
        let scope = context.scope()?;
        keys::optional_tile(&context.world, self.roof.as_ref())?;
        for (part, key) in &self.parts {
            match key {
                Some(key) if part.is_entity_type() => _ = keys::entity_type(&context.world, key)?,
                key => keys::optional_tile(&context.world, key.as_ref())?,
            }
        }
        store::change_header(&mut context.world, |header| {
            header.parts.retain(|part, _| !self.parts.contains_key(part));
            header.parts.extend(self.parts.iter().filter_map(|(&part, key)| Some((part, key.clone()?))));
            header.name = self.name.clone().unwrap_or(header.name.clone());
            header.start = self.start.map_or(header.start, |start| scope.tile(start));
            header.seed = self.seed.unwrap_or(header.seed);
            header.roof = self.roof.clone().unwrap_or(header.roof.clone());
        })
    }

    fn absorb(&mut self, next: &Self) -> bool {
        overwrite(self, next)
    }
}

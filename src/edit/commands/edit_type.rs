//! Changing an entity type.

use std::collections::BTreeMap;

use crate::edit::command::changes::{changed_entries, editing, overwrite};
use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::keys;
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::definitions;
use crate::qa::names::suggest;
use crate::world::text::is_default;
use crate::world::{Colour, EntityType, Key, Value};

editing! {
    pub struct EditType {
        #[serde(rename = "type")]
        type_key: Key,
        /// New defaults for properties that it has.
        #[serde(default, skip_serializing_if = "is_default")]
        properties: BTreeMap<String, Value>,
        /// New lists of options for its choices.
        #[serde(default, skip_serializing_if = "is_default")]
        choices: BTreeMap<String, Vec<String>>,
    }
    sets EntityType { name: String, sprite: Option<Key>, colour: Colour, flies: bool, zone: bool, }
    except { properties, choices }
}

impl EditType {
    /// Sets whatever differs between two versions of a type.
    pub fn to(key: Key, old: &EntityType, new: &EntityType) -> Self {
        let properties = changed_entries(&old.properties, &new.properties);
        Self::between(key, properties, changed_entries(&old.choices, &new.choices), old, new)
    }
}

impl Command for EditType {
    fn run(&self, context: &mut Context) -> Outcome {
        let old = keys::entity_type(&context.world, &self.type_key)?;
        if let Some(name) =
            self.properties.keys().chain(self.choices.keys()).find(|name| !old.properties.contains_key(*name))
        {
            let nearest = suggest(name, old.properties.keys());
            return refuse(format!(
                "the type {} has no property {name:?}: add it with AddProperty{nearest}",
                self.type_key
            ));
        }
        keys::optional_tile(&context.world, self.sprite.as_ref().and_then(Option::as_ref))?;
        definitions::change_type(&mut context.world, &self.type_key, |entity_type| {
            self.set_fields(entity_type);
            entity_type.properties.extend(self.properties.clone());
            entity_type.choices.extend(self.choices.clone());
        })
    }

    fn absorb(&mut self, next: &Self) -> bool {
        self.type_key == next.type_key && overwrite(self, next)
    }
}

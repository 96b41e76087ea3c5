//! Pointing a link property of one entity at another.

use serde::{Deserialize, Serialize};

use super::edit_entity::EditEntity;
use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::things::Name;
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::entities;
use crate::world::Value;
use crate::world::text::is_default;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Link {
    pub from: Name,
    pub property: String,
    pub to: Name,
    /// In a list, the index of the item to replace, from 0. Without it, the list gets another item.
    #[serde(default, skip_serializing_if = "is_default")]
    pub item: Option<usize>,
}

impl Command for Link {
    fn run(&self, context: &mut Context) -> Outcome {
        let from = self.from.entity(&context.world)?;
        let to = self.to.entity(&context.world)?;
        let link = to.link_from(&from.path);
        let held = entities::get(&context.world, &from)
            .and_then(|placed| placed.entity.value(context.world.catalog(), &self.property).cloned());
        let value = match (held, self.item) {
            (Some(Value::List(items)), None) => Value::List([items, vec![link]].concat()),
            (Some(Value::List(mut items)), Some(index)) if index < items.len() => {
                items[index] = link;
                Value::List(items)
            }
            (_, Some(index)) => return refuse(format!("the property {:?} has no item {index}", self.property)),
            (_, None) => link,
        };
        EditEntity::set(&from, &self.property, value).run(context)
    }
}

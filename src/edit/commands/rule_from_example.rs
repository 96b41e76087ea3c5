//! Adding a decoration rule that repeats an example.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::keys;
use crate::edit::command::shape::Shape;
use crate::edit::command::things::Thing;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::{rule_example, rules};
use crate::world::Key;
use crate::world::text::is_default;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RuleFromExample {
    pub shape: Shape,
    /// The layer that holds the decorations. By default, the uppermost that holds anything.
    #[serde(default, skip_serializing_if = "is_default")]
    pub layer: Option<Key>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
}

impl Command for RuleFromExample {
    fn run(&self, context: &mut Context) -> Outcome {
        let scope = context.scope()?;
        let world = &mut context.world;
        let layer = keys::optional_layer(world, self.layer.as_ref())?;
        let runs = scope.runs(world, &self.shape, scope.surface(), Some(world.catalog().ground_layer()))?;
        let mut rule = rule_example::rule(&scope.surface().shown_in(world)?, scope.floor, &runs, layer)?;
        rule.name = self.name.clone().unwrap_or(rule.name);
        context.effects.things.push(Thing::Rule(rules::add(world, rule)?));
        Ok(())
    }
}

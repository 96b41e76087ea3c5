//! Adding a decoration rule after the others.

use std::collections::BTreeMap;

use crate::edit::command::changes::editing;
use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::keys;
use crate::edit::command::things::Thing;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::rules;
use crate::world::{CellTest, DecorationRule, Key, Noise, PatternCell, Spacing};

editing! {
    /// Without a `source` or a `layer`, it takes those that its tiles are usually on.
    pub struct AddRule {}
    sets DecorationRule {
        name: String,
        group: String,
        off: bool,
        source: Key,
        pattern: BTreeMap<PatternCell, CellTest>,
        layer: Key,
        tiles: Vec<Key>,
        chance: f64,
        seed: u32,
        noise: Option<Noise>,
        spacing: Spacing,
        flip_x: bool,
        flip_y: bool,
        rotate: bool,
        avoids_objects: bool,
        stops: bool,
    }
    except { order }
}

impl Command for AddRule {
    fn run(&self, context: &mut Context) -> Outcome {
        let world = &mut context.world;
        let mut rule = rules::blank(world, self.name.as_deref());
        self.set_fields(&mut rule);
        rule.source = self.source.clone().or_else(|| rules::source_for(world.catalog(), &rule)).unwrap_or(rule.source);
        rule.layer = self.layer.clone().unwrap_or_else(|| rules::layer_for(world.catalog(), rule.tiles.first()));
        keys::check_rule(world, &rule, None)?;
        context.effects.things.push(Thing::Rule(rules::add(world, rule)?));
        Ok(())
    }
}

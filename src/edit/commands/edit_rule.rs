//! Changing a decoration rule, or its place among the others.

use std::collections::BTreeMap;

use crate::edit::command::changes::{editing, overwrite};
use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::keys;
use crate::edit::command::things::Name;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::rules;
use crate::world::{CellTest, DecorationRule, Key, Noise, PatternCell, Spacing};

editing! {
    pub struct EditRule {
        rule: Name,
        /// Its new place, where 0 runs first.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        index: Option<usize>,
    }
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

impl Command for EditRule {
    fn run(&self, context: &mut Context) -> Outcome {
        let world = &mut context.world;
        let id = self.rule.rule(world)?;
        let old = rules::get(world, id)?;
        let mut rule = old.clone();
        self.set_fields(&mut rule);
        keys::check_rule(world, &rule, Some(&old))?;
        rules::put(world, id, rule)?;
        self.index.map_or(Ok(()), |index| rules::move_to(world, id, index))
    }

    fn absorb(&mut self, next: &Self) -> bool {
        self.rule == next.rule && overwrite(self, next)
    }
}

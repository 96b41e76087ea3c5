//! Putting one prefab, tile or entity type in the place of another. The old one stays in the project.

use serde::{Deserialize, Serialize};

use super::within::Within;
use crate::edit::command::context::Context;
use crate::edit::command::definition::Definition;
use crate::edit::command::interface::Command;
use crate::edit::command::keys;
use crate::edit::command::things::Name;
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::overlaps;
use crate::edit::primitives::replacing::{self, Anchor};
use crate::edit::primitives::uses::{self, Subject};
use crate::world::text::is_default;
use crate::world::{Key, World};

/// The old one need not be defined any more, but one that is neither defined nor used is a slip.
fn old_subject(world: &World, old: Definition) -> Outcome<Subject> {
    old.existing(world).or_else(|refusal| {
        let subject = old.subject(world)?;
        if uses::find(world, &subject)?.is_empty() { Err(refusal) } else { Ok(subject) }
    })
}

fn report(context: &mut Context, count: usize, new: &str) -> Outcome {
    context.effects.notes.push(format!("Replaced {count} {} with {new}", if count == 1 { "use" } else { "uses" }));
    Ok(())
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReplacePrefab {
    pub old: Name,
    pub new: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub within: Within,
    #[serde(default, skip_serializing_if = "is_default")]
    pub anchor: Anchor,
}

impl Command for ReplacePrefab {
    fn run(&self, context: &mut Context) -> Outcome {
        let limit = self.within.limit(context)?;
        let world = &mut context.world;
        let Subject::Prefab(old) = old_subject(world, Definition::Prefab(self.old.clone()))? else {
            return refuse(format!("{:?} is not a prefab", self.old.0));
        };
        let new = self.new.prefab(world)?;
        let name = world.prefab(new)?.name.clone();
        if old == new {
            return report(context, 0, &name);
        }
        let before = world.clone();
        let count = replacing::prefab(world, old, new, self.anchor, limit.as_ref())?;
        let overlapping = overlaps::after_swap(&before, world, old, new)?;
        report(context, count, &name)?;
        if let Some([first, neighbour]) = overlapping.first() {
            let at = context.world.size().wrap(first.rect.min);
            let example = format!("{} at {at} overlaps {}", first.name(), neighbour.name());
            context.effects.notes.push(match overlapping.len() {
                1 => format!("Now {example}"),
                many => format!("Now {many} of them overlap a neighbour: {example}, and the checks list the rest"),
            });
        }
        Ok(())
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReplaceTile {
    pub old: Key,
    pub new: Key,
    #[serde(default, skip_serializing_if = "is_default")]
    pub within: Within,
    /// Leaves the kinds, rules, styles, types and stamps that name it as they are.
    #[serde(default, skip_serializing_if = "is_default")]
    pub only_painted: bool,
}

impl Command for ReplaceTile {
    fn run(&self, context: &mut Context) -> Outcome {
        let limit = self.within.limit(context)?;
        let world = &mut context.world;
        old_subject(world, Definition::Tile(self.old.clone()))?;
        let name = keys::tile(world, &self.new)?.name.clone();
        let count = replacing::tile(world, &self.old, &self.new, !self.only_painted, limit.as_ref())?;
        if count == 0 && limit.is_some() {
            let advice = "The tiles of a road come from its style, and those of terrain from its kind";
            context.effects.notes.push(format!("Nothing is painted with it there. {advice}"));
            return Ok(());
        }
        report(context, count, &name)
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReplaceType {
    pub old: Key,
    pub new: Key,
    #[serde(default, skip_serializing_if = "is_default")]
    pub within: Within,
}

impl Command for ReplaceType {
    fn run(&self, context: &mut Context) -> Outcome {
        let limit = self.within.limit(context)?;
        let world = &mut context.world;
        old_subject(world, Definition::EntityType(self.old.clone()))?;
        let new = keys::entity_type(world, &self.new)?.clone();
        let count = replacing::entity_type(world, &self.old, (&self.new, &new), limit.as_ref())?;
        report(context, count, &new.name)
    }
}

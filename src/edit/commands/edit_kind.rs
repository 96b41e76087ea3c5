//! Changing an overmap kind.

use crate::edit::command::changes::{editing, overwrite};
use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::keys;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::definitions;
use crate::world::{Climate, Colour, Height, Key, Kind, KindShape};

editing! {
    pub struct EditKind { kind: Key, }
    sets Kind {
        name: String,
        order: i32,
        colour: Colour,
        shape: KindShape,
        heights: (Height, Height),
        ground: Vec<(Key, f64)>,
        edge: Option<Key>,
        shore: Option<Key>,
        scatter: Vec<(Key, f64)>,
        climate: Option<Climate>,
    }
    except {}
}

impl Command for EditKind {
    fn run(&self, context: &mut Context) -> Outcome {
        keys::kind(&context.world, &self.kind)?;
        definitions::change_kind(&mut context.world, &self.kind, |kind| self.set_fields(kind))
    }

    fn absorb(&mut self, next: &Self) -> bool {
        self.kind == next.kind && overwrite(self, next)
    }
}

//! Changing a layer, or its place among the others.

use glam::Vec2;

use crate::edit::command::changes::{editing, overwrite};
use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::keys;
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::store;
use crate::world::{Colour, Key, Layer, Role};

editing! {
    pub struct EditLayer {
        layer: Key,
        /// Its new place, where 0 is the bottom.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        index: Option<usize>,
    }
    sets Layer { name: String, role: Role, hidden: bool, opacity: f32, tint: Option<Colour>, parallax: Vec2, }
    except { id }
    with properties
}

impl Command for EditLayer {
    fn run(&self, context: &mut Context) -> Outcome {
        let from = keys::layer(&context.world, &self.layer)?;
        let count = context.world.header().layers.len();
        let to = self.index.unwrap_or(from);
        if to >= count {
            return refuse(format!("a layer's index is 0 to {}", count - 1));
        }
        store::change_header(&mut context.world, |header| {
            let mut layer = header.layers.remove(from);
            self.set_fields(&mut layer);
            header.layers.insert(to, layer);
        })
    }

    fn absorb(&mut self, next: &Self) -> bool {
        self.layer == next.layer && overwrite(self, next)
    }
}

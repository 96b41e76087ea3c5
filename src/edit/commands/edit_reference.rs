//! Moving, scaling, fading, hiding or locking a reference picture.

use glam::DVec2;

use crate::edit::command::changes::{editing, overwrite};
use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::things::Name;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::references;
use crate::world::{Floor, ReferencePicture};

editing! {
    pub struct EditReference {
        reference: Name,
    }
    sets ReferencePicture {
        name: String,
        at: DVec2,
        width: f64,
        opacity: f32,
        floor: Option<Floor>,
        locked: bool,
        hidden: bool,
    }
    except { pixels }
}

impl Command for EditReference {
    fn run(&self, context: &mut Context) -> Outcome {
        let id = self.reference.reference(&context.world)?;
        references::change(&mut context.world, id, |reference| self.set_fields(reference))
    }

    fn absorb(&mut self, next: &Self) -> bool {
        self.reference == next.reference && overwrite(self, next)
    }
}

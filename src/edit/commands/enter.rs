//! Opening an instance where it stands, as the window does. Positions and floors stay the world's.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::cursor::Cursor;
use crate::edit::command::interface::Command;
use crate::edit::command::things::Name;
use crate::edit::outcome::Outcome;
use crate::world::Floor;

#[derive(Clone, Serialize, Deserialize)]
pub struct Enter(pub Name);

impl Command for Enter {
    fn run(&self, context: &mut Context) -> Outcome {
        let instance = self.0.instance(&context.world)?;
        context.cursor = Cursor::in_place(&instance.path, Floor::STREET);
        Ok(())
    }
}

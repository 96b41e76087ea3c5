//! Several commands that are done, or refused, together.

use super::cursor::Cursor;
use super::interface::{AnyCommand, Command};

#[derive(Default)]
pub struct Batch {
    /// Where the commands start. Without it they start wherever the caller is working.
    pub cursor: Option<Cursor>,
    /// Whether they only show where a drag has got to. The blocks of districts then do not follow its roads.
    pub is_rough: bool,
    pub commands: Vec<Box<dyn AnyCommand>>,
}

impl Batch {
    pub fn push(&mut self, command: impl Command) {
        self.commands.push(Box::new(command));
    }

    pub fn then(mut self, command: impl Command) -> Self {
        self.push(command);
        self
    }

    /// A batch that starts at a cursor of its own.
    pub fn at(cursor: Cursor, commands: impl Into<Self>) -> Self {
        Self { cursor: Some(cursor), ..commands.into() }
    }
}

impl<C: Command> From<C> for Batch {
    fn from(command: C) -> Self {
        Self::default().then(command)
    }
}

impl<C: Command> FromIterator<C> for Batch {
    fn from_iter<I: IntoIterator<Item = C>>(commands: I) -> Self {
        commands.into_iter().fold(Self::default(), Self::then)
    }
}

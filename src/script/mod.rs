//! Running a script: a list of commands in RON or JSON. The manual calls them operations.

mod made;
mod read;
pub mod registry;

pub use made::Made;

use self::made::Watch;
use self::read::Script;
use crate::edit::command::context::Context;
use crate::edit::command::cursor::Cursor;
use crate::edit::history::transcript::Syntax;
use crate::edit::primitives::ids::Drawn;
use crate::world::{LoadError, World};

/// What a script did.
pub struct Applied {
    pub world: World,
    pub operations: usize,
    /// Empty unless [`Options::lists_made`] is set.
    pub made: Vec<Made>,
    /// What the operations had to say, such as what an import left out.
    pub notes: Vec<String>,
}

/// How to run a script.
pub struct Options<'a> {
    /// What messages call it.
    pub file: &'a str,
    pub syntax: Syntax,
    /// Whether to list what it makes, which takes a look through each file that an operation changes.
    pub lists_made: bool,
}

/// Reads a script's commands without running them.
#[cfg(test)]
pub fn commands(bytes: &[u8], syntax: Syntax) -> Result<crate::edit::command::batch::Batch, LoadError> {
    Ok(crate::edit::command::batch::Batch {
        commands: Script::read("script", bytes, syntax)?.commands,
        ..Default::default()
    })
}

/// Runs a script on a copy of a world, or names the place of the first operation that cannot be done.
pub fn apply(
    world: &World,
    bytes: &[u8],
    options: &Options,
    mut progress: impl FnMut(usize, usize),
) -> Result<Applied, LoadError> {
    let script = Script::read(options.file, bytes, options.syntax)?;
    let mut context = Context::new(world.clone(), Cursor::default());
    let mut made = Vec::new();
    for (index, command) in script.commands.iter().enumerate() {
        progress(index, script.commands.len());
        let watch = options.lists_made.then(|| Watch::before(&**command, &context.world));
        let (outcome, drawn) = Drawn::during(|| command.execute(&mut context));
        outcome.map_err(|refusal| script.refused(index, &refusal))?;
        made.extend(watch.into_iter().flat_map(|watch| watch.made(index + 1, drawn, &context)));
        context.effects.things.clear();
    }
    Ok(Applied { world: context.world.planet(), operations: script.commands.len(), made, notes: context.effects.notes })
}

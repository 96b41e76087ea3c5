//! Renaming a `.ron` file whose name is no document's.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::strays::{self, Verdict};
use crate::qa::names::suggest;
use crate::world::{Document, DocumentKey, Stray, StrayPath};

/// Gives a stray file, by its path in the project, the name of the document that it holds. If that name is taken, or
/// the file cannot be read, it is set aside as a `.bak` file.
#[derive(Clone, Serialize, Deserialize)]
pub struct RenameStray(pub String);

impl Command for RenameStray {
    fn run(&self, context: &mut Context) -> Outcome {
        let world = &mut context.world;
        let paths: Vec<StrayPath> = world.ids::<Stray>().filter(|path| !path.is_set_aside()).collect();
        let Some(path) = paths.iter().find(|path| path.as_str() == self.0) else {
            let nearest = suggest(&self.0, paths.iter().map(StrayPath::as_str));
            return refuse(format!("this project has no stray file {:?}{nearest}", self.0));
        };
        let Some(stray) = world.get::<Stray>(path.clone())?.cloned() else { return Ok(()) };
        let is_taken = |key: &DocumentKey| world.slot(key).is_some();
        let (key, sides) = match strays::identify(path, &stray, is_taken) {
            Verdict::Holds(key, sides) => (key, sides),
            Verdict::CopyOf(_) | Verdict::Unusable(_) => {
                let free = path.aside().map(DocumentKey::Stray).find(|key| !is_taken(key));
                (free.expect("the paths have no end"), Document::Stray(stray).into())
            }
        };
        context.effects.notes.push(format!("{} becomes {key}", self.0));
        world.swap(DocumentKey::Stray(path.clone()), None);
        world.swap(key, Some(sides.into()));
        Ok(())
    }
}

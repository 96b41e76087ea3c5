//! Taking one side of a merge conflict.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::outcome::{Outcome, Refusal, refuse};
use crate::merge::{self, Side};
use crate::world::text::is_default;
use crate::world::{DocumentKey, Sides, Slot};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settle {
    pub side: Side,
    /// The file's path in the project. Without one, every conflict is settled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub file: Option<String>,
    /// One conflict of that file. Without one, all of them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub conflict: Option<String>,
}

impl Command for Settle {
    fn run(&self, context: &mut Context) -> Outcome {
        let world = &mut context.world;
        let is_meant = |key: &&DocumentKey| self.file.as_ref().is_none_or(|file| *file == key.path());
        let mut count = 0;
        for key in world.document_keys().filter(is_meant).cloned().collect::<Vec<_>>() {
            // Only a file that has been read shows its conflicts. One that cannot be read is a problem of its own.
            _ = world.document(&key);
            if world.slot(&key).and_then(Slot::conflict).is_none() {
                continue;
            }
            let Some(sides) = merge::sides(world, &key)? else { continue };
            if let Some(deleter) = sides.deleted_by {
                for key in merge::deleted_together(world, &key) {
                    let kept = world.document(&key)?.filter(|_| deleter != self.side).cloned();
                    world.swap(key, kept.map(|document| Sides::from(document).into()));
                }
                count += 1;
                continue;
            }
            let settled = merge::settled(&sides, self.side, |difference| {
                self.conflict.as_ref().is_none_or(|id| *id == difference.id)
            });
            settled
                .validate()
                .map_err(|cause| Refusal(format!("That side does not fit the rest of the file: {cause}")))?;
            world.swap(key, Some(settled.into()));
            count += 1;
        }
        if count == 0 {
            return refuse(format!("{} has no merge conflict", self.file.as_deref().unwrap_or("this project")));
        }
        Ok(())
    }
}

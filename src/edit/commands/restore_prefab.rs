//! Putting back a prefab that has been deleted, so that the instances which still name it show again.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::store;
use crate::world::{Document, DocumentKey, Prefab, PrefabId};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RestorePrefab {
    pub id: PrefabId,
    pub prefab: Arc<Prefab>,
}

impl Command for RestorePrefab {
    fn run(&self, context: &mut Context) -> Outcome {
        let key = DocumentKey::Prefab(self.id);
        match context.world.document(&key)? {
            None => store::put(&mut context.world, key, Document::Prefab(self.prefab.clone())),
            // Several files can miss one prefab, and each offers to restore it.
            Some(Document::Prefab(held)) if *held == self.prefab => Ok(()),
            Some(_) => refuse(format!("This project has another prefab with the id {}", self.id)),
        }
    }
}

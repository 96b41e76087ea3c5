//! Setting the BYOND type paths that differ from the defaults.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::store;
use crate::world::{Document, DocumentKey, TypePaths};

#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SetTypePaths(pub TypePaths);

impl Command for SetTypePaths {
    fn run(&self, context: &mut Context) -> Outcome {
        let document = (self.0 != TypePaths::default()).then(|| Document::TypePaths(self.0.clone().into()));
        store::put_or_remove(&mut context.world, DocumentKey::TypePaths, document)
    }
}

//! Keeping an export preset. It replaces any preset of the same name.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::store::{self, random_bits};
use crate::world::{Document, DocumentKey, Preset, PresetId};

#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SavePreset(pub Preset);

impl Command for SavePreset {
    fn run(&self, context: &mut Context) -> Outcome {
        let known = context.world.presets().find(|(_, preset)| preset.name == self.0.name).map(|(id, _)| id);
        let id = known.unwrap_or_else(|| PresetId::from_bits(random_bits()));
        store::put(&mut context.world, DocumentKey::Preset(id), Document::Preset(self.0.clone().into()))
    }
}

//! Replacing a selection of tiles with one instance of a new prefab.

use serde::{Deserialize, Serialize};

use super::selected_tiles::SelectedTiles;
use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::things::{Thing, require_unused_prefab_name};
use crate::edit::outcome::Outcome;
use crate::world::text::is_default;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MakePrefab {
    pub tiles: SelectedTiles,
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
}

impl Command for MakePrefab {
    fn run(&self, context: &mut Context) -> Outcome {
        require_unused_prefab_name(&context.world, self.name.as_deref())?;
        let path = self
            .tiles
            .with(context, |cutting, context| cutting.make_prefab(&mut context.world, self.name.as_deref()))?;
        context.effects.things.push(Thing::Instance(path));
        Ok(())
    }
}

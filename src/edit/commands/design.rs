//! Generating a furnished prefab.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::keys;
use crate::edit::command::things::require_unused_prefab_name;
use crate::edit::generators::design::{self, Brief, Front};
use crate::edit::outcome::Outcome;
use crate::edit::primitives::store;
use crate::world::text::is_default;
use crate::world::{BuildingStyle, DistrictStyle, Footprint, Key, TileSize, World};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Design {
    pub name: String,
    pub size: TileSize,
    /// Picks a building style by its tag, unless one is named.
    #[serde(default, skip_serializing_if = "is_default")]
    pub style: DistrictStyle,
    #[serde(default, skip_serializing_if = "is_default")]
    pub building_style: Option<Key>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub footprint: Option<Footprint>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub front: Front,
    pub storeys: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub seed: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub roof: Option<Key>,
}

impl Design {
    /// A building whose style is not named is a block unless it is given a footprint, as scripts may rely on that.
    pub(super) fn brief(&self, world: &World) -> Outcome<Brief> {
        let (style, footprint) = match &self.building_style {
            Some(key) => (keys::style::<BuildingStyle>(world, key).map(|_| key.clone())?, self.footprint),
            None => (
                design::for_district(world, self.style, self.storeys, self.seed)?,
                self.footprint.or(Some(Footprint::Block)),
            ),
        };
        Ok(Brief { style, size: self.size, storeys: self.storeys, front: self.front, footprint, seed: self.seed })
    }
}

impl Command for Design {
    fn run(&self, context: &mut Context) -> Outcome {
        let world = &mut context.world;
        require_unused_prefab_name(world, Some(&self.name))?;
        keys::optional_tile(world, self.roof.as_ref())?;
        design::check_size(self.front.turn().size(self.size), self.storeys)?;
        let (id, left_out) = self.brief(world)?.make(world, Some(&self.name))?;
        context.effects.notes.extend(left_out);
        store::edit_prefab(world, id, |prefab| prefab.roof = self.roof.clone().or(prefab.roof.take()))
    }
}

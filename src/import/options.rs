//! The choices that an import takes.

use serde::{Deserialize, Serialize};

use super::collision_source::CollisionSource;
use crate::world::text::is_default;
use crate::world::{Floor, Role, TilePos};

/// Whatever is left out follows from the file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// By default a map becomes a prefab, or ground if `at` is given, and a world is placed. A picture becomes heights if it is grey.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Target>,
    /// The prefab's or the tileset's name. By default it is the file's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The north-west tile. By default it is where a map was exported from or else a clear place by the world's start, and 0, 0 for a picture.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<TilePos>,
    /// Changes to the floors and roles that are guessed for a map's layers.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub layers: Vec<Assignment>,
    /// What blocks walking, in place of what is proposed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub collision: Option<Vec<CollisionSource>>,
    /// Random rules roll their dice again, instead of keeping the tiles that the source rolled.
    #[serde(skip_serializing_if = "is_default")]
    pub reroll: bool,
    /// Maps and sheets that were imported before are changed in place. They keep their name and their place.
    #[serde(skip_serializing_if = "is_default")]
    pub update: bool,
}

/// The options that decide what one map is like. Its record keeps them for the next update.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Choices {
    #[serde(skip_serializing_if = "is_default")]
    pub layers: Vec<Assignment>,
    #[serde(skip_serializing_if = "is_default")]
    pub collision: Option<Vec<CollisionSource>>,
    #[serde(skip_serializing_if = "is_default")]
    pub reroll: bool,
}

impl Options {
    pub(super) fn choices(&self) -> Choices {
        Choices { layers: self.layers.clone(), collision: self.collision.clone(), reroll: self.reroll }
    }
}

impl Choices {
    /// These, and earlier ones wherever these say nothing.
    pub fn over(self, mut earlier: Self) -> Self {
        earlier.layers.retain(|old| !self.layers.iter().any(|new| new.matches(old)));
        earlier.layers.extend(self.layers);
        Self {
            layers: earlier.layers,
            collision: self.collision.or(earlier.collision),
            reroll: self.reroll || earlier.reroll,
        }
    }

    /// It is empty if nothing was chosen.
    pub fn to_text(&self) -> ron::Result<String> {
        if is_default(self) { Ok(String::new()) } else { ron::to_string(self) }
    }
}

/// What a file becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
pub enum Target {
    /// A map as a prefab in the library
    Prefab,
    /// Maps as prefabs, which also stand side by side on the world
    Placed,
    /// A map painted onto the world
    Ground,
    /// A greyscale PNG as heights, a pixel to a tile
    Heights,
    /// A colour PNG as overmap kinds, a pixel to an overmap tile
    Overmap,
    /// A PNG or an Aseprite file as a sheet of tiles of the project's size
    Tileset,
}

/// Where a layer of a map goes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Assignment {
    pub name: String,
    /// Picks one of several layers with that name, counting all of the map's layers from 0 at the bottom.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub index: Option<usize>,
    pub floor: Floor,
    /// Only a tile layer has one. Without it, the guess stays.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub role: Option<Role>,
}

impl Assignment {
    /// Whether it is meant for a layer.
    pub(super) fn matches(&self, layer: &Self) -> bool {
        self.name == layer.name && self.index.is_none_or(|index| Some(index) == layer.index)
    }
}

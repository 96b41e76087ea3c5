//! Where an instance of a prefab stands.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::world::definitions::Value;
use crate::world::geometry::{Height, Orientation, TilePos, TileRect, TileSize, Transform};
use crate::world::ids::PrefabId;
use crate::world::merging::{Walk, merge_fields};
use crate::world::text::is_default;

/// One copy of a prefab.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Placement {
    pub prefab: PrefabId,
    /// The north-west tile of the oriented copy.
    pub at: TilePos,
    #[serde(default, skip_serializing_if = "is_default")]
    pub orientation: Orientation,
    /// The height that the ground under it is levelled to, unless it opts out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub base: Option<Height>,
    /// A higher order covers its siblings.
    #[serde(default, skip_serializing_if = "is_default")]
    pub order: i32,
    /// Replaces the prefab's name for this copy.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: BTreeMap<String, Value>,
}

impl Placement {
    #[doc(hidden)]
    pub fn new(prefab: PrefabId, at: TilePos) -> Self {
        Self {
            prefab,
            at,
            orientation: Orientation::UPRIGHT,
            base: None,
            order: 0,
            name: None,
            properties: BTreeMap::new(),
        }
    }

    /// From the tiles of a prefab of `size` to those of the parent.
    pub fn transform(&self, size: TileSize) -> Transform {
        Transform::placing(size, self.orientation, self.at)
    }

    pub fn rect(&self, size: TileSize) -> TileRect {
        TileRect::new(self.at, self.orientation.size(size))
    }
}

merge_fields!(Placement { prefab, at, orientation, base, order, name, properties: Walk::values => unnamed });

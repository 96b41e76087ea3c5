//! Where an instance of a prefab stands.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::world::definitions::Value;
use crate::world::geometry::{Height, Orientation, TilePos, TileRect, TileSize, Transform};
use crate::world::ids::PrefabId;
use crate::world::merging::{Walk, merge_fields};
use crate::world::text::is_default;

/// Where and how one instance of a prefab is placed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Placement {
    /// The prefab that it places.
    pub prefab: PrefabId,
    /// The north-west tile of the instance, after it is turned.
    pub at: TilePos,
    /// How the prefab is turned and mirrored.
    #[serde(default, skip_serializing_if = "is_default")]
    pub orientation: Orientation,
    /// The height to which the ground under it is levelled. With none, the ground is left as it is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub base: Option<Height>,
    /// Where instances in one parent overlap, the one with the higher order is on top.
    #[serde(default, skip_serializing_if = "is_default")]
    pub order: i32,
    /// A name for this instance, instead of the prefab's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    /// The custom properties of this instance.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: BTreeMap<String, Value>,
}

impl Placement {
    pub(crate) fn new(prefab: PrefabId, at: TilePos) -> Self {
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

    /// Converts the prefab's tile positions to the parent's, given the prefab's size.
    pub fn transform(&self, size: TileSize) -> Transform {
        Transform::placing(size, self.orientation, self.at)
    }

    /// The parent's tiles that it covers, given the prefab's size.
    pub fn rect(&self, size: TileSize) -> TileRect {
        TileRect::new(self.at, self.orientation.size(size))
    }
}

merge_fields!(Placement { prefab, at, orientation, base, order, name, properties: Walk::values => unnamed });

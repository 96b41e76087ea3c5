//! Where an instance of a prefab stands.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::growth::Growth;
use crate::world::definitions::Value;
use crate::world::geometry::{Height, Orientation, TilePos, TileRect, TileSize, Transform};
use crate::world::ids::PrefabId;
use crate::world::merging::{Merge, Step, Versions, Walk, merge_fields};
use crate::world::text::is_default;

/// Where and how one instance of a prefab is placed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Placement {
    /// The prefab that it places.
    pub prefab: PrefabId,
    /// The north-west tile of the instance, after it is turned. If a building's prefab has grown north or west since
    /// it was placed, the building reaches beyond this tile. [`Instance::rect`](crate::world::Instance::rect) has it whole.
    pub at: TilePos,
    /// How far its prefab had grown when `at` was set. Later growth spreads from there, and moves nothing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) grown: Growth,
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
            grown: Growth::default(),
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

impl Merge for Placement {
    fn merge(walk: &mut Walk, versions: Versions<Self>) -> Self {
        let is_alike = |other: &Self| other.grown == versions.ours.grown;
        if is_alike(versions.theirs) && versions.base.is_none_or(is_alike) {
            return merge_by_field(walk, versions);
        }
        // A corner means nothing without the growth and the turn that it was measured with.
        let position = |placement: &Self| (placement.at, placement.grown, placement.orientation);
        let (at, grown, orientation) = versions.with(position, |positions| {
            walk.part(Step::named("at"), positions, |walk, positions| walk.value_shown_as(positions, |held| &held.0))
        });
        let positioned = |placement: &Self| Self { at, grown, orientation, ..placement.clone() };
        versions.with(positioned, |versions| merge_by_field(walk, versions))
    }
}

fn merge_by_field(walk: &mut Walk, versions: Versions<Placement>) -> Placement {
    merge_fields!(walk, versions, Placement {
        prefab, at, grown, orientation, base, order, name, properties: Walk::values => unnamed,
    })
}

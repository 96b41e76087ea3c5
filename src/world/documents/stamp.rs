//! Stamps: saved selections that designers paint with.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::world::content::Prefab;
use crate::world::document_kind::{DocumentKind, PrefabNames, UsedBy};
use crate::world::error::in_range;
use crate::world::ids::random_id;
use crate::world::merging::{Merge, merge_fields};
use crate::world::text::is_default;

random_id!(
    /// Identifies a stamp.
    StampId
);

/// Tiles, buildings and entities that can be put down many times. Unlike prefab instances, the results are not linked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stamp {
    /// The number key that selects it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub digit: Option<u8>,
    /// Which layers and floors it was taken from.
    pub extent: Extent,
    /// Its name and contents.
    pub picture: Arc<Prefab>,
}

/// Which layers and floors a selection or a stamp includes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Extent {
    /// The current layer of the current floor.
    Layer,
    /// Every layer of the current floor.
    Floor,
    /// Every floor. Such a stamp keeps its floor numbers, while the others are put down on the current floor.
    Stack,
}

impl DocumentKind for Stamp {
    type Id = StampId;

    const PATH: &str = "stamps/{}.ron";
    const TYPE_NAME: &str = "Stamp";
    const USED_BY: UsedBy = UsedBy::Designers;

    fn title(&self, _: &Self::Id, _: PrefabNames) -> String {
        format!("Stamp {:?}", self.picture.name)
    }

    fn validate(&self) -> Result<(), String> {
        self.digit.iter().try_for_each(|&digit| in_range("digit", digit, 1..=9))?;
        self.picture.validate()
    }
}

merge_fields!(Stamp { digit, extent, picture: Merge::merge });

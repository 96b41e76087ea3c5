//! Regions: the files that hold what designers paint and place directly on the world.

use serde::{Deserialize, Serialize};

use super::merge_floors::merge_region_content;
use super::storey::Content;
use crate::world::document_kind::{DocumentKind, PrefabNames, UsedBy};
use crate::world::geometry::{CHUNK, Grid, RegionPos};
use crate::world::ids::{DocumentId, Key};
use crate::world::merging::merge_fields;
use crate::world::text::is_default;

/// What designers have painted and placed on 8×8 chunks. Positions are relative to its north-west corner.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Region {
    /// The overmap kinds that were painted, one cell to a chunk.
    #[serde(skip_serializing_if = "Grid::is_empty")]
    pub overmap: Grid<Key>,
    /// Its tiles, heights, entities and buildings.
    #[serde(skip_serializing_if = "is_default")]
    pub content: Content,
}

impl DocumentKind for Region {
    type Id = RegionPos;

    const PATH: &str = "regions/{}.ron";
    const TYPE_NAME: &str = "Region";
    const USED_BY: UsedBy = UsedBy::Chunks;
    const IS_LAZY: bool = true;

    fn title(&self, pos: &RegionPos, _: PrefabNames) -> String {
        format!("The ground from {}", pos.rect().min)
    }

    fn validate(&self) -> Result<(), String> {
        self.overmap.validate().and(self.content.validate())
    }
}

merge_fields!(Region { overmap: |walk, kinds| walk.grid(kinds, CHUNK), content: merge_region_content => unnamed });

impl DocumentId for RegionPos {
    fn first() -> Self {
        Self::default()
    }

    fn to_file_stem(&self) -> String {
        format!("{}_{}", self.x, self.y)
    }

    fn from_file_stem(stem: &str) -> Option<Self> {
        let (x, y) = stem.split_once('_')?;
        Some(Self::new(x.parse::<u8>().ok()?.into(), y.parse::<u8>().ok()?.into()))
    }
}

//! Regions: the files that hold what designers paint and place directly on the world.

use serde::{Deserialize, Serialize};

use super::storey::Content;
use crate::world::geometry::Grid;
use crate::world::ids::Key;
use crate::world::text::is_default;

/// The hand work on 8×8 chunks, relative to their north-west corner.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Region {
    /// Painted kinds, one cell to a chunk.
    #[serde(skip_serializing_if = "Grid::is_empty")]
    pub overmap: Grid<Key>,
    #[serde(skip_serializing_if = "is_default")]
    pub content: Content,
}

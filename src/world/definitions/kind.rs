//! Overmap kinds, such as forest or ocean, and the terrain that each generates.

use serde::{Deserialize, Serialize};

use super::colour::Colour;
use crate::world::document_kind::{DocumentKind, PrefabNames, UsedBy};
use crate::world::error::{finite, in_range};
use crate::world::geometry::Height;
use crate::world::ids::Key;
use crate::world::merging::merge_fields;
use crate::world::text::is_default;

/// A kind of overmap tile, such as forest or ocean, and how its chunks are generated.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Kind {
    /// The name that the editor shows.
    pub name: String,
    /// Its place in the palette. The seed picks the first kind whose climate fits.
    pub order: i32,
    /// Its colour on the overmap.
    pub colour: Colour,
    /// How it meets its neighbours.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shape: KindShape,
    /// The lowest and highest ground.
    pub heights: (Height, Height),
    /// Ground tiles, each with a threshold. A tile of the world gets the first whose threshold is above the patch noise
    /// there (−1 to 1), or else the last.
    pub ground: Vec<(Key, f64)>,
    /// The ground along its own edge, such as the shallows of an ocean.
    #[serde(default, skip_serializing_if = "is_default")]
    pub edge: Option<Key>,
    /// The ground that it gives the edge of its neighbours, such as the sand round an ocean.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shore: Option<Key>,
    /// Objects to scatter, each with its chance on any one tile.
    #[serde(default, skip_serializing_if = "is_default")]
    pub scatter: Vec<(Key, f64)>,
    /// Where the seed generates it. A kind without a climate appears only where it is painted.
    #[serde(default, skip_serializing_if = "is_default")]
    pub climate: Option<Climate>,
}

/// How a kind meets its neighbours.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum KindShape {
    /// It blends into its neighbours along irregular edges.
    #[default]
    Natural,
    /// It fills exactly its chunk.
    Square,
    /// A strip over the seed's terrain, joined to neighbouring roads.
    Road(RoadStyle),
}

/// The cross-section of a road kind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoadStyle {
    /// Tiles of carriageway on each side of the centre line.
    pub lane: u8,
    /// Tiles of verge on each side.
    pub verge_width: u8,
    /// The ground tile of the verges.
    pub verge: Key,
    /// The marking tile of the centre line.
    pub line: Key,
    /// The ground tile that replaces the verges over water.
    pub bridge: Key,
}

/// The ranges of the seed's three climate noises in which a kind is generated. Each noise runs from −1 to 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Climate {
    /// The lowest and highest elevation.
    pub elevation: (f64, f64),
    /// The lowest and highest moisture.
    pub moisture: (f64, f64),
    /// The lowest and highest warmth.
    pub warmth: (f64, f64),
}

impl Default for Climate {
    fn default() -> Self {
        Self { elevation: (-1.0, 1.0), moisture: (-1.0, 1.0), warmth: (-1.0, 1.0) }
    }
}

impl DocumentKind for Kind {
    type Id = Key;

    const PATH: &str = "kinds/{}.ron";
    const TYPE_NAME: &str = "Kind";
    const USED_BY: UsedBy = UsedBy::Catalog;
    const EXPANDED_DEPTH: usize = 1;

    fn title(&self, _: &Self::Id, _: PrefabNames) -> String {
        format!("Kind {:?}", self.name)
    }

    fn validate(&self) -> Result<(), String> {
        in_range("the number of ground tiles", self.ground.len(), 1..=64)?;
        in_range("the lowest height", self.heights.0.steps(), 0..=self.heights.1.steps())?;
        if self.climate.is_some() && self.shape != KindShape::Natural {
            return Err("only a kind with the shape Natural can have a climate".into());
        }
        for (key, threshold) in &self.ground {
            finite(&format!("the threshold of {key}"), *threshold)?;
        }
        for (low, high) in self.climate.iter().flat_map(|climate| [climate.elevation, climate.moisture, climate.warmth])
        {
            finite("a limit of the climate", low).and(finite("a limit of the climate", high))?;
        }
        self.scatter.iter().try_for_each(|(key, chance)| in_range(&format!("the chance of {key}"), *chance, 0.0..=1.0))
    }
}

merge_fields!(Kind { name, order, colour, shape, heights, ground, edge, shore, scatter, climate });

//! Points of interest (POIs): large prefabs that claim whole chunks.

use serde::{Deserialize, Serialize};

use super::growth::Growth;
use super::placement::Placement;
use super::prefab::Prefab;
use crate::world::definitions::Value;
use crate::world::document_kind::{DocumentKind, PrefabNames, UsedBy};
use crate::world::error::in_range;
use crate::world::geometry::{CHUNK, TileRect, TileSize};
use crate::world::ids::PlacementId;
use crate::world::merging::{Merge, Versions, Walk, merge_fields};
use crate::world::text::is_default;

/// A point of interest: an instance of a prefab that covers whole chunks, such as a town.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Poi {
    /// The size of the area that it covers. It is stored here so that overlaps are known without reading the prefab.
    pub size: TileSize,
    /// Whether it stays out of the world until a game spawns it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dynamic: bool,
    /// Its prefab and its position in the world.
    pub placement: Placement,
}

impl Poi {
    pub(crate) fn new(placement: Placement, size: TileSize) -> Self {
        Self { size, dynamic: false, placement }
    }

    /// The tiles that it covers. They may reach past the world's edge, and wrap.
    pub fn rect(&self) -> TileRect {
        TileRect::new(self.placement.at, self.size)
    }

    /// The same POI, with its edges moved to another growth of its prefab.
    fn with_growth(&self, grown: Growth) -> Self {
        let orientation = self.placement.orientation;
        let rect = grown.turned(orientation).apply(self.placement.grown.turned(orientation).undo(self.rect()));
        let placement = Placement { at: rect.min, grown, ..self.placement.clone() };
        Self { size: rect.size(), placement, ..*self }
    }
}

impl DocumentKind for Poi {
    type Id = PlacementId;

    const PATH: &str = "pois/{}.ron";
    const TYPE_NAME: &str = "Poi";
    const USED_BY: UsedBy = UsedBy::Chunks;

    fn title(&self, _: &Self::Id, prefab_names: PrefabNames) -> String {
        let name = self.placement.name.clone().or_else(|| prefab_names(self.placement.prefab));
        format!("POI {:?}", name.unwrap_or_default())
    }

    fn validate(&self) -> Result<(), String> {
        let at = self.placement.at;
        let size = self.size;
        Value::validate_all(&self.placement.properties)?;
        in_range("the width", size.width, CHUNK..=Prefab::MAX_SIDE)?;
        in_range("the height", size.height, CHUNK..=Prefab::MAX_SIDE)?;
        [at.x, at.y].into_iter().try_for_each(|value| in_range("a position", value, -(1 << 20)..=1 << 20))?;
        self.placement.grown.validate()?;
        if [at.x, at.y, size.width, size.height].iter().all(|value| value % CHUNK == 0) {
            Ok(())
        } else {
            Err(format!("a POI's position and size are multiples of {CHUNK}, not {at} and {size}"))
        }
    }
}

impl Merge for Poi {
    /// Its edges merge as its prefab's do, apart from where it stands. So a resize merges with a move or another resize.
    fn merge(walk: &mut Walk, versions: Versions<Self>) -> Self {
        if versions.base.is_none() {
            return merge_by_field(walk, versions);
        }
        let grown = Growth::merged(versions.map(|poi| &poi.placement.grown));
        versions.with(|poi| poi.with_growth(grown), |versions| merge_by_field(walk, versions))
    }
}

fn merge_by_field(walk: &mut Walk, versions: Versions<Poi>) -> Poi {
    merge_fields!(walk, versions, Poi { size, dynamic, placement: Placement::merge => unnamed })
}

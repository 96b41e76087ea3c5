//! Export presets: the settings of an export, saved under a name.

use serde::{Deserialize, Serialize};

use super::export_format::Format;
use crate::world::document_kind::{DocumentKind, PrefabNames, UsedBy};
use crate::world::error::in_range;
use crate::world::geometry::TileRect;
use crate::world::ids::random_id;
use crate::world::merging::merge_fields;
use crate::world::text::is_default;

random_id!(
    /// Identifies an export preset.
    PresetId
);

/// The settings of an export that a team repeats.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Preset {
    /// The name by which it is chosen.
    pub name: String,
    /// The format to write.
    #[serde(default)]
    pub format: Format,
    /// Where to write, relative to the project's folder and with forward slashes.
    pub out: String,
    /// The part of the world to export: x, y, width and height, in tiles.
    #[serde(default, skip_serializing_if = "is_default")]
    pub region: Option<(i32, i32, i32, i32)>,
    /// Whether generated terrain is written out too.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bake: bool,
}

impl Preset {
    /// Its region as a rectangle.
    pub fn area(&self) -> Option<TileRect> {
        self.region.map(|(x, y, width, height)| TileRect::new((x, y).into(), (width, height).into()))
    }
}

impl DocumentKind for Preset {
    type Id = PresetId;

    const PATH: &str = "exports/{}.ron";
    const TYPE_NAME: &str = "Preset";
    const USED_BY: UsedBy = UsedBy::Designers;
    const EXPANDED_DEPTH: usize = 1;

    fn title(&self, _: &Self::Id, _: PrefabNames) -> String {
        format!("Export preset {:?}", self.name)
    }

    fn validate(&self) -> Result<(), String> {
        let Some((x, y, width, height)) = self.region else { return Ok(()) };
        [x, y].into_iter().try_for_each(|value| in_range("a position", value, -1_000_000_000..=1_000_000_000))?;
        [width, height].into_iter().try_for_each(|side| in_range("a side of the region", side, 1..=32768))
    }
}

merge_fields!(Preset { name, format, out, region, bake });

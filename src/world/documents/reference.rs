//! Reference pictures: sketches and maps that lie over the canvas, to be traced.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::world::document_kind::{DocumentKind, PrefabNames, UsedBy};
use crate::world::error::in_range;
use crate::world::geometry::Floor;
use crate::world::ids::random_id;
use crate::world::merging::{Merge, Versions, Walk, merge_fields};
use crate::world::text::is_default;

random_id!(
    /// Identifies a reference picture, and its image.
    ReferenceId
);

/// Where and how a reference picture shows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReferencePicture {
    /// The name that the editor shows.
    pub name: String,
    /// Its north-west corner, in the world's tiles.
    pub at: DVec2,
    /// How many tiles it covers from west to east. Its height follows from its pixels.
    pub width: f64,
    /// The width and the height of its image.
    pub pixels: (u32, u32),
    /// From 0 to 1.
    pub opacity: f32,
    /// The only floor that it shows on. With none, it shows on all.
    #[serde(default, skip_serializing_if = "is_default")]
    pub floor: Option<Floor>,
    /// A locked picture cannot be moved or scaled, and clicks go through it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub locked: bool,
    /// Whether the canvas leaves it out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
}

impl ReferencePicture {
    /// The widths that it can have, in tiles.
    pub const WIDTHS: std::ops::RangeInclusive<f64> = 1.0..=32768.0;
    /// The longest side of its image, in pixels.
    pub const MAX_SIDE: u32 = 4096;

    /// Its width and its height, in tiles.
    pub fn size(&self) -> DVec2 {
        DVec2::new(self.width, self.width * f64::from(self.pixels.1) / f64::from(self.pixels.0))
    }
}

impl DocumentKind for ReferencePicture {
    type Id = ReferenceId;

    const PATH: &str = "references/{}.ron";
    const TYPE_NAME: &str = "ReferencePicture";
    const USED_BY: UsedBy = UsedBy::Designers;

    fn title(&self, _: &Self::Id, _: PrefabNames) -> String {
        format!("Reference picture {:?}", self.name)
    }

    fn validate(&self) -> Result<(), String> {
        self.at.to_array().into_iter().try_for_each(|value| in_range("a position", value, -2e6..=2e6))?;
        let sides = <[u32; 2]>::from(self.pixels);
        sides.into_iter().try_for_each(|side| in_range("a side in pixels", side, 1..=Self::MAX_SIDE))?;
        in_range("width", self.width, Self::WIDTHS)?;
        in_range("its height", self.size().y, 0.0..=*Self::WIDTHS.end())?;
        in_range("opacity", self.opacity, 0.0..=1.0)
    }
}

merge_fields!(ReferencePicture { name, at, width, pixels, opacity, floor, locked, hidden });

/// The bytes of a reference picture's PNG file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReferenceImage(pub Vec<u8>);

impl DocumentKind for ReferenceImage {
    type Id = ReferenceId;

    const PATH: &str = "references/{}.png";
    const TYPE_NAME: &str = "";
    const USED_BY: UsedBy = UsedBy::Designers;
    const IS_LAZY: bool = true;

    fn title(&self, _: &Self::Id, _: PrefabNames) -> String {
        "The image of a reference picture".into()
    }
}

impl Merge for ReferenceImage {
    fn merge(walk: &mut Walk, versions: Versions<Self>) -> Self {
        walk.whole(versions)
    }
}

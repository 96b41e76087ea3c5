//! The image of a tileset, kept as the bytes of its PNG file.

use crate::world::document_kind::{DocumentKind, PrefabNames, UsedBy};
use crate::world::ids::Key;

/// The bytes of a PNG file.
pub type Image = [u8];

impl DocumentKind for Image {
    type Id = Key;

    const PATH: &str = "tilesets/{}.png";
    const TYPE_NAME: &str = "";
    const USED_BY: UsedBy = UsedBy::Chunks;
    const IS_LAZY: bool = true;

    fn title(&self, _: &Self::Id, _: PrefabNames) -> String {
        "Art".into()
    }
}

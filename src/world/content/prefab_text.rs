//! A prefab as its file holds it: counted from the corner that it began with, however it has grown since.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::growth::Growth;
use super::prefab::Prefab;
use super::storey::Content;
use crate::world::definitions::Value;
use crate::world::error::in_range;
use crate::world::geometry::{TilePos, TileSize};
use crate::world::ids::Key;
use crate::world::text::is_default;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Prefab", deny_unknown_fields)]
struct PrefabText {
    name: String,
    size: TileSize,
    #[serde(default, skip_serializing_if = "is_default")]
    grown: Growth,
    #[serde(default, skip_serializing_if = "is_default")]
    roof: Option<Key>,
    #[serde(default, skip_serializing_if = "is_default")]
    tags: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    generated: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    properties: BTreeMap<String, Value>,
    #[serde(default)]
    content: Content,
}

impl Serialize for Prefab {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { name, size, grown, roof, tags, generated, properties, content } = self.clone();
        let size = grown.original_size(size);
        let content = content.shifted(TilePos::ZERO - grown.origin());
        PrefabText { name, size, grown, roof, tags, generated, properties, content }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Prefab {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let PrefabText { name, size, grown, roof, tags, generated, properties, content } =
            PrefabText::deserialize(deserializer)?;
        let mut prefab = Self { name, size, grown: Growth::default(), roof, tags, generated, properties, content };
        if !is_default(&grown) {
            let is_sound = in_range("a side", size.longest_side(), 1..=Self::MAX_SIDE).and(grown.validate());
            is_sound.map_err(serde::de::Error::custom)?;
            prefab.set_bounds(grown.apply(size.rect()));
        }
        Ok(prefab)
    }
}

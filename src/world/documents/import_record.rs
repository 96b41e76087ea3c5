//! What an import brought in. An update compares with it, to tell changes in the source from those made here.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::world::content::Prefab;
use crate::world::definitions::{DecorationRule, EntityType, RuleId, TileDef, Value};
use crate::world::document_kind::{DocumentKind, PrefabNames, UsedBy};
use crate::world::error::in_range;
use crate::world::geometry::{Floor, TilePos, TileSize};
use crate::world::ids::{Key, PlacementId, PrefabId, random_id};
use crate::world::merging::{Merge, Versions, Walk};
use crate::world::text::is_default;

random_id!(
    /// Identifies the record of an import.
    ImportId
);

/// One thing that was imported, as it was then.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Import", deny_unknown_fields)]
pub struct ImportRecord {
    /// The file that it came from, with the name of its folder. The rest of the path differs between machines.
    pub file: String,
    pub what: Imported,
}

/// The kinds of thing that an update can bring in again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Imported {
    Map(ImportedMap),
    Sheet(ImportedSheet),
    Class(EntityType),
    Rules(BTreeMap<RuleId, DecorationRule>),
}

/// A map, or one level of a file that has several.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ImportedMap {
    /// The level's id in its file.
    #[serde(default, skip_serializing_if = "is_default")]
    pub level: String,
    /// The choices that it was imported with, in RON. An update repeats them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub options: String,
    /// The prefab that it became. Without one, it was painted on the ground.
    #[serde(default, skip_serializing_if = "is_default")]
    pub prefab: Option<PrefabId>,
    /// Where it was put.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sites: Vec<ImportedSite>,
    /// The project's layer for each of its own, by name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub layers: BTreeMap<String, Key>,
    /// Its tiles, entities and properties, unless it is too large for a prefab.
    #[serde(default, skip_serializing_if = "is_default")]
    pub picture: Option<Arc<Prefab>>,
}

/// A place on the world where an imported map was put.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ImportedSite {
    /// The name of the source's world that put it there, if one did.
    #[serde(default, skip_serializing_if = "is_default")]
    pub layout: String,
    /// The tile on which that world's origin lies.
    pub origin: TilePos,
    pub at: TilePos,
    pub size: TileSize,
    #[serde(default, skip_serializing_if = "is_default")]
    pub floor: Floor,
    /// The path of its instance. It is empty for ground.
    #[serde(default, skip_serializing_if = "is_default")]
    pub instance: Vec<PlacementId>,
}

/// The tiles of a tileset, as its sources described them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ImportedSheet {
    pub tileset: Key,
    /// The files that described it: a tileset file, or each map that has a copy of one.
    #[serde(default)]
    pub sources: Vec<String>,
    /// Each tile, by its place in the source.
    #[serde(default)]
    pub tiles: BTreeMap<String, TileDef>,
}

impl DocumentKind for ImportRecord {
    type Id = ImportId;

    const PATH: &str = "imports/{}.ron";
    const TYPE_NAME: &str = "Import";
    const USED_BY: UsedBy = UsedBy::Designers;
    const IS_LAZY: bool = true;
    const EXPANDED_DEPTH: usize = 3;

    fn title(&self, _: &Self::Id, _: PrefabNames) -> String {
        format!("The record of importing {}", self.file)
    }

    fn validate(&self) -> Result<(), String> {
        match &self.what {
            Imported::Map(map) => {
                let positions = map.sites.iter().flat_map(|site| [site.origin, site.at, site.size.rect().max]);
                let mut numbers = positions.flat_map(|pos| [pos.x, pos.y]);
                numbers.try_for_each(|number| in_range("a position", number, -(1 << 24)..=1 << 24))?;
                map.picture.iter().try_for_each(|picture| picture.validate())
            }
            Imported::Sheet(sheet) => sheet.tiles.values().try_for_each(|tile| Value::validate_all(&tile.properties)),
            Imported::Class(class) => class.validate(),
            Imported::Rules(rules) => rules.values().try_for_each(DecorationRule::validate),
        }
    }
}

/// A record only mirrors other files. Whatever is worth a question is asked about those, so it never conflicts.
impl Merge for ImportRecord {
    fn merge(_: &mut Walk, Versions { base, ours, theirs }: Versions<Self>) -> Self {
        let mut merged = ours.clone();
        if let (Imported::Sheet(sheet), Imported::Sheet(other)) = (&mut merged.what, &theirs.what) {
            sheet.sources.extend(other.sources.iter().cloned());
            sheet.sources.sort();
            sheet.sources.dedup();
            for (place, theirs) in &other.tiles {
                let held = base.and_then(|base| match &base.what {
                    Imported::Sheet(sheet) => sheet.tiles.get(place).cloned(),
                    _ => None,
                });
                let ours = sheet.tiles.get(place).unwrap_or(theirs);
                let base = held.unwrap_or_else(|| TileDef::ancestor(ours, theirs));
                let tile = Walk::favouring_ours(&base, ours, theirs).0;
                sheet.tiles.insert(place.clone(), tile);
            }
        }
        merged
    }
}

//! The type paths that a BYOND export gives to tiles and entities.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::world::document_kind::{DocumentKind, PrefabNames, UsedBy};
use crate::world::ids::Key;
use crate::world::merging::{Walk, merge_fields};
use crate::world::text::{is_default, unique_map};

/// The BYOND type paths that differ from the defaults. An empty one leaves its tile or entity out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TypePaths {
    /// The `/area` of indoor tiles.
    #[serde(skip_serializing_if = "is_default")]
    pub indoor_area: Option<String>,
    /// The `/area` of outdoor tiles.
    #[serde(skip_serializing_if = "is_default")]
    pub outdoor_area: Option<String>,
    /// Type paths by the key of a tile.
    #[serde(deserialize_with = "unique_map")]
    pub tiles: BTreeMap<Key, String>,
    /// Type paths by the key of an entity type.
    #[serde(deserialize_with = "unique_map")]
    pub entities: BTreeMap<Key, String>,
}

impl DocumentKind for TypePaths {
    type Id = ();

    const PATH: &str = "exports/byond.ron";
    const TYPE_NAME: &str = "TypePaths";
    const USED_BY: UsedBy = UsedBy::Designers;

    fn title(&self, _: &Self::Id, _: PrefabNames) -> String {
        "The BYOND type paths".into()
    }

    fn validate(&self) -> Result<(), String> {
        let check = |path: &String, roots: &[&str]| {
            let is_name = |name: &str| {
                name.starts_with(|letter: char| !letter.is_ascii_digit())
                    && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
            };
            let names: Vec<_> = path.strip_prefix('/').unwrap_or_default().split('/').collect();
            if roots.contains(&names[0]) && names.into_iter().all(is_name) {
                return Ok(());
            }
            Err(format!("{path:?} is not a type path under /{}, such as /{}/example", roots.join(" or /"), roots[0]))
        };
        self.indoor_area.iter().chain(&self.outdoor_area).try_for_each(|path| check(path, &["area"]))?;
        [(&self.tiles, &["turf", "obj", "mob"][..]), (&self.entities, &["obj", "mob"])].into_iter().try_for_each(
            |(paths, roots)| paths.values().filter(|path| !path.is_empty()).try_for_each(|path| check(path, roots)),
        )
    }
}

merge_fields!(TypePaths { indoor_area, outdoor_area, tiles: Walk::values, entities: Walk::values });

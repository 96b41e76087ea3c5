//! What a project keeps about its exports.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::error::in_range;
use super::text::{is_default, unique_map};
use super::{Key, TileRect};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "editor", derive(clap::ValueEnum))]
pub enum Format {
    /// One .skyworld file, for the Skywright runtime
    #[default]
    World,
    /// A folder of Tiled JSON maps, which Phaser loads too
    Tiled,
    /// A folder of scenes for Godot 4.3 and later
    Godot,
    /// A folder of BYOND maps
    Dmm,
}

/// An export that a team repeats.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Preset {
    pub name: String,
    #[serde(default)]
    pub format: Format,
    /// From the project's folder, with forward slashes.
    pub out: String,
    /// x, y, width and height, in tiles.
    #[serde(default, skip_serializing_if = "is_default")]
    pub region: Option<(i32, i32, i32, i32)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub bake: bool,
}

impl Preset {
    pub fn area(&self) -> Option<TileRect> {
        self.region.map(|(x, y, width, height)| TileRect::new((x, y).into(), (width, height).into()))
    }

    pub(super) fn validate(&self) -> Result<(), String> {
        let Some((x, y, width, height)) = self.region else { return Ok(()) };
        [x, y].into_iter().try_for_each(|value| in_range("a position", value, -1_000_000_000..=1_000_000_000))?;
        [width, height].into_iter().try_for_each(|side| in_range("a side of the region", side, 1..=32768))
    }
}

/// The BYOND type paths that differ from the defaults. An empty one leaves its tile or entity out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TypePaths {
    #[serde(skip_serializing_if = "is_default")]
    pub indoor_area: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub outdoor_area: Option<String>,
    #[serde(deserialize_with = "unique_map")]
    pub tiles: BTreeMap<Key, String>,
    #[serde(deserialize_with = "unique_map")]
    pub entities: BTreeMap<Key, String>,
}

impl TypePaths {
    pub(super) fn validate(&self) -> Result<(), String> {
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

//! What a project keeps about its exports.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, PoisonError};

use serde::de::{self, DeserializeSeed, EnumAccess, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::error::in_range;
use super::text::{is_default, unique_map};
use super::{Key, TileRect};

/// The name of an export format, such as `Tiled`. The exporters say which names exist.
///
/// It is stored as the variant of an enum is: without quotes in RON, and as a string in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format(&'static str);

impl Format {
    /// The `.skyworld` bundle, which is the default.
    pub const BUNDLE: Self = Self("World");

    /// A name is ASCII letters and digits, and starts with a capital.
    pub const fn named(name: &'static str) -> Self {
        Self(name)
    }

    /// Its name as it is stored.
    pub const fn name(self) -> &'static str {
        self.0
    }

    /// Its name on the command line.
    pub fn flag(self) -> String {
        self.0.to_ascii_lowercase()
    }
}

impl Default for Format {
    fn default() -> Self {
        Self::BUNDLE
    }
}

impl Serialize for Format {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_unit_variant("Format", 0, self.0)
    }
}

impl<'de> Deserialize<'de> for Format {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_enum("Format", &[], FormatName)
    }
}

/// Reads a variant of any name as a [`Format`].
struct FormatName;

impl<'de> DeserializeSeed<'de> for FormatName {
    type Value = Format;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Format, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl<'de> Visitor<'de> for FormatName {
    type Value = Format;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("the name of an export format, such as Tiled")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, access: A) -> Result<Format, A::Error> {
        let (format, variant) = access.variant_seed(self)?;
        variant.unit_variant().map(|()| format)
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Format, E> {
        // Serde writes only variant names that live for ever, so each different name is kept, once.
        static NAMES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
        let starts_with_letter = name.starts_with(|letter: char| letter.is_ascii_alphabetic());
        if !starts_with_letter || name.len() > 32 || !name.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            return Err(E::invalid_value(de::Unexpected::Str(name), &self));
        }
        let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = names.get(name).copied().unwrap_or_else(|| name.to_owned().leak());
        names.insert(kept);
        Ok(Format(kept))
    }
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

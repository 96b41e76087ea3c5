//! The name of an export format, as a preset stores it.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use serde::de::{self, DeserializeSeed, EnumAccess, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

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

//! Reading RON files, which people may have edited by hand, within limits on their size.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::error::LoadError;

/// The size of the largest document that is read.
pub const MAX_FILE_BYTES: u64 = 64 << 20;
/// The most entities, placements or anything else in one map.
pub(super) const MAX_ENTRIES: usize = 100_000;

thread_local! {
    /// The grid blocks that the file being parsed has unpacked so far. A few bytes of text can unpack to megabytes,
    /// so there is a limit for each file, and serde has no other place in which to keep the count.
    static BLOCKS_READ: std::cell::Cell<usize> = const { std::cell::Cell::new(0) };
}

/// Starts the count of grid blocks for another file.
pub(super) fn reset_block_count() {
    BLOCKS_READ.set(0);
}

/// Adds to the count of grid blocks in the file being parsed, and returns the total.
pub(super) fn count_blocks(blocks: usize) -> usize {
    BLOCKS_READ.set(BLOCKS_READ.get() + blocks);
    BLOCKS_READ.get()
}

/// The default of a factor along each axis.
pub(crate) fn unscaled() -> glam::Vec2 {
    glam::Vec2::ONE
}

pub(crate) fn is_unscaled(factors: &glam::Vec2) -> bool {
    *factors == unscaled()
}

/// The default of an opacity.
pub(crate) fn opaque() -> f32 {
    1.0
}

pub(crate) fn is_opaque(opacity: &f32) -> bool {
    *opacity == opaque()
}

/// Stores a type as its `Display` text and reads it back with `FromStr`.
macro_rules! stored_as_text {
    ($name:ty) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use stored_as_text;

/// The text of a file, without any byte-order mark.
pub(crate) fn text_of<'a>(file: &str, bytes: &'a [u8]) -> Result<&'a str, LoadError> {
    match std::str::from_utf8(bytes) {
        Ok(text) => Ok(text.trim_start_matches('\u{feff}')),
        Err(error) => Err(LoadError::invalid(file, format!("it is not UTF-8 text ({error}): save it as UTF-8"))),
    }
}

pub(crate) fn parse<'a, T: Deserialize<'a>>(file: &str, text: &'a str) -> Result<T, LoadError> {
    let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    reset_block_count();
    options.from_str(text).map_err(|error| {
        let is_marker = |line: &str| ["<<<<<<<", "=======", ">>>>>>>"].iter().any(|marker| line.starts_with(marker));
        let (line, column, cause) = match text.lines().position(is_marker) {
            Some(index) => {
                (index + 1, 1, "a merge has left a conflict marker here: keep one side, and delete the markers".into())
            }
            None => (error.span.end.line, error.span.end.col, error.code.to_string()),
        };
        LoadError::Syntax { file: file.into(), line, column, cause }
    })
}

#[cfg(feature = "editor")]
pub(crate) fn parse_json<'a, T: Deserialize<'a>>(file: &str, text: &'a str) -> Result<T, LoadError> {
    reset_block_count();
    serde_json::from_str(text).map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause).into();
        // serde_json counts bytes, and people count letters.
        let row = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
        let column = row.char_indices().take_while(|&(byte, _)| byte < error.column()).count().max(1);
        LoadError::Syntax { file: file.into(), line: error.line(), column, cause }
    })
}

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Reads a map, refusing a repeated key: after a careless merge, keeping only the last would lose work.
pub(super) fn unique_map<'de, D, K, V, M>(deserializer: D) -> Result<M, D::Error>
where
    D: Deserializer<'de>,
    K: Deserialize<'de> + Ord + fmt::Display,
    V: Deserialize<'de>,
    M: From<BTreeMap<K, V>> + std::borrow::Borrow<BTreeMap<K, V>>,
{
    struct Unique<K, V>(PhantomData<(K, V)>);

    impl<'de, K: Deserialize<'de> + Ord + fmt::Display, V: Deserialize<'de>> Visitor<'de> for Unique<K, V> {
        type Value = BTreeMap<K, V>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a map")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Self::Value, A::Error> {
            let mut map = BTreeMap::new();
            while let Some(key) = access.next_key::<K>()? {
                if map.contains_key(&key) {
                    return Err(serde::de::Error::custom(format!("the entry {key} appears twice")));
                }
                if map.len() == MAX_ENTRIES {
                    return Err(serde::de::Error::custom(format!(
                        "this holds more than the limit of {MAX_ENTRIES} entries"
                    )));
                }
                map.insert(key, access.next_value()?);
            }
            Ok(map)
        }
    }

    deserializer.deserialize_map(Unique(PhantomData)).map(M::from)
}

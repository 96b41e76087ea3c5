//! Permanent names: keys, which people choose, and ids, which are random.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::text::stored_as_text;

/// What tells the documents of one kind apart, and names their files.
pub(crate) trait DocumentId: Clone + 'static {
    /// The id that sorts before all others.
    fn first() -> Self;
    /// The name of the document's file, without its folder or extension.
    fn to_file_stem(&self) -> String;
    /// The id that a file's name stands for, if any.
    fn from_file_stem(stem: &str) -> Option<Self>;
}

/// The permanent name of a tile, layer, overmap kind, entity type or tileset. Make one with [`str::parse`].
///
/// It has 1 to 64 of `a-z`, `0-9`, `_` and `-`, so it is safe as a file name on every system.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(Arc<str>);

/// Windows keeps these names for devices, whatever a file's extension.
fn is_device(name: &str) -> bool {
    matches!(
        name.as_bytes(),
        b"con" | b"prn" | b"aux" | b"nul" | [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']
    )
}

impl Key {
    /// Stands for no tile where a file must name one: as a kind's ground, or as the default roof.
    pub(crate) const NO_TILE: &str = "-";

    pub(crate) fn built_in(text: &'static str) -> Self {
        Self(text.into())
    }

    /// Turns any name into a key, and adds a number while `taken` says that the key is in use.
    pub(crate) fn unused(name: &str, taken: impl Fn(&str) -> bool) -> Self {
        let words = name.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let mut stem = words.collect::<Vec<_>>().join("_").to_ascii_lowercase();
        stem.truncate(48);
        let stem = if stem.is_empty() { "new".into() } else { stem };
        let mut candidates = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}_{number}")));
        Self(candidates.find(|candidate| !taken(candidate) && !is_device(candidate)).unwrap_or_default().into())
    }

    /// The key as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Key {
    type Err = String;
    fn from_str(text: &str) -> Result<Self, String> {
        let allowed = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-');
        if is_device(text) {
            Err(format!("{text:?} cannot be a key, because Windows allows no file of that name"))
        } else if (1..=64).contains(&text.len()) && text.bytes().all(allowed) {
            Ok(Self(text.into()))
        } else {
            Err(format!("{text:?} is not a key: use 1 to 64 of a-z, 0-9, _ and -"))
        }
    }
}

impl std::borrow::Borrow<str> for Key {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

stored_as_text!(Key);

impl DocumentId for Key {
    fn first() -> Self {
        Self::built_in("-")
    }

    fn to_file_stem(&self) -> String {
        self.to_string()
    }

    fn from_file_stem(stem: &str) -> Option<Self> {
        stem.parse().ok()
    }
}

/// The id of a document of which a project has only one.
impl DocumentId for () {
    fn first() {}

    fn to_file_stem(&self) -> String {
        String::new()
    }

    fn from_file_stem(_: &str) -> Option<Self> {
        Some(())
    }
}

/// Declares an id of 48 random bits, so that ids made on different branches do not collide.
macro_rules! random_id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u64);

        impl $name {
            /// An id from the low 48 bits of a random number.
            pub const fn from_bits(bits: u64) -> Self {
                Self(bits & 0xffff_ffff_ffff)
            }

            /// The id as a number.
            #[allow(dead_code, reason = "only some kinds of id are read as numbers")]
pub const fn bits(self) -> u64 {
                self.0
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, "{:012x}", self.0)
            }
        }

        impl std::str::FromStr for $name {
            type Err = String;
            fn from_str(text: &str) -> Result<Self, String> {
                u64::from_str_radix(text, 16)
                    .ok()
                    .filter(|_| text.len() == 12)
                    .map(Self)
                    .ok_or_else(|| format!("{text:?} is not an id of 12 hexadecimal digits"))
            }
        }

        impl $crate::world::ids::DocumentId for $name {
            fn first() -> Self {
                Self(0)
            }

            fn to_file_stem(&self) -> String {
                self.to_string()
            }

            fn from_file_stem(stem: &str) -> Option<Self> {
                stem.parse().ok()
            }
        }

        $crate::world::text::stored_as_text!($name);
    };
}
pub(super) use random_id;

random_id!(
    /// Identifies a prefab.
    PrefabId
);
random_id!(
    /// Identifies the placement of a prefab instance or a POI.
    PlacementId
);
random_id!(
    /// Identifies a floor of a prefab. It stays the same when the floors are reordered.
    StoreyId
);
random_id!(
    /// Identifies an entity within the prefab or region that holds it.
    EntityId
);
random_id!(
    /// Identifies a district.
    DistrictId
);

//! What every kind of style shares. A style says which tiles a road, a building or a district is made of.
//!
//! To add a kind, implement [`Style`] for its document, name it in [`StyleKind`], and give it a row in `styles.rs`.

use serde::{Deserialize, Serialize};

use crate::world::ids::Key;

/// What a style describes. A kind may name styles of the kinds before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum StyleKind {
    /// A road, a path, a river or a wall.
    Road,
    /// A generated building.
    Building,
    /// The streets, buildings and open land of a district.
    District,
}

impl StyleKind {
    /// What messages call a style of this kind.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Road => "road style",
            Self::Building => "building style",
            Self::District => "district style",
        }
    }

    /// What it describes, such as `"building"`.
    pub fn word(self) -> &'static str {
        self.noun().trim_end_matches(" style")
    }
}

/// What a key in a style stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Named {
    Tile,
    EntityType,
    Style(StyleKind),
}

/// A key in a style.
#[derive(Clone, Debug, PartialEq)]
pub struct Reference {
    pub named: Named,
    pub key: Key,
}

/// Visits the keys in a style. Each becomes what the function returns, and without one is removed.
pub struct References<'a>(pub &'a mut dyn FnMut(Reference) -> Option<Key>);

impl References<'_> {
    fn changed(&mut self, named: Named, key: &Key) -> Option<Key> {
        (self.0)(Reference { named, key: key.clone() })
    }

    pub fn optional(&mut self, named: Named, key: &mut Option<Key>) {
        *key = key.as_ref().and_then(|key| self.changed(named, key));
    }

    pub fn list(&mut self, named: Named, keys: &mut Vec<Key>) {
        self.entries(named, keys, |key| key);
    }

    /// A list whose entries each hold a key, and go when that does.
    pub fn entries<T>(&mut self, named: Named, entries: &mut Vec<T>, key_of: impl Fn(&mut T) -> &mut Key) {
        entries.retain_mut(|entry| {
            let key = key_of(entry);
            self.changed(named, key).map(|new| *key = new).is_some()
        });
    }
}

/// A kind of style. It also has a field `name`, and its default is what a new style starts as.
pub trait Style: Clone + Default {
    /// Visits every key in it. Renaming, deleting, listing uses and checking all follow from this.
    fn references(&mut self, visit: &mut References);
}

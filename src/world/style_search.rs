//! Finding a world's styles, and what they name.

use super::documents::{Document, Named, Reference, StyleKind};
use super::ids::{DocumentId, Key};
use super::state::World;

impl World {
    /// The styles of a kind, in order of key.
    pub(crate) fn styles(&self, kind: StyleKind) -> impl Iterator<Item = (&Key, &Document)> {
        let keys = self.document_keys_from(kind.document_key(Key::first()));
        keys.filter_map(|key| Some((key.style()?.1, self.document(key).ok()??)))
    }

    /// The key and the name of each style of a kind, in order of name.
    pub(crate) fn style_names(&self, kind: StyleKind) -> Vec<(&Key, &str)> {
        let mut names: Vec<_> = self.styles(kind).filter_map(|(key, style)| Some((key, style.style_name()?))).collect();
        names.sort_by_cached_key(|&(_, name)| name.to_lowercase());
        names
    }

    /// Whether it has something that a style names.
    pub(crate) fn defines(&self, Reference { named, key }: &Reference) -> bool {
        let catalog = self.catalog();
        match *named {
            Named::Tile => catalog.tile_by_key(key.as_str()).is_some(),
            Named::EntityType => catalog.entity_type(key.as_str()).is_some(),
            Named::Style(kind) => self.slot(&kind.document_key(key.clone())).is_some(),
        }
    }
}

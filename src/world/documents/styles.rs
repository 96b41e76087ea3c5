//! The table of the kinds of style, which lets code handle a style without knowing its kind.

use std::sync::Arc;

use super::style::{Reference, References, Style, StyleKind};
use super::{Document, DocumentKey, kinds};
use crate::world::ids::Key;

/// A row is `Kind => Variant`, where the variant is that of the document table.
macro_rules! style_kinds {
    ($($kind:ident => $variant:ident,)+) => {
        impl StyleKind {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$kind),+];

            /// The document that holds the style of this kind with a key.
            pub fn document_key(self, key: Key) -> DocumentKey {
                match self {
                    $(Self::$kind => DocumentKey::$variant(key),)+
                }
            }

            /// A new style, which names no tiles yet.
            pub fn blank(self) -> Document {
                match self {
                    $(Self::$kind => Document::$variant(kinds::$variant::default().into()),)+
                }
            }
        }

        impl DocumentKey {
            /// Its kind and key, if it is a style's.
            pub fn style(&self) -> Option<(StyleKind, &Key)> {
                match self {
                    $(Self::$variant(key) => Some((StyleKind::$kind, key)),)+
                    _ => None,
                }
            }
        }

        impl Document {
            /// Its name, if it is a style.
            pub fn style_name(&self) -> Option<&str> {
                match self {
                    $(Self::$variant(style) => Some(&style.name),)+
                    _ => None,
                }
            }

            /// Changes its name, if it is a style.
            pub fn name_style(&mut self, name: &str) {
                match self {
                    $(Self::$variant(style) => Arc::make_mut(style).name = name.into(),)+
                    _ => {}
                }
            }

            /// Changes the keys in it, if it is a style. See [`References`].
            pub fn change_style_references(&mut self, mut change: impl FnMut(Reference) -> Option<Key>) {
                match self {
                    $(Self::$variant(style) => Arc::make_mut(style).references(&mut References(&mut change)),)+
                    _ => {}
                }
            }
        }
    };
}

style_kinds! {
    Road => RoadProfile,
    Building => BuildingStyle,
    District => DistrictTheme,
}

impl Document {
    /// The keys in it, if it is a style.
    pub fn style_references(&self) -> Vec<Reference> {
        let mut found = Vec::new();
        self.clone().change_style_references(|reference| {
            found.push(reference);
            None
        });
        found
    }
}

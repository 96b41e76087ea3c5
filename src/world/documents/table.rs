//! The macro that turns the table of document kinds into code.

/// Declares `DocumentKey` and `Document`, with one variant for each row, and two macros that match on every kind.
///
/// A row is `Variant(Id) => Type`, or `Variant => Type` if a project has only one such document.
macro_rules! document_table {
    ($($variant:ident $(($id:ty))? => $type:ident,)+) => {
        /// Identifies a document of a world. Serde stores it as the document's path, such as `"kinds/forest.ron"`.
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) enum DocumentKey {
            $($variant $(($id))?,)+
        }

        /// The contents of a document. Serde writes the contents alone, and a `&DocumentKey` is the seed that reads them.
        #[derive(Clone, Debug, PartialEq, serde::Serialize)]
        #[serde(untagged)]
        pub(crate) enum Document {
            $($variant(std::sync::Arc<$type>),)+
        }

        /// Converts between a kind of document and its variants of [`DocumentKey`] and [`Document`].
        pub(crate) trait DocumentVariant: $crate::world::document_kind::DocumentKind + 'static {
            /// The key of the document of this kind that has an id.
            fn key(id: Self::Id) -> DocumentKey;
            /// The id in a key, if the key is of this kind.
            fn id(key: &DocumentKey) -> Option<&Self::Id>;
            /// A document with these contents.
            fn document(contents: std::sync::Arc<Self>) -> Document;
            /// The contents of a document, if it is of this kind.
            fn contents(document: &Document) -> Option<&std::sync::Arc<Self>>;
        }

        $(impl DocumentVariant for $type {
            document_table!(@key_and_id $variant $($id)?);

            fn document(contents: std::sync::Arc<Self>) -> Document {
                Document::$variant(contents)
            }

            fn contents(document: &Document) -> Option<&std::sync::Arc<Self>> {
                if let Document::$variant(contents) = document { Some(contents) } else { None }
            }
        })+

        impl DocumentKey {
            /// The first possible key of each kind, in the table's order.
            pub fn one_of_each_kind() -> impl Iterator<Item = Self> {
                [$($type::key($crate::world::ids::DocumentId::first())),+].into_iter()
            }
        }

        /// `with_kind!(&key, T => expression)` evaluates the expression with `T` as the type of the key's document.
        ///
        /// It also takes a document, as `with_kind!(Document: &document, T => expression)`.
        macro_rules! with_kind {
            ($enum:ident: $value:expr, $alias:ident => $body:expr) => {
                match $value {
                    $($enum::$variant { .. } => {
                        type $alias = $crate::world::documents::kinds::$variant;
                        $body
                    })+
                }
            };
            ($key:expr, $alias:ident => $body:expr) => {
                with_kind!(DocumentKey: $key, $alias => $body)
            };
        }
        pub(super) use with_kind;

        /// Each kind's type under the name of its variant, so that `with_kind!` can name it from any module.
        pub(super) mod kinds {
            $(pub type $variant = $crate::world::documents::$type;)+
        }
    };
    (@key_and_id $variant:ident) => {
        fn key((): ()) -> DocumentKey {
            DocumentKey::$variant
        }

        fn id(key: &DocumentKey) -> Option<&()> {
            matches!(key, DocumentKey::$variant).then_some(&())
        }
    };
    (@key_and_id $variant:ident $id:ty) => {
        fn key(id: $id) -> DocumentKey {
            DocumentKey::$variant(id)
        }

        fn id(key: &DocumentKey) -> Option<&$id> {
            if let DocumentKey::$variant(id) = key { Some(id) } else { None }
        }
    };
}
pub(super) use document_table;

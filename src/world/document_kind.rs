//! What a type declares in order to be a kind of document: one file of a project, and one block of a bundle.

use serde::Serialize;

use super::ids::{DocumentId, PrefabId};

/// What depends on a kind of document. This decides what an edit invalidates, and what a bundle holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UsedBy {
    /// The catalog and the terrain generator are built from it, so an edit rebuilds both and redraws everything.
    Catalog,
    /// It shows in chunks. An edit redraws everything, unless `DirtyRegions` knows a smaller area for this kind.
    Chunks,
    /// A bundle holds it, but it shows in no chunk.
    Games,
    /// Only the editor needs it, so a bundle leaves it out.
    Designers,
}

/// Looks up the name of a prefab. It gives none if the prefab cannot be read.
pub type PrefabNames<'a> = &'a dyn Fn(PrefabId) -> Option<String>;

/// A kind of document. Reading, writing, comparing and exporting all follow from this declaration.
///
/// The type also implements `Deserialize` and `Merge`, and has a row in the table in `documents/mod.rs`.
pub(crate) trait DocumentKind: Serialize {
    /// What tells documents of this kind apart, or `()` if a project has only one.
    type Id: DocumentId;

    /// Its path in a project, as `folder/{}.ron`. `{}` stands for the id.
    const PATH: &str;
    /// The word that its file starts with. It must be the name that serde knows the type by.
    const TYPE_NAME: &str;
    /// What depends on it.
    const USED_BY: UsedBy;
    /// Whether it is read only when first needed, instead of when the world opens. Use it for large documents.
    const IS_LAZY: bool = false;
    /// How many levels of nesting get lines of their own in its file. Deeper values stay on one line.
    const EXPANDED_DEPTH: usize = usize::MAX;

    /// What `skywright diff` and the list of conflicts call this document.
    fn title(&self, id: &Self::Id, prefab_names: PrefabNames) -> String;

    /// Says what is wrong with a document that parses, but breaks a rule or a limit.
    fn validate(&self) -> Result<(), String> {
        Ok(())
    }
}

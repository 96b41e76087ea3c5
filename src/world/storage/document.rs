//! What every document can do, derived from the declaration of its kind.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::de::{DeserializeSeed, Error};
use serde::{Deserialize, Deserializer};

use crate::world::document_kind::{DocumentKind, PrefabNames, UsedBy};
use crate::world::documents::{Document, DocumentKey, DocumentVariant, StrayPath, with_kind};
use crate::world::ids::DocumentId;
use crate::world::merging::{Merge, Versions, Walk};
use crate::world::text::{reset_block_count, stored_as_text};

impl DocumentKey {
    /// The folders of a project that hold documents.
    pub fn folders() -> impl Iterator<Item = &'static str> {
        let mut seen = std::collections::BTreeSet::new();
        let paths = Self::one_of_each_kind().map(|key| with_kind!(key, T => T::PATH));
        paths.filter_map(|path| Some(path.split_once('/')?.0)).filter(move |&folder| seen.insert(folder))
    }

    /// Those folders and the ones inside them that hold documents. Each comes before the one that it is in.
    pub fn folders_and_subfolders() -> impl Iterator<Item = &'static str> {
        let paths = Self::one_of_each_kind().map(|key| with_kind!(key, T => T::PATH));
        let parents = paths.filter_map(|path| Some(path.rsplit_once('/')?.0));
        parents.filter(|folder| folder.contains('/')).chain(Self::folders())
    }

    /// Its path in a project, with forward slashes.
    pub fn path(&self) -> String {
        let (pattern, stem) = with_kind!(self, T => (T::PATH, T::id(self).map(DocumentId::to_file_stem)));
        pattern.replace("{}", &stem.unwrap_or_default())
    }

    /// The document that a path holds, or none for any other file.
    pub fn from_path(path: &str) -> Option<Self> {
        Self::one_of_each_kind().find_map(|kind| {
            let pattern = with_kind!(kind, T => T::PATH);
            let (before, after) = pattern.split_once("{}").unwrap_or((pattern, ""));
            let stem = path.strip_prefix(before)?.strip_suffix(after)?;
            let key = with_kind!(kind, T => DocumentId::from_file_stem(stem).map(T::key))?;
            // An id can have other spellings, such as capital letters. Only one file may stand for a document.
            (key.path() == path).then_some(key)
        })
    }

    /// Like [`Self::from_path`], but another `.ron` file in one of the project's folders is a stray.
    pub fn of_file(path: &str) -> Option<Self> {
        Self::from_path(path).or_else(|| {
            let (folder, _) = path.split_once('/')?;
            StrayPath::new(path)
                .filter(|_| Self::folders().any(|known| known.eq_ignore_ascii_case(folder)))
                .map(Self::Stray)
        })
    }

    /// The document that a file holds, if the path is that of a project's file from some folder above the project.
    pub fn from_path_in_repository(path: &str) -> Option<Self> {
        let starts = [0].into_iter().chain(path.match_indices('/').map(|(slash, _)| slash + 1));
        starts.into_iter().find_map(|start| Self::from_path(&path[start..]))
    }

    /// The id that its file states, which is the file's name. An image states none, nor does the only one of a kind.
    pub fn stated_id(&self) -> Option<String> {
        let is_named = with_kind!(self, T => T::PATH.ends_with("{}.ron"));
        with_kind!(self, T => T::id(self).map(DocumentId::to_file_stem)).filter(|_| is_named)
    }

    /// The document of the same kind whose file states another id.
    pub fn with_stated_id(&self, id: &str) -> Option<Self> {
        with_kind!(self, T => DocumentId::from_file_stem(id).map(T::key))
    }

    /// Whether it is read when the world opens. The other kinds grow with the world, and wait until they are needed.
    pub(crate) fn is_read_on_opening(&self) -> bool {
        with_kind!(self, T => !T::IS_LAZY)
    }

    pub(crate) fn used_by(&self) -> UsedBy {
        with_kind!(self, T => T::USED_BY)
    }

    /// Whether only designers need it, so that a bundle leaves it out.
    pub fn is_for_designers(&self) -> bool {
        self.used_by() == UsedBy::Designers
    }
}

impl fmt::Display for DocumentKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.path())
    }
}

impl FromStr for DocumentKey {
    type Err = String;
    fn from_str(path: &str) -> Result<Self, String> {
        Self::from_path(path)
            .ok_or_else(|| format!("{path:?} is not the path of a document, such as \"kinds/forest.ron\""))
    }
}

stored_as_text!(DocumentKey);

/// Reads and validates a document of the key's kind from any serde format, such as JSON.
impl<'de> DeserializeSeed<'de> for &DocumentKey {
    type Value = Document;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Document, D::Error> {
        reset_block_count();
        let document = with_kind!(self, T => T::document(Arc::<T>::deserialize(deserializer)?));
        document.validate().map_err(D::Error::custom)?;
        Ok(document)
    }
}

impl Document {
    /// Says which rule or limit it breaks, if any.
    pub fn validate(&self) -> Result<(), String> {
        with_kind!(Document: self, T => T::contents(self).map_or(Ok(()), |contents| T::validate(contents)))
    }

    /// What a designer calls it.
    pub(crate) fn title(&self, key: &DocumentKey, prefab_names: PrefabNames) -> String {
        let title = with_kind!(key, T => {
            T::contents(self).zip(T::id(key)).map(|(contents, id)| T::title(contents, id, prefab_names))
        });
        title.unwrap_or_else(|| key.path())
    }
}

impl Merge for Document {
    fn merge(walk: &mut Walk, versions: Versions<Self>) -> Self {
        let merged = with_kind!(Document: versions.ours, T => {
            let base = versions.base.and_then(T::contents);
            let sides = T::contents(versions.ours).zip(T::contents(versions.theirs));
            sides.map(|(ours, theirs)| T::document(Merge::merge(walk, Versions { base, ours, theirs })))
        });
        // Documents of different kinds have no parts in common.
        merged.unwrap_or_else(|| walk.whole(versions))
    }
}

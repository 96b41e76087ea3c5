//! A `.ron` file among a project's documents whose name is no document's, such as `regions/3_3 (copy).ron`.
//!
//! It is no part of the world. It is a document so that the checks see it, and so that renaming it is an edit like any
//! other: undone, recovered, and saved all or nothing.

use serde::{Deserialize, Serialize};

use crate::world::document_kind::{DocumentKind, PrefabNames, UsedBy};
use crate::world::ids::DocumentId;
use crate::world::merging::{Merge, Versions, Walk};

const SET_ASIDE: &str = ".bak";

/// The bytes of the file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stray(pub Vec<u8>);

/// A stray file's path in its project, with forward slashes.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StrayPath(String);

impl StrayPath {
    /// It gives none for a file that is hidden or is not RON, and for a path that could lead out of its folder.
    pub(crate) fn new(path: &str) -> Option<Self> {
        let is_plain = |name: &str| {
            !name.is_empty()
                && !name.starts_with('.')
                && !name.contains(|letter: char| letter == '\\' || letter.is_control())
        };
        let is_ron = path.strip_suffix(SET_ASIDE).unwrap_or(path).to_ascii_lowercase().ends_with(".ron");
        (is_ron && path.split('/').all(is_plain)).then(|| Self(path.into()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The file's name, without its extension.
    pub fn stem(&self) -> &str {
        let name = self.0.rsplit('/').next().unwrap_or_default();
        name.rsplit_once('.').map_or(name, |(stem, _)| stem)
    }

    /// Whether it ends in `.bak`, so that nobody would take it for part of the world.
    pub fn is_set_aside(&self) -> bool {
        self.0.ends_with(SET_ASIDE)
    }

    /// The paths to which it can be set aside, without end.
    pub fn aside(&self) -> impl Iterator<Item = Self> {
        let (name, extension) = self.0.rsplit_once('.').unwrap_or_default();
        let numbers = [String::new()].into_iter().chain((2..).map(|number| format!(" {number}")));
        numbers.map(move |number| Self(format!("{name}{number}.{extension}{SET_ASIDE}")))
    }
}

impl DocumentId for StrayPath {
    fn first() -> Self {
        Self(String::new())
    }

    fn to_file_stem(&self) -> String {
        self.0.clone()
    }

    /// Only a project's folder has strays, so `DocumentKey::from_path` never gives one. `DocumentKey::of_file` does.
    fn from_file_stem(_: &str) -> Option<Self> {
        None
    }
}

impl DocumentKind for Stray {
    type Id = StrayPath;

    const PATH: &str = "{}";
    const TYPE_NAME: &str = "";
    const USED_BY: UsedBy = UsedBy::Designers;
    const IS_LAZY: bool = true;

    fn title(&self, _: &Self::Id, _: PrefabNames) -> String {
        "A stray file".into()
    }
}

impl Merge for Stray {
    fn merge(walk: &mut Walk, versions: Versions<Self>) -> Self {
        walk.whole(versions)
    }
}

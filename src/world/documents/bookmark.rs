//! Bookmarks: camera views saved under a name, with which testers hand over what they saw.

use serde::{Deserialize, Serialize};

use crate::world::document_kind::{DocumentKind, PrefabNames, UsedBy};
use crate::world::ids::random_id;
use crate::world::merging::{Merge, Versions, Walk, merge_fields};
use crate::world::text::is_default;

random_id!(
    /// Identifies a bookmark, and its picture.
    BookmarkId
);

/// A camera view with a name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Bookmark {
    /// The name that the editor shows.
    pub name: String,
    /// The flags with which `skywright render` draws this view.
    pub view: String,
    /// What is to be seen there, on any number of lines.
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: String,
    /// Whether that has been dealt with.
    #[serde(default, skip_serializing_if = "is_default")]
    pub state: BookmarkState,
}

/// Whether what a bookmark shows still needs doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum BookmarkState {
    /// It does.
    #[default]
    Open,
    /// It has been dealt with.
    Fixed,
}

impl BookmarkState {
    /// Its name in reports.
    pub fn name(self) -> &'static str {
        if self == Self::Open { "open" } else { "fixed" }
    }
}

impl DocumentKind for Bookmark {
    type Id = BookmarkId;

    const PATH: &str = "bookmarks/{}.ron";
    const TYPE_NAME: &str = "Bookmark";
    const USED_BY: UsedBy = UsedBy::Games;

    fn title(&self, _: &Self::Id, _: PrefabNames) -> String {
        format!("Bookmark {:?}", self.name)
    }
}

merge_fields!(Bookmark { name, view, note, state });

/// The bytes of a PNG file that shows a bookmark's view as it was then.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BookmarkImage(pub Vec<u8>);

impl DocumentKind for BookmarkImage {
    type Id = BookmarkId;

    const PATH: &str = "bookmarks/{}.png";
    const TYPE_NAME: &str = "";
    const USED_BY: UsedBy = UsedBy::Designers;
    const IS_LAZY: bool = true;

    fn title(&self, _: &Self::Id, _: PrefabNames) -> String {
        "The picture of a bookmark".into()
    }
}

impl Merge for BookmarkImage {
    fn merge(walk: &mut Walk, versions: Versions<Self>) -> Self {
        walk.whole(versions)
    }
}

//! Bookmarks: camera views saved under a name.

use serde::{Deserialize, Serialize};

use crate::world::document_kind::{DocumentKind, PrefabNames, UsedBy};
use crate::world::ids::random_id;
use crate::world::merging::merge_fields;

random_id!(
    /// Identifies a bookmark.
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

merge_fields!(Bookmark { name, view });

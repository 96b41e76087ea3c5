//! Bookmarks: camera views saved under a name.

use serde::{Deserialize, Serialize};

/// A named view.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Bookmark {
    pub name: String,
    /// The flags of `skywright render` that give it.
    pub view: String,
}

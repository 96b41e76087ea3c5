//! Keeping a view of the preview.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::bookmarks::{self, Picture};
use crate::edit::primitives::store::{self, random_bits};
use crate::world::text::is_default;
use crate::world::{Bookmark, BookmarkId, BookmarkState};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddBookmark {
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    /// The flags of `skywright render` that give it.
    pub view: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub state: BookmarkState,
    #[serde(default, skip_serializing_if = "is_default")]
    pub picture: Option<Picture>,
}

impl Command for AddBookmark {
    fn run(&self, context: &mut Context) -> Outcome {
        bookmarks::check_view(&self.view)?;
        let taken = context.world.bookmarks().map(|(_, bookmark)| bookmark.name.as_str());
        let name = self.name.clone().unwrap_or_else(|| store::unused_name("View", taken));
        let bookmark = Bookmark { name, view: self.view.clone(), note: self.note.clone(), state: self.state };
        bookmarks::put(&mut context.world, BookmarkId::from_bits(random_bits()), bookmark, self.picture.as_ref())
    }
}

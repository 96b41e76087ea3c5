//! Keeping a view of the preview.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::outcome::{Outcome, Refusal};
use crate::edit::primitives::store::{self, random_bits};
use crate::qa::ViewArguments;
use crate::world::text::is_default;
use crate::world::{Bookmark, BookmarkId, Document, DocumentKey};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddBookmark {
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    /// The flags of `skywright render` that give it.
    pub view: String,
}

impl Command for AddBookmark {
    fn run(&self, context: &mut Context) -> Outcome {
        ViewArguments::read(&self.view).map_err(Refusal)?;
        let taken = context.world.bookmarks().map(|(_, bookmark)| bookmark.name.as_str());
        let name = self.name.clone().unwrap_or_else(|| store::unused_name("View", taken));
        let key = DocumentKey::Bookmark(BookmarkId::from_bits(random_bits()));
        store::put(&mut context.world, key, Document::Bookmark(Bookmark { name, view: self.view.clone() }.into()))
    }
}

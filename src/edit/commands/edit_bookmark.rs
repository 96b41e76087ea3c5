//! Changing a bookmark's view, note, state or picture.

use crate::edit::command::changes::{editing, overwrite};
use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::things::Name;
use crate::edit::outcome::{Outcome, Refusal};
use crate::edit::primitives::bookmarks::{self, Picture};
use crate::world::text::is_default;
use crate::world::{Bookmark, BookmarkState};

editing! {
    pub struct EditBookmark {
        bookmark: Name,
        #[serde(default, skip_serializing_if = "is_default")]
        picture: Option<Picture>,
    }
    sets Bookmark {
        view: String,
        note: String,
        state: BookmarkState,
    }
    except { name }
}

impl Command for EditBookmark {
    fn run(&self, context: &mut Context) -> Outcome {
        self.view.iter().try_for_each(|flags| bookmarks::check_view(flags))?;
        let id = self.bookmark.bookmark(&context.world)?;
        let stored =
            context.world.get::<Bookmark>(id)?.ok_or_else(|| Refusal("That bookmark no longer exists".into()))?;
        let mut bookmark = Bookmark::clone(stored);
        self.set_fields(&mut bookmark);
        bookmarks::put(&mut context.world, id, bookmark, self.picture.as_ref())
    }

    fn absorb(&mut self, next: &Self) -> bool {
        self.bookmark == next.bookmark && overwrite(self, next)
    }
}

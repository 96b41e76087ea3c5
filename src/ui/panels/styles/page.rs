//! What the Styles panel needs to know of one kind of style.

use super::form::Form;
use crate::edit::command::batch::Batch;
use crate::edit::outcome::Outcome;
use crate::world::{Floor, Key, StyleKind, TileRect, World};

pub struct Page {
    pub kind: StyleKind,
    pub title: &'static str,
    /// What a style of this kind is for, as a sentence.
    pub about: &'static str,
    /// Shows the rows of a style's form. Returns the command for what was changed, if anything was.
    pub form: fn(&mut Form, &Key) -> Option<Batch>,
    /// Builds a sample of a style from a seed, on level ground that is empty. It runs in the background.
    pub stage: fn(&mut World, &Key, u64) -> Outcome<Staged>,
}

/// A sample that has been built.
pub struct Staged {
    /// The tiles to show.
    pub area: TileRect,
    /// The pictures to take, each with its caption: of one floor, or from above. The list shows the first.
    pub views: Vec<(&'static str, Option<Floor>)>,
    /// Whether it is too large to make out whole, so that a part of its first view is shown enlarged too.
    pub has_close_up: bool,
    /// What it is, such as its size.
    pub caption: String,
    /// What was left out, each as a sentence.
    pub notes: Vec<String>,
}

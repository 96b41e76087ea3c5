//! Changing a world: operations, their history, and the tools that turn a pointer into them. No egui.

mod area;
pub mod buildings;
mod clipboard;
pub mod construction;
mod contents;
pub mod definitions;
pub mod design;
pub mod district;
mod editor;
pub mod entities;
pub mod floors;
mod gesture;
mod ghost;
mod history;
mod ink;
mod land;
pub mod library;
mod locate;
mod locks;
pub mod objects;
pub mod paint;
pub mod paths;
mod placing;
mod pointing;
pub mod pois;
mod relief;
pub mod roads;
pub mod rooms;
mod selection;
pub mod shapes;
pub mod sheets;
pub mod stamps;
pub mod store;
pub mod uses;
pub mod work_area;

pub use area::{Area, Combine};
pub use editor::{BuildingStamp, Editor, Selection, Tool};
pub use gesture::Pointer;
pub use ghost::{Ghost, GhostFill};
pub use history::History;
pub use ink::{Ink, Medium};
pub use locate::{Located, locate};
pub use locks::Lock;
pub use relief::Sculpt;
pub use store::{change_header, change_prefab, loaded_prefabs};

use crate::world::LoadError;

/// Why an operation changed nothing, in words for the designer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

impl From<LoadError> for Refusal {
    fn from(error: LoadError) -> Self {
        Self(error.to_string())
    }
}

pub type Outcome<T = ()> = Result<T, Refusal>;

pub(crate) fn refuse<T>(reason: impl ToString) -> Outcome<T> {
    Err(Refusal(reason.to_string()))
}

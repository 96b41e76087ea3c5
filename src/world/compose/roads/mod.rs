//! Version 1 of the rules that turn roads into cells.
//!
//! Projects store centre lines and not the tiles, so the output must never change. Any change needs a new
//! [`Road::VERSION`](crate::world::Road::VERSION).
//!
//! Everything here is relative to a chunk's corner, and depends only on what lies within a fixed distance. So two
//! chunks agree wherever they overlap. Nothing depends on the roads' ids, or on the order in which they were added.

// From the bottom up: `land`, `ends`, `course`, `stations`, `recall`, `mouths`, `fittings`, `bands`, `layout`, `laying`, `grading`, `influence`.
mod bands;
mod course;
mod ends;
mod fittings;
mod grading;
mod influence;
mod land;
mod laying;
mod layout;
mod mouths;
mod recall;
mod stations;

pub(super) use influence::{changed_by_land, changed_by_road};
pub(super) use layout::Layout;
pub use layout::RoadCover;
pub(super) use recall::Recall;
pub use recall::StationCache;

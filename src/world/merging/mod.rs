//! The three-way merge of values. Each stored type says beside its own definition how it merges.

mod difference;
mod merge;
mod walk;

pub use difference::{Change, Difference, Side};
pub(crate) use merge::{Merge, merge_fields};
pub(crate) use walk::{Absent, Step, Versions, Walk};

//! The world as a value. A clone is cheap, and serves as a snapshot for a worker thread, an undo step or a save.

mod documents;
mod value;

pub(super) use value::Version;
pub use value::World;

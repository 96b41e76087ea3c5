//! What a command is, and what it runs in. The commands themselves are in `edit::commands`.

pub mod batch;
pub mod changes;
pub mod context;
pub mod cursor;
pub mod definition;
pub mod interface;
pub mod keys;
pub mod members;
pub mod shape;
pub mod style_editing;
pub mod things;

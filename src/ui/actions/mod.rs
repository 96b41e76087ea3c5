//! What a menu item, a toolbar button or a key can ask for, and which keys do what.

pub mod keymap;
pub mod steering;
mod table;

pub use table::{Action, Lesson, TABLE, Way, tool_actions};

//! Changing a world, without any user interface. Each part uses only those above it.
//!
//! | Part | Job |
//! |---|---|
//! | `primitives` | Plain functions that read and change a world |
//! | `generators` | Furnished buildings, districts and roads |
//! | `command`, `commands` | The `Command` trait, and every change as a value |
//! | `history` | Drafts, undo, and steps as a script |
//! | `editor` | What is open and selected, and the brush |
//! | `tool`, `tools` | The `Tool` trait, and the tools that turn a pointer into commands |

pub mod command;
pub mod commands;
pub mod editor;
pub mod generators;
pub mod history;
pub mod outcome;
pub mod primitives;
pub mod tool;
pub mod tools;

pub use editor::state::{Editor, Selection};
pub use outcome::{Outcome, Refusal};

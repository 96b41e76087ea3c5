//! The controls that panels and dialogs are made of. They know nothing of the workspace.

pub mod fields;
mod parts;
pub mod properties;
pub mod sheet_view;
mod values;

pub use parts::*;

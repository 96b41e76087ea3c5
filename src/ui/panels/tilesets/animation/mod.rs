//! Setting up a tile's animation: its part of the tile's settings, and picking its frames on the sheet.

mod form;
mod picker;

pub use form::{animation_rows, in_words};
pub use picker::FramePicker;

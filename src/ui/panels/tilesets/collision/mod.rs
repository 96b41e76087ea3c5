//! A tile's collision shapes: their section of the settings, and the editor that takes the place of the sheet.

mod editor;
mod gesture;

pub use editor::CollisionEditor;

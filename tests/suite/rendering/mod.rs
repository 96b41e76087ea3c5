//! The depth view, judged by its pixels.

mod atmosphere;
mod edits;
mod flight;
mod on_foot;
pub mod studio;

//! The depth view, judged by its pixels.

mod atmosphere;
mod decks;
mod edits;
mod flight;
mod night;
mod on_foot;
pub mod studio;
mod sunlight;

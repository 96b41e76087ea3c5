//! Writing a world for a game, one file to a format.

pub mod bundle;

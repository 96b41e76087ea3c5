//! The panels for what a project defines: tilesets, layers, overmap kinds and entity types.

pub mod kinds;
pub mod layers;
mod listing;
pub mod tilesets;
pub mod types;

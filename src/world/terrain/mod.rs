//! The terrain that a seed generates.

mod generator;
mod perlin;

pub use generator::Terrain;

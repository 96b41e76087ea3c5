//! The terrain that a seed generates.

mod generator;
mod perlin;

pub use generator::Terrain;
pub(super) use generator::{Generated, Neighbourhood};
pub(super) use perlin::Octaves;

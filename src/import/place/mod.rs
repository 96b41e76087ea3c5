//! Putting a map or a picture into the world, whatever format it was read from.

mod animations;
mod art;
mod draft;
mod ground;
pub mod layers;
pub mod map;
mod objects;
pub mod picture;
mod properties;
mod sheet;
pub mod tileset;

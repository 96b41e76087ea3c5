//! Putting a map or a picture into the world, whatever format it was read from.

mod animations;
mod art;
mod convert;
mod draft;
mod ground;
mod identities;
mod layers;
mod learning;
pub mod map;
mod objects;
pub mod picture;
mod properties;
mod records;
pub mod roles;
mod sheet;
mod stack;
pub mod tileset;
mod tilesets;

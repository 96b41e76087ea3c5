//! Generators for furnished buildings, districts and roads.

pub mod design;
mod random;
pub mod district;
mod land;
pub mod roads;

//! Generators for furnished buildings, districts and roads.

pub mod design;
pub mod district;
mod land;
pub mod roads;

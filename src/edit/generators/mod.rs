//! Code that lays out a lot from a few choices: furnished buildings, districts and roads.

pub mod design;
mod dice;
pub mod district;
mod land;
pub mod roads;

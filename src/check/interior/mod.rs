//! The rules about rooms and floors. They all read one plan of a building, which `rules::interiors` makes.

pub mod access;
pub mod enclosure;
pub mod plan;
pub mod stairs;
pub mod support;

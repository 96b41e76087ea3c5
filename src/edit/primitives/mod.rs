//! The plain functions that read and change a world. Commands and generators are built from them.

pub mod area;
pub mod buildings;
pub mod construction;
pub mod contents;
pub mod definitions;
pub mod districts;
pub mod entities;
pub mod floors;
pub mod ids;
pub mod library;
pub mod locate;
pub mod objects;
pub mod paint;
pub mod paths;
pub mod pattern;
pub mod pois;
pub mod relief;
pub mod rooms;
pub mod shapes;
pub mod sheets;
pub mod stamps;
pub mod store;
pub mod strays;
pub mod uses;
pub mod whereabouts;
pub mod work_area;

//! Positions, sizes, floors, orientations and sparse grids.

mod centre_line;
mod coords;
mod covering;
mod floor;
mod grid;
mod grid_text;
pub(crate) mod hash;
mod orientation;
mod palette_indices;
pub(crate) mod polygon;
pub(crate) mod ribbon;
mod rows;
mod spot;

pub use centre_line::{CentreLine, Nearest};
pub use coords::{CHUNK, ChunkPos, RegionPos, TilePos, TileRect, TileSize, WorldSize};
pub use floor::{Floor, FloorSet, Height};
pub use grid::Grid;
pub use grid_text::GridValue;
pub(crate) use grid_text::{MAX_BLOCKS, MAX_GRID_SIDE};
pub use orientation::{Orientation, Transform};
pub(crate) use polygon::rounded;
pub use spot::Spot;

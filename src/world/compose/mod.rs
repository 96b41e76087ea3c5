//! Composing chunks from the terrain and the content, and finding which chunks an edit changes.

mod census;
mod chunk;
mod colliders;
mod composition;
mod content;
mod decorating;
mod dirty;
mod instance;
mod large;
mod levelling;
mod packed;
pub(crate) mod road_art;
mod roads;
mod roofs;
mod site;
mod walking;

pub use census::Census;
pub use chunk::{APRON, Chunk, ChunkFloor, LargeTile, PlacedEntity, Tile};
pub(crate) use chunk::{CELLS, index as cell_index};
pub use colliders::Collider;
pub use composition::UnderRoads;
pub use dirty::DirtyRegions;
pub use instance::Instance;
pub use levelling::GRADE;
pub(crate) use packed::PackedChunk;
pub use roads::{RoadCover, StationCache};

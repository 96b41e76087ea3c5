//! Roads where they lie in the world, and finding them by place.

mod index;
mod placed;

pub(super) use index::RoadIndex;
pub use placed::PlacedRoad;

//! What designers paint and place: cells, entities, prefabs, POIs and regions.

mod cell;
mod entity;
mod growth;
mod merge_floors;
mod overlay;
mod placement;
mod poi;
mod prefab;
mod prefab_text;
mod region;
mod storey;

pub use cell::Cell;
pub use entity::Entity;
pub(crate) use merge_floors::merge_region_content;
pub(crate) use overlay::{GameOverlay, PlacedVessel};
pub use placement::Placement;
pub use poi::Poi;
pub use prefab::Prefab;
pub use region::Region;
pub use storey::{Content, Storey};

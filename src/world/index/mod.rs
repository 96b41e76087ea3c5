//! Finding documents by place, name or id without looking through them all. Nothing here is stored in a project.

mod indexes;
mod placement_index;
mod poi_grid;
mod term_index;

pub(super) use indexes::{Indexes, NumberedName};
pub(super) use placement_index::{Holder, PlacementIndex, PlacementIndexes};
pub(super) use poi_grid::{PoiGrid, regions_under};
pub(super) use term_index::TermIndex;

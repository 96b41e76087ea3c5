//! Adding, changing and removing roads. Callers give and get roads in the world's tiles, wherever those are stored.

mod cover;
mod junctions;
mod record;
mod rivers;

pub use cover::{cover_again, uncover};
pub use junctions::{can_join, reshape, roads_through, snap, snap_ends};
pub use record::{add, change, get, remove, usual_style};
pub use rivers::{follow_land, is_river};

//! Laying a district, and laying it again round whatever a designer has changed since.
//!
//! Streets come first: roads cut from a pattern to fit an outline, or a grid painted on a rectangle. The blocks are
//! then whatever open land is left between them, so any road, drawn at any time, shapes them alike.

mod blocks;
mod designs;
mod footpaths;
mod grounds;
mod life;
mod loose_ends;
mod lots;
mod network;
mod outline;
mod painted;
mod park;
mod parts;
mod patterns;
mod raster;
mod record;
mod ring;
mod settling;
mod site;
mod streets;
mod survey;
mod whole;

pub use outline::Outline;
pub use parts::{Part, follow_roads, is_disturbed, lock, reroll_part};
pub use ring::enclosure;
pub use settling::{contested, finish_removing, impose};
pub use whole::{Settings, change, check, lay, lay_rectangle, remove, sketch};

//! Baking: flattening one floor of a chunk into a picture, in each of the styles that the views need.

mod baked_floor;
mod baker;
mod casters;
mod cells;
mod composed;
mod contours;
mod curves;
mod facades;
mod flat;
mod flipbook;
mod lifting;
mod painter;
mod pitch;
mod playhead;
mod relief;
mod roofs;
mod shadow;
mod style;
mod surface;
mod walls;

pub use baked_floor::{BakeResult, BakedFloor, PatchBase};
pub use baker::Baker;
pub use casters::{Caster, boxes};
pub use cells::without;
pub use composed::Composed;
pub use curves::LEAST_SCALE_FOR_CURVES;
pub use painter::{Painter, Shown};
pub use style::{Detail, LayerSet, ReliefStyle, ScaledStyle, Style};

//! Baking: flattening one floor of a chunk into a picture, in each of the styles that the views need.

mod baked_floor;
mod baker;
mod cells;
mod composed;
mod curves;
mod facade;
mod flipbook;
mod painter;
mod playhead;
mod relief;
mod shadow;
mod style;

pub use baked_floor::{BakeResult, BakedFloor, PatchBase};
pub use baker::Baker;
pub use composed::Composed;
pub use painter::{Painter, Shown};
pub use style::{Detail, LayerSet, ReliefStyle, ScaledStyle, Style};

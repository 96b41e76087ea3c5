//! What a project defines before anything is painted: layers, tiles, overmap kinds, entity types and settings.

mod animated_pieces;
mod animation;
mod catalog;
mod colour;
mod entity_type;
mod header;
mod kind;
mod settings;
mod tileset;
mod value;

pub use animation::{Animation, AnimationFrame};
pub use catalog::{Catalog, KindId, TileId};
pub use colour::Colour;
pub use entity_type::EntityType;
pub use header::{FORMAT_VERSION, GENERATOR_VERSION, Header, Layer, Role};
pub use kind::{Climate, Kind, KindShape, RoadStyle};
pub use settings::{Aviation, Budget, Depth, Relief, Settings};
pub use tileset::{Border, Feature, Joins, Light, Origin, Spill, TileDef, Tileset};
pub use value::{Value, Waypoint};

//! What a project defines before anything is painted: layers, tiles, overmap kinds, entity types and settings.

mod animated_pieces;
mod animation;
mod auto_tile;
mod catalog;
mod collision;
mod colour;
mod effects;
mod entity_type;
mod extent;
mod header;
mod kind;
mod parts;
mod piece_table;
mod rule;
mod settings;
mod stock_keys;
mod tileset;
mod value;

pub use animation::{Animation, AnimationFrame};
pub(crate) use auto_tile::marks_of;
pub use auto_tile::{AutoTile, Behind, Mark, MarkedPiece, Marks, Matches};
pub(crate) use catalog::AutoTiling;
pub use catalog::{Catalog, KindId, TileId};
pub use collision::CollisionShape;
pub use colour::Colour;
pub use effects::Effects;
pub use entity_type::EntityType;
pub(crate) use extent::reach_of;
pub use header::{FORMAT_VERSION, GENERATOR_VERSION, Header, Layer, Role};
pub use kind::{Climate, Kind, KindShape, RoadStyle};
pub(crate) use parts::Part;
pub(crate) use piece_table::{PieceTable, pick_by_weight};
pub(crate) use rule::{CellTest, Checker, DecorationRule, Noise, PatternCell, RuleId, Spacing};
pub use settings::{Aviation, Budget, Depth, Relief, Settings};
pub use tileset::{Border, Feature, Joins, Light, Origin, Spill, TileDef, Tileset};
pub use value::{Value, Waypoint};

//! What a world is made of, and how its chunks are composed.
//!
//! | To find | Start at |
//! |---|---|
//! | Tiles, heights and entities at a position | [`World::chunk`], then [`Chunk`] |
//! | What a tile, a layer or an entity type means | [`World::catalog`], then [`Catalog`] |
//! | Buildings and points of interest | [`World::instances_in`] and [`World::pois`] |
//! | Positions, and how they wrap at the world's edges | [`TilePos`], [`ChunkPos`], [`Floor`] and [`WorldSize`] |

// From the bottom up, each importing only from those before it: `error`, `text`, `ids`, `geometry`, `merging`,
// `document_kind`, `definitions`, `content`, `documents`, `terrain`, `rule_book`, `storage`, `index`, `roads`, `state`,
// `search`, `style_search`, `compose`.
mod compose;
mod content;
mod definitions;
mod document_kind;
mod documents;
mod error;
mod geometry;
mod ids;
mod index;
pub(crate) mod merging;
mod roads;
mod rule_book;
mod search;
mod state;
mod storage;
mod style_search;
mod terrain;
pub(crate) mod text;

pub use compose::{Chunk, ChunkFloor, Collider, Instance, LargeTile, PlacedEntity, RoadCover, Tile};
pub use content::{Cell, Content, Entity, Placement, Poi, Prefab, Storey};
pub use definitions::CollisionShape;
pub use definitions::{Animation, AnimationFrame};
pub use definitions::{AutoTile, Behind, Mark, MarkedPiece, Marks, Matches};
pub use definitions::{
    Aviation, Border, Budget, Catalog, Climate, Colour, Depth, Effects, EntityType, FORMAT_VERSION, Feature,
    GENERATOR_VERSION, Header, Joins, Kind, KindId, KindShape, Layer, Light, Origin, Relief, RoadStyle, Role, Settings,
    Spill, TileDef, TileId, Tileset, Value, Waypoint,
};
pub use definitions::{BudgetTarget, UnitCosts};
pub use documents::*;
pub use error::LoadError;
pub use geometry::{
    CHUNK, ChunkPos, Floor, Grid, GridValue, Height, Orientation, Spot, TilePos, TileRect, TileSize, Transform,
    WorldSize,
};
pub use geometry::{CentreLine, Nearest};
pub use ids::{EntityId, Key, PlacementId, PrefabId, StoreyId};
pub use roads::PlacedRoad;
pub use state::World;

pub(crate) use compose::{CELLS, PackedChunk, cell_index, road_art};
pub(crate) use content::PlacedVessel;
pub(crate) use definitions::{AutoTiling, Part, PieceTable, marks_of, pick_by_weight};
pub(crate) use geometry::{hash, ribbon};
pub(crate) use storage::READS_ONLY_BUNDLES;

// Only the editor uses these.
pub(crate) use {
    compose::{APRON, Census, DirtyRegions, GRADE, StationCache, UnderRoads},
    content::Region,
    definitions::{CellTest, Checker, DecorationRule, Noise, PatternCell, RuleId, Spacing},
    document_kind::UsedBy,
    geometry::{FloorSet, RegionPos, polygon, rounded},
    ids::DistrictId,
    storage::{Sides, Slot, Source, with_id},
    text::MAX_FILE_BYTES,
};

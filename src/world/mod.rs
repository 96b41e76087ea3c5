//! What a world is: coordinates, definitions, authored content, and composing a chunk from them.

mod compose;
mod content;
mod definitions;
mod document_kind;
mod documents;
mod error;
mod geometry;
mod ids;
pub(crate) mod merging;
mod state;
mod storage;
mod terrain;
pub(crate) mod text;

pub use compose::{Chunk, ChunkFloor, Instance, PlacedEntity, Tile};
pub use content::{Cell, Entity, Placement, Poi, Prefab};
pub use definitions::{
    Aviation, Border, Budget, Catalog, Colour, Depth, EntityType, FORMAT_VERSION, Feature, GENERATOR_VERSION, Header,
    Joins, Kind, KindId, Layer, Light, Origin, Relief, Role, Settings, Spill, TileDef, TileId, Tileset, Value,
    Waypoint,
};
pub use documents::*;
pub use error::LoadError;
pub use geometry::{
    CHUNK, ChunkPos, Floor, Height, Orientation, Spot, TilePos, TileRect, TileSize, Transform, WorldSize,
};
pub use ids::{EntityId, Key, PlacementId, PrefabId};
pub use state::World;

pub(crate) use compose::{CELLS, cell_index};
pub(crate) use content::PlacedVessel;
pub(crate) use geometry::hash;

// Only the editor uses these.
#[doc(hidden)]
pub use {
    compose::{APRON, Census, DirtyRegions},
    content::{Content, Region, Storey},
    definitions::{Climate, KindShape, RoadStyle},
    document_kind::DocumentKind,
    geometry::{FloorSet, Grid, GridValue, RegionPos},
    ids::StoreyId,
    storage::{Sides, Slot, Source},
    terrain::Terrain,
    text::MAX_FILE_BYTES,
};

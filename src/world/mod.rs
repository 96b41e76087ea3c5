//! What a world is: coordinates, definitions, authored content, and composing a chunk from them.

mod authoring;
mod catalog;
mod cell;
mod census;
mod chunk;
mod colour;
mod compose;
mod content;
mod coords;
mod dirty;
mod document;
mod document_map;
mod entity;
mod error;
mod exporting;
mod file;
mod flight_path;
mod floor;
mod footing;
mod grid;
mod grid_text;
pub(crate) mod hash;
mod header;
mod ids;
mod instance;
mod kind;
mod object;
mod orientation;
mod overlay;
mod perlin;
mod roofs;
mod settings;
mod slot;
mod state;
mod terrain;
pub(crate) mod text;
mod tileset;

pub use catalog::{Catalog, KindId, TileId};
pub use cell::Cell;

pub use chunk::{Chunk, ChunkFloor, PlacedEntity, Tile};
pub use colour::Colour;
pub use content::{Placement, Poi, Prefab};
pub use coords::{CHUNK, ChunkPos, TilePos, TileRect, TileSize, WorldSize};
pub use entity::{Entity, EntityType, Value, Waypoint};
pub use error::LoadError;
pub use flight_path::{FlightPath, PathPoint};
pub use floor::{Floor, Height};
pub use footing::Spot;

pub use header::{FORMAT_VERSION, GENERATOR_VERSION, Header, Layer, Role};
pub use ids::{EntityId, Key, ObjectId, PathId, PlacementId, PrefabId};
pub use instance::Instance;
pub use kind::Kind;
pub use object::{Lift, OvermapObject, SkyPoint};
pub use orientation::{Orientation, Transform};
pub use settings::{Aviation, Budget, Depth, Relief, Settings};
pub use state::World;
pub use tileset::{Border, Feature, Joins, Light, Origin, Spill, TileDef, Tileset};

pub(crate) use chunk::{CELLS, index as cell_index};
pub(crate) use overlay::{Berth, GameOverlay};

// How worlds are stored and edited, which is the editor's own.
#[doc(hidden)]
pub use {
    authoring::{District, DistrictPlan, DistrictStyle, Extent, Stamp, Waiver},
    census::Census,
    chunk::APRON,
    content::{Content, Region, Storey},
    coords::RegionPos,
    dirty::DirtyRegions,
    document::{Document, DocumentKey},
    exporting::{Format, Preset, TypePaths},
    file::Sides,
    flight_path::Bookmark,
    floor::FloorSet,
    grid::Grid,
    grid_text::GridValue,
    ids::{BookmarkId, DistrictId, PresetId, StampId, StoreyId, WaiverId},
    kind::{Climate, KindShape, RoadStyle},
    slot::{Slot, Source},
    terrain::Terrain,
    text::MAX_FILE_BYTES,
};

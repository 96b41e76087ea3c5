//! A world is a set of documents, each one file of a project and one block of a bundle.

use std::sync::Arc;

use crate::world::content::{Poi, Prefab, Region};
use crate::world::definitions::{EntityType, Header, Kind, Tileset};
use crate::world::documents::{Bookmark, District, FlightPath, OvermapObject, Preset, Stamp, TypePaths, Waiver};
use crate::world::geometry::{ChunkPos, RegionPos};
use crate::world::ids::{
    BookmarkId, DistrictId, Key, ObjectId, PathId, PlacementId, PrefabId, PresetId, StampId, WaiverId,
};

/// Which document.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum DocumentKey {
    Header,
    Tileset(Key),
    Image(Key),
    Kind(Key),
    EntityType(Key),
    Poi(PlacementId),
    FlightPath(PathId),
    Bookmark(BookmarkId),
    Object(ObjectId),
    /// Only a bundle has it: the chunks in which a machine is running.
    Machines,
    Stamp(StampId),
    Waiver(WaiverId),
    Preset(PresetId),
    TypePaths,
    District(DistrictId),
    Prefab(PrefabId),
    Region(RegionPos),
}

impl DocumentKey {
    /// The folders that hold documents.
    pub const FOLDERS: [&str; 13] = [
        "tilesets",
        "kinds",
        "types",
        "pois",
        "paths",
        "bookmarks",
        "objects",
        "stamps",
        "waivers",
        "exports",
        "districts",
        "prefabs",
        "regions",
    ];

    /// Its path in a project, with forward slashes.
    pub fn path(&self) -> String {
        match self {
            Self::Header => "world.ron".into(),
            Self::Tileset(key) => format!("tilesets/{key}.ron"),
            Self::Image(key) => format!("tilesets/{key}.png"),
            Self::Kind(key) => format!("kinds/{key}.ron"),
            Self::EntityType(key) => format!("types/{key}.ron"),
            Self::Poi(id) => format!("pois/{id}.ron"),
            Self::FlightPath(id) => format!("paths/{id}.ron"),
            Self::Bookmark(id) => format!("bookmarks/{id}.ron"),
            Self::Object(id) => format!("objects/{id}.ron"),
            Self::Machines => "machines.ron".into(),
            Self::Stamp(id) => format!("stamps/{id}.ron"),
            Self::Waiver(id) => format!("waivers/{id}.ron"),
            Self::Preset(id) => format!("exports/{id}.ron"),
            Self::TypePaths => "exports/byond.ron".into(),
            Self::District(id) => format!("districts/{id}.ron"),
            Self::Prefab(id) => format!("prefabs/{id}.ron"),
            Self::Region(pos) => format!("regions/{}_{}.ron", pos.x, pos.y),
        }
    }

    /// The document that a path holds, or none for a stray file.
    pub fn from_path(path: &str) -> Option<Self> {
        let (name, extension) = path.rsplit_once('.')?;
        let (folder, stem) = name.split_once('/').unwrap_or(("", name));
        let key = match (folder, extension) {
            ("", _) if stem == "machines" => Self::Machines,
            ("", _) => Self::Header,
            ("tilesets", "png") => Self::Image(stem.parse().ok()?),
            ("tilesets", _) => Self::Tileset(stem.parse().ok()?),
            ("kinds", _) => Self::Kind(stem.parse().ok()?),
            ("types", _) => Self::EntityType(stem.parse().ok()?),
            ("pois", _) => Self::Poi(stem.parse().ok()?),
            ("paths", _) => Self::FlightPath(stem.parse().ok()?),
            ("bookmarks", _) => Self::Bookmark(stem.parse().ok()?),
            ("objects", _) => Self::Object(stem.parse().ok()?),
            ("stamps", _) => Self::Stamp(stem.parse().ok()?),
            ("waivers", _) => Self::Waiver(stem.parse().ok()?),
            ("exports", _) => stem.parse().map_or(Self::TypePaths, Self::Preset),
            ("districts", _) => Self::District(stem.parse().ok()?),
            ("prefabs", _) => Self::Prefab(stem.parse().ok()?),
            ("regions", _) => {
                let (x, y) = stem.split_once('_')?;
                Self::Region(RegionPos::new(x.parse::<u8>().ok()?.into(), y.parse::<u8>().ok()?.into()))
            }
            _ => return None,
        };
        (key.path() == path).then_some(key)
    }

    /// Whether it is read on opening. The rest grow with the world, and wait until they are needed.
    pub(crate) fn is_read_on_opening(&self) -> bool {
        !matches!(self, Self::Image(_) | Self::District(_) | Self::Prefab(_) | Self::Region(_))
    }

    /// Whether only designers need it.
    pub fn is_for_designers(&self) -> bool {
        matches!(self, Self::Stamp(_) | Self::Waiver(_) | Self::Preset(_) | Self::TypePaths | Self::District(_))
    }

    /// Whether the catalog is built from it.
    pub(crate) fn is_definition(&self) -> bool {
        matches!(self, Self::Header | Self::Tileset(_) | Self::Kind(_) | Self::EntityType(_))
    }
}

/// The contents of a document.
#[derive(Clone, Debug, PartialEq)]
pub enum Document {
    Header(Arc<Header>),
    Tileset(Arc<Tileset>),
    Image(Arc<[u8]>),
    Kind(Arc<Kind>),
    EntityType(Arc<EntityType>),
    Poi(Arc<Poi>),
    FlightPath(Arc<FlightPath>),
    Bookmark(Arc<Bookmark>),
    Object(Arc<OvermapObject>),
    Machines(Arc<[ChunkPos]>),
    Stamp(Arc<Stamp>),
    Waiver(Arc<Waiver>),
    Preset(Arc<Preset>),
    TypePaths(Arc<TypePaths>),
    District(Arc<District>),
    Prefab(Arc<Prefab>),
    Region(Arc<Region>),
}

impl Document {
    pub fn validate(&self) -> Result<(), String> {
        match self {
            Self::Header(header) => header.validate(),
            Self::Tileset(tileset) => tileset.validate(),
            Self::Kind(kind) => kind.validate(),
            Self::Poi(poi) => poi.validate(),
            Self::Prefab(prefab) => prefab.validate(),
            Self::Region(region) => region.content.validate(),
            Self::FlightPath(path) => path.validate(),
            Self::Object(object) => object.validate(),
            Self::Stamp(stamp) => stamp.validate(),
            Self::Preset(preset) => preset.validate(),
            Self::TypePaths(paths) => paths.validate(),
            Self::District(district) => district.validate(),
            Self::Image(_) | Self::EntityType(_) | Self::Bookmark(_) | Self::Waiver(_) | Self::Machines(_) => Ok(()),
        }
    }
}

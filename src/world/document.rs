//! A world is a set of documents, each one file of a project and one block of a bundle.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;
use std::sync::{Arc, OnceLock};

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::{
    Bookmark, BookmarkId, ChunkPos, District, DistrictId, EntityType, FORMAT_VERSION, FlightPath, GENERATOR_VERSION,
    Header, Key, Kind, LoadError, ObjectId, OvermapObject, PathId, PlacementId, Poi, Prefab, PrefabId, Region,
    RegionPos, Stamp, StampId, Tileset, Waiver, WaiverId,
};

/// The size of the largest document that is read.
pub const MAX_FILE_BYTES: u64 = 64 << 20;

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
    District(DistrictId),
    Prefab(PrefabId),
    Region(RegionPos),
}

impl DocumentKey {
    /// The folders that hold documents.
    pub const FOLDERS: [&str; 12] = [
        "tilesets",
        "kinds",
        "types",
        "pois",
        "paths",
        "bookmarks",
        "objects",
        "stamps",
        "waivers",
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
    pub(super) fn is_read_on_opening(&self) -> bool {
        !matches!(self, Self::Image(_) | Self::District(_) | Self::Prefab(_) | Self::Region(_))
    }

    /// Whether only designers need it.
    pub fn is_for_designers(&self) -> bool {
        matches!(self, Self::Stamp(_) | Self::Waiver(_) | Self::District(_))
    }

    /// Whether the catalog is built from it.
    pub(super) fn is_definition(&self) -> bool {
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
    District(Arc<District>),
    Prefab(Arc<Prefab>),
    Region(Arc<Region>),
}

/// The text of a file, without any byte-order mark.
pub(crate) fn text_of<'a>(file: &str, bytes: &'a [u8]) -> Result<&'a str, LoadError> {
    match std::str::from_utf8(bytes) {
        Ok(text) => Ok(text.trim_start_matches('\u{feff}')),
        Err(error) => Err(LoadError::invalid(file, format!("it is not UTF-8 text ({error}): save it as UTF-8"))),
    }
}

pub(crate) fn parse<'a, T: Deserialize<'a>>(file: &str, text: &'a str) -> Result<T, LoadError> {
    let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    options.from_str(text).map_err(|error| LoadError::Syntax {
        file: file.into(),
        line: error.span.end.line,
        column: error.span.end.col,
        cause: error.code.to_string(),
    })
}

/// The versions are read first, so that a newer world is refused as that and not for its new fields.
fn check_versions(file: &str, text: &str) -> Result<(), LoadError> {
    #[derive(Deserialize)]
    struct World {
        format: u32,
        #[serde(default)]
        generator: u32,
    }
    let Ok(World { format, generator }) = parse(file, text) else { return Ok(()) };
    for (what, found, supported) in [("format", format, FORMAT_VERSION), ("generator", generator, GENERATOR_VERSION)] {
        if found > supported {
            return Err(LoadError::TooNew { file: file.into(), what, found, supported });
        }
    }
    Ok(())
}

/// A file names its kind first, because a merge tool is handed it under a temporary name.
fn print(kind: &str, value: &impl Serialize, depth: usize) -> Vec<u8> {
    let style = ron::ser::PrettyConfig::new().new_line("\n").indentor("  ").depth_limit(depth);
    let text = ron::ser::to_string_pretty(value, style).expect("documents hold only what RON can write");
    format!("{kind}{text}\n").into_bytes()
}

impl Document {
    /// Reads and validates a document. `file` names it in errors.
    pub fn parse(key: &DocumentKey, file: &str, bytes: &[u8]) -> Result<Self, LoadError> {
        let text = || text_of(file, bytes);
        let document = match key {
            DocumentKey::Header => {
                check_versions(file, text()?)?;
                Self::Header(parse(file, text()?)?)
            }
            DocumentKey::Tileset(_) => Self::Tileset(parse(file, text()?)?),
            DocumentKey::Image(_) => Self::Image(bytes.into()),
            DocumentKey::Kind(_) => Self::Kind(parse(file, text()?)?),
            DocumentKey::EntityType(_) => Self::EntityType(parse(file, text()?)?),
            DocumentKey::Poi(_) => Self::Poi(parse(file, text()?)?),
            DocumentKey::FlightPath(_) => Self::FlightPath(parse(file, text()?)?),
            DocumentKey::Bookmark(_) => Self::Bookmark(parse(file, text()?)?),
            DocumentKey::Object(_) => Self::Object(parse(file, text()?)?),
            DocumentKey::Machines => Self::Machines(parse(file, text()?)?),
            DocumentKey::Stamp(_) => Self::Stamp(parse(file, text()?)?),
            DocumentKey::Waiver(_) => Self::Waiver(parse(file, text()?)?),
            DocumentKey::District(_) => Self::District(parse(file, text()?)?),
            DocumentKey::Prefab(_) => Self::Prefab(parse(file, text()?)?),
            DocumentKey::Region(_) => Self::Region(parse(file, text()?)?),
        };
        document.validate().map_err(|cause| LoadError::invalid(file, cause))?;
        Ok(document)
    }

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
            Self::District(district) => district.validate(),
            Self::Image(_) | Self::EntityType(_) | Self::Bookmark(_) | Self::Waiver(_) | Self::Machines(_) => Ok(()),
        }
    }

    /// The same document always gives the same bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        match self {
            Self::Header(header) => print("World", header, usize::MAX),
            Self::Tileset(tileset) => print("Tileset", tileset, 2),
            Self::Image(bytes) => bytes.to_vec(),
            Self::Kind(kind) => print("Kind", kind, 1),
            Self::EntityType(entity_type) => print("EntityType", entity_type, 2),
            Self::Poi(poi) => print("Poi", poi, usize::MAX),
            Self::FlightPath(path) => print("FlightPath", path, usize::MAX),
            Self::Bookmark(bookmark) => print("Bookmark", bookmark, usize::MAX),
            Self::Object(object) => print("OvermapObject", object, usize::MAX),
            Self::Machines(chunks) => print("", chunks, 1),
            Self::Stamp(stamp) => print("Stamp", stamp, usize::MAX),
            Self::Waiver(waiver) => print("Waiver", waiver, usize::MAX),
            Self::District(district) => print("District", district, usize::MAX),
            Self::Prefab(prefab) => print("Prefab", prefab, usize::MAX),
            Self::Region(region) => print("Region", region, usize::MAX),
        }
    }
}

/// Where documents come from: a folder, a bundle, or files built into the program.
pub trait Source: Send + Sync {
    fn read(&self, key: &DocumentKey) -> Result<Vec<u8>, LoadError>;
    /// What an error calls the document.
    fn describe(&self, key: &DocumentKey) -> String;
}

/// A document that is read when first needed, and then shared by every copy of the world.
#[derive(Clone, Default)]
pub struct Slot {
    cell: Arc<OnceLock<Result<Document, LoadError>>>,
    /// It holds something other than what its source does.
    is_edited: bool,
}

impl Slot {
    pub fn holding(document: Document) -> Self {
        Self { cell: Arc::new(OnceLock::from(Ok(document))), is_edited: true }
    }

    pub(super) fn load(&self, key: &DocumentKey, source: &dyn Source) -> Result<&Document, LoadError> {
        let loaded = self.cell.get_or_init(|| Document::parse(key, &source.describe(key), &source.read(key)?));
        loaded.as_ref().map_err(Clone::clone)
    }

    /// The document, if it has been read.
    pub fn peek(&self) -> Option<&Document> {
        self.cell.get()?.as_ref().ok()
    }

    pub(super) fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.cell, &other.cell)
    }

    pub(super) fn is_edited(&self) -> bool {
        self.is_edited
    }
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Reads a map, refusing a repeated key: after a careless merge, keeping only the last would lose work.
pub(super) fn unique_map<'de, D, K, V, M>(deserializer: D) -> Result<M, D::Error>
where
    D: Deserializer<'de>,
    K: Deserialize<'de> + Ord + fmt::Display,
    V: Deserialize<'de>,
    M: From<BTreeMap<K, V>> + std::borrow::Borrow<BTreeMap<K, V>>,
{
    struct Unique<K, V>(PhantomData<(K, V)>);

    impl<'de, K: Deserialize<'de> + Ord + fmt::Display, V: Deserialize<'de>> Visitor<'de> for Unique<K, V> {
        type Value = BTreeMap<K, V>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a map")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Self::Value, A::Error> {
            let mut map = BTreeMap::new();
            while let Some(key) = access.next_key::<K>()? {
                if map.contains_key(&key) {
                    return Err(serde::de::Error::custom(format!("the entry {key} appears twice")));
                }
                map.insert(key, access.next_value()?);
            }
            Ok(map)
        }
    }

    deserializer.deserialize_map(Unique(PhantomData)).map(M::from)
}

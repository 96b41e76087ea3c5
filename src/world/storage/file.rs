//! A document as the bytes of its file, which after a conflicting merge holds two versions of it.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::document::{Document, DocumentKey};
use crate::world::definitions::{FORMAT_VERSION, GENERATOR_VERSION};
use crate::world::error::LoadError;
use crate::world::ids::Key;
use crate::world::text::{parse, text_of};

const CONFLICT: &str = "Conflict";

/// What a file holds. The sides differ only where a merge could not choose, and the world shows ours.
#[derive(Clone, Debug, PartialEq)]
pub struct Sides {
    pub ours: Document,
    pub theirs: Document,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Conflict<T> {
    ours: T,
    theirs: T,
}

/// The words of a file, but for those on comment lines.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    lines.flat_map(|line| line.split(|letter: char| !letter.is_alphanumeric())).filter(|word| !word.is_empty())
}

fn read<T: DeserializeOwned>(file: &str, text: &str, wrap: fn(Arc<T>) -> Document) -> Result<Sides, LoadError> {
    if words(text).next() != Some(CONFLICT) {
        return Ok(wrap(parse(file, text)?).into());
    }
    let Conflict { ours, theirs } = parse(file, text)?;
    Ok(Sides { ours: wrap(ours), theirs: wrap(theirs) })
}

fn print(kind: &str, value: &impl Serialize, depth: usize) -> String {
    let style = ron::ser::PrettyConfig::new().new_line("\n").indentor("  ").depth_limit(depth);
    let text = ron::ser::to_string_pretty(value, style).expect("documents hold only what RON can write");
    format!("{kind}{text}\n")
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

impl From<Document> for Sides {
    fn from(document: Document) -> Self {
        Self { ours: document.clone(), theirs: document }
    }
}

impl Sides {
    /// Reads and validates a file. `file` names it in errors.
    pub fn parse(key: &DocumentKey, file: &str, bytes: &[u8]) -> Result<Self, LoadError> {
        let text = || text_of(file, bytes);
        let sides = match key {
            DocumentKey::Header => {
                check_versions(file, text()?)?;
                read(file, text()?, Document::Header)?
            }
            DocumentKey::Image(_) => Document::Image(bytes.into()).into(),
            DocumentKey::Machines => Document::Machines(parse(file, text()?)?).into(),
            DocumentKey::Tileset(_) => read(file, text()?, Document::Tileset)?,
            DocumentKey::Kind(_) => read(file, text()?, Document::Kind)?,
            DocumentKey::EntityType(_) => read(file, text()?, Document::EntityType)?,
            DocumentKey::Poi(_) => read(file, text()?, Document::Poi)?,
            DocumentKey::FlightPath(_) => read(file, text()?, Document::FlightPath)?,
            DocumentKey::Bookmark(_) => read(file, text()?, Document::Bookmark)?,
            DocumentKey::Object(_) => read(file, text()?, Document::Object)?,
            DocumentKey::Stamp(_) => read(file, text()?, Document::Stamp)?,
            DocumentKey::Waiver(_) => read(file, text()?, Document::Waiver)?,
            DocumentKey::Preset(_) => read(file, text()?, Document::Preset)?,
            DocumentKey::TypePaths => read(file, text()?, Document::TypePaths)?,
            DocumentKey::District(_) => read(file, text()?, Document::District)?,
            DocumentKey::Prefab(_) => read(file, text()?, Document::Prefab)?,
            DocumentKey::Region(_) => read(file, text()?, Document::Region)?,
        };
        sides.validate().map_err(|cause| LoadError::invalid(file, cause))?;
        Ok(sides)
    }

    pub fn validate(&self) -> Result<(), String> {
        self.ours.validate().and(self.theirs.validate())
    }

    pub fn agree(&self) -> bool {
        self.ours == self.theirs
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        if self.agree() {
            return self.ours.to_bytes();
        }
        let [ours, theirs] = [&self.ours, &self.theirs].map(|side| side.to_text().trim_end().replace('\n', "\n  "));
        format!("{CONFLICT}(\n  ours: {ours},\n  theirs: {theirs},\n)\n").into_bytes()
    }
}

impl DocumentKey {
    /// A key of the kind that a file names first, for a merge tool, which is handed it under a temporary name.
    pub fn like(file: &str, bytes: &[u8]) -> Result<Self, LoadError> {
        let key = Key::built_in("any");
        Ok(
            match words(text_of(file, bytes)?)
                .find(|word| ![CONFLICT, "ours", "theirs"].contains(word))
                .unwrap_or_default()
            {
                "World" => Self::Header,
                "Tileset" => Self::Tileset(key),
                "Kind" => Self::Kind(key),
                "EntityType" => Self::EntityType(key),
                "OvermapObject" => Self::Object(Default::default()),
                "Poi" => Self::Poi(Default::default()),
                "FlightPath" => Self::FlightPath(Default::default()),
                "Bookmark" => Self::Bookmark(Default::default()),
                "Stamp" => Self::Stamp(Default::default()),
                "Waiver" => Self::Waiver(Default::default()),
                "Preset" => Self::Preset(Default::default()),
                "TypePaths" => Self::TypePaths,
                "District" => Self::District(Default::default()),
                "Prefab" => Self::Prefab(Default::default()),
                "Region" => Self::Region(Default::default()),

                _ => {
                    return Err(LoadError::invalid(
                        file,
                        "it is not a file of a project, which starts with its kind, such as Region(",
                    ));
                }
            },
        )
    }
}

impl Document {
    /// Reads and validates a document. `file` names it in errors.
    pub fn parse(key: &DocumentKey, file: &str, bytes: &[u8]) -> Result<Self, LoadError> {
        Ok(Sides::parse(key, file, bytes)?.ours)
    }

    /// The same document always gives the same bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        if let Self::Image(bytes) = self { bytes.to_vec() } else { self.to_text().into_bytes() }
    }

    fn to_text(&self) -> String {
        match self {
            Self::Header(header) => print("World", header, usize::MAX),
            Self::Tileset(tileset) => print("Tileset", tileset, 2),
            Self::Image(_) => String::new(),
            Self::Kind(kind) => print("Kind", kind, 1),
            Self::EntityType(entity_type) => print("EntityType", entity_type, 2),
            Self::Poi(poi) => print("Poi", poi, usize::MAX),
            Self::FlightPath(path) => print("FlightPath", path, usize::MAX),
            Self::Bookmark(bookmark) => print("Bookmark", bookmark, usize::MAX),
            Self::Object(object) => print("OvermapObject", object, usize::MAX),
            Self::Machines(chunks) => print("", chunks, 1),
            Self::Stamp(stamp) => print("Stamp", stamp, usize::MAX),
            Self::Waiver(waiver) => print("Waiver", waiver, usize::MAX),
            Self::Preset(preset) => print("Preset", preset, 1),
            Self::TypePaths(paths) => print("TypePaths", paths, usize::MAX),
            Self::District(district) => print("District", district, usize::MAX),
            Self::Prefab(prefab) => print("Prefab", prefab, usize::MAX),
            Self::Region(region) => print("Region", region, usize::MAX),
        }
    }
}

//! Bringing in what was made elsewhere: Tiled maps, and pictures of heights or of an overmap.

mod art;
mod cells;
mod ground;
mod json;
mod layers;
mod map;
mod node;
mod objects;
mod picture;
mod properties;
mod sheet;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use self::map::Map;
use self::picture::Picture;
use crate::edit::store;
use crate::world::{Content, Document, DocumentKey, Floor, Prefab, PrefabId, Role, TilePos, TileRect, World};

const MAP_EXTENSIONS: [&str; 4] = ["tmx", "tmj", "json", "xml"];

/// What a file becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Target {
    /// A map as a prefab in the library
    Prefab,
    /// A map painted onto the world
    Ground,
    /// A greyscale PNG as heights, a pixel to a tile
    Heights,
    /// A colour PNG as overmap kinds, a pixel to an overmap tile
    Overmap,
}

/// Where one layer of a map goes.
#[derive(Clone, Debug, PartialEq)]
pub struct Assignment {
    pub name: String,
    pub floor: Floor,
    /// Objects and heights have none.
    pub role: Option<Role>,
}

#[derive(Clone, Debug)]
pub struct Options {
    pub target: Target,
    /// Of the prefab.
    pub name: String,
    /// The north-west tile.
    pub at: TilePos,
    /// One for each layer of the map, from the bottom up.
    pub layers: Vec<Assignment>,
}

/// What could not be carried over as it was: each reason, with the names that it applies to.
#[derive(Clone, Debug, Default)]
pub struct Notes(BTreeMap<&'static str, BTreeSet<String>>);

impl Notes {
    fn add(&mut self, reason: &'static str, name: impl ToString) {
        self.0.entry(reason).or_default().insert(name.to_string());
    }

    pub fn lines(&self) -> Vec<String> {
        let line =
            |(reason, names): (_, &BTreeSet<String>)| format!("{reason}: {}", Vec::from_iter(names.clone()).join(", "));
        self.0.iter().map(line).collect()
    }
}

pub struct Report {
    pub summary: String,
    pub notes: Notes,
    pub prefab: Option<PrefabId>,
    /// The tiles of the world that changed.
    pub area: Option<TileRect>,
}

enum Contents {
    Map(Box<Map>),
    Picture(Picture),
}

/// A file that has been read, and can be imported in several ways.
pub struct Import {
    path: PathBuf,
    contents: Contents,
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn is_map(path: &Path) -> bool {
    MAP_EXTENSIONS.contains(&extension(path).as_str())
}

impl Import {
    pub fn read(path: &Path) -> Result<Self> {
        let contents = match extension(path).as_str() {
            "png" => Picture::read(path).map(Contents::Picture),
            "world" => Err(anyhow::anyhow!("a .world file only lists maps: import each of them")),
            "tsx" | "tsj" | "tx" | "tj" => Err(anyhow::anyhow!("this is part of a map: import a map that uses it")),
            _ if is_map(path) => Map::read(path).map(|map| Contents::Map(map.into())),
            _ => Err(anyhow::anyhow!("only Tiled maps (.tmx, .tmj, .json) and PNG pictures can be imported")),
        };
        Ok(Self { contents: contents.with_context(|| path.display().to_string())?, path: path.into() })
    }

    /// What it can become, the likelier first.
    pub fn targets(&self) -> [Target; 2] {
        match &self.contents {
            Contents::Map(_) => [Target::Prefab, Target::Ground],
            Contents::Picture(picture) if picture.is_grey() => [Target::Heights, Target::Overmap],
            Contents::Picture(_) => [Target::Overmap, Target::Heights],
        }
    }

    /// In tiles, or for a picture in pixels.
    pub fn size(&self) -> crate::world::TileSize {
        match &self.contents {
            Contents::Map(map) => map.bounds.size(),
            Contents::Picture(picture) => picture.size(),
        }
    }

    /// A map goes back where it was exported from, and any other to `near`. A picture starts at the world's corner.
    pub fn options(&self, world: &World, near: TilePos) -> Options {
        let (at, layers) = match &self.contents {
            Contents::Map(map) => (map.home().unwrap_or(near), layers::guess(world, map)),
            Contents::Picture(_) => (TilePos::ZERO, Vec::new()),
        };
        Options {
            target: self.targets()[0],
            name: self.path.file_stem().unwrap_or_default().to_string_lossy().into(),
            at,
            layers,
        }
    }

    /// On an error, the world may be half changed: give it a copy.
    pub fn apply(&self, world: &mut World, options: &Options) -> Result<Report> {
        let result = match (&self.contents, options.target) {
            (Contents::Map(map), Target::Prefab | Target::Ground) => import_map(world, map, options),
            (Contents::Picture(picture), Target::Heights) => picture.to_heights(world, options.at),
            (Contents::Picture(picture), Target::Overmap) => picture.to_overmap(world, options.at.chunk()),
            (Contents::Map(_), _) => {
                Err(anyhow::anyhow!("a map can become a prefab or ground; heights and an overmap come from a PNG"))
            }
            (Contents::Picture(_), _) => Err(anyhow::anyhow!(
                "a picture can become heights or an overmap; a prefab and ground come from a Tiled map"
            )),
        };
        result.with_context(|| self.path.display().to_string())
    }
}

/// A map while it is being turned into content.
struct Draft<'m> {
    map: &'m Map,
    assignments: &'m [Assignment],
    art: art::Art<'m>,
    content: Content,
    notes: Notes,
}

fn import_map(world: &mut World, map: &Map, options: &Options) -> Result<Report> {
    let (size, is_prefab) = (map.bounds.size(), options.target == Target::Prefab);
    if is_prefab && size.longest_side() > Prefab::MAX_SIDE {
        bail!("it is {size} tiles, and a prefab is at most {} on a side: import it as ground", Prefab::MAX_SIDE);
    }
    ensure!(!is_prefab || !options.name.trim().is_empty(), "the prefab needs a name");
    let mut notes = map.notes.clone();
    let art = art::Art::new(world, map, &mut notes)?;
    let mut draft = Draft { map, assignments: &options.layers, art, content: Content::default(), notes };
    layers::lay(world, &mut draft)?;
    objects::lay(world, &mut draft)?;
    let Draft { art, mut content, mut notes, .. } = draft;
    let tiles = art.store(world)?;
    let holding = format!(
        "{size} tiles; floors: {}; entities: {}; new tiles: {tiles}",
        content.floors.len(),
        content.entities().count()
    );
    let own = properties::converted(&map.tiled.properties, &|_| None, "the map", &mut notes);
    let own = own.into_iter().filter(|(name, _)| map.home().is_none() || !name.starts_with("world_"));
    if !is_prefab {
        own.for_each(|(name, _)| notes.add("The ground has no properties, so the map's are left out", name));
        let area = ground::lay(world, &content, TileRect::new(options.at, size), &mut notes)?;
        return Ok(Report {
            summary: format!("Imported onto the ground at {} ({holding})", area.min),
            notes,
            prefab: None,
            area: Some(area),
        });
    }
    let names = world.prefab_ids().map(|id| Ok(world.prefab(id)?.name.as_str())).collect::<Result<Vec<_>>>()?;
    let name = options.name.trim();
    let name = if names.contains(&name) { store::unused_name(name, names.into_iter()) } else { name.into() };
    content.floors.entry(Floor::STREET).or_default();
    content.floors.values_mut().for_each(|storey| storey.id = store::new_storey().id);
    let (id, prefab) = (
        PrefabId::from_bits(store::random_bits()),
        Prefab { content, properties: own.collect(), ..Prefab::new(&name, size) },
    );
    store::put(world, DocumentKey::Prefab(id), Document::Prefab(prefab.into()))?;
    Ok(Report { summary: format!("Imported the prefab {name:?} ({holding})"), notes, prefab: Some(id), area: None })
}

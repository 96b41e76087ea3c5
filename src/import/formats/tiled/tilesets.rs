//! Tilesets, inside a map or in files of their own, and the gids by which a map names their tiles.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use glam::{IVec2, UVec2, Vec2};

use super::element::{Child, Element};
use super::file;
use crate::export::formats::tiled::GID_FLIPS;
use crate::import::model::{Image, Property, Tile, TileRef, Tileset};
use crate::world::{Orientation, TileRect};

const BOTTOM_LEFT: Vec2 = Vec2::new(0.0, 1.0);
const ANCHORS: [(&str, Vec2); 10] = [
    ("unspecified", BOTTOM_LEFT),
    ("topleft", Vec2::new(0.0, 0.0)),
    ("top", Vec2::new(0.5, 0.0)),
    ("topright", Vec2::new(1.0, 0.0)),
    ("left", Vec2::new(0.0, 0.5)),
    ("center", Vec2::new(0.5, 0.5)),
    ("right", Vec2::new(1.0, 0.5)),
    ("bottomleft", BOTTOM_LEFT),
    ("bottom", Vec2::new(0.5, 1.0)),
    ("bottomright", Vec2::new(1.0, 1.0)),
];

/// The first gid of each tileset that a map or a template lists, with its index in [`Tilesets::all`].
pub struct Gids(Vec<(u32, usize)>);

impl Gids {
    /// A gid without its three flips, or the fourth flag, which only a hexagonal map uses. 0 is an empty cell.
    pub fn number(gid: u32) -> u32 {
        gid & 0x0fff_ffff
    }

    pub fn tile(&self, gid: u32) -> Option<TileRef> {
        let number = Some(Self::number(gid)).filter(|&number| number != 0)?;
        let &(first, tileset) =
            self.0.iter().filter(|&&(first, _)| first <= number).max_by_key(|&&(first, _)| first)?;
        let orientation = Orientation::from_flips(GID_FLIPS.map(|bit| gid & bit != 0));
        Some(TileRef { tileset, id: number - first, orientation })
    }

    pub fn tilesets(&self) -> impl Iterator<Item = usize> {
        self.0.iter().map(|&(_, tileset)| tileset)
    }
}

/// The tilesets of a map and of its templates, each once.
#[derive(Default)]
pub struct Tilesets {
    pub all: Vec<Tileset>,
    /// The names of their terrain sets, which the model does not hold.
    pub terrain_sets: Vec<String>,
    by_path: HashMap<PathBuf, usize>,
}

impl Tilesets {
    /// Reads the tilesets that the file at `path` lists.
    pub fn add_all(&mut self, entries: &[Child], path: &Path) -> Result<Gids> {
        let add = |entry: &Child| {
            let first_gid = entry.required("firstgid")?;
            let index = match entry.attribute("source").filter(|_| entry.attribute("tilewidth").is_none()) {
                Some(source) => self.add_file(file::beside(path, &source))?,
                None => self.add(&**entry, path)?,
            };
            Ok((first_gid, index))
        };
        entries.iter().map(add).collect::<Result<_>>().map(Gids)
    }

    fn add_file(&mut self, path: PathBuf) -> Result<usize> {
        if let Some(&index) = self.by_path.get(&path) {
            return Ok(index);
        }
        let index = file::read(&path, "tileset", |root| self.add(root, &path));
        let index = index.with_context(|| path.display().to_string())?;
        self.by_path.insert(path, index);
        Ok(index)
    }

    fn add(&mut self, element: &dyn Element, path: &Path) -> Result<usize> {
        let name = element.name().unwrap_or_default();
        let tileset = tileset(element, path).with_context(|| format!("the tileset {name:?}"))?;
        self.terrain_sets.extend(element.list("wangsets", "wangset")?.iter().map(|set| set.name().unwrap_or_default()));
        Ok(self.all.iter().position(|held| *held == tileset).unwrap_or_else(|| {
            self.all.push(tileset);
            self.all.len() - 1
        }))
    }
}

/// The stated size of an image is not read, nor a tileset's count of tiles: Tiled too measures the image itself.
fn image(element: &dyn Element, path: &Path) -> Result<Option<Image>> {
    Ok(element.image()?.map(|image| Image { path: file::beside(path, &image.source), transparent: image.transparent }))
}

fn tileset(element: &dyn Element, path: &Path) -> Result<Tileset> {
    let offset = match element.child("tileoffset")? {
        Some(offset) => IVec2::new(offset.required("x")?, offset.required("y")?),
        None => IVec2::ZERO,
    };
    let entry = |entry: &Child| Ok((entry.required("id")?, tile(&**entry, path)?));
    Ok(Tileset {
        name: element.name().unwrap_or_default(),
        sheet: image(element, path)?,
        tile_size: UVec2::new(element.required("tilewidth")?, element.required("tileheight")?),
        margin: element.integer("margin")?.unwrap_or(0),
        spacing: element.integer("spacing")?.unwrap_or(0),
        offset,
        fits_cell: element.choice("tilerendersize", &[("tile", false), ("grid", true)])?.unwrap_or(false),
        object_anchor: element.choice("objectalignment", &ANCHORS)?.unwrap_or(BOTTOM_LEFT),
        tiles: element.list("tiles", "tile")?.iter().map(entry).collect::<Result<_>>()?,
        properties: element.properties()?,
    })
}

fn tile(element: &dyn Element, path: &Path) -> Result<Tile> {
    let pixels = |name| anyhow::Ok(element.integer::<i32>(name)?.unwrap_or(0).clamp(0, 1 << 20));
    let crop = TileRect::new((pixels("x")?, pixels("y")?).into(), (pixels("width")?, pixels("height")?).into());
    let frames = element.list("animation", "frame")?;
    let properties = element.properties()?;
    Ok(Tile {
        class: element.class().unwrap_or_default(),
        image: image(element, path)?,
        crop: Some(crop).filter(|crop| !crop.is_empty()),
        has_collision_shapes: element.child("objectgroup")?.is_some(),
        animation: frames
            .iter()
            .map(|frame| Ok((frame.required("tileid")?, frame.integer("duration")?.unwrap_or(0))))
            .collect::<Result<_>>()?,
        probability: element.float("probability")?.filter(|&probability| probability != 1.0),
        key: properties.get("key").and_then(Property::text).map(str::to_owned),
        variant: properties.get("variant").and_then(Property::number).map(|variant| variant as u8),
        properties,
    })
}

//! Tilesets, inside a map or in files of their own.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use glam::{IVec2, UVec2, Vec2};

use super::element::{Child, Element, beside};
use super::gids::Gids;
use super::types::Types;
use super::{exported, file, objects, terrain};
use crate::import::model::{Image, Object, Tile, Tileset};
use crate::import::report::Notes;
use crate::world::TileRect;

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

/// The tilesets of a map and of its templates, each once.
pub struct Tilesets<'a> {
    pub all: Vec<Tileset>,
    /// One of them is a sheet that Skywright exported.
    pub has_own_page: bool,
    pub notes: Notes,
    pub types: &'a Types,
    by_path: HashMap<PathBuf, usize>,
}

impl<'a> Tilesets<'a> {
    pub fn new(types: &'a Types) -> Self {
        Self { all: Vec::new(), has_own_page: false, notes: Notes::default(), types, by_path: HashMap::new() }
    }

    /// Reads the tilesets that the file at `path` lists.
    pub fn add_all(&mut self, entries: &[Child], path: &Path) -> Result<Gids> {
        let add = |entry: &Child| {
            let first_gid = entry.required("firstgid")?;
            let index = match entry.attribute("source").filter(|_| entry.attribute("tilewidth").is_none()) {
                Some(source) => self.add_file(beside(path, &source)),
                None => {
                    let tileset = self.read(&**entry, path)?;
                    self.add(tileset)
                }
            };
            Ok((first_gid, index))
        };
        let gids = entries.iter().map(add).collect::<Result<_>>().map(Gids)?;
        if self.has_own_page {
            self.all.iter_mut().for_each(exported::read_large_picture);
        }
        Ok(gids)
    }

    fn add_file(&mut self, path: PathBuf) -> usize {
        if let Some(&index) = self.by_path.get(&path) {
            return index;
        }
        let tileset = file::read(&path, "tileset", |root| self.read(root, &path)).unwrap_or_else(|error| Tileset {
            name: path.file_stem().unwrap_or_default().to_string_lossy().into(),
            fault: Some(format!("{}: {error:#}", path.display())),
            ..Tileset::default()
        });
        let index = self.add(Tileset { file: Some(path.clone()), ..tileset });
        self.by_path.insert(path, index);
        index
    }

    fn add(&mut self, tileset: Tileset) -> usize {
        self.all.iter().position(|held| *held == tileset).unwrap_or_else(|| {
            self.all.push(tileset);
            self.all.len() - 1
        })
    }

    fn read(&mut self, element: &dyn Element, path: &Path) -> Result<Tileset> {
        let cause = || format!("the tileset {:?}", element.name().unwrap_or_default());
        let mut tileset = self.tileset(element, path).with_context(cause)?;
        if let Some(whole) = exported::page_file(element, &tileset)? {
            // An exported map describes only the tiles that it had then.
            if whole.is_file() {
                let described = file::read(&whole, "tileset", |root| self.tileset(root, &whole));
                let stated = std::mem::take(&mut tileset.tiles);
                tileset.tiles = described.with_context(|| whole.display().to_string())?.tiles;
                tileset.tiles.extend(stated);
            }
            exported::read_page(&mut tileset);
            self.has_own_page = true;
        }
        Ok(tileset)
    }

    fn tileset(&mut self, element: &dyn Element, path: &Path) -> Result<Tileset> {
        let name = element.name().unwrap_or_default();
        let offset = match element.child("tileoffset")? {
            Some(offset) => IVec2::new(offset.required("x")?, offset.required("y")?),
            None => IVec2::ZERO,
        };
        let fits_cell = element.choice("tilerendersize", &[("tile", false), ("grid", true)])?.unwrap_or(false);
        if element.attribute("fillmode").is_some_and(|mode| mode == "preserve-aspect-fit") {
            self.notes.add("Art that is resized is stretched, and does not keep its proportions", &name);
        }
        let tiles = element.list("tiles", "tile")?;
        let entry = |entry: &Child| Ok((entry.required("id")?, tile(&**entry, path, self.types)?));
        Ok(Tileset {
            name,
            file: None,
            fault: None,
            layer: None,
            sheet: element.image_beside(path)?,
            tile_size: UVec2::new(element.required("tilewidth")?, element.required("tileheight")?),
            margin: element.integer("margin")?.unwrap_or(0),
            spacing: element.integer("spacing")?.unwrap_or(0),
            offset,
            fits_cell,
            object_anchor: element.choice("objectalignment", &ANCHORS)?.unwrap_or(BOTTOM_LEFT),
            tiles: tiles.iter().map(entry).collect::<Result<_>>()?,
            terrain_sets: terrain::read(element, &tiles, self.types, &mut self.notes)?,
            properties: element.all_properties(self.types)?,
        })
    }
}

fn tile(element: &dyn Element, path: &Path, types: &Types) -> Result<Tile> {
    let pixels = |name| anyhow::Ok(element.integer::<i32>(name)?.unwrap_or(0).clamp(0, 1 << 20));
    let crop = TileRect::new((pixels("x")?, pixels("y")?).into(), (pixels("width")?, pixels("height")?).into());
    let frames = element.list("animation", "frame")?;
    let class = element.class().unwrap_or_default();
    let mut collision = Vec::new();
    if let Some(group) = element.child("objectgroup")? {
        for shape in group.list("objects", "object")? {
            collision.push(objects::read(&*shape, &Gids::default(), types, Object::default())?);
        }
    }
    Ok(Tile {
        name: String::new(),
        // Tiled ignores the transparent colour of a tile's own image.
        image: element.image_beside(path)?.map(|image| Image { transparent: None, ..image }),
        crop: Some(crop).filter(|crop| !crop.is_empty()),
        collision,
        animation: frames
            .iter()
            .map(|frame| Ok((frame.required("tileid")?, frame.integer("duration")?.unwrap_or(0))))
            .collect::<Result<_>>()?,
        probability: element.float("probability")?.filter(|&probability| probability != 1.0),
        properties: types.with_defaults(&class, element.properties(types)?)?,
        exported: None,
        class,
    })
}

//! The tilesets of an LDtk project: its own, and those that stand for its colours and its entities' pictures.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use glam::{UVec2, Vec2};
use image::{Rgba, RgbaImage};

use super::mixes::Mixes;
use super::schema::{LayerDef, LayerType, Level, Project, Rule, TilesetDef, TilesetRect};
use crate::import::images;
use crate::import::model::{Image, Property, Tile, TileRef, Tileset};
use crate::render::encode_png;
use crate::world::{self, Colour, Orientation, TileRect};

/// The width of a sheet of colours, in tiles.
const COLUMNS: u32 = 16;

/// Every level has the same ones, in the same order.
#[derive(Default)]
pub struct Sheets<'p> {
    pub tilesets: Vec<Tileset>,
    /// By uid: its index, its definition, and how many whole tiles a row of it has.
    own: BTreeMap<i64, (usize, &'p TilesetDef, u32)>,
    /// By the uid of an IntGrid layer.
    pub mixes: BTreeMap<i64, Mixes>,
    /// By the uid of such a layer, the index of one of its mixes, and one of its values.
    values: BTreeMap<(i64, usize, u32), TileRef>,
    backgrounds: BTreeMap<&'p str, TileRef>,
    sprites: BTreeMap<TilesetRect, TileRef>,
}

pub fn colour(text: &str) -> Result<Colour> {
    text.parse().map_err(anyhow::Error::msg)
}

/// What the tiles of an IntGrid value are called, and their class.
pub fn value_name(layer: &LayerDef, value: u32) -> String {
    let named = layer.int_grid_values.iter().find(|def| def.value == value).and_then(|def| def.identifier.clone());
    named.unwrap_or_else(|| format!("{} {value}", layer.identifier))
}

fn upright(tileset: usize, id: usize) -> TileRef {
    TileRef { tileset, id: id as u32, orientation: Orientation::UPRIGHT }
}

impl<'p> Sheets<'p> {
    pub fn new(path: &Path, project: &'p Project, levels: &'p [Level], cell: i32) -> Result<Self> {
        let mut sheets = Self::default();
        let stem = path.file_stem().unwrap_or_default().display();
        for def in &project.defs.tilesets {
            sheets.add_own(path, def);
        }
        for layer in project.defs.layers.iter().filter(|layer| layer.kind == LayerType::IntGrid) {
            let mixes = Mixes::new(layer, &project.defs.layers, levels);
            for (index, name) in mixes.names.iter().enumerate() {
                let ending = if index == 0 { String::new() } else { format!(" ({name})") };
                let added = sheets.add_values(path, layer, (index, &ending), cell);
                added.with_context(|| format!("the layer {:?}", layer.identifier))?;
            }
            sheets.mixes.insert(layer.uid, mixes);
        }
        let mut colours = Vec::new();
        for level in levels {
            if !sheets.backgrounds.contains_key(level.bg_colour.as_str()) {
                sheets.backgrounds.insert(&level.bg_colour, upright(sheets.tilesets.len(), colours.len()));
                let tile = Tile { name: format!("Background {}", level.bg_colour), ..Tile::default() };
                colours.push((Some(colour(&level.bg_colour)?), tile));
            }
        }
        sheets.add_colours(path, format!("{stem} backgrounds"), colours, cell)?;
        sheets.add_sprites(path, format!("{stem} sprites"), project, levels);
        Ok(sheets)
    }

    fn add_own(&mut self, path: &Path, def: &'p TilesetDef) {
        let Some(file) = &def.rel_path else { return };
        let image = Image::file(path.parent().unwrap_or(Path::new("")).join(file));
        let width = images::read(&image).map(|(pixels, _)| pixels.width());
        let [size, margin, spacing] = [def.tile_grid_size, def.padding, def.spacing].map(u32::from);
        let columns = (width.as_ref().map_or(def.px_wid, |&width| width).saturating_add(spacing))
            .saturating_sub(margin)
            / (size + spacing).max(1);
        self.own.insert(def.uid, (self.tilesets.len(), def, columns));
        let mut tiles = BTreeMap::<u32, Tile>::new();
        let tags = def
            .enum_tags
            .iter()
            .flat_map(|tag| tag.tile_ids.iter().map(|&id| (id, &*tag.enum_value_id, Property::Bool(true))));
        let data = def.custom_data.iter().map(|data| (data.tile_id, "data", Property::Text(data.data.clone())));
        for (id, name, value) in tags.chain(data) {
            if let Some(tile) = self.tile(def.uid, def.origin(id), 0) {
                tiles.entry(tile.id).or_default().properties.insert(name.into(), value);
            }
        }
        self.tilesets.push(Tileset {
            name: def.identifier.clone(),
            file: Some(path.into()),
            fault: width.err().map(|error| format!("{error:#}")),
            sheet: Some(image),
            tile_size: UVec2::splat(size),
            margin,
            spacing,
            tiles,
            ..Tileset::default()
        });
    }

    /// The tiles of one mix, with an ending to their names. The first is blank, and stands for an empty cell of a level.
    fn add_values(&mut self, path: &Path, layer: &LayerDef, (mix, ending): (usize, &str), cell: i32) -> Result<()> {
        let number = |value: u32| ("value".to_owned(), Property::Integer(value.into()));
        let mut tiles =
            vec![(None, Tile { name: format!("Empty{ending}"), properties: [number(0)].into(), ..Tile::default() })];
        self.values.insert((layer.uid, mix, 0), upright(self.tilesets.len(), 0));
        for def in &layer.int_grid_values {
            let group = layer.int_grid_values_groups.iter().find(|group| group.uid == def.group_uid);
            let group = group.and_then(|group| Some(("group".to_owned(), Property::Text(group.identifier.clone()?))));
            let properties = [number(def.value)].into_iter().chain(group).collect();
            let class = value_name(layer, def.value);
            let name = format!("{class}{ending}");
            self.values.insert((layer.uid, mix, def.value), upright(self.tilesets.len(), tiles.len()));
            tiles.push((Some(colour(&def.color)?), Tile { class, name, properties, ..Tile::default() }));
        }
        self.add_colours(path, format!("{} values{ending}", layer.identifier), tiles, cell)?;
        if let Some(added) = self.tilesets.last_mut() {
            added.layer = Some(layer.identifier.clone());
        }
        Ok(())
    }

    fn add_colours(&mut self, path: &Path, name: String, tiles: Vec<(Option<Colour>, Tile)>, cell: i32) -> Result<()> {
        let cell = cell as u32;
        let most = COLUMNS * (world::Tileset::MAX_IMAGE_SIDE / cell);
        ensure!(tiles.len() <= most as usize, "it has more than the limit of {most} colours");
        let pixel = |x: u32, y: u32| {
            let colour = tiles.get((y / cell * COLUMNS + x / cell) as usize).and_then(|(colour, _)| *colour);
            Rgba(colour.map_or([0; 4], |Colour([red, green, blue])| [red, green, blue, 255]))
        };
        let pixels = RgbaImage::from_fn(COLUMNS * cell, (tiles.len() as u32).div_ceil(COLUMNS) * cell, pixel);
        self.tilesets.push(Tileset {
            name,
            file: Some(path.into()),
            sheet: Some(Image::embedded(encode_png(&pixels)?)),
            tile_size: UVec2::splat(cell),
            tiles: (0..).zip(tiles.into_iter().map(|(_, tile)| tile)).collect(),
            ..Tileset::default()
        });
        Ok(())
    }

    /// An entity can show any rectangle of a sheet, and so can a rule that puts stamps.
    fn add_sprites(&mut self, path: &Path, name: String, project: &Project, levels: &[Level]) {
        let of_types = project.defs.entities.iter().filter_map(|def| Some((def.tile_rect?, def.identifier.as_str())));
        let of_entities = levels.iter().flat_map(Level::entities).filter_map(|entity| Some((entity.tile?, "")));
        let mut stamps = Vec::new();
        for layer in &project.defs.layers {
            let sheet = levels.first().and_then(|level| self.definition(level.layer(layer.uid)?.tileset?));
            let choices = layer.auto_rule_groups.iter().flat_map(|group| &group.rules).flat_map(Rule::choices);
            stamps.extend(choices.filter_map(|ids| Some((sheet?.stamp(ids)?, ""))));
        }
        let mut tiles = BTreeMap::new();
        for (rect, name) in of_types.chain(of_entities).chain(stamps) {
            let sheet = self.own.get(&rect.tileset_uid).map(|&(index, ..)| &self.tilesets[index]);
            let Some(sheet) = sheet.filter(|sheet| sheet.fault.is_none() && !self.sprites.contains_key(&rect)) else {
                continue;
            };
            let [x, y, width, height] = [rect.x, rect.y, rect.w, rect.h].map(i32::from);
            let name = if name.is_empty() { format!("{} {x},{y}", sheet.name) } else { name.into() };
            let crop = Some(TileRect::new((x, y).into(), (width, height).into()));
            // Its number must not change when the project gets other sprites.
            let number = crc32fast::hash(format!("{} {x} {y} {width} {height}", rect.tileset_uid).as_bytes()) % 100_000;
            let id = (number..).find(|id| !tiles.contains_key(id)).unwrap_or(number);
            self.sprites.insert(rect, upright(self.tilesets.len(), id as usize));
            tiles.insert(id, Tile { name, image: sheet.sheet.clone(), crop, ..Tile::default() });
        }
        if !tiles.is_empty() {
            let object_anchor = Vec2::splat(0.5);
            self.tilesets.push(Tileset { name, file: Some(path.into()), object_anchor, tiles, ..Tileset::default() });
        }
    }

    pub fn definition(&self, uid: i64) -> Option<&'p TilesetDef> {
        Some(self.own.get(&uid)?.1)
    }

    /// The tile at a pixel of a sheet, unless the sheet's edge cuts it off.
    pub fn tile(&self, uid: i64, origin: [u32; 2], flips: u8) -> Option<TileRef> {
        let &(tileset, def, columns) = self.own.get(&uid)?;
        let step = (u32::from(def.tile_grid_size) + u32::from(def.spacing)).max(1);
        let [column, row] = origin.map(|pixel| pixel.saturating_sub(def.padding.into()) / step);
        let id = row.checked_mul(columns)?.checked_add(column).filter(|_| column < columns)?;
        Some(TileRef { tileset, id, orientation: Orientation::from_flips([false, flips & 1 != 0, flips & 2 != 0]) })
    }

    /// The top-left pixel of a tile of one of the project's own sheets.
    pub fn origin(&self, tile: TileRef) -> Option<UVec2> {
        let &(_, def, columns) = self.own.values().find(|&&(index, ..)| index == tile.tileset)?;
        let step = u32::from(def.tile_grid_size) + u32::from(def.spacing);
        let place = UVec2::new(tile.id.checked_rem(columns)?, tile.id / columns);
        Some(place.saturating_mul(UVec2::splat(step)).saturating_add(UVec2::splat(def.padding.into())))
    }

    pub fn value(&self, layer: i64, mix: usize, value: u32) -> Option<TileRef> {
        self.values.get(&(layer, mix, value)).copied()
    }

    pub fn background(&self, level: &Level) -> TileRef {
        self.backgrounds[level.bg_colour.as_str()]
    }

    pub fn sprite(&self, rect: TilesetRect) -> Option<TileRef> {
        self.sprites.get(&rect).copied()
    }
}

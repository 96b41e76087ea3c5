//! A map's tiles as the project's.
//!
//! A map flips art within the art's own box, and stands that box on the cell's bottom-left corner. Skywright turns art
//! about its cell. So art that is not exactly one cell needs a tile of its own for each way that it is flipped or moved.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use glam::{IVec2, Vec2};

use super::animations;
use super::sheet::Sheet;
use crate::edit::primitives::{definitions, sheets, store};
use crate::import::model::{self, Map, Property, TileRef};
use crate::import::report::Notes;
use crate::world::{
    Animation, Catalog, Cell, Document, DocumentKey, Key, Orientation, Role, TileDef, TilePos, TileRect, TileSize,
    Tileset, Transform, World,
};

/// Properties of a tile that say that it blocks walking.
const SOLID: [&str; 3] = ["solid", "collides", "collision"];
/// Art that is too large for one tile is cut into squares of this many cells.
const PART: i32 = 3;

/// One tile that shows some or all of a piece of art.
#[derive(Clone)]
pub struct Part {
    /// Its offset from the cell that the map has the art in.
    pub step: TilePos,
    pub cell: Cell,
    /// It fills its cell, and nothing shows through.
    pub is_opaque: bool,
}

/// What makes two tiles look alike: their pixels in the sheet, their offset and their animation.
type Likeness = (TileRect, TilePos, Option<Animation>);

/// A tileset of the project that is being filled from one of the map's.
struct Target {
    /// An index into the map's tilesets.
    source: usize,
    sheet: Sheet,
    key: Key,
    tileset: Tileset,
    /// The index of each tile.
    known: HashMap<Likeness, usize>,
    /// How many of its tiles the project had before.
    old: usize,
    /// The new tiles whose layer has been set to the one that they are used on.
    has_layer: BTreeSet<usize>,
}

pub struct Art<'a> {
    map: &'a Map,
    catalog: Arc<Catalog>,
    /// See [`is_native`].
    pub is_native: bool,
    targets: Vec<Target>,
    new_keys: BTreeSet<Key>,
}

/// Whether a map is a Skywright export, and the project has all its tiles. It then needs no art of its own.
pub fn is_native(world: &World, map: &Map) -> bool {
    let tilesets = map.palette.iter().filter_map(|&index| map.tilesets.get(index));
    let mut keys = tilesets.flat_map(|tileset| tileset.tiles.values()).filter_map(|tile| tile.key.as_deref());
    map.is_own_export && keys.all(|key| world.catalog().tile_by_key(key).is_some())
}

fn note_losses(source: &model::Tileset, notes: &mut Notes) {
    for name in source.properties.keys() {
        notes.add("Properties of tilesets are left out", format!("{name} of {}", source.name));
    }
    for (&id, tile) in &source.tiles {
        let mut note = |reason| notes.add(reason, source.label(id));
        tile.has_collision_shapes.then(|| note("Tiles with collision shapes are solid throughout"));
        tile.probability.is_some().then(|| note("Tiles lose their probability"));
        for name in tile.properties.keys().filter(|name| !SOLID.contains(&name.as_str()) && *name != "name") {
            notes.add("Properties of tiles are left out, except on tile objects", format!("{name} in {}", source.name));
        }
    }
}

fn is_solid(tile: &model::Tile) -> bool {
    tile.has_collision_shapes || SOLID.iter().any(|&name| tile.properties.get(name) == Some(&Property::Bool(true)))
}

/// Its `name` property, or else the name of its image, or else its class.
fn own_name(tile: &model::Tile) -> Option<&str> {
    let file = tile.image.as_ref().and_then(|image| image.path.file_stem()?.to_str());
    let name = tile.properties.get("name").and_then(Property::text).or(file).unwrap_or(&tile.class);
    Some(name).filter(|name| !name.is_empty())
}

/// The tiles of a tileset that a map can share: those with one piece of art. Each is keyed as in [`Target::known`].
fn plain_tiles(tileset: &Tileset) -> HashMap<Likeness, usize> {
    let plain = tileset
        .tiles
        .iter()
        .enumerate()
        .filter(|(_, tile)| tile.art.len() == 1 && tile.joins.is_none() && tile.auto_tile.is_none());
    let keyed = plain.map(|(index, tile)| {
        let size = tile.size.unwrap_or((tileset.tile_size, tileset.tile_size));
        let [origin, size] = [tile.art[0], size].map(|(x, y)| (x.min(1 << 20) as i32, y.min(1 << 20) as i32));
        ((TileRect::new(origin.into(), size.into()), tile.offset.into(), tile.animation.clone()), index)
    });
    keyed.collect()
}

impl<'a> Art<'a> {
    /// Unless the map is native, every tile of its tilesets joins the palette, used or not.
    pub fn new(world: &World, map: &'a Map, notes: &mut Notes) -> Result<Self> {
        let is_native = is_native(world, map);
        let catalog = world.catalog().clone();
        let mut art = Self { map, catalog, is_native, targets: Vec::new(), new_keys: BTreeSet::new() };
        for &source in map.palette.iter().filter(|_| !is_native) {
            let target = art.target(world, source, notes)?;
            for id in Vec::from_iter(art.targets[target].sheet.tiles.keys().copied()) {
                art.cut(target, id, Orientation::UPRIGHT, TilePos::ZERO)?;
            }
        }
        Ok(art)
    }

    /// The side of a cell in pixels, once it is square.
    fn side(&self) -> i32 {
        self.map.cell.max_element()
    }

    fn source(&self, target: usize) -> &'a model::Tileset {
        &self.map.tilesets[self.targets[target].source]
    }

    /// The index of the target for one of the map's tilesets. If the project has the same sheet, its tileset is used.
    fn target(&mut self, world: &World, index: usize, notes: &mut Notes) -> Result<usize> {
        if let Some(target) = self.targets.iter().position(|target| target.source == index) {
            return Ok(target);
        }
        let source = self.map.tilesets.get(index).context("a tileset is missing")?;
        note_losses(source, notes);
        let sheet = Sheet::of(source, self.map.cell).with_context(|| format!("the tileset {:?}", source.name))?;
        animations::note_losses(source, &sheet, notes);
        let tile_size = self.side() as u32;
        let is_free = |key: &str| self.targets.iter().all(|target| target.key.as_str() != key);
        let held = definitions::tilesets(world).find(|(key, held)| {
            is_free(key.as_str()) && held.tile_size == tile_size && world.image(held).is_ok_and(|png| *png == sheet.png)
        });
        let (key, tileset) = held.map(|(key, held)| (key.clone(), Tileset::clone(held))).unwrap_or_else(|| {
            let key = Key::unused(&source.name, |key| !is_free(key) || sheets::is_taken(world, key));
            let name = if source.name.is_empty() { key.to_string() } else { source.name.clone() };
            let (margin, spacing) = sheet.gaps;
            (key.clone(), Tileset { name, image: format!("{key}.png"), tile_size, margin, spacing, tiles: Vec::new() })
        });
        let known = plain_tiles(&tileset);
        let old = tileset.tiles.len();
        self.targets.push(Target { source: index, sheet, key, tileset, known, old, has_layer: BTreeSet::new() });
        Ok(self.targets.len() - 1)
    }

    /// Finds or adds the tile that shows `pixels` at `offset`. Returns its index and whether it is opaque, or none if it is blank.
    fn tile(&mut self, target: usize, id: u32, pixels: TileRect, offset: TilePos) -> Result<Option<(usize, bool)>> {
        let side = self.side();
        let source = self.source(target).tiles.get(&id);
        let catalog = &self.catalog;
        let target = &mut self.targets[target];
        let [origin, size] = [pixels.min.into(), pixels.size().into()].map(|(x, y): (i32, i32)| (x as u32, y as u32));
        let Some((colour, is_opaque)) = sheets::appearance(&target.sheet.pixels, origin, size) else { return Ok(None) };
        let is_cell = pixels.size() == TileSize::new(side, side);
        let is_opaque = is_opaque && is_cell && offset == TilePos::ZERO;
        let animation = source.and_then(|source| animations::of(source, id, &target.sheet));
        let likeness = (pixels, offset, animation.clone());
        if let Some(&index) = target.known.get(&likeness) {
            return Ok(Some((index, is_opaque)));
        }
        ensure!(self.new_keys.len() < Catalog::MAX_TILES, "a project may define at most {} tiles", Catalog::MAX_TILES);
        let stem = format!("{:.36} {}", target.key.as_str(), id.saturating_add(1));
        let numbered = || format!("{} {}", target.tileset.name, id.saturating_add(1));
        let layer = catalog.layers_with(Role::Object).next().filter(|_| !is_opaque).unwrap_or(catalog.ground_layer());
        let tile = TileDef {
            key: Key::unused(&stem, |key| self.new_keys.contains(key) || catalog.tile_by_key(key).is_some()),
            name: source.and_then(own_name).map_or_else(numbered, str::to_owned),
            group: target.tileset.name.clone(),
            layer: catalog.layers()[layer].id.clone(),
            colour,
            art: vec![origin],
            size: (!is_cell).then_some(size),
            offset: offset.into(),
            upright: false,
            animation,
            solid: source.is_some_and(is_solid),
            ..TileDef::unknown()
        };
        self.new_keys.insert(tile.key.clone());
        target.known.insert(likeness, target.tileset.tiles.len());
        target.tileset.tiles.push(tile);
        Ok(Some((target.tileset.tiles.len() - 1, is_opaque)))
    }

    /// Cuts one of the map's tiles, flipped and moved by `shift` pixels, into as many of the project's as it needs.
    ///
    /// Each comes with its offset in cells, its index in the target, and whether it is opaque.
    fn cut(
        &mut self,
        target: usize,
        id: u32,
        orientation: Orientation,
        shift: TilePos,
    ) -> Result<Vec<(TilePos, usize, bool)>> {
        let side = self.side();
        let source = self.source(target);
        let sheet = &self.targets[target].sheet;
        let Some(art) = animations::art_of(source.tiles.get(&id), id, sheet) else {
            return Ok(Vec::new());
        };
        let own = source.offset.clamp(IVec2::splat(-8192), IVec2::splat(8192)) * side / self.map.cell;
        let corner = shift.offset(own.x, own.y + side - orientation.size(art.size()).height);
        let to_shown = Transform::placing(art.size(), orientation, corner);
        let cell = TileSize::new(side, side);
        let shown = to_shown.rect(art.size().rect());
        let part_at = |pixel: TilePos| {
            TilePos::new((pixel.x + side).div_euclid(PART * side), (pixel.y + side).div_euclid(PART * side))
        };
        let parts: Vec<_> = if cell.rect().grown(TileDef::MAX_OVERHANG * side).encloses(shown) {
            vec![(TilePos::ZERO, shown)]
        } else {
            let steps =
                TileRect::spanning(part_at(shown.min), part_at(shown.last())).tiles().map(|part| part.scaled(PART));
            steps.map(|step| (step, cell.rect().grown(side).moved(step.scaled(side)).intersection(shown))).collect()
        };
        let mut found = Vec::new();
        for (step, part) in parts {
            let offset = Transform::placing(cell, orientation, step.scaled(side)).inverse().rect(part).min;
            let tile = self.tile(target, id, to_shown.inverse().rect(part).moved(art.min), offset)?;
            found.extend(tile.map(|(index, is_opaque)| (step, index, is_opaque)));
        }
        Ok(found)
    }

    /// The project's tiles that show one of the map's. `shift` is in the map's pixels, and less than a cell.
    pub fn parts(&mut self, world: &World, tile: TileRef, shift: Vec2, notes: &mut Notes) -> Result<Vec<Part>> {
        let TileRef { tileset, id, orientation } = tile;
        let native = self.map.tile(tile).filter(|_| self.is_native);
        if let Some((key, pin)) = native.and_then(|tile| Some((tile.key.as_ref()?.parse().ok()?, tile.variant))) {
            return Ok(vec![Part { step: TilePos::ZERO, cell: Cell::Tile { key, orientation, pin }, is_opaque: true }]);
        }
        let target = self.target(world, tileset, notes)?;
        if !self.targets[target].sheet.tiles.contains_key(&id) {
            notes.add("Tiles that their tileset does not have are left out", self.source(target).label(id));
        }
        let shift = (shift * self.side() as f32 / self.map.cell.as_vec2()).round().as_ivec2();
        let tiles = self.cut(target, id, orientation, TilePos::new(shift.x, shift.y))?;
        let part = |(step, index, is_opaque): (_, usize, _)| Part {
            step,
            cell: Cell::Tile { key: self.targets[target].tileset.tiles[index].key.clone(), orientation, pin: None },
            is_opaque,
        };
        Ok(tiles.into_iter().map(part).collect())
    }

    /// Makes new tiles paint on the first layer that they are used on.
    pub fn set_default_layer(&mut self, used: &BTreeSet<&Key>, layer: &Key) {
        for target in &mut self.targets {
            for (index, tile) in target.tileset.tiles.iter_mut().enumerate().skip(target.old) {
                if used.contains(&tile.key) && target.has_layer.insert(index) {
                    tile.layer = layer.clone();
                }
            }
        }
    }

    /// Puts the new tiles and their sheets into the project, and returns how many tiles are new.
    pub fn store(self, world: &mut World) -> Result<usize> {
        definitions::check_tile_count(self.catalog.tiles().count() + self.new_keys.len())?;
        for Target { sheet, key, tileset, old, .. } in
            self.targets.into_iter().filter(|target| target.tileset.tiles.len() > target.old)
        {
            if old == 0 {
                store::put(
                    world,
                    DocumentKey::Image(tileset.image_key().map_err(anyhow::Error::msg)?),
                    Document::Image(sheet.png),
                )?;
            }
            store::put(world, DocumentKey::Tileset(key), Document::Tileset(tileset.into()))?;
        }
        Ok(self.new_keys.len())
    }
}

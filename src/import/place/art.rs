//! A map's tiles as the project's.
//!
//! A map flips art within the art's own box, and stands that box on the cell's bottom-left corner. Skywright turns art
//! about its cell. So art that is not exactly one cell needs a tile of its own for each way that it is flipped or moved.

use std::collections::HashMap;

use anyhow::{Context, Result};
use glam::{IVec2, Vec2};

use super::animations;
use super::tilesets::Tilesets;
use crate::edit::primitives::sheets;
use crate::import::model::{self, Map, Property, TileRef};
use crate::import::report::Notes;
use crate::world::{Cell, Key, Orientation, Role, TileDef, TilePos, TileRect, TileSize, Transform, World};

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
}

pub struct Art<'a> {
    map: &'a Map,
    /// See [`is_native`].
    pub is_native: bool,
    pub tilesets: &'a mut Tilesets,
    /// The target of each of the map's tilesets that has been opened.
    targets: HashMap<usize, usize>,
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

impl<'a> Art<'a> {
    /// Unless the map is native, every tile of its tilesets joins the palette, used or not.
    pub fn new(world: &World, tilesets: &'a mut Tilesets, map: &'a Map, notes: &mut Notes) -> Result<Self> {
        let is_native = is_native(world, map);
        let mut art = Self { map, is_native, tilesets, targets: HashMap::new() };
        for &source in map.palette.iter().filter(|_| !is_native) {
            let (target, is_new) = art.target(world, source, notes)?;
            let ids = art.tilesets.target(target).sheet.tiles.keys().filter(|_| is_new);
            for id in Vec::from_iter(ids.copied()) {
                art.cut(world, TileRef { tileset: source, id, orientation: Orientation::UPRIGHT }, TilePos::ZERO)?;
            }
        }
        Ok(art)
    }

    /// The side of a cell in pixels, once it is square.
    fn side(&self) -> i32 {
        self.map.cell.max_element()
    }

    /// The index of the target for one of the map's tilesets, and whether the batch has not met it before.
    fn target(&mut self, world: &World, index: usize, notes: &mut Notes) -> Result<(usize, bool)> {
        if let Some(&target) = self.targets.get(&index) {
            return Ok((target, false));
        }
        let source = self.map.tilesets.get(index).context("a tileset is missing")?;
        let (target, is_new) = self.tilesets.open(world, source, self.map.cell, notes)?;
        if is_new {
            note_losses(source, notes);
            animations::note_losses(source, &self.tilesets.target(target).sheet, notes);
        }
        self.targets.insert(index, target);
        Ok((target, is_new))
    }

    /// Finds or adds the tile that shows `pixels` at `offset`, unless they are blank. `whole` is all of its art.
    fn tile(
        &mut self,
        world: &World,
        of: TileRef,
        [whole, pixels]: [TileRect; 2],
        offset: TilePos,
    ) -> Result<Option<Key>> {
        let side = self.side();
        let (target, id) = (self.targets[&of.tileset], of.id);
        let is_plain = pixels == whole && offset == TilePos::new(0, side - whole.size().height);
        let within = pixels.min - whole.min;
        let suffix = format!("{} {} {} {}", within.x, within.y, offset.x, offset.y).replace('-', "m");
        let suffix = if is_plain { "" } else { &suffix };
        if let Some(tile) = self.tilesets.get(target, id, suffix) {
            return Ok(Some(tile.key.clone()));
        }
        let source = self.map.tile(of);
        let catalog = world.catalog();
        let sheet = &self.tilesets.target(target).sheet;
        let [origin, size] = [pixels.min.into(), pixels.size().into()].map(|(x, y): (i32, i32)| (x as u32, y as u32));
        let Some((colour, is_opaque)) = sheets::appearance(&sheet.pixels, origin, size) else { return Ok(None) };
        let is_cell = pixels.size() == TileSize::new(side, side);
        let is_opaque = is_opaque && is_cell && offset == TilePos::ZERO;
        let group = self.tilesets.name(target);
        let numbered = || format!("{group} {}", id.saturating_add(1));
        let layer = catalog.layers_with(Role::Object).next().filter(|_| !is_opaque).unwrap_or(catalog.ground_layer());
        let tile = TileDef {
            name: source.and_then(own_name).map_or_else(numbered, str::to_owned),
            group: group.into(),
            layer: catalog.layers()[layer].id.clone(),
            colour,
            art: vec![origin],
            size: (!is_cell).then_some(size),
            offset: offset.into(),
            upright: false,
            animation: source.and_then(|source| animations::of(source, id, sheet)),
            solid: source.is_some_and(is_solid),
            ..TileDef::unknown()
        };
        self.tilesets.put(world, target, id, suffix, tile, is_opaque).map(Some)
    }

    /// Cuts one of the map's tiles, flipped and moved by `shift` pixels, into as many of the project's as it needs.
    fn cut(&mut self, world: &World, tile: TileRef, shift: TilePos) -> Result<Vec<Part>> {
        let TileRef { tileset, id, orientation } = tile;
        let side = self.side();
        let source = &self.map.tilesets[tileset];
        let sheet = &self.tilesets.target(self.targets[&tileset]).sheet;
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
            let key = self.tile(world, tile, [art, to_shown.inverse().rect(part).moved(art.min)], offset)?;
            found.extend(key.map(|key| Part { step, cell: Cell::Tile { key, orientation, pin: None } }));
        }
        Ok(found)
    }

    /// The project's tiles that show one of the map's. `shift` is in the map's pixels, and less than a cell.
    pub fn parts(&mut self, world: &World, tile: TileRef, shift: Vec2, notes: &mut Notes) -> Result<Vec<Part>> {
        let TileRef { tileset, id, orientation } = tile;
        let native = self.map.tile(tile).filter(|_| self.is_native);
        if let Some((key, pin)) = native.and_then(|tile| Some((tile.key.as_ref()?.parse().ok()?, tile.variant))) {
            return Ok(vec![Part { step: TilePos::ZERO, cell: Cell::Tile { key, orientation, pin } }]);
        }
        let (target, _) = self.target(world, tileset, notes)?;
        if !self.tilesets.target(target).sheet.tiles.contains_key(&id) {
            notes.add("Tiles that their tileset does not have are left out", self.map.tilesets[tileset].label(id));
        }
        let shift = (shift * self.side() as f32 / self.map.cell.as_vec2()).round().as_ivec2();
        self.cut(world, tile, TilePos::new(shift.x, shift.y))
    }
}

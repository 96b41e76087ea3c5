//! Tiled's tiles as the project's.
//!
//! Tiled flips art within its own box and stands that on the cell's bottom-left corner, while we turn art about its
//! cell. Art that is not exactly one cell therefore needs a tile for each way in which it is flipped or shifted.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use glam::{IVec2, Vec2};

use super::map::Map;
use super::sheet::Sheet;
use super::{Notes, properties};
use crate::edit::{definitions, sheets, store};
use crate::world::{
    Catalog, Cell, Document, DocumentKey, Key, Orientation, Role, TileDef, TilePos, TileRect, TileSize, Tileset,
    Transform, World,
};

/// Properties of a tile that say that it blocks walking.
const SOLID: [&str; 3] = ["solid", "collides", "collision"];
/// Cells along one part of art that is too large for one tile.
const PART: i32 = 3;

/// One tile that shows some or all of a piece of art.
#[derive(Clone)]
pub struct Part {
    /// From the cell that Tiled has the art in.
    pub step: TilePos,
    pub cell: Cell,
    /// It fills its cell, and nothing shows through.
    pub is_opaque: bool,
}

/// A tileset of ours being filled.
struct Target {
    source: Arc<tiled::Tileset>,
    sheet: Sheet,
    key: Key,
    tileset: Tileset,
    /// The index of the tile with some pixels of the sheet and an offset.
    known: HashMap<(TileRect, TilePos), usize>,
    /// How many of its tiles the project had before.
    old: usize,
    /// The new tiles that have been given the layer that they are used on.
    settled: BTreeSet<usize>,
}

pub struct Art<'a> {
    map: &'a Map,
    catalog: Arc<Catalog>,
    /// The map is our own export, and the project has all its tiles.
    pub is_native: bool,
    targets: Vec<Target>,
    keys: BTreeSet<Key>,
}

/// Whether a map is our own export, of tiles that a project has.
pub fn is_native(world: &World, map: &Map) -> bool {
    let mut tiles = map.tiled.tilesets().iter().flat_map(|tileset| tileset.tiles());
    map.layers.iter().any(|layer| layer.source.is_some())
        && tiles.all(|(_, tile)| {
            properties::text(&tile.properties, "key").is_none_or(|key| world.catalog().tile_by_key(key).is_some())
        })
}

fn note_losses(source: &tiled::Tileset, notes: &mut Notes) {
    for name in source.properties.keys() {
        notes.add("Properties of tilesets are left out", format!("{name} of {}", source.name));
    }
    for (id, tile) in source.tiles() {
        let label = format!("{} {}", source.name, id.saturating_add(1));
        tile.animation.is_some().then(|| notes.add("Animated tiles show their first frame", &label));
        tile.collision.is_some().then(|| notes.add("Tiles with collision shapes are solid throughout", &label));
        (tile.probability != 1.0).then(|| notes.add("Tiles lose their probability", &label));
        for name in tile.properties.keys().filter(|name| !SOLID.contains(&name.as_str()) && *name != "name") {
            notes.add("Properties of tiles are left out, except on tile objects", format!("{name} in {}", source.name));
        }
    }
}

impl<'a> Art<'a> {
    /// Every tile of a foreign map's tilesets joins the palette, used or not.
    pub fn new(world: &World, map: &'a Map, notes: &mut Notes) -> Result<Self> {
        let mut art = Self {
            map,
            catalog: world.catalog().clone(),
            is_native: is_native(world, map),
            targets: Vec::new(),
            keys: BTreeSet::new(),
        };
        for source in map.tiled.tilesets().iter().filter(|_| !is_native(world, map)) {
            let target = art.target(world, source, notes)?;
            for id in Vec::from_iter(art.targets[target].sheet.tiles.keys().copied()) {
                art.cut(target, id, Orientation::UPRIGHT, TilePos::ZERO)?;
            }
        }
        Ok(art)
    }

    fn side(&self) -> i32 {
        self.map.cell.max_element()
    }

    /// Maps that share a sheet share our tileset too.
    fn target(&mut self, world: &World, source: &Arc<tiled::Tileset>, notes: &mut Notes) -> Result<usize> {
        let is_same = |other: &Arc<tiled::Tileset>| Arc::ptr_eq(other, source) || other == source;
        if let Some(index) = self.targets.iter().position(|target| is_same(&target.source)) {
            return Ok(index);
        }
        note_losses(source, notes);
        let (sheet, tile_size) = (
            Sheet::of(source, self.map.cell).with_context(|| format!("the tileset {:?}", source.name))?,
            self.side() as u32,
        );
        let is_free = |key: &str| self.targets.iter().all(|target| target.key.as_str() != key);
        let held = definitions::tilesets(world).find(|(key, held)| {
            is_free(key.as_str()) && held.tile_size == tile_size && world.image(held).is_ok_and(|png| *png == sheet.png)
        });
        let (key, tileset) = held.map(|(key, held)| (key.clone(), Tileset::clone(held))).unwrap_or_else(|| {
            let key = Key::unused(&source.name, |key| !is_free(key) || sheets::is_taken(world, key));
            let (name, (margin, spacing)) =
                (if source.name.is_empty() { key.to_string() } else { source.name.clone() }, sheet.gaps);
            (key.clone(), Tileset { name, image: format!("{key}.png"), tile_size, margin, spacing, tiles: Vec::new() })
        });
        let known =
            tileset.tiles.iter().enumerate().filter(|(_, tile)| tile.art.len() == 1 && tile.joins.is_none()).map(
                |(index, tile)| {
                    let [origin, size] = [tile.art[0], tile.size.unwrap_or((tile_size, tile_size))]
                        .map(|(x, y)| (x.min(1 << 20) as i32, y as i32 & 0xfffff));
                    ((TileRect::new(origin.into(), size.into()), tile.offset.into()), index)
                },
            );
        let (known, old) = (known.collect(), tileset.tiles.len());
        self.targets.push(Target { source: source.clone(), sheet, key, tileset, known, old, settled: BTreeSet::new() });
        Ok(self.targets.len() - 1)
    }

    /// The index of the tile that shows some pixels at an offset, and whether it is opaque. Blank art has none.
    fn tile(&mut self, target: usize, id: u32, pixels: TileRect, offset: TilePos) -> Result<Option<(usize, bool)>> {
        let (side, catalog, target) = (self.side(), &self.catalog, &mut self.targets[target]);
        let [origin, size] = [pixels.min.into(), pixels.size().into()].map(|(x, y): (i32, i32)| (x as u32, y as u32));
        let Some((colour, is_opaque)) = sheets::appearance(&target.sheet.pixels, origin, size) else { return Ok(None) };
        let is_cell = pixels.size() == TileSize::new(side, side);
        let is_opaque = is_opaque && is_cell && offset == TilePos::ZERO;
        if let Some(&index) = target.known.get(&(pixels, offset)) {
            return Ok(Some((index, is_opaque)));
        }
        ensure!(self.keys.len() < Catalog::MAX_TILES, "a project may define at most {} tiles", Catalog::MAX_TILES);
        let (source, stem) =
            (target.source.get_tile(id), format!("{:.36} {}", target.key.as_str(), id.saturating_add(1)));
        let own_name = source.as_ref().and_then(|tile| {
            let file = tile.image.as_ref().and_then(|image| image.source.file_stem()?.to_str());
            properties::text(&tile.properties, "name")
                .or(file)
                .or(Some(&tile.user_type))
                .filter(|name| !name.is_empty())
                .map(str::to_owned)
        });
        let layer = catalog.layers_with(Role::Object).next().filter(|_| !is_opaque).unwrap_or(catalog.ground_layer());
        let tile = TileDef {
            key: Key::unused(&stem, |key| self.keys.contains(key) || catalog.tile_by_key(key).is_some()),
            name: own_name.unwrap_or_else(|| format!("{} {}", target.tileset.name, id.saturating_add(1))),
            group: target.tileset.name.clone(),
            layer: catalog.layers()[layer].id.clone(),
            colour,
            art: vec![origin],
            size: (!is_cell).then_some(size),
            offset: offset.into(),
            upright: false,
            solid: source.is_some_and(|tile| {
                tile.collision.is_some() || SOLID.iter().any(|name| properties::is_set(&tile.properties, name))
            }),
            ..TileDef::unknown()
        };
        self.keys.insert(tile.key.clone());
        target.known.insert((pixels, offset), target.tileset.tiles.len());
        target.tileset.tiles.push(tile);
        Ok(Some((target.tileset.tiles.len() - 1, is_opaque)))
    }

    /// The tiles that show one of Tiled's, flipped and shifted by some pixels, each with its step and whether it is opaque.
    fn cut(
        &mut self,
        target: usize,
        id: u32,
        orientation: Orientation,
        shift: TilePos,
    ) -> Result<Vec<(TilePos, usize, bool)>> {
        let (side, Target { source, sheet, .. }) = (self.side(), &self.targets[target]);
        let first_frame = source.get_tile(id).and_then(|tile| Some(tile.animation.as_ref()?.first()?.tile_id));
        let Some(&art) = first_frame.and_then(|frame| sheet.tiles.get(&frame)).or(sheet.tiles.get(&id)) else {
            return Ok(Vec::new());
        };
        let own = IVec2::new(source.offset_x, source.offset_y).clamp(IVec2::splat(-8192), IVec2::splat(8192)) * side
            / self.map.cell;
        let corner = shift.offset(own.x, own.y + side - orientation.size(art.size()).height);
        let (to_shown, cell) = (Transform::placing(art.size(), orientation, corner), TileSize::new(side, side));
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

    /// The tiles that show one of Tiled's. `shift` is in the map's pixels, and less than a cell.
    pub fn parts(
        &mut self,
        world: &World,
        (source, id): (&Arc<tiled::Tileset>, u32),
        orientation: Orientation,
        shift: Vec2,
        notes: &mut Notes,
    ) -> Result<Vec<Part>> {
        let tile = source.get_tile(id).filter(|_| self.is_native);
        if let Some((tile, key)) =
            tile.as_ref().and_then(|tile| Some((tile, properties::text(&tile.properties, "key")?.parse().ok()?)))
        {
            let pin = properties::number(&tile.properties, "variant").map(|variant| variant as u8);
            return Ok(vec![Part { step: TilePos::ZERO, cell: Cell::Tile { key, orientation, pin }, is_opaque: true }]);
        }
        let target = self.target(world, source, notes)?;
        if !self.targets[target].sheet.tiles.contains_key(&id) {
            notes.add(
                "Tiles that their tileset does not have are left out",
                format!("{} {}", source.name, id.saturating_add(1)),
            );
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
    pub fn settle(&mut self, used: &BTreeSet<&Key>, layer: &Key) {
        for target in &mut self.targets {
            for (index, tile) in target.tileset.tiles.iter_mut().enumerate().skip(target.old) {
                if used.contains(&tile.key) && target.settled.insert(index) {
                    tile.layer = layer.clone();
                }
            }
        }
    }

    /// Puts the new tiles and their sheets into the project, and says how many there are.
    pub fn store(self, world: &mut World) -> Result<usize> {
        definitions::check_tile_count(self.catalog.tiles().count() + self.keys.len())?;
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
        Ok(self.keys.len())
    }
}

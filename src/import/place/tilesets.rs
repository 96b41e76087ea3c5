//! The tilesets of a batch of maps. Each sheet is read and cut once, however many maps use it.
//!
//! Tiles are made from the source alone. `learning` then merges them into the project's tilesets.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use glam::IVec2;

use super::sheet::Sheet;
use super::sides::Sides;
use super::{naming, records};
use crate::edit::primitives::definitions;
use crate::import::maps::GameSheets;
use crate::import::model;
use crate::import::report::Notes;
use crate::world::{Catalog, Cell, Grid, ImportedSheet, Key, Origin, TileDef, Tileset, World};

/// One description of a sheet. Maps that each hold a copy of a tileset may describe it differently.
pub struct Target {
    source: model::Tileset,
    cell: IVec2,
    pub sheet: Sheet,
    /// An index into the destinations.
    pub(super) destination: usize,
    /// Each with its place in the source, which stays the same when the sheet grows.
    pub(super) tiles: Vec<(String, TileDef)>,
    /// An index into `tiles` for each id and suffix.
    known: HashMap<(u32, String), usize>,
    by_key: HashMap<Key, usize>,
}

/// A piece of art: its pixels in the sheet, and its offset.
type Likeness = (Origin, Option<(u32, u32)>, (i32, i32));

/// The project's tileset for a sheet.
pub(super) struct Destination {
    pub key: Key,
    /// As the project has it, or without tiles if it is new.
    pub tileset: Tileset,
    pub png: Arc<[u8]>,
    /// The margin and the spacing, if the project lacks this image.
    pub new_image: Option<(u32, u32)>,
    /// What the records call its image.
    pub file: String,
    /// The files of this batch that describe it.
    pub sources: BTreeSet<String>,
    pub record: Option<ImportedSheet>,
    keys: HashMap<String, Key>,
    /// The tiles that the project has and no record knows, such as those of a sheet that was added by hand.
    unrecorded: HashMap<Likeness, Key>,
}

#[derive(Default)]
pub struct Tilesets {
    pub(super) targets: Vec<Target>,
    pub(super) destinations: Vec<Destination>,
    /// Whether a sheet that has changed replaces the project's.
    pub(super) updates: bool,
    /// For each tile, the most cells that one map gives it on each layer.
    pub(super) layer_cells: HashMap<Key, BTreeMap<Key, u32>>,
    /// What the records call the current map's file.
    map_file: String,
    /// Those of the current map's game.
    game_sheets: Arc<GameSheets>,
    /// The tiles that the current map had when it was last imported.
    earlier_tiles: BTreeSet<Key>,
    new_keys: HashSet<Key>,
    opaque: HashSet<Key>,
    overhanging: HashSet<Key>,
}

fn likeness(tile: &TileDef) -> Option<Likeness> {
    Some((*tile.art.first()?, tile.size, tile.offset))
}

impl Target {
    /// What a record calls the art of a tile. It has no space in it.
    fn place(&self, id: u32) -> String {
        match self.sheet.tiles.get(&id).filter(|_| !self.sheet.is_packed) {
            Some(art) => format!("{},{}:{}x{}", art.min.x, art.min.y, art.size().width, art.size().height),
            None => format!("#{id}"),
        }
    }
}

impl Destination {
    fn new(key: Key, tileset: Tileset, sheet: &Sheet, file: String, record: Option<ImportedSheet>) -> Self {
        let recorded = record.iter().flat_map(|record| &record.tiles);
        let keys = HashMap::from_iter(recorded.map(|(place, tile)| (place.clone(), tile.key.clone())));
        let known = HashSet::<&Key>::from_iter(keys.values());
        let is_plain = |tile: &&TileDef| tile.art.len() == 1 && tile.joins.is_none() && tile.auto_tile.is_none();
        let unrecorded = tileset.tiles.iter().filter(is_plain).filter(|tile| !known.contains(&tile.key));
        let unrecorded = unrecorded.filter_map(|tile| Some((likeness(tile)?, tile.key.clone()))).collect();
        let png = sheet.png.clone();
        Self { key, tileset, png, new_image: None, file, sources: BTreeSet::new(), record, keys, unrecorded }
    }
}

impl Tilesets {
    pub fn new(updates: bool) -> Self {
        Self { updates, ..Self::default() }
    }

    pub fn begin_map(&mut self, file: String, game_sheets: Arc<GameSheets>, earlier_tiles: BTreeSet<Key>) {
        (self.map_file, self.game_sheets, self.earlier_tiles) = (file, game_sheets, earlier_tiles);
    }

    /// What the records call the file that describes a tileset.
    fn describing_file(&self, source: &model::Tileset) -> String {
        source.file.as_deref().map_or_else(|| self.map_file.clone(), records::short_name)
    }

    /// What they call its image. One that is not a file goes by the file that holds it.
    fn sheet_file(&self, source: &model::Tileset) -> String {
        let path = source.sheet.as_ref().and_then(model::Image::path);
        path.map_or_else(|| format!("{}#{}", self.describing_file(source), source.name), records::short_name)
    }

    /// The index of the target for one of a map's tilesets, and whether no earlier map of the batch had it.
    pub fn open(
        &mut self,
        world: &World,
        source: &model::Tileset,
        cell: IVec2,
        notes: &mut Notes,
    ) -> Result<(usize, bool)> {
        let known = self.targets.iter().position(|target| target.cell == cell && target.source == *source);
        if known.is_none() {
            let sheet = Sheet::of(source, cell).with_context(|| format!("the tileset {:?}", source.name))?;
            let destination = self.destination(world, source, &sheet, cell.max_element() as u32, notes)?;
            let (source, known, by_key) = (source.clone(), HashMap::new(), HashMap::new());
            self.targets.push(Target { source, cell, sheet, destination, tiles: Vec::new(), known, by_key });
        }
        let index = known.unwrap_or(self.targets.len() - 1);
        let file = self.describing_file(source);
        self.destinations[self.targets[index].destination].sources.insert(file);
        Ok((index, known.is_none()))
    }

    /// A sheet that a format makes up, such as squares of colour, can be like that of another file and mean something else.
    fn can_mean(&self, source: &model::Tileset, other_file: &str) -> bool {
        !source.is_made_up() || records::file_name(other_file) == records::file_name(&self.sheet_file(source))
    }

    /// The destination that the batch has for a sheet.
    fn opened(&self, source: &model::Tileset, sheet: &Sheet, tile_size: u32) -> Option<usize> {
        self.destinations.iter().position(|open| {
            open.tileset.tile_size == tile_size && open.png == sheet.png && self.can_mean(source, &open.file)
        })
    }

    /// The project's tilesets of one tile size that the batch has not opened.
    fn unopened<'w>(&self, world: &'w World, tile_size: u32) -> Vec<(&'w Key, &'w Arc<Tileset>)> {
        let is_free = |key: &Key| self.destinations.iter().all(|open| open.key != *key);
        definitions::tilesets(world).filter(|(key, held)| is_free(key) && held.tile_size == tile_size).collect()
    }

    /// The one of those that has a sheet's image.
    fn held<'w>(
        &self,
        world: &'w World,
        source: &model::Tileset,
        sheet: &Sheet,
        tile_size: u32,
    ) -> Option<(&'w Key, &'w Arc<Tileset>)> {
        let recorded = |key: &Key| records::sheet(world, key).ok().flatten().map_or("", |(file, _)| file);
        self.unopened(world, tile_size).into_iter().find(|(key, held)| {
            world.image(held).is_ok_and(|png| *png == sheet.png) && self.can_mean(source, recorded(key))
        })
    }

    /// How many other sheets of its name come before one in its game, and are not in the project yet.
    fn namesakes_to_come(&self, world: &World, source: &model::Tileset, sheet: &Sheet, tile_size: u32) -> usize {
        let maker = |tileset: &model::Tileset| tileset.is_made_up().then(|| self.sheet_file(tileset));
        let own = (sheet.png.clone(), tile_size, maker(source));
        let mut lacking = HashSet::new();
        let namesakes = self.game_sheets.get(&naming::stem(&source.name)).filter(|all| all.len() > 1);
        for (other, cell) in namesakes.into_iter().flatten() {
            let Ok(art) = Sheet::of(other, *cell) else { continue };
            let side = cell.max_element() as u32;
            let identity = (art.png.clone(), side, maker(other));
            if identity == own {
                return lacking.len();
            }
            if self.opened(other, &art, side).is_none() && self.held(world, other, &art, side).is_none() {
                lacking.insert(identity);
            }
        }
        0
    }

    /// The tileset that has the same image, or else the one that an update replaces, or else a new one.
    fn destination(
        &mut self,
        world: &World,
        source: &model::Tileset,
        sheet: &Sheet,
        tile_size: u32,
        notes: &mut Notes,
    ) -> Result<usize> {
        let file = self.sheet_file(source);
        if let Some(index) = self.opened(source, sheet, tile_size) {
            return Ok(index);
        }
        let same = self.held(world, source, sheet, tile_size);
        let earlier = if same.is_none() { self.earlier_version(world, tile_size, &file)? } else { None };
        let mut destination = match same.or(earlier.filter(|_| self.updates)) {
            Some((key, held)) => {
                let record = records::sheet(world, key)?.map(|(_, sheet)| sheet.clone());
                Destination::new(key.clone(), Tileset::clone(held), sheet, file, record)
            }
            None => {
                if earlier.is_some() {
                    notes.add("Sheets that have changed become a second tileset, unless you update", &source.name);
                }
                let before = self.namesakes_to_come(world, source, sheet, tile_size);
                let opened = Vec::from_iter(self.destinations.iter().map(|open| &open.key));
                let key = naming::tileset_key(world, &source.name, before, &opened);
                let name = if source.name.is_empty() { key.to_string() } else { source.name.clone() };
                let image = format!("{key}.png");
                let tileset = Tileset { name, image, tile_size, margin: 0, spacing: 0, tiles: Vec::new() };
                Destination::new(key, tileset, sheet, file, None)
            }
        };
        destination.new_image = same.is_none().then_some(sheet.gaps);
        self.destinations.push(destination);
        Ok(self.destinations.len() - 1)
    }

    /// The tileset that was imported from the same file. If the map used it before, the folder may have another name.
    fn earlier_version<'w>(
        &self,
        world: &'w World,
        tile_size: u32,
        file: &str,
    ) -> Result<Option<(&'w Key, &'w Arc<Tileset>)>> {
        let mut candidates = Vec::new();
        for (key, tileset) in self.unopened(world, tile_size) {
            let Some((recorded, _)) = records::sheet(world, key)? else { continue };
            let was_used = tileset.tiles.iter().any(|tile| self.earlier_tiles.contains(&tile.key));
            if recorded == file || was_used && records::file_name(recorded) == records::file_name(file) {
                candidates.push(((was_used, recorded == file), (key, tileset)));
            }
        }
        Ok(candidates.into_iter().max_by_key(|&(rank, _)| rank).map(|(_, found)| found))
    }

    pub fn target(&self, index: usize) -> &Target {
        &self.targets[index]
    }

    /// The name of the project's tileset.
    pub fn name(&self, index: usize) -> &str {
        &self.destinations[self.targets[index].destination].tileset.name
    }

    /// A tile that was made by [`Self::put`].
    pub fn get(&self, index: usize, id: u32, suffix: &str) -> Option<&TileDef> {
        let target = &self.targets[index];
        Some(&target.tiles[*target.known.get(&(id, suffix.to_owned()))?].1)
    }

    /// Adds a tile, and gives it its key. `suffix` tells apart the tiles that one id needs, and is empty for the plain one.
    ///
    /// It is opaque if it fills its cell, and nothing shows through.
    pub fn put(
        &mut self,
        world: &World,
        index: usize,
        id: u32,
        suffix: &str,
        tile: TileDef,
        is_opaque: bool,
    ) -> Result<Key> {
        let target = &mut self.targets[index];
        let destination = &mut self.destinations[target.destination];
        let place = format!("{} {suffix}", target.place(id)).trim_end().to_owned();
        let held = destination.keys.get(&place).cloned().or_else(|| destination.unrecorded.remove(&likeness(&tile)?));
        let key = held.unwrap_or_else(|| {
            let stem = naming::tile_stem(&destination.key, id, suffix);
            Key::unused(&stem, |key| self.new_keys.contains(key) || world.catalog().tile_by_key(key).is_some())
        });
        self.new_keys.insert(key.clone());
        ensure!(self.new_keys.len() <= Catalog::MAX_TILES, "a project may define at most {} tiles", Catalog::MAX_TILES);
        destination.keys.insert(place.clone(), key.clone());
        if is_opaque {
            self.opaque.insert(key.clone());
        }
        if tile.size.is_some() || tile.offset != (0, 0) {
            self.overhanging.insert(key.clone());
        }
        target.known.insert((id, suffix.to_owned()), target.tiles.len());
        target.by_key.insert(key.clone(), target.tiles.len());
        target.tiles.push((place, TileDef { key: key.clone(), ..tile }));
        Ok(key)
    }

    /// A tile as the first of some targets that has it describes it.
    pub fn described_by(&self, targets: &[usize], key: &Key) -> Option<&TileDef> {
        let mut targets = targets.iter().map(|&index| &self.targets[index]);
        targets.find_map(|target| Some(&target.tiles[*target.by_key.get(key)?].1))
    }

    /// A tile like one of some targets' that is not solid, and has some closed sides.
    pub fn walkable_twin(&mut self, world: &World, targets: &[usize], key: &Key, sides: Sides) -> Result<Key> {
        let find = |&index: &usize| {
            let target = &self.targets[index];
            let at = *target.by_key.get(key)?;
            let ((id, suffix), _) = target.known.iter().find(|&(_, &held)| held == at)?;
            Some((index, *id, suffix.clone(), target.tiles[at].1.clone()))
        };
        let (index, id, suffix, tile) = targets.iter().find_map(find).context("a tile is missing")?;
        let suffix = format!("{suffix} walkable {}", sides.code());
        if let Some(twin) = self.get(index, id, suffix.trim()) {
            return Ok(twin.key.clone());
        }
        let name = format!("{} (walkable)", tile.name);
        let mut twin = TileDef { name, solid: false, footprint: Vec::new(), ..tile };
        sides.give_to(&mut twin);
        let is_opaque = self.opaque.contains(key);
        self.put(world, index, id, suffix.trim(), twin, is_opaque)
    }

    pub fn is_opaque(&self, cell: &Cell) -> bool {
        cell.key().is_some_and(|key| self.opaque.contains(key))
    }

    /// Whether any art of a grid is not exactly its cell.
    pub fn overhangs(&self, grid: &Grid<Cell>) -> bool {
        grid.samples().filter_map(|(_, cell)| cell.key()).any(|key| self.overhanging.contains(key))
    }

    /// Notes where a map has its tiles, so that each is painted by default where it is used most.
    pub fn count_cells(&mut self, layer: &Key, grid: &Grid<Cell>) {
        let mut counts = HashMap::<&Key, u32>::new();
        // That many are enough for a guess.
        for key in grid.iter().take(1 << 20).filter_map(|(_, cell)| cell.key()) {
            *counts.entry(key).or_default() += 1;
        }
        counts.into_iter().for_each(|(key, count)| self.count(key, layer, count));
    }

    /// The same, for one tile.
    pub fn count(&mut self, tile: &Key, layer: &Key, cells: u32) {
        let most = self.layer_cells.entry(tile.clone()).or_default().entry(layer.clone()).or_default();
        *most = cells.max(*most);
    }
}

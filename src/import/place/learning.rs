//! Merging the tiles of a batch into the project's tilesets.
//!
//! A tileset's record holds what its sources have said so far. The batch adds to that, and whatever is new in the record
//! then goes into the tileset, except where the tile was changed here.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use anyhow::Result;

use super::records;
use super::tilesets::{Destination, Tilesets};
use crate::edit::primitives::{definitions, store, used_tiles};
use crate::import::report::Notes;
use crate::world::merging::Walk;
use crate::world::{
    Catalog, Document, DocumentKey, Imported, ImportedSheet, Key, Origin, TileDef, TilePos, TileRect, Tileset, World,
};

const DISAGREE: &str = "Where maps disagree about a tile, the first one counts";

/// What storing the tilesets did.
#[derive(Default)]
pub struct Learned {
    pub new_tiles: usize,
    /// The tiles that their source no longer has, by tileset.
    gone: BTreeMap<Key, BTreeSet<Key>>,
}

/// The guess at a tile's layer that rests on the most cells. Of two as good, the higher is less likely to be covered.
fn best_guess<'a>(catalog: &Catalog, guesses: impl Iterator<Item = (&'a Key, u32)>) -> Option<(Key, u32)> {
    let guesses = guesses.filter_map(|(layer, cells)| Some((cells, catalog.layer_index(layer.as_str())?)));
    let (cells, layer) = guesses.filter(|&(cells, _)| cells > 0).max()?;
    Some((catalog.layers()[layer].id.clone(), cells))
}

/// What two descriptions of a tile say together, and whether they agree. Where they do not, the first counts.
fn combined(first: &TileDef, second: &TileDef) -> (TileDef, bool) {
    let (tile, conflicts) = Walk::favouring_ours(&TileDef::ancestor(first, second), first, second);
    (tile, conflicts.is_empty())
}

fn blocks_alike(first: &TileDef, second: &TileDef) -> bool {
    first.solid == second.solid && (first.solid || first.closed_sides() == second.closed_sides())
}

fn pixels(tile: &TileDef, tile_size: u32) -> Option<TileRect> {
    let (origin, size) = (*tile.art.first()?, tile.size.unwrap_or((tile_size, tile_size)));
    let [origin, size] = [origin, size].map(|(x, y)| (x.min(1 << 20) as i32, y.min(1 << 20) as i32));
    Some(TileRect::new(origin.into(), size.into()))
}

/// Follows art that has moved in a sheet that was packed again.
fn follow(tile: &mut TileDef, moves: &[(TileRect, TilePos)]) {
    let moved = |(x, y): Origin| {
        let at = TilePos::new(x.min(1 << 20) as i32, y.min(1 << 20) as i32);
        let at = at + moves.iter().find(|(from, _)| from.contains(at))?.1;
        Some((at.x as u32, at.y as u32))
    };
    tile.origins_mut().for_each(|origin| *origin = moved(*origin).unwrap_or(*origin));
}

impl Tilesets {
    /// What the batch says about the tiles of one destination, each with its place.
    fn described(&self, index: usize, notes: &mut Notes) -> Vec<(String, TileDef)> {
        let mut tiles = Vec::<(String, TileDef)>::new();
        let mut by_place = HashMap::new();
        for (place, tile) in
            self.targets.iter().filter(|target| target.destination == index).flat_map(|target| &target.tiles)
        {
            let at = *by_place.entry(place).or_insert(tiles.len());
            match tiles.get_mut(at) {
                None => tiles.push((place.clone(), tile.clone())),
                Some((_, held)) if held == tile => {}
                Some((_, held)) => {
                    let (both, agrees) = combined(held, tile);
                    (!agrees).then(|| notes.add(DISAGREE, &held.name));
                    *held = both;
                }
            }
        }
        tiles
    }

    /// Whether the batch holds every file that has described a sheet. What another said must not be forgotten.
    fn replaces(&self, Destination { sources, record, .. }: &Destination) -> bool {
        let names = BTreeSet::from_iter(sources.iter().map(|source| records::file_name(source)));
        let mut earlier = record.iter().flat_map(|record| &record.sources);
        self.updates && earlier.all(|source| names.contains(records::file_name(source)))
    }

    /// What the batch says of a tile, together with what was said before and is not replaced.
    fn with_earlier(&self, old: Option<&TileDef>, new: TileDef, notes: &mut Notes) -> TileDef {
        match old.filter(|old| **old != new) {
            Some(old) if self.updates => combined(&new, old).0,
            Some(old) => {
                let (both, agrees) = combined(old, &new);
                (!agrees).then(|| notes.add(DISAGREE, &old.name));
                if !blocks_alike(old, &both) {
                    notes.add(
                        "Tiles that block in this import now block in maps that were imported before too",
                        &old.group,
                    );
                }
                both
            }
            None => new,
        }
    }

    /// For each target, the tiles that will block more than it says, or otherwise, because other maps say so.
    pub fn disputed(&self) -> Vec<HashSet<Key>> {
        let unheard = &mut Notes::default();
        let mut disputed = vec![HashSet::new(); self.targets.len()];
        for (index, destination) in self.destinations.iter().enumerate() {
            let record = destination.record.as_ref().filter(|_| !self.replaces(destination));
            let targets = self.targets.iter().enumerate().filter(|(_, target)| target.destination == index);
            if record.is_none() && targets.clone().count() == 1 {
                continue;
            }
            let mut shared = HashMap::new();
            for (place, new) in self.described(index, unheard) {
                let tile = self.with_earlier(record.and_then(|record| record.tiles.get(&place)), new, unheard);
                shared.insert(place, tile);
            }
            for (index, target) in targets {
                let tiles = target.tiles.iter().filter(|(place, own)| !own.solid && !blocks_alike(own, &shared[place]));
                disputed[index].extend(tiles.map(|(_, own)| own.key.clone()));
            }
        }
        disputed
    }

    /// The project's tileset and its record after the batch. `used` are the tiles that the batch's maps hold.
    fn learn(
        &self,
        catalog: &Catalog,
        index: usize,
        used: &BTreeSet<Key>,
        learned: &mut Learned,
        notes: &mut Notes,
    ) -> (Tileset, ImportedSheet) {
        let Destination { key, tileset, sources, record, new_image, .. } = &self.destinations[index];
        let mut tileset = tileset.clone();
        let empty = ImportedSheet { tileset: key.clone(), sources: Vec::new(), tiles: BTreeMap::new() };
        let mut record = record.clone().unwrap_or(empty);
        let replaces = self.replaces(&self.destinations[index]);
        record.sources = BTreeSet::from_iter(record.sources.iter().chain(sources).cloned()).into_iter().collect();

        let described = self.described(index, notes);
        if let Some(gaps) = *new_image {
            (tileset.margin, tileset.spacing) = gaps;
            let moves = described.iter().filter(|(place, _)| place.starts_with('#')).filter_map(|(place, new)| {
                let [old, new] = [record.tiles.get(place)?, new].map(|tile| pixels(tile, tileset.tile_size));
                Some((old?, new?.min - old?.min))
            });
            let moves = Vec::from_iter(moves);
            if moves.iter().any(|&(_, step)| step != TilePos::ZERO) {
                tileset.tiles.iter_mut().chain(record.tiles.values_mut()).for_each(|tile| follow(tile, &moves));
            }
            let art_of = |place: &str| place.split(' ').next().unwrap_or_default().to_owned();
            let kept = BTreeSet::from_iter(described.iter().map(|(place, _)| art_of(place)));
            let gone = record.tiles.iter().filter(|(place, _)| !kept.contains(&art_of(place)));
            learned.gone.insert(key.clone(), gone.map(|(_, tile)| tile.key.clone()).collect());
        }

        let mut by_key: HashMap<_, _> = tileset.tiles.iter().map(|tile| tile.key.clone()).zip(0..).collect();
        for (place, mut new) in described {
            let old = record.tiles.get(&place);
            let counted = self.layer_cells.get(&new.key).into_iter().flatten().map(|(layer, &cells)| (layer, cells));
            let guess = best_guess(catalog, counted.chain(old.map(|old| (&old.layer, old.layer_cells))));
            new = self.with_earlier(old.filter(|_| !replaces), new, notes);
            if let Some(guess) = guess {
                (new.layer, new.layer_cells) = guess;
            }
            match by_key.get(&new.key).map(|&at| &mut tileset.tiles[at]) {
                Some(_) if old == Some(&new) => {}
                Some(held) => {
                    let unrecorded = || TileDef {
                        layer: new.layer.clone(),
                        layer_cells: new.layer_cells,
                        ..TileDef::ancestor(held, &new)
                    };
                    let (tile, conflicts) = Walk::favouring_ours(&old.cloned().unwrap_or_else(unrecorded), held, &new);
                    if old.is_some() && !conflicts.is_empty() {
                        notes.add("Tiles that were changed here too keep the settings made here", &held.name);
                    }
                    *held = tile;
                }
                // It was deleted here, or replaced by a tile of another tileset.
                None if old.is_some() && !used.contains(&new.key)
                    || catalog.tile_by_key(new.key.as_str()).is_some() => {}
                None => {
                    by_key.insert(new.key.clone(), tileset.tiles.len());
                    tileset.tiles.push(new.clone());
                    learned.new_tiles += 1;
                }
            }
            record.tiles.insert(place, new);
        }
        (tileset, record)
    }

    /// Puts the tiles and their sheets into the project, which must already have their layers.
    pub fn store(&self, world: &mut World, used: &BTreeSet<Key>, notes: &mut Notes) -> Result<Learned> {
        let catalog = world.catalog().clone();
        let mut learned = Learned::default();
        for (index, destination) in self.destinations.iter().enumerate() {
            let (tileset, record) = self.learn(&catalog, index, used, &mut learned, notes);
            definitions::check_tile_count(catalog.tiles().count() + learned.new_tiles)?;
            if tileset.tiles.is_empty() {
                continue;
            }
            if destination.new_image.is_some() {
                let image = DocumentKey::Image(tileset.image_key().map_err(anyhow::Error::msg)?);
                store::put(world, image, Document::Image(destination.png.clone()))?;
            }
            if tileset != destination.tileset {
                store::put(world, DocumentKey::Tileset(destination.key.clone()), Document::Tileset(tileset.into()))?;
            }
            if destination.record.as_ref() != Some(&record) {
                records::put(world, records::sheet_id(&destination.key), &destination.file, Imported::Sheet(record))?;
            }
        }
        Ok(learned)
    }
}

impl Learned {
    /// Removes the tiles whose art has left their sheet, unless something still uses them.
    pub fn drop_gone_tiles(&self, world: &mut World, notes: &mut Notes) -> Result<()> {
        if self.gone.values().all(BTreeSet::is_empty) {
            return Ok(());
        }
        let used = used_tiles::tiles_in_use(world)?;
        for (key, gone) in self.gone.iter().filter(|(_, gone)| !gone.is_empty()) {
            for tile in gone.intersection(&used) {
                notes.add("Tiles that are still in use have lost their art", tile);
            }
            let stays = |tile: &TileDef| !gone.contains(&tile.key) || used.contains(&tile.key);
            definitions::change_tileset(world, key, |tileset| tileset.tiles.retain(stays))?;
            if let Some((file, mut record)) =
                records::sheet(world, key)?.map(|(file, held)| (file.to_owned(), held.clone()))
            {
                record.tiles.retain(|_, tile| stays(tile));
                records::put(world, records::sheet_id(key), &file, Imported::Sheet(record))?;
            }
        }
        Ok(())
    }
}

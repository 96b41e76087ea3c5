//! A save file: what a game has changed, and nothing that the bundle holds.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::bundle::Bundle;
use super::entities::{Changed, EntityKey};
use super::error::GameError;
use super::place::Space;
use super::session::Session;
use crate::scene::TimeOfDay;
use crate::scene::aviation::craft::Craft;
use crate::world::text::{parse, text_of};
use crate::world::{
    Content, LoadError, MAX_FILE_BYTES, ObjectId, PlacementId, RegionPos, TilePos, TileRect, WorldSize,
};

/// The version of the save format that this release writes.
pub const SAVE_VERSION: u32 = 2;
const MAGIC: &[u8; 8] = b"SKYSAVED";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Save {
    /// The seed and the size identify the world, so that a save from another world is refused.
    seed: u64,
    size: WorldSize,
    clock: f64,
    minutes: u16,
    /// Changed tiles, from each region's north-west corner.
    tiles: BTreeMap<RegionPos, Content>,
    decks: BTreeMap<ObjectId, Content>,
    entities: Vec<(EntityKey, Option<Changed>)>,
    added_entities: u64,
    spawned: BTreeSet<PlacementId>,
    objects: BTreeMap<ObjectId, Craft>,
}

/// Copies cells from one content into others, to wherever `to` says.
fn distribute<K: Ord>(from: &Content, into: &mut BTreeMap<K, Content>, to: impl Fn(TilePos) -> (K, TilePos)) {
    for (&floor, storey) in &from.floors {
        for (layer, (pos, cell)) in
            storey.layers.iter().flat_map(|(layer, grid)| grid.iter().map(move |cell| (layer, cell)))
        {
            let (key, pos) = to(pos);
            into.entry(key)
                .or_default()
                .floors
                .entry(floor)
                .or_default()
                .layers
                .entry(layer.clone())
                .or_default()
                .set(pos, Some(cell.clone()));
        }
    }
}

fn decode(name: &str, bytes: &[u8]) -> Result<Save, LoadError> {
    let damaged = |cause: &str| LoadError::Damaged { file: name.into(), cause: cause.into() };
    let rest =
        bytes.strip_prefix(MAGIC).ok_or_else(|| LoadError::invalid(name, "this is not a Skywright save file"))?;
    let (version, rest) = rest.split_first_chunk().ok_or_else(|| damaged("it is cut short"))?;
    let (checksum, stored) = rest.split_first_chunk().ok_or_else(|| damaged("it is cut short"))?;
    let version = u32::from_le_bytes(*version);
    if version > SAVE_VERSION {
        return Err(LoadError::TooNew { file: name.into(), what: "save", found: version, supported: SAVE_VERSION });
    }
    if version == 0 || crc32fast::hash(stored) != u32::from_le_bytes(*checksum) {
        return Err(damaged("it is cut short or fails its checksum"));
    }
    let plain = miniz_oxide::inflate::decompress_to_vec_with_limit(stored, MAX_FILE_BYTES as usize);
    parse(
        name,
        text_of(name, &plain.map_err(|_| damaged("it does not unpack, or holds more than the limit of 64 MiB"))?)?,
    )
}

impl Session {
    pub(super) fn to_save(&self) -> Save {
        let overlay = self.planet.overlay();
        let size = self.planet.size();
        let mut tiles = BTreeMap::new();
        distribute(&overlay.changes, &mut tiles, |pos| (pos.chunk().region(), pos - pos.chunk().region().rect().min));
        let decks = self.decks.iter().map(|(&id, decks)| (id, decks.vessel().changes.clone()));
        let objects = self.sky.iter().filter(|&(_, object, craft)| *craft != Craft::new(object, size));
        Save {
            seed: self.planet.header().seed,
            size,
            clock: self.clock,
            minutes: self.time.minutes(),
            tiles,
            decks: decks.filter(|(_, changes)| !changes.floors.is_empty()).collect(),
            entities: self.entities.changed.clone().into_iter().collect(),
            added_entities: self.entities.added,
            spawned: overlay.spawned.clone().unwrap_or_default(),
            objects: objects.map(|(id, _, craft)| (id, craft.clone())).collect(),
        }
    }

    /// The bytes of a save file: changed tiles and entities, spawned POIs, the state of overmap objects, and the time.
    /// The game must save its players itself.
    pub fn save(&self) -> Vec<u8> {
        let stored = miniz_oxide::deflate::compress_to_vec(
            ron::to_string(&self.to_save()).expect("a save holds only what RON can write").as_bytes(),
            6,
        );
        [MAGIC, &SAVE_VERSION.to_le_bytes()[..], &crc32fast::hash(&stored).to_le_bytes(), &stored].concat()
    }

    /// Continues from a save file, with no players. Errors call the file `name`.
    ///
    /// The bundle may be a later export of the same world. Changes to things that it lacks are skipped.
    pub fn load(bundle: &Bundle, name: &str, bytes: &[u8]) -> Result<Self, GameError> {
        let save = decode(name, bytes)?;
        let mut session = Self::without_chunks(bundle)?;
        if (save.seed, save.size) != (session.planet.header().seed, session.planet.size()) {
            return Err(
                LoadError::invalid(name, format!("it was saved in another world, of seed {}", save.seed)).into()
            );
        }
        session.restore(name, save)?;
        session.stream()?;
        Ok(session)
    }

    /// Puts a new session into a saved state, without loading chunks.
    pub(super) fn restore(&mut self, name: &str, save: Save) -> Result<(), GameError> {
        let size = self.planet.size();
        let invalid = |cause: String| GameError::from(LoadError::invalid(name, cause));
        if !(0.0..1e15).contains(&save.clock)
            || save.added_entities >> 47 != 0
            || save.tiles.keys().any(|pos| pos.x.max(pos.y) > 127 || pos.x.min(pos.y) < 0)
        {
            return Err(invalid("its clock, its count of entities or one of its regions is out of range".into()));
        }
        (self.clock, self.time, self.entities.added) =
            (save.clock, TimeOfDay::from_minutes(save.minutes), save.added_entities);
        let mut whole = BTreeMap::new();
        save.tiles.iter().for_each(|(region, content)| {
            distribute(content, &mut whole, |pos| ((), size.wrap(region.rect().min + pos)))
        });
        let overlay = self.planet.overlay_mut();
        (overlay.changes, overlay.spawned) = (whole.remove(&()).unwrap_or_default(), Some(save.spawned));
        for (id, saved) in save.objects {
            saved.validate().map_err(invalid)?;
            self.sky.crafts.entry(id).and_modify(|(_, craft)| *craft = saved);
        }
        let has_vessel = |session: &Self, id| session.sky.get(id).is_some_and(|(object, _)| object.vessel.is_some());
        for (id, changes) in save.decks {
            if has_vessel(self, id) {
                self.change_decks(id, |held| *held = changes)?;
            }
        }
        for (key, mut changed) in save.entities {
            if let Some(changed) = &mut changed {
                changed.entity.validate().map_err(invalid)?;
                changed.entity.at = size.wrap(changed.entity.at);
                if matches!(changed.space, Space::Aboard(id) if !has_vessel(self, id)) {
                    continue;
                }
                if changed.entity.is_running(self.planet.catalog()) {
                    self.note_machines(changed.space, TileRect::single(changed.entity.at));
                }
            }
            self.entities.put(&key, changed);
        }
        self.router.follow(&self.planet, []);
        self.sync_landed_vessels()
    }
}

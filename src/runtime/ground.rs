//! The ground as a vessel's pilot sees it: how high it is built, and what would be in the way of a landing.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;
use std::fmt;

use rustc_hash::FxHashMap;

use super::networks::Network;
use super::tiles::Tiles;
use crate::scene::{Massing, pose_at};
use crate::world::{
    CHUNK, Chunk, ChunkPos, Feature, Floor, KindShape, LoadError, PlacementId, PrefabId, RoadCover, Role, TileId,
    TilePos, TileRect, World,
};

/// Each takes 3 kB.
const MAX_CHUNKS: usize = 1024;

/// Why a vessel cannot land on a tile, the gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Obstacle {
    /// A building is on it or next to it.
    Building,
    /// It is part of a road or a path, or of its pavement.
    Road,
    /// Another overmap object is on the ground too near it, or is coming down there.
    Vessel,
    /// It is water.
    Water,
    /// A pipe or a cable crosses it.
    Conduit,
    /// A fence, something solid or an entity stands on it. What grows or lies wild, outside any POI, does not count.
    Clutter,
    /// It is outside one of the vessel's exits, and nobody could stand on it.
    BlockedExit,
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Building => "a building is in the way",
            Self::Road => "it would block a road",
            Self::Vessel => "another vessel is too near",
            Self::Water => "there is water below",
            Self::Conduit => "a pipe or a cable runs below",
            Self::Clutter => "something stands below",
            Self::BlockedExit => "the way out would be blocked",
        })
    }
}

/// One tile of the planet.
#[derive(Clone, Copy)]
pub(super) struct Plot {
    pub obstacle: Option<Obstacle>,
    /// The level of the highest thing that is built on it.
    pub top: Floor,
    pub is_walkable: bool,
}

fn index(local: TilePos) -> usize {
    (local.y * CHUNK + local.x) as usize
}

/// What each tile of a chunk holds, row by row, leaving out vessels.
fn survey(planet: &World, pos: ChunkPos) -> Result<Vec<Plot>, LoadError> {
    let mut planet = planet.clone();
    planet.overlay_mut().vessels.clear();
    let chunk = planet.chunk(pos)?;
    let (massing, catalog) = (Massing::of(&chunk), chunk.catalog());
    let (mut wild, mut carriageways) = (Vec::<TileId>::new(), Vec::<TileId>::new());
    for (.., kind) in catalog.kinds() {
        wild.extend(kind.scatter.iter().map(|(key, _)| catalog.tile_id(key.as_str())));
        let surface = kind.ground.first().filter(|_| matches!(kind.shape, KindShape::Road(_)));
        carriageways.extend(surface.map(|(key, _)| catalog.tile_id(key.as_str())));
    }
    let pois = Vec::from_iter(chunk.instances().iter().filter(|instance| instance.is_poi));
    let obstacle_on = |local: TilePos| {
        let street = chunk.floor(Floor::STREET)?;
        let top = |role| chunk.top_tile(street, role, local).map(|tile| tile.id);
        let standing = chunk.blocker(Floor::STREET, local).map(|large| large.tile.id).or_else(|| top(Role::Object));
        let ground = street.tile(catalog.ground_layer(), local);
        let is_wild = |id| wild.contains(&id) && !pois.iter().any(|poi| poi.rect.contains(pos.origin() + local));
        let found = [
            (Obstacle::Building, massing.skyline(local) > Floor::STREET),
            (Obstacle::Road, ground.is_some_and(|ground| carriageways.contains(&ground.id))),
            (Obstacle::Water, chunk.feature(Floor::STREET, Role::Ground, local) == Some(Feature::Water)),
            (Obstacle::Conduit, Network::ROLES.iter().any(|&role| top(role).is_some())),
            (Obstacle::Clutter, top(Role::Wall).is_some()),
            (Obstacle::Clutter, standing.is_some_and(|id| catalog.tile(id).solid && !is_wild(id))),
        ];
        found.into_iter().find_map(|(obstacle, is_there)| is_there.then_some(obstacle))
    };
    let plot = |local| Plot {
        obstacle: obstacle_on(local),
        top: massing.skyline(local),
        is_walkable: chunk.is_walkable(Floor::STREET, local),
    };
    let mut plots = Vec::from_iter(Chunk::TILES.tiles().map(plot));

    let mut mark = |area: TileRect, obstacle: Obstacle| {
        for at in area.intersection(pos.rect()).tiles() {
            let held = &mut plots[index(at.local())].obstacle;
            *held = Some(held.map_or(obstacle, |held| held.min(obstacle)));
        }
    };
    for instance in chunk.instances().iter().filter(|instance| !instance.is_poi && instance.floor >= Floor::STREET) {
        mark(instance.rect.grown(1), Obstacle::Building);
    }
    for (at, cover) in planet.road_cover(pos.rect())? {
        if matches!(cover, RoadCover::Surface | RoadCover::Side) {
            mark(TileRect::single(at), Obstacle::Road);
        }
    }
    for placed in chunk.entities().iter().filter(|placed| placed.floor == Floor::STREET) {
        let seen = catalog.entity_type(placed.entity.type_key.as_str()).filter(|known| !known.zone);
        let pose = seen.map(|known| pose_at(placed, known, 0.0));
        if pose.is_some_and(|pose| !pose.is_moving && pose.altitude <= 0.0) {
            mark(placed.entity.rect(), Obstacle::Clutter);
        }
    }
    Ok(plots)
}

/// The sky tiles round a vessel that can be stepped onto from its lowest deck.
fn find_exits(planet: &World, vessel: PrefabId) -> Result<Vec<TilePos>, LoadError> {
    let mut decks = Tiles::new(&planet.only_vessel(PlacementId::default(), vessel)?);
    let mut exits = Vec::new();
    for pos in planet.prefab(vessel)?.size.rect().grown(1).tiles() {
        let chunk = decks.chunk_at(pos)?;
        let is_sky = chunk.feature(Floor::STREET, Role::Ground, pos.local()) == Some(Feature::Sky);
        if is_sky && pos.local().neighbours().into_iter().any(|near| chunk.is_walkable(Floor::STREET, near)) {
            exits.push(pos);
        }
    }
    Ok(exits)
}

/// What has been surveyed of a planet. A vessel asks about the same few chunks in every frame.
#[derive(Default)]
pub(super) struct Ground {
    chunks: FxHashMap<ChunkPos, Vec<Plot>>,
    exits: BTreeMap<PrefabId, Vec<TilePos>>,
}

impl Ground {
    /// The position wraps.
    pub fn plot(&mut self, planet: &World, at: TilePos) -> Result<Plot, LoadError> {
        if self.chunks.len() > MAX_CHUNKS {
            self.chunks.clear();
        }
        let pos = planet.size().wrap_chunk(at.chunk());
        let plots = match self.chunks.entry(pos) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(survey(planet, pos)?),
        };
        Ok(plots[index(at.local())])
    }

    /// In the vessel's own tiles.
    pub fn exits(&mut self, planet: &World, vessel: PrefabId) -> Result<Vec<TilePos>, LoadError> {
        if let Some(exits) = self.exits.get(&vessel) {
            return Ok(exits.clone());
        }
        let exits = find_exits(planet, vessel)?;
        self.exits.insert(vessel, exits.clone());
        Ok(exits)
    }

    /// Drops a wrapped chunk that has changed.
    pub fn forget(&mut self, pos: ChunkPos) {
        self.chunks.remove(&pos);
    }
}

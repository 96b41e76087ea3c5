//! The entities that a game has added, moved, changed or removed.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::place::{Place, Space};
use crate::world::{Chunk, ChunkPos, Entity, EntityId, Floor, PlacedEntity, PlacementId, Spot, TileRect, WorldSize};

/// Names an entity for as long as it exists, wherever it goes.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct EntityKey {
    /// The placements that lead to the prefab that it started in.
    pub path: Vec<PlacementId>,
    /// Its id within the prefab or region that it started in.
    pub id: EntityId,
}

impl EntityKey {
    /// The key of an entity that a chunk or a session listed.
    pub fn of(placed: &PlacedEntity) -> Self {
        Self { path: placed.path.clone(), id: placed.id }
    }

    /// Entities that the game added have a path of one placement with the id 0, which no project uses.
    fn is_added(&self) -> bool {
        self.path == [PlacementId::default()]
    }
}

/// An entity as the game has left it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Changed {
    pub space: Space,
    pub floor: Floor,
    pub entity: Entity,
}

impl Changed {
    pub fn placed(&self, key: &EntityKey) -> PlacedEntity {
        PlacedEntity { path: key.path.clone(), id: key.id, floor: self.floor, entity: self.entity.clone() }
    }

    pub fn place(&self) -> Place {
        Place { space: self.space, spot: Spot::new(self.entity.at, self.floor) }
    }
}

#[derive(Default)]
pub(super) struct Entities {
    /// None for one that was removed.
    pub changed: BTreeMap<EntityKey, Option<Changed>>,
    by_chunk: BTreeMap<(Space, ChunkPos), BTreeSet<EntityKey>>,
    pub added: u64,
    /// How many changes have been made.
    pub revision: u64,
}

impl Entities {
    pub fn put(&mut self, key: &EntityKey, new: Option<Changed>) {
        self.revision += 1;
        if let Some(old) = self.changed.remove(key).flatten().map(|old| old.place().chunk())
            && self.by_chunk.get_mut(&old).is_some_and(|keys| keys.remove(key) && keys.is_empty())
        {
            self.by_chunk.remove(&old);
        }
        new.iter().for_each(|new| _ = self.by_chunk.entry(new.place().chunk()).or_default().insert(key.clone()));
        if new.is_some() || !key.is_added() {
            self.changed.insert(key.clone(), new);
        }
    }

    /// Puts back what `changed` held for a key.
    pub fn restore(&mut self, key: &EntityKey, held: Option<Option<Changed>>) {
        let was_untouched = held.is_none();
        self.put(key, held.flatten());
        if was_untouched {
            self.changed.remove(key);
        }
    }

    /// Takes the changed entities out of those that a world has in an area, and adds each whose `tiles` now touch it.
    pub fn applied_to(
        &self,
        mut found: Vec<PlacedEntity>,
        (space, size): (Space, WorldSize),
        area: TileRect,
        tiles: impl Fn(&Entity) -> Option<TileRect>,
    ) -> Vec<PlacedEntity> {
        found.retain(|placed| !self.changed.contains_key(&EntityKey::of(placed)));
        for (key, changed) in &self.changed {
            let Some(changed) = changed.as_ref().filter(|changed| changed.space == space) else { continue };
            for shift in tiles(&changed.entity).into_iter().flat_map(|tiles| size.shifts(tiles, area)) {
                let mut placed = changed.placed(key);
                placed.entity.at = placed.entity.at + shift;
                found.push(placed);
            }
        }
        found
    }

    pub fn in_chunk(&self, place: (Space, ChunkPos), chunk: &Chunk) -> Vec<PlacedEntity> {
        let untouched = chunk
            .entities()
            .iter()
            .filter(|placed| self.changed.is_empty() || !self.changed.contains_key(&EntityKey::of(placed)));
        let moved = self
            .by_chunk
            .get(&place)
            .into_iter()
            .flatten()
            .filter_map(|key| Some(self.changed[key].as_ref()?.placed(key)));
        untouched.cloned().chain(moved).collect()
    }
}

//! Which chunks are loaded, and why.

use std::collections::{BTreeMap, BTreeSet};

use super::entities::EntityKey;
use super::error::{GameError, refuse};
use super::loaded::{Loaded, Reason, ScopeId};
use super::place::Space;
use super::session::{Event, Session};
use crate::world::{CHUNK, ChunkPos, DocumentKey, Prefab, TileRect};

/// Once this many chunks are loaded, pipe and cable networks stop loading more.
pub(super) const MAX_CHUNKS: usize = 4096;
const LONGEST_SCOPE: i32 = 32 * CHUNK;
/// Unused regions and prefabs are freed each time this many chunks have been unloaded.
const TIDY_EVERY: usize = 64;

impl Session {
    /// Every loaded chunk.
    pub fn loaded(&self) -> impl Iterator<Item = (Space, ChunkPos)> {
        self.loaded.keys().copied()
    }

    /// Why a chunk is loaded. It is empty for one that is not.
    pub fn reasons(&self, space: Space, pos: ChunkPos) -> Vec<Reason> {
        self.loaded
            .get(&(space, self.planet.size().wrap_chunk(pos)))
            .into_iter()
            .flat_map(|loaded| &loaded.reasons)
            .cloned()
            .collect()
    }

    /// Keeps an area of the planet loaded, of at most 1024 tiles a side.
    pub fn add_scope(&mut self, area: TileRect) -> Result<ScopeId, GameError> {
        self.last_id += 1;
        let id = ScopeId(self.last_id);
        self.scopes.insert(id, TileRect::default());
        self.aim_scope(id, area).inspect_err(|_| _ = self.scopes.remove(&id))?;
        Ok(id)
    }

    /// Moves a ground scope to another area. If that area cannot be read, the scope stays where it was.
    pub fn aim_scope(&mut self, scope: ScopeId, area: TileRect) -> Result<(), GameError> {
        if area.size().longest_side() > LONGEST_SCOPE {
            return refuse(format!("a ground scope takes in at most {LONGEST_SCOPE} tiles a side"));
        }
        let old = std::mem::replace(self.scopes.get_mut(&scope).ok_or(GameError::NoSuch("scope"))?, area);
        self.is_stale = true;
        self.stream().inspect_err(|_| _ = self.scopes.insert(scope, old))
    }

    /// Removes a ground scope, and unloads the chunks that only it needed.
    pub fn remove_scope(&mut self, scope: ScopeId) -> Result<(), GameError> {
        self.is_stale |= self.scopes.remove(&scope).is_some();
        self.stream()
    }

    /// Marks an area that may have gained a running machine, so that the next [`Self::stream`] looks there.
    pub(super) fn note_machines(&mut self, space: Space, area: TileRect) {
        let size = self.planet.size();
        self.machine_chunks.extend(area.chunks().map(|pos| (space, size.wrap_chunk(pos))));
        self.is_stale = true;
    }

    /// Composes again each loaded chunk that a change in an area can alter.
    pub(super) fn recompose(&mut self, space: Space, area: TileRect) -> Result<(), GameError> {
        let world = self.world(space)?;
        let area = area.grown(world.decoration_reach());
        let influence = world.catalog().influence();
        for pos in area.grown(influence).chunks().map(|pos| world.size().wrap_chunk(pos)).collect::<BTreeSet<_>>() {
            if space == Space::Planet {
                self.ground.forget(pos);
                self.ahead.forget(pos);
            }
            let Some(loaded) = self.loaded.get_mut(&(space, pos)) else { continue };
            let crossings = loaded.crossings.clone();
            loaded.replace(world.chunk(pos)?);
            self.is_stale |= loaded.crossings != crossings;
            self.events.push(Event::Changed(space, pos));
        }
        if space == Space::Planet {
            self.router.follow(&world, [area]);
        }
        Ok(())
    }

    /// Changes what some areas hold. If a chunk that is then needed cannot be read, the change is taken back.
    pub(super) fn alter(
        &mut self,
        space: Space,
        areas: &[TileRect],
        change: impl FnOnce(&mut Self) -> Result<(), GameError>,
    ) -> Result<(), GameError> {
        let before = (self.planet.clone(), self.decks.clone(), self.machine_chunks.clone());
        let events = self.events.len();
        let recompose = |session: &mut Self| areas.iter().try_for_each(|&area| session.recompose(space, area));
        let outcome = change(self).and_then(|()| recompose(self)).and_then(|()| self.stream());
        if outcome.is_err() {
            (self.planet, self.decks, self.machine_chunks) = before;
            recompose(self)?;
            self.events.truncate(events);
        }
        outcome
    }

    /// The chunks that players and scopes need directly.
    pub(super) fn wanted(&self) -> Vec<((Space, ChunkPos), Reason)> {
        let mut wanted = Vec::new();
        for (&id, player) in &self.players {
            let (space, centre) = player.stance.chunk();
            let window =
                centre.rect().grown(CHUNK).intersection(self.hull(space).unwrap_or(centre.rect().grown(CHUNK)));
            wanted.extend(window.chunks().map(|pos| ((space, pos), Reason::Player(id))));
        }
        wanted.extend(
            self.scopes
                .iter()
                .flat_map(|(&id, area)| area.chunks().map(move |pos| ((Space::Planet, pos), Reason::Scope(id)))),
        );
        wanted
    }

    /// The other chunks that must be loaded with this one: the rest of its POI or vessel, and those that its networks
    /// cross into.
    pub(super) fn pulled_in(&self, space: Space, loaded: &Loaded, has_room: bool) -> Vec<(ChunkPos, Reason)> {
        let pos = loaded.chunk.pos();
        let whole = match space {
            Space::Planet => self
                .planet
                .poi_at(pos.origin())
                .filter(|(_, poi)| !poi.dynamic)
                .map(|(id, poi)| (poi.rect(), Reason::Poi(id))),
            Space::Aboard(id) => self.hull(space).map(|hull| (hull, Reason::Vessel(id))),
        };
        let others =
            whole.into_iter().flat_map(|(area, reason)| area.chunks().map(move |other| (other, reason.clone())));
        let beyond =
            loaded.crossings.iter().filter(|_| has_room).map(|step| (pos.offset(step.x, step.y), Reason::Network(pos)));
        others.filter(|(other, _)| self.planet.size().wrap_chunk(*other) != pos).chain(beyond).collect()
    }

    /// Loads the chunks that are needed and unloads the rest. If a chunk cannot be read, nothing changes and the next
    /// call tries again.
    pub(super) fn stream(&mut self) -> Result<(), GameError> {
        if !self.is_stale {
            return Ok(());
        }
        let mut fresh = BTreeMap::new();
        let mut waiting = self.wanted();
        let mut missed = 0;
        let mut compose = |key @ (space, pos), fresh: &mut BTreeMap<_, _>| -> Result<(), GameError> {
            if !self.loaded.contains_key(&key) && !fresh.contains_key(&key) {
                let loaded = if let Some(ready) = self.ahead.ready(pos).filter(|_| space == Space::Planet) {
                    ready.clone()
                } else {
                    missed += 1;
                    Loaded::new(self.world(space)?.chunk(pos)?)
                };
                fresh.insert(key, loaded);
            }
            Ok(())
        };
        let mut machine_chunks = BTreeSet::new();
        for &key in &self.machine_chunks {
            compose(key, &mut fresh)?;
            let entities = self.entities.in_chunk(key, &self.loaded.get(&key).unwrap_or_else(|| &fresh[&key]).chunk);
            for placed in entities.iter().filter(|placed| placed.entity.is_running(self.planet.catalog())) {
                waiting.push((key, Reason::Machine(EntityKey::of(placed))));
                machine_chunks.insert(key);
            }
        }
        let mut needed = BTreeMap::<_, BTreeSet<Reason>>::new();
        let mut next = 0;
        while let Some(((space, pos), reason)) = waiting.get(next).cloned() {
            let key = (space, self.planet.size().wrap_chunk(pos));
            if !needed.contains_key(&key) {
                compose(key, &mut fresh)?;
                let pulled = self.pulled_in(
                    space,
                    self.loaded.get(&key).unwrap_or_else(|| &fresh[&key]),
                    needed.len() < MAX_CHUNKS,
                );
                waiting.extend(pulled.into_iter().map(|(pos, reason)| ((space, pos), reason)));
            }
            needed.entry(key).or_default().insert(reason);
            next += 1;
        }

        for (key, loaded) in fresh.into_iter().filter(|(key, _)| needed.contains_key(key)) {
            self.events.push(Event::Loaded(key.0, key.1));
            self.loaded.insert(key, loaded);
        }
        self.loaded.retain(|key, loaded| {
            loaded.reasons = needed.remove(key).unwrap_or_default();
            if loaded.reasons.is_empty() {
                self.events.push(Event::Unloaded(key.0, key.1));
                self.freed += 1;
            }
            !loaded.reasons.is_empty()
        });
        (self.machine_chunks, self.is_stale) = (machine_chunks, false);
        self.ahead.missed += missed;
        self.ahead.is_planned = false;
        if self.freed >= TIDY_EVERY {
            self.forget_what_is_far();
        }
        Ok(())
    }

    /// Frees the regions and prefabs that no loaded chunk needs. They are read from the bundle again when one does.
    fn forget_what_is_far(&mut self) {
        let size = self.planet.size();
        let steps = [-Prefab::MAX_LOOSE_SIDE, 0, Prefab::MAX_LOOSE_SIDE];
        let near = self.loaded.keys().flat_map(|(_, pos)| steps.map(|x| steps.map(|y| pos.origin().offset(x, y))));
        let regions: BTreeSet<_> = near.flatten().map(|pos| size.wrap(pos).chunk().region()).collect();
        let prefabs: BTreeSet<_> = self
            .loaded
            .values()
            .flat_map(|loaded| loaded.chunk.instances())
            .map(|instance| instance.prefab_id)
            .collect();
        self.planet.forget(|key| match key {
            DocumentKey::Region(pos) => !regions.contains(pos),
            DocumentKey::Prefab(id) => !prefabs.contains(id),
            _ => false,
        });
        self.router.follow(&self.planet, []);
        self.freed = 0;
    }
}

//! Going on with a game in a later export of its world.

use std::collections::BTreeMap;

use super::bundle::Bundle;
use super::error::{GameError, refuse};
use super::place::Space;
use super::save::Save;
use super::session::{Event, Session};
use super::stance::Stance;
use crate::world::{Chunk, DirtyRegions, Instance, UsedBy, World};

/// How one space differs between two exports.
struct Difference {
    later: World,
    dirty: DirtyRegions,
    has_new_definitions: bool,
}

impl Difference {
    fn between(earlier: &World, later: World) -> Self {
        let has_new_definitions = later.changes_since(earlier).iter().any(|key| key.used_by() == UsedBy::Catalog);
        Self { dirty: DirtyRegions::between(earlier, &later), has_new_definitions, later }
    }

    /// Whether a game could read anything different from a chunk. Dirty regions cover only what shows.
    fn alters(&self, chunk: &Chunk) -> bool {
        let is_described_alike = |Instance { prefab_id, prefab, .. }: &Instance| {
            let later = self.later.prefab(*prefab_id);
            later.is_ok_and(|later| later.properties == prefab.properties && later.tags == prefab.tags)
        };
        self.has_new_definitions || self.dirty.touches(chunk) || !chunk.instances().iter().all(is_described_alike)
    }
}

impl Session {
    /// Goes on in a later export of the same world. Players stay where they are, and everything that a save holds is kept.
    ///
    /// Only the chunks that differ are composed again, and each gives an [`Event::Changed`]. A renderer that is given the
    /// new [`Self::planet`] bakes only those again. A player whose deck is gone starts to fall.
    pub fn reload(&mut self, bundle: &Bundle) -> Result<(), GameError> {
        bundle.verify_checksums()?;
        let mut next = self.renewed(bundle, self.to_save())?;
        for (&id, player) in &self.players {
            let mut player = player.clone();
            if matches!(player.stance, Stance::OnFoot(place) if next.check_within(place).is_err()) {
                let (position, metres) = self.whereabouts(id)?;
                player.stance =
                    Stance::Falling { position, metres, speed: 0.0, from_z_level: self.sky.z_level(metres) };
            }
            next.players.insert(id, player);
        }
        next.scopes = self.scopes.clone();
        next.last_id = self.last_id;
        next.ahead = self.ahead.emptied();
        next.router.limit = self.router.limit;
        next.events = self.events.clone();
        next.take_over_chunks(self)?;
        next.stream()?;
        *self = next;
        Ok(())
    }

    /// Calls [`Self::reload`] if the file that the bundle was opened from has been replaced, and says whether it did.
    ///
    /// It is quick enough to call in every frame. A file that cannot be used gives its error once, and the game goes on.
    pub fn reload_if_changed(&mut self) -> Result<bool, GameError> {
        let Some(path) = self.file.as_mut().and_then(|file| file.take_change()) else { return Ok(false) };
        self.reload(&Bundle::open(path)?).map(|()| true)
    }

    /// A session of a bundle in a saved state, with no players and no chunks. It shares the documents that both have.
    pub(super) fn renewed(&self, bundle: &Bundle, save: Save) -> Result<Self, GameError> {
        if bundle.world().size() != self.planet.size() {
            return refuse("The world has been resized, so the game must start again");
        }
        let mut next = Self::without_chunks(bundle)?;
        next.planet.share_documents(&self.planet, |key| bundle.container.has_same_block(&self.container, &key.path()));
        next.restore("the game in progress", save)?;
        Ok(next)
    }

    fn take_over_chunks(&mut self, earlier: &Self) -> Result<(), GameError> {
        let mut differences = BTreeMap::<Space, _>::new();
        for (&(space, pos), loaded) in &earlier.loaded {
            let difference = differences
                .entry(space)
                .or_insert_with(|| Some(Difference::between(&earlier.world(space).ok()?, self.world(space).ok()?)));
            let Some(difference) = difference else {
                self.events.push(Event::Unloaded(space, pos));
                continue;
            };
            let mut kept = loaded.clone();
            if difference.alters(&loaded.chunk) {
                self.events.push(Event::Changed(space, pos));
                kept.replace(difference.later.chunk(pos)?);
            }
            // A neighbour's lamps may have changed, and a vessel's machines are not in the bundle's list.
            kept.light.clear();
            self.loaded.insert((space, pos), kept);
            self.machine_chunks.extend((space != Space::Planet).then_some((space, pos)));
        }
        Ok(())
    }
}

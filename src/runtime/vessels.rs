//! Moving a vessel's decks between the sky and the planet.

use std::sync::Arc;

use super::decks::{Berth, Decks, placement_of};
use super::error::{GameError, refuse};
use super::place::{Place, Space};
use super::session::Session;
use super::stance::Stance;
use super::wreck::{is_built, wreck_of};
use crate::scene::aviation::craft::{Condition, Craft};
use crate::world::{Content, Floor, Height, ObjectId, PlacedVessel, Placement, Spot, TilePos, TileRect, World, hash};

impl Session {
    /// Reads a vessel when it is first needed.
    pub(super) fn open_decks(&mut self, id: ObjectId) -> Result<&mut Decks, GameError> {
        if !self.decks.contains_key(&id) {
            let prefab = self.sky.get(id).and_then(|(object, _)| object.vessel).ok_or(GameError::NoSuch("vessel"))?;
            self.decks.insert(id, Decks { airborne: self.planet.only_vessel(placement_of(id), prefab)?, berth: None });
        }
        self.decks.get_mut(&id).ok_or(GameError::NoSuch("vessel"))
    }

    pub(super) fn airborne_decks(&self, id: ObjectId) -> Result<World, GameError> {
        match (self.decks.get(&id), self.sky.get(id).and_then(|(object, _)| object.vessel)) {
            (Some(Decks { berth: Some(_), .. }), _) => {
                refuse("that vessel is on the ground, and is part of the planet")
            }
            (Some(decks), _) => Ok(decks.airborne.clone()),
            (None, Some(prefab)) => Ok(self.planet.only_vessel(placement_of(id), prefab)?),
            (None, None) => Err(GameError::NoSuch("vessel")),
        }
    }

    /// The tiles of a vessel's space. The planet has no bounds.
    pub(super) fn hull(&self, space: Space) -> Option<TileRect> {
        let Space::Aboard(id) = space else { return None };
        let unopened = || Some(self.planet.prefab(self.sky.get(id)?.0.vessel?).ok()?.size.rect());
        self.decks.get(&id).map(|decks| decks.vessel().rect()).or_else(unopened)
    }

    /// Converts a place on a landed vessel's hull to that vessel's own space. Any other place is returned unchanged.
    pub(super) fn aboard(&self, place: Place) -> Place {
        let on_hull = |(&id, decks): (&ObjectId, &Decks)| {
            let berth = decks.berth.filter(|_| place.space == Space::Planet)?;
            let spot = Spot { at: self.planet.size().wrap(place.spot.at - berth.at), ..place.spot };
            let hull = &self.planet.overlay().vessels[&placement_of(id)].hull;
            is_built(&hull.content, spot.floor, spot.at).then_some(Place { space: Space::Aboard(id), spot })
        };
        self.decks.iter().find_map(on_hull).unwrap_or(place)
    }

    /// The vessel that a place is on, flying or landed.
    pub fn vessel_at(&self, place: Place) -> Option<ObjectId> {
        if let Space::Aboard(id) = self.aboard(place).space { Some(id) } else { None }
    }

    pub(super) fn change_decks(&mut self, id: ObjectId, change: impl FnOnce(&mut Content)) -> Result<(), GameError> {
        let Some(vessel) = self.open_decks(id)?.airborne.overlay_mut().vessels.values_mut().next() else {
            return Ok(());
        };
        change(&mut vessel.changes);
        let changes = vessel.changes.clone();
        if self.planet.overlay().vessels.contains_key(&placement_of(id)) {
            self.planet.overlay_mut().vessels.entry(placement_of(id)).and_modify(|landed| landed.changes = changes);
        }
        Ok(())
    }

    /// Moves every walking player and every changed entity to the place that `to` gives for it.
    fn carry(&mut self, to: impl Fn(&Self, Place) -> Place) {
        for id in self.players.keys().copied().collect::<Vec<_>>() {
            if let Stance::OnFoot(place) = self.players[&id].stance {
                let stance = Stance::OnFoot(to(self, place));
                self.players.entry(id).and_modify(|player| player.stance = stance);
            }
        }
        for (key, mut changed) in
            self.entities.changed.clone().into_iter().filter_map(|(key, changed)| Some((key, changed?)))
        {
            let place = to(self, changed.place());
            (changed.space, changed.floor, changed.entity.at) = (place.space, place.spot.floor, place.spot.at);
            self.entities.put(&key, Some(changed));
        }
    }

    /// Adds the vessels that have come down to the planet, and removes those that have taken off.
    pub(super) fn sync_landed_vessels(&mut self) -> Result<(), GameError> {
        let lies_as_wreck = |id| Some(self.decks.get(&id)?.berth?.is_wreck);
        let moving = self.sky.iter().filter(|&(id, object, craft)| {
            let should = craft.is_on_the_ground().then_some(craft.condition == Condition::Crashed);
            object.vessel.is_some() && should != lies_as_wreck(id)
        });
        for (id, craft) in moving.map(|(id, _, craft)| (id, craft.clone())).collect::<Vec<_>>() {
            if let Some(berth) = self.open_decks(id)?.berth {
                self.lift(id, berth)?;
            }
            if craft.is_on_the_ground() {
                self.lay_down(id, &craft)?;
            }
        }
        Ok(())
    }

    fn lift(&mut self, id: ObjectId, berth: Berth) -> Result<(), GameError> {
        let space = Space::Aboard(id);
        self.carry(|session, place| {
            Some(session.aboard(place)).filter(|aboard| aboard.space == space).unwrap_or(place)
        });
        self.planet.overlay_mut().vessels.remove(&placement_of(id));
        let decks = self.open_decks(id)?;
        decks.berth = None;
        let hull = decks.vessel().rect();
        self.note_machines(space, hull);
        self.recompose(Space::Planet, hull.moved(berth.at).grown(Height::MAX.steps()))
    }

    fn lay_down(&mut self, id: ObjectId, craft: &Craft) -> Result<(), GameError> {
        let (space, size) = (Space::Aboard(id), self.planet.size());
        let vessel = self.open_decks(id)?.vessel().clone();
        let centre = TilePos::under(craft.position);
        let base = self.planet.chunk(centre.chunk())?.height(centre.local());
        let berth =
            Berth { at: size.wrap(centre - vessel.rect().centre()), is_wreck: craft.condition == Condition::Crashed };
        let area = vessel.rect().moved(berth.at);
        let mut hull = vessel.hull.without_sky(self.planet.catalog());
        if berth.is_wreck {
            hull = wreck_of(&hull, self.planet.catalog(), hash::at(0, berth.at));
            self.change_decks(id, |changes| {
                for (&deck, storey) in &mut changes.floors {
                    for grid in storey.layers.values_mut() {
                        *grid = grid.mapped(|at, cell| is_built(&hull.content, deck, at).then(|| (at, cell.clone())));
                    }
                }
            })?;
        }
        let landed = PlacedVessel {
            placement: Placement { at: berth.at, base: Some(base), ..vessel.placement },
            hull: Arc::new(hull),
            changes: self.open_decks(id)?.vessel().changes.clone(),
            since: craft.grounded_at,
            is_wreck: berth.is_wreck,
        };
        self.carry(|_, place| {
            if place.space != space {
                return place;
            }
            let Spot { at, floor } = place.spot;
            let has_fallen = berth.is_wreck && !is_built(&landed.hull.content, floor, at);
            Place::on_planet(Spot::new(berth.at + at, if has_fallen { Floor::STREET } else { floor }).wrapped(size))
        });
        self.planet.overlay_mut().vessels.insert(placement_of(id), landed);
        self.open_decks(id)?.berth = Some(berth);
        self.machine_chunks.retain(|&(held, _)| held != space);
        self.note_machines(Space::Planet, area);
        self.recompose(Space::Planet, area.grown(Height::MAX.steps()))?;
        self.free_players_in(area, berth.is_wreck)
    }

    /// Moves whoever a hull has come down on to where they can stand. From a wreck, everybody is thrown into the open,
    /// because what is left of its rooms may have no way out.
    fn free_players_in(&mut self, area: TileRect, is_wreck: bool) -> Result<(), GameError> {
        let (size, reach) = (self.planet.size(), area.size().longest_side());
        let mut tiles = self.tiles(Space::Planet)?;
        for player in self.players.values_mut() {
            if let Stance::OnFoot(Place { space: Space::Planet, spot }) = &mut player.stance
                && spot.floor >= Floor::STREET
                && size.overlaps(area, TileRect::single(spot.at))
            {
                let free = if is_wreck {
                    tiles.nearest_outdoors(spot.at, reach)?
                } else {
                    tiles.nearest_walkable(*spot, reach)?
                };
                *spot = free.unwrap_or(*spot);
            }
        }
        Ok(())
    }
}

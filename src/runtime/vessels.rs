//! Commanding overmap objects, and moving a vessel's decks between the sky and the planet.

use std::sync::Arc;

use crate::scene::aviation::craft::{Condition, Craft, Order};
use super::decks::Decks;
use super::error::{GameError, refuse};
use super::networks::Network;
use super::place::{Place, Space};
use super::session::Session;
use super::stance::Stance;
use crate::world::{
    Content, Feature, Floor, Height, ObjectId, PlacedVessel, Placement, PlacementId, Prefab, Role, SkyPoint, Spot,
    TilePos, TileRect, World,
};

/// How far from a vessel to search for a landing site, in tiles.
const LANDING_REACH: i32 = 160;
/// Tiles between the places that are tried.
const LANDING_STRIDE: i32 = 4;
/// Metres to which a vessel without a route takes off.
const TAKE_OFF_METRES: f64 = 40.0;

/// The first placement in the path of whatever is aboard.
fn placement_of(id: ObjectId) -> PlacementId {
    PlacementId::from_bits(id.bits())
}

impl Session {
    /// Reads a vessel when it is first needed.
    pub(super) fn open_decks(&mut self, id: ObjectId) -> Result<&mut Decks, GameError> {
        if !self.decks.contains_key(&id) {
            let prefab = self.sky.get(id).and_then(|(object, _)| object.vessel).ok_or(GameError::NoSuch("vessel"))?;
            self.decks
                .insert(id, Decks { airborne: self.planet.only_vessel(placement_of(id), prefab)?, landed_at: None });
        }
        self.decks.get_mut(&id).ok_or(GameError::NoSuch("vessel"))
    }

    pub(super) fn airborne_decks(&self, id: ObjectId) -> Result<World, GameError> {
        match (self.decks.get(&id), self.sky.get(id).and_then(|(object, _)| object.vessel)) {
            (Some(Decks { landed_at: Some(_), .. }), _) => {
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
            let at = self.planet.size().wrap(place.spot.at - decks.landed_at.filter(|_| place.space == Space::Planet)?);
            let hull = &self.planet.overlay().vessels[&placement_of(id)].hull;
            let is_built =
                hull.content.floors.get(&place.spot.floor)?.layers.values().any(|grid| grid.get(at).is_some());
            is_built.then_some(Place { space: Space::Aboard(id), spot: Spot { at, ..place.spot } })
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
            (changed.space, changed.entity.at) = (place.space, place.spot.at);
            self.entities.put(&key, Some(changed));
        }
    }

    /// Adds the vessels that have come down to the planet, and removes those that have taken off.
    pub(super) fn sync_landed_vessels(&mut self) -> Result<(), GameError> {
        let is_berthed = |id| self.decks.get(&id).is_some_and(|decks| decks.landed_at.is_some());
        let moving = self
            .sky
            .iter()
            .filter(|&(id, object, craft)| object.vessel.is_some() && craft.is_on_the_ground() != is_berthed(id));
        for (id, position) in moving.map(|(id, _, craft)| (id, craft.position)).collect::<Vec<_>>() {
            let space = Space::Aboard(id);
            let size = self.planet.size();
            let vessel = self.open_decks(id)?.vessel().clone();
            let area = if let Some(at) = self.decks[&id].landed_at {
                self.carry(|session, place| {
                    Some(session.aboard(place)).filter(|aboard| aboard.space == space).unwrap_or(place)
                });
                self.planet.overlay_mut().vessels.remove(&placement_of(id));
                self.open_decks(id)?.landed_at = None;
                self.note_machines(space, vessel.rect());
                vessel.rect().moved(at)
            } else {
                let centre = TilePos::under(position);
                let base = self.planet.chunk(centre.chunk())?.height(centre.local());
                let at = size.wrap(centre - vessel.rect().centre());
                let placement = Placement { at, base: Some(base), ..vessel.placement.clone() };
                let hull = Arc::new(vessel.hull.without_sky(self.planet.catalog()));
                self.planet
                    .overlay_mut()
                    .vessels
                    .insert(placement_of(id), PlacedVessel { placement, hull, ..vessel.clone() });
                self.open_decks(id)?.landed_at = Some(at);
                self.carry(|_, place| {
                    if place.space == space {
                        Place::on_planet(Spot { at: at + place.spot.at, ..place.spot }.wrapped(size))
                    } else {
                        place
                    }
                });
                self.machine_chunks.retain(|&(held, _)| held != space);
                self.note_machines(Space::Planet, vessel.rect().moved(at));
                vessel.rect().moved(at)
            };
            self.recompose(Space::Planet, area.grown(Height::MAX.steps()))?;
        }
        Ok(())
    }

    fn craft_mut(&mut self, id: ObjectId) -> Result<&mut Craft, GameError> {
        self.sky.crafts.get_mut(&id).map(|(_, craft)| craft).ok_or(GameError::NoSuch("overmap object"))
    }

    /// Tells an overmap object where to go. A wreck refuses.
    pub fn order(&mut self, id: ObjectId, order: Order) -> Result<(), GameError> {
        let craft = self.craft_mut(id)?;
        if matches!(craft.condition, Condition::Stricken | Condition::Crashed) {
            return refuse("It is a wreck");
        }
        Craft { order, ..craft.clone() }.validate().map_err(GameError::Refused)?;
        craft.order = order;
        Ok(())
    }

    /// Switches an object's power on or off. Without power it falls or sinks, and crashes unless power returns in time.
    pub fn set_power(&mut self, id: ObjectId, is_on: bool) -> Result<(), GameError> {
        self.craft_mut(id).map(|craft| craft.is_switched_on = is_on)
    }

    /// Burns gas for speed, while there is any.
    pub fn set_boost(&mut self, id: ObjectId, is_on: bool) -> Result<(), GameError> {
        self.craft_mut(id).map(|craft| craft.is_boosting = is_on)
    }

    /// Sets the seconds of electricity and of gas that an object has left.
    pub fn refuel(&mut self, id: ObjectId, charge: Option<f64>, gas: f64) -> Result<(), GameError> {
        let craft = self.craft_mut(id)?;
        let refuelled = Craft { charge: charge.map(|charge| charge.max(0.0)), gas: gas.max(0.0), ..craft.clone() };
        refuelled.validate().map_err(GameError::Refused)?;
        *craft = refuelled;
        Ok(())
    }

    /// The sky tiles of a flying vessel that can be stepped onto from its lowest deck.
    fn exits(&self, id: ObjectId, hull: TileRect) -> Result<Vec<TilePos>, GameError> {
        let Ok(mut decks) = self.tiles(Space::Aboard(id)) else { return Ok(Vec::new()) };
        let mut exits = Vec::new();
        for pos in hull.tiles() {
            let chunk = decks.chunk_at(pos)?;
            let is_sky = chunk.feature(Floor::STREET, Role::Ground, pos.local()) == Some(Feature::Sky);
            if is_sky && pos.local().neighbours().into_iter().any(|near| chunk.is_walkable(Floor::STREET, near)) {
                exits.push(pos);
            }
        }
        Ok(exits)
    }

    /// Orders an object to land on the nearest clear site, and returns the middle of that site.
    ///
    /// A clear site is dry, has no building, pipe or cable on it, and leaves the vessel's exits open.
    pub fn land(&mut self, id: ObjectId) -> Result<TilePos, GameError> {
        let (object, craft) = self.sky.get(id).ok_or(GameError::NoSuch("overmap object"))?;
        let hull = object
            .vessel
            .map(|prefab| self.planet.prefab(prefab))
            .transpose()?
            .map_or(TileRect::single(TilePos::ZERO), |vessel: &Arc<Prefab>| vessel.size.rect());
        let below = TilePos::under(craft.position);
        let mut tiles = self.tiles(Space::Planet)?;
        let reach = LANDING_REACH / LANDING_STRIDE;
        let mut sites: Vec<_> = TileRect::single(TilePos::ZERO).grown(reach).tiles().collect();
        sites.sort_by_key(|step| step.x * step.x + step.y * step.y);
        let buildings =
            self.planet.instances_in(TileRect::single(below).grown(LANDING_REACH + hull.size().longest_side()))?;
        let exits = self.exits(id, hull)?;
        'sites: for site in sites.into_iter().map(|step| below + step.scaled(LANDING_STRIDE)) {
            let area = hull.moved(site - hull.centre());
            if buildings.iter().any(|instance| {
                !instance.is_poi && instance.path[0] != placement_of(id) && instance.rect.intersects(area.grown(1))
            }) {
                continue;
            }
            for pos in area.tiles() {
                let chunk = tiles.chunk_at(pos)?;
                let is_built =
                    chunk.floors().any(|(floor, tiles)| floor > Floor::STREET && tiles.roofing(pos.local()).is_some());
                let is_in_the_way = exits.contains(&(pos - area.min)) && !chunk.is_walkable(Floor::STREET, pos.local());
                let has_conduit = chunk.floor(Floor::STREET).is_some_and(|street| {
                    Network::ROLES.iter().any(|&role| chunk.top_tile(street, role, pos.local()).is_some())
                });
                if is_built
                    || is_in_the_way
                    || has_conduit
                    || chunk.feature(Floor::STREET, Role::Ground, pos.local()) == Some(Feature::Water)
                {
                    continue 'sites;
                }
            }
            self.order(id, Order::Land(self.planet.size().wrap(site).centre()))?;
            return Ok(self.planet.size().wrap(site));
        }
        refuse(format!("There is no clear, dry ground within {LANDING_REACH} tiles"))
    }

    /// Sends an object back up to its route, or to where it started.
    pub fn take_off(&mut self, id: ObjectId) -> Result<(), GameError> {
        let (object, craft) = self.sky.get(id).ok_or(GameError::NoSuch("overmap object"))?;
        let has_way_up = object.route.iter().chain([&object.at]).any(|stop| stop.2 > 0.0);
        self.order(
            id,
            if has_way_up { Order::Route(0) } else { Order::FlyTo(SkyPoint::over(craft.position, TAKE_OFF_METRES)) },
        )
    }
}

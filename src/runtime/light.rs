//! Per-tile light and air. They are computed only where they are needed.

use super::error::GameError;
use super::place::{Place, Space};
use super::session::Session;
use super::stance::Stance;
use super::tile_light::{Lamps, TileLight, is_outdoors};
use crate::world::{Chunk, Floor, TileRect, cell_index};

impl Session {
    /// The light of every chunk outdoors, from 0 to 1, which the time of day gives.
    pub fn ambient(&self) -> f32 {
        self.time.ambient()
    }

    /// Lamp tiles, entities with a number property `light`, and players' lamps. Outdoors they are lit only when it is
    /// dark.
    fn lamps(&self, space: Space, chunk: &Chunk, floor: Floor) -> Lamps {
        let catalog = chunk.catalog();
        let origin = chunk.pos().origin();
        let layers = || {
            chunk.floor(floor).into_iter().flat_map(|tiles| {
                (0..catalog.layers().len()).filter(|&layer| tiles.uses(layer)).map(move |layer| (tiles, layer))
            })
        };
        let fixed = layers().flat_map(|(tiles, layer)| {
            Chunk::WITH_APRON
                .tiles()
                .filter_map(move |local| Some((local, catalog.tile(tiles.tile(layer, local)?.id).light?.radius)))
        });
        let entities = chunk
            .pos()
            .rect()
            .grown(1)
            .chunks()
            .flat_map(|pos| self.entities(space, pos))
            .filter(|placed| placed.floor == floor);
        let players = self.players.values().filter_map(|player| match player.stance {
            Stance::OnFoot(place) if (place.space, place.spot.floor) == (space, floor) => {
                Some((place.spot.at, player.lamp?))
            }
            _ => None,
        });
        let carried =
            entities.filter_map(|placed| Some((placed.entity.at, placed.entity.lamp(catalog)?))).chain(players);
        let all = fixed.chain(carried.map(|(at, radius)| (self.planet.size().delta(origin, at), radius)));
        let is_dark = self.ambient() < self.planet.settings().lamp_threshold;
        all.filter(|&(local, _)| Chunk::WITH_APRON.contains(local) && (is_dark || !is_outdoors(chunk, floor, local)))
            .collect()
    }

    /// The light on a tile of a loaded chunk, from 0 to 1.
    ///
    /// Per-tile light is computed for that floor of the chunk only if the tile is indoors, or near a lit lamp in the
    /// dark.
    pub fn light(&mut self, place: Place) -> Option<f32> {
        let place = self.wrap(place);
        let ambient = self.ambient();
        let loaded = self.loaded.get(&place.chunk())?;
        let floor = place.spot.floor;
        let local = place.spot.at.local();
        let is_outdoors = is_outdoors(&loaded.chunk, floor, local);
        if is_outdoors && ambient >= self.planet.settings().lamp_threshold {
            return Some(ambient);
        }
        if !loaded.light.contains_key(&floor) {
            let lamps = self.lamps(place.space, &loaded.chunk, floor);
            if is_outdoors
                && lamps.iter().all(|&(lamp, radius)| TileRect::single(lamp).distance(local) >= radius.into())
            {
                return Some(ambient);
            }
            let glow = TileLight::of(&loaded.chunk, floor, ambient, &lamps);
            self.loaded.get_mut(&place.chunk())?.light.insert(floor, glow);
        }
        Some(self.loaded[&place.chunk()].light[&floor].0[cell_index(local)?])
    }

    /// How many floors of chunks hold per-tile light.
    pub fn lit_floors(&self) -> usize {
        self.loaded.values().map(|loaded| loaded.light.len()).sum()
    }

    pub(super) fn free_light(&mut self) {
        self.loaded.values_mut().for_each(|loaded| loaded.light.clear());
    }

    /// Whether airlocks must cycle, which they do when the planet's air is bad.
    pub fn airlocks_cycle(&self) -> bool {
        !self.planet.settings().breathable_air
    }

    /// How breathable a tile's air is, from 0 to 1: what the game set there, 1 in a sealed zone, or else the planet's.
    pub fn air(&self, place: Place) -> Result<f32, GameError> {
        let place = self.wrap(place);
        if let Some(&disturbed) = self.loaded.get(&place.chunk()).and_then(|loaded| loaded.air.get(&place.spot)) {
            return Ok(disturbed);
        }
        let is_good = !self.airlocks_cycle()
            || self.tiles(place.space)?.air_zone(place.spot)?.is_some_and(|zone| zone.is_sealed());
        Ok(f32::from(is_good))
    }

    /// Overrides the air on a tile of a loaded chunk, or with `None` removes the override. Unloading the chunk also
    /// removes it.
    pub fn disturb_air(&mut self, place: Place, air: Option<f32>) -> Result<(), GameError> {
        let place = self.wrap(place);
        let disturbed = &mut self.loaded.get_mut(&place.chunk()).ok_or(GameError::NoSuch("loaded chunk"))?.air;
        disturbed.remove(&place.spot);
        disturbed.extend(air.map(|air| (place.spot, air)));
        Ok(())
    }
}

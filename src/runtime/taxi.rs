//! The taxi: calling it, flying it among buildings, and getting out.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::error::{GameError, refuse};
use super::place::{Place, Space};
use super::session::Session;
use super::stance::{PlayerId, Stance, Step};
use crate::scene::clearance::{hits_a_building, surface_below};
use crate::scene::{Massing, View};
use crate::world::{ChunkPos, Floor, LoadError, Spot, TilePos};

/// How far from the taxi a passenger can be let out on the street, in tiles.
const KERB: i32 = 6;
/// The same on a pad or a terrace.
const ALOFT: i32 = 1;

impl Session {
    /// Puts a player who is outdoors, or on a vessel's open deck, into a flyer just above where they are.
    pub fn call_taxi(&mut self, id: PlayerId) -> Result<(), GameError> {
        let (Place { spot, .. }, chunk) = self.on_foot(id)?;
        if Massing::of(chunk).skyline(spot.at.local()) > spot.floor {
            return refuse("The taxi cannot reach you here: go out under the open sky");
        }
        let (position, metres) = self.whereabouts(id)?;
        self.take_stance(
            id,
            Stance::Flying { position, altitude: (metres as f32 / Floor::METRES + 0.5).min(View::MAX_ALTITUDE) },
        )
    }

    /// Moves a flying player in a straight line, unless a building is in the way. The altitude is in floors.
    pub fn fly(&mut self, id: PlayerId, position: DVec2, altitude: f32) -> Result<Step, GameError> {
        let (from, from_altitude) = match self.stance(id)? {
            Stance::Flying { position: from, altitude: from_altitude }
                if position.is_finite() && altitude.is_finite() =>
            {
                (from, from_altitude)
            }
            _ => return refuse("Only a flyer flies, and only to somewhere"),
        };
        let size = self.planet.size();
        let (position, altitude) = (size.wrap_point(position), altitude.clamp(0.1, View::MAX_ALTITUDE));
        let mut tiles = self.tiles(Space::Planet)?;
        let mut massings = FxHashMap::default();
        let massing_of = |pos: ChunkPos| -> Result<Arc<Massing>, LoadError> {
            if let Some(loaded) = self.loaded.get(&(Space::Planet, size.wrap_chunk(pos))) {
                return Ok(loaded.massing().clone());
            }
            Ok(Arc::clone(match massings.entry(pos) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => entry.insert(Massing::of(tiles.chunk_at(pos.origin())?).into()),
            }))
        };
        let to = (from + size.point_delta(from, position)).extend(altitude.into());
        if hits_a_building(from.extend(from_altitude.into()), to, massing_of)? {
            return Ok(Step::Blocked);
        }
        self.take_stance(id, Stance::Flying { position, altitude }).map(|()| Step::Moved)
    }

    /// Where a flying player would get out if they came straight down: on the street, a terrace or a rooftop pad. It is
    /// refused, with the reason, if nobody can stand there.
    pub fn taxi_stand(&self, id: PlayerId) -> Result<Spot, GameError> {
        let Stance::Flying { position, altitude } = self.stance(id)? else { return refuse("You are not in the taxi") };
        let at = TilePos::under(position);
        let mut tiles = self.tiles(Space::Planet)?;
        let chunk = tiles.chunk_at(at)?;
        let floor = surface_below(&Massing::of(chunk), at.local(), altitude);
        let is_roof = chunk.floor(floor).is_some_and(|tiles| tiles.roofing(at.local()).is_some());
        match tiles.nearest_in_the_open(Spot::new(at, floor), if floor == Floor::STREET { KERB } else { ALOFT })? {
            Some(spot) => Ok(spot),
            None if is_roof => refuse("There is no landing pad on this part of the roof"),
            None => refuse("There is nowhere to stand here"),
        }
    }

    /// Lets a flying player out at the [`Self::taxi_stand`], if the flyer is within a floor of it.
    pub fn set_down(&mut self, id: PlayerId) -> Result<(), GameError> {
        let spot = self.taxi_stand(id)?;
        if self.whereabouts(id)?.1 > f64::from((spot.floor.number() + 1) as f32 * Floor::METRES) {
            return refuse("Come down to the street, a terrace or a pad first");
        }
        self.take_stance(id, Stance::OnFoot(Place::on_planet(spot)))
    }
}

//! Players: walking, boarding and falling.

use glam::DVec2;

use super::error::{GameError, refuse};
use super::place::{Place, Space};
use super::session::{Event, Session};
use super::stance::{Player, PlayerId, Stance, Step};
use crate::scene::Massing;
use crate::scene::aviation::airframe::GRAVITY;
use crate::world::{Chunk, Feature, Floor, ObjectId, Part, Role, Spot, TilePos, TileRect};

/// Metres a second under a parachute.
const PARACHUTE_SPEED: f64 = 6.0;

impl Session {
    fn player(&self, id: PlayerId) -> Result<&Player, GameError> {
        self.players.get(&id).ok_or(GameError::NoSuch("player"))
    }

    fn player_mut(&mut self, id: PlayerId) -> Result<&mut Player, GameError> {
        self.players.get_mut(&id).ok_or(GameError::NoSuch("player"))
    }

    /// Where a player is, and whether they are walking, flying or falling.
    pub fn stance(&self, id: PlayerId) -> Result<Stance, GameError> {
        Ok(self.player(id)?.stance)
    }

    /// The point of the planet under a player, in tiles, and their metres above the ground.
    pub fn whereabouts(&self, id: PlayerId) -> Result<(DVec2, f64), GameError> {
        let metres = |floors: f32| f64::from(floors * Floor::METRES);
        Ok(match self.stance(id)? {
            Stance::OnFoot(Place { space: Space::Aboard(id), .. }) => {
                self.sky.get(id).map(|(_, craft)| (craft.position, craft.metres)).ok_or(GameError::NoSuch("vessel"))?
            }
            Stance::OnFoot(Place { spot, .. }) => (spot.at.centre(), metres(spot.floor.number() as f32)),
            Stance::Flying { position, altitude } => (position, metres(altitude)),
            Stance::Falling { position, metres, .. } => (position, metres),
        })
    }

    /// Moves a player. If the chunks round the new position cannot be read, the player stays where they were.
    pub(super) fn take_stance(&mut self, id: PlayerId, stance: Stance) -> Result<(), GameError> {
        let player = self.player_mut(id)?;
        let old = std::mem::replace(&mut player.stance, stance);
        let has_lamp = player.lamp.is_some();
        if has_lamp {
            self.free_light();
        }
        self.is_stale |= old.chunk() != stance.chunk();
        self.stream().inspect_err(|_| _ = self.player_mut(id).map(|player| player.stance = old))
    }

    /// Adds a player, and loads the chunks round them.
    pub fn add_player(&mut self, place: Place) -> Result<PlayerId, GameError> {
        self.check_within(place)?;
        self.last_id += 1;
        let id = PlayerId(self.last_id);
        self.players.insert(id, Player { stance: Stance::OnFoot(self.wrap(place)), has_parachute: false, lamp: None });
        self.is_stale = true;
        self.stream().inspect_err(|_| _ = self.players.remove(&id))?;
        Ok(id)
    }

    /// Removes a player, and unloads the chunks that only they needed.
    pub fn remove_player(&mut self, id: PlayerId) -> Result<(), GameError> {
        self.is_stale |= self.players.remove(&id).is_some();
        self.free_light();
        self.stream()
    }

    /// Puts a player on foot anywhere, whatever is in the way. It is for games that move players by their own rules.
    pub fn teleport(&mut self, id: PlayerId, place: Place) -> Result<(), GameError> {
        self.check_within(place)?;
        self.take_stance(id, Stance::OnFoot(self.wrap(place)))
    }

    /// Gives a player a parachute or a glider, or takes it away. It also works during a fall.
    pub fn set_parachute(&mut self, id: PlayerId, has_one: bool) -> Result<(), GameError> {
        self.player_mut(id).map(|player| player.has_parachute = has_one)
    }

    /// Gives a player a lamp of some tiles' radius, or takes it away.
    pub fn set_lamp(&mut self, id: PlayerId, radius: Option<u8>) -> Result<(), GameError> {
        self.player_mut(id)?.lamp = radius;
        self.free_light();
        Ok(())
    }

    pub(super) fn on_foot(&self, id: PlayerId) -> Result<(Place, &Chunk), GameError> {
        let Stance::OnFoot(place) = self.stance(id)? else { return refuse("You are not on foot") };
        Ok((place, self.chunk(place.space, place.spot.at.chunk()).ok_or(GameError::NoSuch("chunk"))?))
    }

    /// Walks one tile, by one of [`TilePos::STEPS`].
    pub fn step(&mut self, id: PlayerId, step: TilePos) -> Result<Step, GameError> {
        let (place @ Place { spot, .. }, chunk) = self.on_foot(id)?;
        if !TilePos::STEPS.contains(&step) {
            return refuse("A step is one tile north, east, south or west");
        }
        let (from, to) = (spot.at.local(), spot.at.local() + step);
        if chunk.can_step(spot.floor, from, to) {
            self.take_stance(
                id,
                Stance::OnFoot(self.wrap(Place { spot: Spot { at: spot.at + step, ..spot }, ..place })),
            )?;
            return Ok(Step::Moved);
        }
        let beneath = chunk
            .floors()
            .filter(|&(floor, _)| floor <= spot.floor)
            .rfind(|(_, tiles)| (0..chunk.catalog().layers().len()).any(|layer| tiles.tile(layer, to).is_some()));
        let is_sky = beneath.is_some_and(|(floor, tiles)| {
            chunk.feature(floor, Role::Ground, to) == Some(Feature::Sky)
                && chunk.top_tile(tiles, Role::Wall, to).is_none()
        });
        if place.space != Space::Planet && is_sky { self.jump(id).map(|()| Step::FellOut) } else { Ok(Step::Blocked) }
    }

    /// Takes stairs or a lift one floor up or down, or goes between a rooftop pad and the floor below it.
    pub fn climb(&mut self, id: PlayerId, is_up: bool) -> Result<Step, GameError> {
        let (place @ Place { spot, .. }, chunk) = self.on_foot(id)?;
        match spot
            .raised(if is_up { 1 } else { -1 })
            .filter(|to| chunk.can_climb(spot.floor, spot.at.local(), to.floor))
        {
            Some(spot) => self.take_stance(id, Stance::OnFoot(Place { spot, ..place })).map(|()| Step::Moved),
            None => Ok(Step::Blocked),
        }
    }

    /// The vessel that a flying player could board: it is on their z-level, and they are within its radius.
    pub fn boardable(&self, id: PlayerId) -> Option<ObjectId> {
        let (position, metres) =
            self.whereabouts(id).ok().filter(|_| matches!(self.stance(id), Ok(Stance::Flying { .. })))?;
        self.sky
            .object_at(position, self.sky.z_level(metres))
            .filter(|&object| self.sky.get(object).is_some_and(|(object, _)| object.vessel.is_some()))
    }

    /// Puts a flying player aboard the vessel that is [`Self::boardable`]. They arrive at its first entity of the project's
    /// type for spawn points, or else in the middle of its lowest deck.
    pub fn board(&mut self, id: PlayerId) -> Result<ObjectId, GameError> {
        let Some(vessel) = self.boardable(id) else {
            return refuse("Fly to a vessel's z-level, within its radius, to board it");
        };
        let space = Space::Aboard(vessel);
        let world = self.open_decks(vessel)?.airborne.clone();
        let hull = self.hull(space).unwrap_or(TileRect::single(TilePos::ZERO));
        let spawn_type = world.catalog().part(Part::Spawn);
        let spawn = world.entities_in(hull)?.into_iter().find(|placed| Some(&placed.entity.type_key) == spawn_type);
        let near = spawn.map_or(Spot::on_street(hull.centre()), |placed| Spot::new(placed.entity.at, placed.floor));
        let Some(spot) = self.tiles(space)?.nearest_walkable(near, hull.size().longest_side())? else {
            return refuse("That vessel has no deck to stand on");
        };
        self.note_machines(space, hull);
        self.take_stance(id, Stance::OnFoot(Place { space, spot }))?;
        Ok(vessel)
    }

    /// Leaves a flyer, or a vessel in the air. [`Event::Fell`] says when and how it ends.
    pub fn jump(&mut self, id: PlayerId) -> Result<(), GameError> {
        if !matches!(self.stance(id)?, Stance::Flying { .. } | Stance::OnFoot(Place { space: Space::Aboard(_), .. })) {
            return refuse("There is nothing to jump from");
        }
        let (position, metres) = self.whereabouts(id)?;
        self.take_stance(id, Stance::Falling { position, metres, speed: 0.0, from_z_level: self.sky.z_level(metres) })
    }

    pub(super) fn advance_falls(&mut self, seconds: f64) -> Result<(), GameError> {
        for id in self.players.keys().copied().collect::<Vec<_>>() {
            let Player { stance: Stance::Falling { position, metres, speed, from_z_level }, has_parachute, .. } =
                self.players[&id]
            else {
                continue;
            };
            let new_speed = if has_parachute { PARACHUTE_SPEED } else { speed + GRAVITY * seconds };
            let metres = metres - seconds * if has_parachute { new_speed } else { (speed + new_speed) / 2.0 };
            if metres > 0.0 {
                self.take_stance(id, Stance::Falling { position, metres, speed: new_speed, from_z_level })?;
                continue;
            }
            let spot = self.landing_spot(TilePos::under(position))?;
            self.take_stance(id, Stance::OnFoot(Place::on_planet(spot)))?;
            let damage =
                if has_parachute { 0.0 } else { self.planet.settings().fall_damage * (from_z_level - 1) as f32 };
            self.events.push(Event::Fell { player: id, damage });
        }
        Ok(())
    }

    /// The nearest open ground in the chunk below. If the chunk has none, as at sea, it is the tile directly below.
    fn landing_spot(&self, below: TilePos) -> Result<Spot, GameError> {
        let chunk = self.tiles(Space::Planet)?.chunk_at(below)?.clone();
        let massing = Massing::of(&chunk);
        let is_open =
            |&local: &TilePos| chunk.is_walkable(Floor::STREET, local) && massing.skyline(local) <= Floor::STREET;
        let open = Chunk::TILES.tiles().filter(is_open);
        let nearest = open.min_by_key(|&local| (local - below.local()).corner().length_squared() as i32);
        Ok(Spot::on_street(chunk.world_pos(nearest.unwrap_or(below.local()))))
    }
}

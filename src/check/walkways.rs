//! Where one can walk in a chunk: the pathfinder's regions and how they join, small enough to keep for a whole city.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::survey::{Fact, Survey};
use crate::edit::outcome::Outcome;
use crate::runtime::WalkMap;
use crate::world::{CHUNK, Chunk, ChunkPos, Floor, Spot, TilePos, TileRect};

/// A connected part of one floor of a chunk: the chunk's wrapped position, and the part's number there.
/// The numbers differ with the [`Floors`] that are used.
pub type Zone = (ChunkPos, u16);

#[derive(PartialEq)]
struct Exits {
    floor: Floor,
    /// For each of `TilePos::STEPS`, a bit for each tile along that side at which one can leave or enter the chunk.
    sides: [u32; 4],
    /// The zones of its chunk that stairs, lifts and one-way sides join it to.
    shafts: Vec<u16>,
}

/// The floors that a search may use. A way along the streets is a way, so the others are tried only if it fails.
#[derive(Clone, Copy, PartialEq)]
pub enum Floors {
    Street,
    All,
}

#[derive(PartialEq)]
struct Walkways {
    /// For each row, a bit for each tile of the street that can be stood on.
    street: [u32; CHUNK as usize],
    zones: Vec<Exits>,
}

/// The walkways of a chunk, on all its floors or on the street alone.
#[derive(PartialEq)]
struct Known<const ALL_FLOORS: bool>(Arc<Walkways>);

impl<const ALL_FLOORS: bool> Fact for Known<ALL_FLOORS> {
    type Of = ChunkPos;

    fn work_out(survey: &Survey, pos: ChunkPos) -> Outcome<Self> {
        let floors = if ALL_FLOORS { Floors::All } else { Floors::Street };
        Ok(Self(Walkways::of(&floors.walk_map(survey, pos)?, pos).into()))
    }

    fn is_unchanged(&self, before: &Self) -> bool {
        self == before
    }
}

impl Walkways {
    fn of(map: &WalkMap, pos: ChunkPos) -> Self {
        let mut walkways = Self { street: [0; CHUNK as usize], zones: Vec::new() };
        for local in Chunk::TILES.tiles().filter(|&local| map.region_at(Spot::on_street(local)).is_some()) {
            walkways.street[local.y as usize] |= 1 << local.x;
        }
        for region in &map.regions {
            let mut exits = Exits { floor: region.middle.floor, sides: [0; 4], shafts: Vec::new() };
            // Searches run from either end, so a way in one direction counts as a way.
            for &exit in region.exits.iter().chain(&region.one_way_entrances) {
                let step = TilePos::new(exit.at.chunk().x - pos.x, exit.at.chunk().y - pos.y);
                let along = if step.x == 0 { exit.at.local().x } else { exit.at.local().y };
                match TilePos::STEPS.iter().position(|&side| side == step) {
                    Some(side) => exits.sides[side] |= 1 << along,
                    None => exits.shafts.extend(map.region_at(exit)),
                }
            }
            walkways.zones.push(exits);
        }
        walkways
    }
}

/// Whether a tile of the street can be stood on.
pub fn is_walkable(survey: &Survey, pos: TilePos) -> Outcome<bool> {
    let walkways = Floors::Street.walkways(survey, survey.size().wrap_chunk(pos.chunk()))?;
    Ok(walkways.street[pos.local().y as usize] >> pos.local().x & 1 == 1)
}

impl Floors {
    fn walk_map(self, survey: &Survey, pos: ChunkPos) -> Outcome<WalkMap> {
        let world = survey.world_in(pos.rect());
        Ok(WalkMap::of(&if self == Self::All { world.chunk(pos)? } else { world.street_chunk(pos)? }))
    }

    /// The position must be wrapped.
    fn walkways(self, survey: &Survey, pos: ChunkPos) -> Outcome<Arc<Walkways>> {
        Ok(match self {
            Self::Street => survey.fact::<Known<false>>(pos)?.0.clone(),
            Self::All => survey.fact::<Known<true>>(pos)?.0.clone(),
        })
    }

    /// The zone that holds a spot, if it can be stood on. It composes the chunk.
    pub fn zone_at(self, survey: &Survey, spot: Spot) -> Outcome<Option<Zone>> {
        let pos = survey.size().wrap_chunk(spot.at.chunk());
        Ok(self.walk_map(survey, pos)?.region_at(spot).map(|number| (pos, number)))
    }

    /// The zones on the street of the chunks that an area touches.
    pub fn street_zones(self, survey: &Survey, area: TileRect) -> Outcome<FxHashSet<Zone>> {
        let mut found = FxHashSet::default();
        for pos in area.chunks().map(|pos| survey.size().wrap_chunk(pos)) {
            let walkways = self.walkways(survey, pos)?;
            let zones = (0..).zip(&walkways.zones).filter(|(_, exits)| exits.floor == Floor::STREET);
            found.extend(zones.map(|(number, _)| (pos, number)));
        }
        Ok(found)
    }

    /// The zones that one step leads to.
    pub fn neighbours(self, survey: &Survey, (pos, number): Zone) -> Outcome<Vec<Zone>> {
        let walkways = self.walkways(survey, pos)?;
        let ours = &walkways.zones[usize::from(number)];
        let mut found: Vec<_> = ours.shafts.iter().map(|&other| (pos, other)).collect();
        for (side, step) in TilePos::STEPS.into_iter().enumerate().filter(|&(side, _)| ours.sides[side] != 0) {
            let near = survey.size().wrap_chunk(pos.offset(step.x, step.y));
            let meets =
                |theirs: &Exits| theirs.floor == ours.floor && theirs.sides[(side + 2) % 4] & ours.sides[side] != 0;
            let beyond = self.walkways(survey, near)?;
            found.extend((0..).zip(&beyond.zones).filter(|(_, theirs)| meets(theirs)).map(|(other, _)| (near, other)));
        }
        Ok(found)
    }
}

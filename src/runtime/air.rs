//! Enclosed spaces, and whether air can leave them.

use std::collections::BTreeSet;

use super::tiles::Tiles;
use crate::world::{Chunk, ChunkPos, Feature, Floor, LoadError, Role, Spot, TilePos};

/// The rooms that share their air: through doors, holes, stairs and lifts, but not through walls, windows or airlocks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct AirZone {
    /// Every spot in the zone.
    pub cells: BTreeSet<Spot>,
    /// The airlocks on its boundary.
    pub airlocks: BTreeSet<Spot>,
    /// Its cells that open onto the outside, such as an ordinary door.
    pub leaks: BTreeSet<Spot>,
    /// False if the search stopped at [`Self::MAX_CELLS`].
    pub is_complete: bool,
}

impl AirZone {
    /// The size at which the search for a zone stops.
    pub const MAX_CELLS: usize = 100_000;

    /// Whether every way out is an airlock.
    pub fn is_sealed(&self) -> bool {
        self.is_complete && self.leaks.is_empty()
    }
}

#[derive(PartialEq)]
pub(super) enum Air {
    /// A wall, or the earth round a basement.
    None,
    Airlock,
    Enclosed,
    Outside,
}

fn has_ground(chunk: &Chunk, floor: Floor, local: TilePos) -> bool {
    chunk.floor(floor).is_some_and(|tiles| chunk.top_tile(tiles, Role::Ground, local).is_some())
}

pub(super) fn air_at(chunk: &Chunk, floor: Floor, local: TilePos) -> Air {
    let wall = chunk
        .floor(floor)
        .and_then(|tiles| chunk.top_tile(tiles, Role::Wall, local))
        .map(|wall| chunk.catalog().tile(wall.id));
    let is_interior = |floor| chunk.floor(floor).is_some_and(|tiles| tiles.is_interior(local));
    // A hole is inside when it lies between two rooms, as an atrium does.
    let meets_room = |step: i32| {
        let mut onward = std::iter::successors(floor.offset(step), |floor| floor.offset(step));
        onward.find(|&other| has_ground(chunk, other, local) || is_interior(other)).is_some_and(is_interior)
    };
    match wall {
        Some(wall) if wall.feature == Some(Feature::Airlock) => Air::Airlock,
        Some(wall) if wall.solid && !wall.low => Air::None,
        _ if is_interior(floor) => Air::Enclosed,
        _ if has_ground(chunk, floor, local) => {
            if floor < Floor::STREET {
                Air::Enclosed
            } else {
                Air::Outside
            }
        }
        _ if meets_room(-1) && meets_room(1) => Air::Enclosed,
        _ if floor < Floor::STREET => Air::None,
        _ => Air::Outside,
    }
}

/// Whether air passes between a floor and the one above.
fn is_open_above(chunk: &Chunk, floor: Floor, local: TilePos) -> bool {
    let has_roof = chunk.floor(floor.above()).is_some_and(|tiles| tiles.roofing(local).is_some());
    let is_open_shaft = chunk.can_climb(floor, local, floor.above()) && !chunk.is_pad(floor.above(), local);
    is_open_shaft || !has_roof && !has_ground(chunk, floor.above(), local)
}

impl Tiles {
    /// The air zone that holds a spot. There is none outdoors or inside a wall.
    pub fn air_zone(&mut self, from: Spot) -> Result<Option<AirZone>, LoadError> {
        let from = self.wrap(from);
        if air_at(self.chunk_at(from.at)?, from.floor, from.at.local()) != Air::Enclosed {
            return Ok(None);
        }
        let mut zone = AirZone { cells: [from].into(), ..AirZone::default() };
        let mut waiting = vec![from];
        while let Some(spot) = waiting.pop_if(|_| zone.cells.len() <= AirZone::MAX_CELLS) {
            let chunk = self.chunk_at(spot.at)?.clone();
            let local = spot.at.local();
            let up =
                Some(Spot { floor: spot.floor.above(), ..spot }).filter(|_| is_open_above(&chunk, spot.floor, local));
            let down = spot.raised(-1).filter(|below| is_open_above(&chunk, below.floor, local));
            for near in spot.beside().into_iter().chain(up).chain(down) {
                match air_at(&chunk, near.floor, local + (near.at - spot.at)) {
                    Air::None => {}
                    Air::Airlock => _ = zone.airlocks.insert(self.wrap(near)),
                    Air::Outside => _ = zone.leaks.insert(spot),
                    Air::Enclosed => waiting.extend(Some(self.wrap(near)).filter(|&near| zone.cells.insert(near))),
                }
            }
        }
        Ok(Some(AirZone { is_complete: waiting.is_empty(), ..zone }))
    }

    /// Every air zone that has a cell in these chunks, each once. `only` limits the search to one floor.
    pub fn air_zones_in(
        &mut self,
        chunks: impl IntoIterator<Item = ChunkPos>,
        only: Option<Floor>,
    ) -> Result<Vec<AirZone>, LoadError> {
        let mut found = Vec::new();
        let mut seen = BTreeSet::new();
        for pos in chunks {
            let chunk = self.chunk_at(pos.origin())?.clone();
            let floors = chunk.floors().filter(|&(floor, tiles)| {
                only.is_none_or(|only| only == floor) && (tiles.has_interior() || floor < Floor::STREET)
            });
            for (floor, local) in floors.flat_map(|(floor, _)| Chunk::TILES.tiles().map(move |local| (floor, local))) {
                let spot = Spot::new(chunk.world_pos(local), floor);
                if has_ground(&chunk, floor, local)
                    && !seen.contains(&spot)
                    && let Some(zone) = self.air_zone(spot)?
                {
                    seen.extend(zone.cells.iter().copied());
                    found.push(zone);
                }
            }
        }
        Ok(found)
    }
}

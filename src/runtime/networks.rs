//! Pipes and cables that are joined, across chunks and floors.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::tiles::Tiles;
use crate::world::{Chunk, ChunkPos, Floor, LoadError, Role, Spot, TilePos};

/// A connected set of pipes, or of cables. They connect side by side on a floor, and to the same tile of the next
/// floor.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Network {
    /// [`Role::Pipe`] or [`Role::Cable`].
    pub role: Role,
    /// Every spot in the network.
    pub cells: BTreeSet<Spot>,
    /// False if the search stopped at [`Self::MAX_CELLS`].
    pub is_complete: bool,
}

impl Network {
    /// The size at which the search for a network stops.
    pub const MAX_CELLS: usize = 100_000;
    /// The roles of the layers that form networks.
    pub const ROLES: [Role; 2] = [Role::Pipe, Role::Cable];

    /// The chunks that it passes through.
    pub fn chunks(&self) -> BTreeSet<ChunkPos> {
        self.cells.iter().map(|spot| spot.at.chunk()).collect()
    }

    /// The networks of a chunk, as if it had no neighbours.
    #[cfg(feature = "editor")]
    pub(crate) fn within(chunk: &Chunk) -> Vec<Self> {
        let mut left: FxHashSet<_> = conduits(chunk).collect();
        let mut found = Vec::new();
        for (role, first) in conduits(chunk) {
            let mut cells = BTreeSet::new();
            let mut waiting = vec![first];
            while let Some(spot) = waiting.pop() {
                if left.remove(&(role, spot)) {
                    cells.insert(Spot { at: chunk.world_pos(spot.at), ..spot });
                    waiting.extend(joinable(spot));
                }
            }
            found.extend((!cells.is_empty()).then_some(Self { role, cells, is_complete: true }));
        }
        found
    }
}

/// The spots that a pipe or a cable on a spot can join.
fn joinable(spot: Spot) -> impl Iterator<Item = Spot> {
    spot.beside().into_iter().chain([-1, 1].into_iter().filter_map(move |floors| spot.raised(floors)))
}

fn carries(chunk: &Chunk, floor: Floor, role: Role, local: TilePos) -> bool {
    chunk.floor(floor).is_some_and(|tiles| chunk.top_tile(tiles, role, local).is_some())
}

/// The cells of a chunk that have a pipe or a cable, relative to its corner.
fn conduits(chunk: &Chunk) -> impl Iterator<Item = (Role, Spot)> {
    let planes = chunk.floors().flat_map(|(floor, tiles)| Network::ROLES.map(|role| (floor, tiles, role)));
    planes
        .filter(|&(_, tiles, role)| chunk.catalog().layers_with(role).any(|layer| tiles.uses(layer)))
        .flat_map(|(floor, _, role)| Chunk::TILES.tiles().map(move |at| (role, Spot { at, floor })))
        .filter(|&(role, spot)| carries(chunk, spot.floor, role, spot.at))
}

/// The steps to the chunks that a pipe or a cable crosses into.
pub(super) fn crossings(chunk: &Chunk) -> BTreeSet<TilePos> {
    let crosses = |(role, spot): (Role, Spot)| {
        let leaves = move |&step: &TilePos| {
            !Chunk::TILES.contains(spot.at + step) && carries(chunk, spot.floor, role, spot.at + step)
        };
        TilePos::STEPS.into_iter().filter(leaves)
    };
    conduits(chunk).flat_map(crosses).collect()
}

impl Tiles {
    /// The network that passes through a spot. There is none if the spot has no tile on a layer with that role.
    pub fn network(&mut self, from: Spot, role: Role) -> Result<Option<Network>, LoadError> {
        let mut cells = BTreeSet::new();
        let mut waiting = vec![from];
        while let Some(spot) = waiting.pop().map(|spot| self.wrap(spot)) {
            if cells.contains(&spot) || !carries(self.chunk_at(spot.at)?, spot.floor, role, spot.at.local()) {
                continue;
            }
            if cells.len() == Network::MAX_CELLS {
                return Ok(Some(Network { role, cells, is_complete: false }));
            }
            cells.insert(spot);
            waiting.extend(joinable(spot));
        }
        Ok((!cells.is_empty()).then_some(Network { role, cells, is_complete: true }))
    }

    /// Each network that passes through some chunks, once.
    pub fn networks_in(&mut self, chunks: impl IntoIterator<Item = ChunkPos>) -> Result<Vec<Network>, LoadError> {
        let mut found = Vec::new();
        let mut seen = FxHashSet::default();
        for pos in chunks {
            let chunk = self.chunk_at(pos.origin())?.clone();
            for (role, local) in conduits(&chunk) {
                let spot = Spot { at: chunk.world_pos(local.at), ..local };
                if !seen.contains(&(role, spot))
                    && let Some(network) = self.network(spot, role)?
                {
                    seen.extend(network.cells.iter().map(|&cell| (role, cell)));
                    found.push(network);
                }
            }
        }
        Ok(found)
    }
}

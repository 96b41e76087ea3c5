//! A chunk as the pathfinder sees it: the possible moves from each tile, and the connected regions that they form.

use crate::world::{CHUNK, Chunk, Floor, Spot, TilePos};

const CELLS: usize = (CHUNK * CHUNK) as usize;
/// North, east, south, west, up and down, as tiles and floors.
const MOVES: [(TilePos, i32); 6] = [
    (TilePos::STEPS[0], 0),
    (TilePos::STEPS[1], 0),
    (TilePos::STEPS[2], 0),
    (TilePos::STEPS[3], 0),
    (TilePos::ZERO, 1),
    (TilePos::ZERO, -1),
];

/// A region's number within its chunk.
pub type RegionIndex = u16;

#[derive(Clone, Copy, Default)]
struct Cell {
    /// A bit for each of [`MOVES`].
    moves: u8,
    /// One more than its region's number, or 0 where nobody can stand.
    region: RegionIndex,
}

/// The tiles of one floor of a chunk that can be walked between, there and back, without leaving either.
pub struct Region {
    /// The tile nearest its middle, in the world.
    pub middle: Spot,
    /// Where each move out of it leads, unwrapped.
    pub exits: Vec<Spot>,
    /// Where each move into it comes from, of those that cannot be taken back.
    pub one_way_entrances: Vec<Spot>,
}

pub struct WalkMap {
    floors: Vec<(Floor, Box<[Cell; CELLS]>)>,
    pub regions: Vec<Region>,
    /// Whether any move within one of its floors leaves a region.
    pub has_one_way_moves: bool,
}

fn index(local: TilePos) -> usize {
    (local.y * CHUNK + local.x) as usize
}

fn destinations(from: Spot, moves: u8) -> impl Iterator<Item = Spot> {
    let allowed = (0..MOVES.len()).filter(move |bit| moves >> bit & 1 == 1).map(|bit| MOVES[bit]);
    allowed.map(move |(step, floors)| Spot::new(from.at + step, Floor::level(from.floor.number() + floors)))
}

impl WalkMap {
    pub fn of(chunk: &Chunk) -> Self {
        let mut walk_map = Self { floors: Vec::new(), regions: Vec::new(), has_one_way_moves: false };
        let around = Chunk::TILES.grown(1);
        let origin = chunk.pos().origin();
        for (floor, _) in chunk.floors() {
            let walkable: Vec<_> = around.tiles().map(|local| chunk.is_walkable(floor, local)).collect();
            let is_walkable = |local: TilePos| walkable[((local.y + 1) * (CHUNK + 2) + local.x + 1) as usize];
            let can_move = |local: TilePos, (step, floors): (TilePos, i32)| match floors {
                0 => {
                    is_walkable(local + step)
                        && !chunk.is_cliff(floor, local, local + step)
                        && !chunk.bars_step(floor, local, local + step)
                }
                _ => floor
                    .offset(floors)
                    .is_some_and(|to| chunk.floor(to).is_some() && chunk.can_climb(floor, local, to)),
            };
            let mut cells = Box::new([Cell::default(); CELLS]);
            let known = walk_map.regions.len();
            for first in Chunk::TILES.tiles().filter(|&local| is_walkable(local)) {
                if cells[index(first)].region != 0 {
                    continue;
                }
                let region = walk_map.regions.len() as RegionIndex + 1;
                let mut members = vec![first];
                let mut exits = Vec::new();
                let mut one_way_entrances = Vec::new();
                let mut next = 0;
                cells[index(first)].region = region;
                while let Some(&local) = members.get(next) {
                    let moves = (0..MOVES.len()).map(|bit| u8::from(can_move(local, MOVES[bit])) << bit).sum();
                    (cells[index(local)].moves, next) = (moves, next + 1);
                    for to in destinations(Spot::new(local, floor), moves) {
                        if to.floor != floor || !Chunk::TILES.contains(to.at) {
                            exits.push(Spot { at: origin + to.at, ..to });
                        } else if chunk.bars_step(floor, to.at, local) {
                            exits.push(Spot { at: origin + to.at, ..to });
                            walk_map.has_one_way_moves = true;
                        } else if std::mem::replace(&mut cells[index(to.at)].region, region) == 0 {
                            members.push(to.at);
                        }
                    }
                    for from in local.neighbours() {
                        if chunk.bars_step(floor, local, from) && chunk.can_step(floor, from, local) {
                            one_way_entrances.push(Spot::new(origin + from, floor));
                        }
                    }
                }
                let sum = members.iter().fold(TilePos::ZERO, |sum, &local| sum + local);
                let count = members.len() as i32;
                let middle = members
                    .iter()
                    .min_by_key(|local| (local.x - sum.x / count).abs() + (local.y - sum.y / count).abs());
                let middle = Spot::new(origin + *middle.unwrap_or(&first), floor);
                walk_map.regions.push(Region { middle, exits, one_way_entrances });
            }
            walk_map.floors.extend((walk_map.regions.len() > known).then_some((floor, cells)));
        }
        walk_map
    }

    fn cell(&self, spot: Spot) -> Cell {
        self.floors
            .iter()
            .find(|(floor, _)| *floor == spot.floor)
            .map(|(_, cells)| cells[index(spot.at.local())])
            .unwrap_or_default()
    }

    /// None where nobody can stand.
    pub fn region_at(&self, spot: Spot) -> Option<RegionIndex> {
        self.cell(spot).region.checked_sub(1)
    }

    /// Where one move from a spot leads, unwrapped.
    pub fn moves_from(&self, spot: Spot) -> impl Iterator<Item = Spot> + use<> {
        destinations(spot, self.cell(spot).moves)
    }
}

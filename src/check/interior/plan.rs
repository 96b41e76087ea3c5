//! Every floor of an area, reduced to what the rules about buildings ask.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use crate::check::problem::Rule;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::work_area::WorkArea;
use crate::world::{Chunk, ChunkPos, Feature, Floor, Instance, LoadError, Role, Spot, TilePos, TileRect};

#[derive(Clone, Copy, Default)]
pub struct Square {
    pub has_ground: bool,
    pub is_indoor: bool,
    /// A wall of a storey's height, or a door or window in one.
    pub is_walled: bool,
    /// Walls, water and large art stop a walker. Furniture can be moved, and is not counted.
    pub is_blocked: bool,
    /// It holds up whatever is above.
    pub bears: bool,
    pub is_roof: bool,
    /// Stairs or a lift.
    pub shaft: Option<Feature>,
    /// It belongs to what is being checked.
    pub is_own: bool,
}

impl Square {
    pub fn is_walkable(self) -> bool {
        self.has_ground && !self.is_blocked
    }
}

/// A change to the tiles round a fault.
pub type Repair = Box<dyn Fn(&mut WorkArea) -> Outcome + Send + Sync>;

/// What a rule finds in a plan.
pub struct Fault {
    pub rule: Rule,
    pub spot: Spot,
    /// The end of a message that starts with the building's name.
    pub what: String,
    pub repair: Option<(&'static str, Repair)>,
}

pub struct Plan {
    pub window: TileRect,
    floors: BTreeMap<Floor, Vec<Square>>,
}

impl Plan {
    /// Reads an area. `owns` gets the instance that a cell comes from, if any. The street always counts as ground.
    /// Only the chunks that `built` touches are composed, and the rest of the window is empty.
    pub fn read(
        window: TileRect,
        built: TileRect,
        compose: impl Fn(ChunkPos) -> Result<Chunk, LoadError>,
        owns: impl Fn(Option<&Instance>, TilePos) -> bool,
    ) -> Result<Self, LoadError> {
        let blank = |square| vec![square; (window.size().width * window.size().height) as usize];
        let open_ground = Square { has_ground: true, ..Square::default() };
        let mut plan = Self { window, floors: [(Floor::STREET, blank(open_ground))].into() };
        for chunk_pos in built.chunks() {
            let chunk = compose(chunk_pos)?;
            let catalog = chunk.catalog();
            for (floor, tiles) in chunk.floors() {
                for pos in window.intersection(chunk_pos.rect()).tiles() {
                    let local = pos.local();
                    let index = plan.index(pos);
                    let ground = tiles.tile(catalog.ground_layer(), local).map(|tile| catalog.tile(tile.id));
                    let wall = chunk.top_tile(tiles, Role::Wall, local).map(|tile| catalog.tile(tile.id));
                    let is_walled = wall.is_some_and(|wall| !wall.low);
                    plan.floors.entry(floor).or_insert_with(|| blank(Square::default()))[index] = Square {
                        has_ground: ground.is_some() || floor == Floor::STREET,
                        is_indoor: ground.is_some_and(|ground| ground.indoor),
                        is_walled,
                        is_blocked: [ground, wall]
                            .into_iter()
                            .flatten()
                            .any(|tile| tile.solid && tile.footprint.is_empty())
                            || chunk.blocker(floor, local).is_some(),
                        bears: is_walled || tiles.is_interior(local),
                        is_roof: tiles.roofing(local).is_some(),
                        shaft: chunk.shaft(floor, local),
                        is_own: owns(tiles.owner(local).map(|owner| &chunk.instances()[owner]), pos),
                    };
                }
            }
        }
        Ok(plan)
    }

    fn index(&self, pos: TilePos) -> usize {
        ((pos.y - self.window.min.y) * self.window.size().width + pos.x - self.window.min.x) as usize
    }

    pub fn get(&self, spot: Spot) -> Square {
        let squares = self.floors.get(&spot.floor).filter(|_| self.window.contains(spot.at));
        squares.map(|squares| squares[self.index(spot.at)]).unwrap_or_default()
    }

    /// The square some floors above a spot.
    pub fn over(&self, spot: Spot, floors: i32) -> Square {
        self.get(Spot { floor: Floor::level(spot.floor.number() + floors), ..spot })
    }

    pub fn floors(&self) -> impl DoubleEndedIterator<Item = Floor> {
        self.floors.keys().copied()
    }

    /// Every square, from the lowest floor up.
    pub fn squares(&self) -> impl Iterator<Item = (Spot, Square)> {
        self.floors.iter().flat_map(|(&floor, squares)| {
            self.window.tiles().zip(squares).map(move |(at, &square)| (Spot { at, floor }, square))
        })
    }

    pub fn is_on_edge(&self, spot: Spot) -> bool {
        !self.window.grown(-1).contains(spot.at)
    }

    /// The spots reached from some others through squares that pass a test, by stairs and lifts too if `climbs`.
    pub fn flood(
        &self,
        from: impl IntoIterator<Item = Spot>,
        climbs: bool,
        passes: impl Fn(Square) -> bool,
    ) -> FxHashSet<Spot> {
        let mut reached = FxHashSet::default();
        let mut waiting = Vec::from_iter(from);
        while let Some(spot) = waiting.pop() {
            let square = self.get(spot);
            if !self.window.contains(spot.at) || !passes(square) || !reached.insert(spot) {
                continue;
            }
            waiting.extend(spot.beside());
            let joined = [-1, 1]
                .into_iter()
                .filter(|&step| climbs && square.shaft.is_some() && self.over(spot, step).shaft == square.shaft);
            waiting.extend(joined.filter_map(|step| Some(Spot { floor: spot.floor.offset(step)?, ..spot })));
        }
        reached
    }

    /// Splits the squares that pass `starts` into the groups that a flood joins, each sorted.
    pub fn groups(
        &self,
        starts: impl Fn(Spot, Square) -> bool,
        climbs: bool,
        passes: impl Fn(Square) -> bool,
    ) -> Vec<Vec<Spot>> {
        let mut seen = FxHashSet::default();
        let mut groups = Vec::new();
        for (spot, square) in self.squares() {
            if starts(spot, square) && !seen.contains(&spot) {
                let mut group: Vec<_> = self.flood([spot], climbs, &passes).into_iter().collect();
                group.sort_by_key(|spot| (spot.floor.number().abs(), spot.at.y, spot.at.x, spot.floor));
                seen.extend(group.iter().copied());
                groups.push(group);
            }
        }
        groups
    }
}

/// The spot of a group that is nearest to the middle of its first floor.
pub fn middle(group: &[Spot]) -> Spot {
    let level = || group.iter().filter(|spot| spot.floor == group[0].floor);
    let centre = TileRect::single(
        level().map(|spot| TileRect::single(spot.at)).reduce(TileRect::union).unwrap_or_default().centre(),
    );
    level().min_by_key(|spot| centre.distance(spot.at)).copied().unwrap_or(group[0])
}

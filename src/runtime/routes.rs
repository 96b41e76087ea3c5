//! Hierarchical pathfinding: A* over the connected regions of chunks, and then over the tiles of the regions found.

use std::sync::Arc;

use pathfinding::prelude::astar;
use rustc_hash::{FxHashMap, FxHashSet};

use super::tiles::Tiles;
use super::walk_map::{RegionIndex, WalkMap};
use crate::world::{ChunkPos, Floor, LoadError, Spot, TileDef, TilePos, TileRect, World, WorldSize};

/// How many regions are flood-filled from the goal before the search, so that a goal in a closed yard fails at once.
const POCKET: usize = 48;
/// How many regions ahead each search on tiles aims. Only the path to the region before that is kept, because the rest
/// depends on what comes next.
const LOOK_AHEAD: usize = 3;
/// How many chunks beyond the search limit stay cached from one search to the next.
const SPARE_CHUNKS: usize = 1024;

/// The answer to a search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Route {
    /// Every spot on the way, wrapped, with both ends.
    Found(Vec<Spot>),
    /// There is no way.
    None,
    /// There may be a way, but not within the limit.
    LimitReached,
}

type Node = (ChunkPos, RegionIndex);

/// Finds routes on foot in a world, and caches what it learns about each chunk.
///
/// Moves are four-way, or up and down stairs and lifts. They respect walls, water, cliffs, one-way sides and the wrap.
pub struct Router {
    world: World,
    /// During a session's search, the chunks that it has composed already.
    known: Option<Tiles>,
    walk_maps: FxHashMap<ChunkPos, WalkMap>,
    neighbours: FxHashMap<Node, Arc<[(Node, i32)]>>,
    /// The most chunks that one search explores.
    pub limit: usize,
    error: Option<LoadError>,
}

fn distance(size: WorldSize, from: Spot, to: Spot) -> i32 {
    distance_to(size, from.at, TileRect::single(to.at)) + (from.floor.number() - to.floor.number()).abs()
}

/// Steps from a tile to an area, the short way round. Both are wrapped.
fn distance_to(size: WorldSize, from: TilePos, to: TileRect) -> i32 {
    let along = |at: i32, first: i32, last: i32, lap: i32| match (first - at, at - last) {
        (before @ 1.., _) => before.min(lap - (last - at)),
        (_, after @ 1..) => after.min(lap - (at - first)),
        _ => 0,
    };
    along(from.x, to.min.x, to.last().x, size.tiles().width) + along(from.y, to.min.y, to.last().y, size.tiles().height)
}

impl Router {
    /// The initial value of [`Self::limit`].
    pub const DEFAULT_LIMIT: usize = 4096;

    /// A router with an empty cache. It composes chunks as searches need them.
    pub fn new(world: &World) -> Self {
        Self {
            world: world.clone(),
            known: None,
            walk_maps: FxHashMap::default(),
            neighbours: FxHashMap::default(),
            limit: Self::DEFAULT_LIMIT,
            error: None,
        }
    }

    /// Switches to a later version of its world, which differs only in the `changed` areas.
    pub(super) fn follow(&mut self, world: &World, changed: impl IntoIterator<Item = TileRect>) {
        self.world = world.clone();
        let reach = world.catalog().far_reach().unwrap_or(TileDef::MAX_OVERHANG);
        for pos in changed.into_iter().flat_map(|area| area.grown(1 + reach).chunks()) {
            if self.walk_maps.remove(&world.size().wrap_chunk(pos)).is_some() {
                self.neighbours.clear();
            }
        }
    }

    /// A chunk that cannot be read counts as impassable, and its error is kept for the caller.
    fn walk_map(&mut self, pos: ChunkPos) -> Option<&WalkMap> {
        Some(match self.walk_maps.entry(pos) {
            std::collections::hash_map::Entry::Occupied(entry) => entry.into_mut(),
            std::collections::hash_map::Entry::Vacant(entry) => {
                entry.insert(match self.known.as_ref().and_then(|tiles| tiles.known(pos)) {
                    Some(chunk) => WalkMap::of(chunk),
                    None => WalkMap::of(&self.world.chunk(pos).map_err(|error| self.error = Some(error)).ok()?),
                })
            }
        })
    }

    fn wrap(&self, spot: Spot) -> Spot {
        spot.wrapped(self.world.size())
    }

    fn node(&mut self, spot: Spot) -> Option<Node> {
        Some((spot.at.chunk(), self.walk_map(spot.at.chunk())?.region_at(spot)?))
    }

    fn middle(&self, (pos, region): Node) -> Spot {
        self.walk_maps[&pos].regions[usize::from(region)].middle
    }

    fn neighbours(&mut self, node: Node) -> Arc<[(Node, i32)]> {
        if let Some(known) = self.neighbours.get(&node) {
            return known.clone();
        }
        let exits = self.walk_maps[&node.0].regions[usize::from(node.1)].exits.clone();
        let mut nodes: Vec<_> = exits.into_iter().filter_map(|exit| self.node(self.wrap(exit))).collect();
        nodes.sort_unstable();
        nodes.dedup();
        let cost = |other| distance(self.world.size(), self.middle(node), self.middle(other));
        let found: Arc<[_]> = nodes.into_iter().map(|other| (other, cost(other))).collect();
        self.neighbours.extend(self.error.is_none().then(|| (node, found.clone())));
        found
    }

    /// Whether these regions join only a small enclosed area in which no region passes `other`.
    fn is_shut_in(&mut self, from: &[Node], other: impl Fn(&Node) -> bool) -> bool {
        let mut seen = from.to_vec();
        let mut next = 0;
        while let Some(&node) = seen.get(next).filter(|_| seen.len() < from.len() + POCKET) {
            let entrances = self.walk_maps[&node.0].regions[usize::from(node.1)].one_way_entrances.clone();
            let onward = self.neighbours(node);
            let back = entrances.into_iter().filter_map(|spot| self.node(self.wrap(spot)));
            for near in onward.iter().map(|&(near, _)| near).chain(back) {
                if !seen.contains(&near) {
                    seen.push(near);
                }
            }
            next += 1;
        }
        next == seen.len() && !seen.iter().any(other)
    }

    /// A path of regions from `start` to any of the `goals`, which lie in `area`, or the reason that there is none.
    fn over_regions(&mut self, start: Node, goals: &[Node], area: TileRect) -> Result<Vec<Node>, Route> {
        if self.is_shut_in(goals, |&node| node == start) {
            return Err(Route::None);
        }
        let size = self.world.size();
        let limit = self.limit;
        let mut explored = FxHashSet::default();
        let mut is_cut_short = false;
        let first = (start, self.middle(start).at);
        let onward = |&(node, _): &(Node, TilePos)| {
            explored.insert(node.0);
            is_cut_short |= explored.len() > limit;
            let neighbours = if is_cut_short { Arc::default() } else { self.neighbours(node) };
            neighbours.iter().map(|&(near, cost)| ((near, self.middle(near).at), cost)).collect::<Vec<_>>()
        };
        // A path through the regions' middles zigzags, so it is longer than the distance. A slightly high estimate
        // offsets that.
        let found = astar(
            &first,
            onward,
            |&(_, middle)| distance_to(size, middle, area) * 9 / 8,
            |(node, _)| goals.contains(node),
        );
        found.map(|(way, _)| way.into_iter().map(|(node, _)| node).collect()).ok_or(if is_cut_short {
            Route::LimitReached
        } else {
            Route::None
        })
    }

    /// A* on tiles, within the regions that pass a test.
    fn over_tiles(
        &mut self,
        from: Spot,
        allows: impl Fn(Node) -> bool,
        estimate: impl Fn(Spot) -> i32,
        is_goal: impl Fn(Spot, Node) -> bool,
    ) -> Option<Vec<(Spot, Node)>> {
        let first = (from, self.node(from)?);
        let onward = |&(spot, node): &(Spot, Node)| {
            let mut found = [None; 6];
            let walk_map = &self.walk_maps[&node.0];
            let is_two_way = !walk_map.has_one_way_moves;
            for (slot, to) in found.iter_mut().zip(walk_map.moves_from(spot)) {
                let is_within = is_two_way && to.floor == spot.floor && to.at.chunk() == node.0;
                let to = if is_within { to } else { self.wrap(to) };
                let near = if is_within { Some(node) } else { self.node(to).filter(|&near| allows(near)) };
                *slot = near.map(|near| ((to, near), 1));
            }
            found.into_iter().flatten()
        };
        astar(&first, onward, |&(spot, _)| estimate(spot), |&(spot, node)| is_goal(spot, node)).map(|(way, _)| way)
    }

    fn follow_regions(&mut self, from: Spot, to: Spot, regions: &[Node]) -> Option<Vec<Spot>> {
        let size = self.world.size();
        let mut steps = vec![from];
        let mut index = 0;
        while index + LOOK_AHEAD + 1 < regions.len() {
            let window = &regions[index..=index + LOOK_AHEAD];
            let aim = window[LOOK_AHEAD];
            let estimate = |spot: Spot| distance_to(size, spot.at, aim.0.rect()) * 5 / 4;
            let way = self.over_tiles(steps.pop()?, |node| window.contains(&node), estimate, |_, node| node == aim)?;
            let kept = way.iter().position(|(_, node)| window[LOOK_AHEAD - 1..].contains(node))?;
            index += window.iter().position(|&node| node == way[kept].1)?;
            steps.extend(way[..=kept].iter().map(|&(spot, _)| spot));
        }
        // The last stretch may cut through any region of the chunks that it passes.
        let chunks: Vec<_> = regions[index..].iter().map(|&(pos, _)| pos).collect();
        let last = self.over_tiles(
            steps.pop()?,
            |(pos, _)| chunks.contains(&pos),
            |spot| distance(size, spot, to),
            |spot, _| spot == to,
        )?;
        steps.extend(last.into_iter().map(|(spot, _)| spot));
        Some(steps)
    }

    fn searching<T>(&mut self, search: impl FnOnce(&mut Self) -> T) -> Result<T, LoadError> {
        if self.walk_maps.len() > self.limit.saturating_add(SPARE_CHUNKS) {
            (self.walk_maps, self.neighbours) = Default::default();
        }
        let answer = search(self);
        self.error.take().map_or(Ok(answer), Err)
    }

    /// A way from one spot to another. There is none from or to a spot that cannot be stood on.
    pub fn route(&mut self, from: Spot, to: Spot) -> Result<Route, LoadError> {
        let from = self.wrap(from);
        let to = self.wrap(to);
        let size = self.world.size();
        self.searching(|router| {
            let Some((start, goal)) = router.node(from).zip(router.node(to)) else { return Route::None };
            let within = |router: &mut Self| {
                router.over_tiles(
                    from,
                    |(pos, _)| pos == start.0,
                    |spot| distance(size, spot, to),
                    |spot, _| spot == to,
                )
            };
            if let Some(way) = (start.0 == goal.0).then(|| within(router)).flatten() {
                return Route::Found(way.into_iter().map(|(spot, _)| spot).collect());
            }
            match router.over_regions(start, &[goal], TileRect::single(router.middle(goal).at)) {
                Ok(regions) => router.follow_regions(from, to, &regions).map_or(Route::None, Route::Found),
                Err(answer) => answer,
            }
        })
    }

    /// Like [`Self::route`], but it composes none of the chunks that are `known`.
    pub(super) fn route_knowing(&mut self, known: Tiles, from: Spot, to: Spot) -> Result<Route, LoadError> {
        self.known = Some(known);
        let route = self.route(from, to);
        self.known = None;
        route
    }

    /// Whether a walker can get to the street in any chunk that `area` touches. It is none if the search hit its limit
    /// first.
    pub fn reaches(&mut self, from: Spot, area: TileRect) -> Result<Option<bool>, LoadError> {
        let from = self.wrap(from);
        let size = self.world.size();
        self.searching(|router| {
            let mut goals = Vec::new();
            for pos in area.chunks().map(|pos| size.wrap_chunk(pos)) {
                let regions = router.walk_map(pos).into_iter().flat_map(|walk_map| (0..).zip(&walk_map.regions));
                goals.extend(
                    regions.filter(|(_, region)| region.middle.floor == Floor::STREET).map(|(index, _)| (pos, index)),
                );
            }
            let Some(start) = router.node(from) else { return Some(false) };
            match router.over_regions(start, &goals, TileRect::single(size.wrap(area.centre()))) {
                Err(Route::LimitReached) => None,
                answer => Some(answer.is_ok()),
            }
        })
    }

    /// The shortest way, by A* on tiles alone and without a limit. The benchmarks measure [`Self::route`] against it.
    pub(crate) fn plain_route(&mut self, from: Spot, to: Spot) -> Result<Route, LoadError> {
        let from = self.wrap(from);
        let to = self.wrap(to);
        let size = self.world.size();
        let way = self.over_tiles(from, |_| true, |spot| distance(size, spot, to), |spot, _| spot == to);
        self.error.take().map_or(
            Ok(way.map_or(Route::None, |way| Route::Found(way.into_iter().map(|(spot, _)| spot).collect()))),
            Err,
        )
    }
}

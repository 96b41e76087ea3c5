//! Water that is not level.

use std::collections::{BTreeMap, VecDeque};

use rustc_hash::FxHashSet;

use crate::check::cluster;
use crate::check::ground::BareGround;
use crate::check::interface::{Check, Each, Found};
use crate::check::problem::{Problem, Rule};
use crate::check::survey::{Fact, Survey};
use crate::edit::command::shape::Shape;
use crate::edit::commands;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::paint::Reader;
use crate::world::{Chunk, ChunkPos, Feature, Floor, Height, RoadPurpose, TilePos, TileRect, World};

pub const UNEVEN_WATER: Rule = Rule::warning("uneven-water");

pub const CHECK: Check = Check { rules: &[UNEVEN_WATER], passes: &[Each::Chunk(check)] };

/// How far beyond its edge a river decides the height of water.
const RIVER_MARGIN: f64 = 2.5;
/// How far from the problem its quick fix levels water, in tiles.
const LEVELLED: i32 = 128;

/// The tiles of an area that take their heights from a river, which falls along its course.
fn river_tiles(world: &World, area: TileRect) -> FxHashSet<TilePos> {
    let mut tiles = FxHashSet::default();
    for river in world.roads_in(area).iter().filter(|road| road.style.purpose == RoadPurpose::Water) {
        river.line.visit_near(area, river.half_width() + RIVER_MARGIN, |tile, _| _ = tiles.insert(tile));
    }
    tiles
}

/// The height of the water on a tile, if it has any.
fn water_at(chunk: &Chunk, local: TilePos) -> Option<Height> {
    let ground = chunk.floor(Floor::STREET)?.tile(chunk.catalog().ground_layer(), local)?;
    (chunk.catalog().tile(ground.id).feature == Some(Feature::Water)).then(|| chunk.height(local))
}

/// Whether a POI or the designer's own hand has made any of a chunk's ground.
fn is_made(survey: &Survey, pos: ChunkPos) -> Outcome<bool> {
    let area = pos.rect().moved(TilePos::ZERO - pos.region().rect().min);
    let is_painted = survey.world_in(pos.rect()).region(pos.region())?.is_some_and(|region| {
        let mut grids = region.content.floors.get(&Floor::STREET).into_iter().flat_map(|storey| storey.layers.values());
        region.content.heights.any_in(area, |_| true) || grids.any(|grid| grid.any_in(area, |_| true))
    });
    Ok(is_painted || !survey.pois_in(pos.rect()).is_empty())
}

/// The water of a chunk that lies beside water of another height: its first tile, and its lowest and highest heights.
#[derive(Clone, Copy, PartialEq)]
struct Steps(Option<(TilePos, [Height; 2])>);

impl Fact for Steps {
    type Of = ChunkPos;

    fn work_out(survey: &Survey, pos: ChunkPos) -> Outcome<Self> {
        if !is_made(survey, pos)? || !survey.fact::<BareGround>(pos)?.has_water() {
            return Ok(Self(None));
        }
        let world = survey.world_in(pos.rect());
        let chunk = world.chunk_with_dynamic_pois(pos)?;
        let rivers = river_tiles(world, pos.rect().grown(1));
        let still = |local| water_at(&chunk, local).filter(|_| !rivers.contains(&(pos.origin() + local)));
        let steps = Chunk::TILES.tiles().filter_map(|local| {
            let own = still(local)?;
            let other = local.neighbours().into_iter().filter_map(still).find(|&other| other != own)?;
            Some((pos.origin() + local, [own.min(other), own.max(other)]))
        });
        Ok(Self(steps.reduce(joined)))
    }

    fn is_unchanged(&self, before: &Self) -> bool {
        self == before
    }
}

fn joined((first, ours): (TilePos, [Height; 2]), (_, theirs): (TilePos, [Height; 2])) -> (TilePos, [Height; 2]) {
    (first, [ours[0].min(theirs[0]), ours[1].max(theirs[1])])
}

/// Brings the water that is joined to a tile to the height that most of it has.
fn level(world: &World, from: TilePos) -> Outcome<commands::Level> {
    let within = TileRect::single(from).grown(LEVELLED.min(world.size().width().min(world.size().height()) * 15));
    let mut seen = river_tiles(world, within);
    seen.insert(from);
    let mut reader = Reader::new(world);
    let mut by_height = BTreeMap::<Height, Vec<TileRect>>::new();
    let mut waiting = VecDeque::from([from]);
    while let Some(tile) = waiting.pop_front() {
        if let Some(height) = water_at(reader.chunk(tile)?, tile.local()) {
            by_height.entry(height).or_default().push(TileRect::single(tile));
            waiting.extend(tile.neighbours().into_iter().filter(|&near| within.contains(near) && seen.insert(near)));
        }
    }
    let commonest = by_height.iter().rev().max_by_key(|(_, tiles)| tiles.len()).map(|(&height, _)| height);
    let height = commonest.unwrap_or_default();
    by_height.remove(&height);
    Ok(commands::Level { height, shape: Shape::of(&Vec::from_iter(by_height.into_values().flatten())) })
}

/// Reports each group of touching chunks with uneven water, at the first of them.
fn check(survey: &Survey, pos: ChunkPos) -> Found {
    let steps = |pos| survey.fact::<Steps>(pos).map(|steps| steps.0);
    let Some(mut found) = steps(pos)? else { return Ok(Vec::new()) };
    let touching = |pos: ChunkPos| -> Outcome<Vec<ChunkPos>> {
        let mut uneven = Vec::new();
        for near in pos.rect().grown(1).chunks().map(|near| survey.size().wrap_chunk(near)) {
            uneven.extend(steps(near)?.map(|_| near));
        }
        Ok(uneven)
    };
    let Some(group) = cluster::led_by(pos, touching)? else { return Ok(Vec::new()) };
    for other in group {
        found = steps(other)?.into_iter().fold(found, joined);
    }
    let (at, [lowest, highest]) = found;
    let poi = survey.pois_in(TileRect::single(at)).first().copied();
    let (object, place) = match poi {
        Some((id, poi)) => (format!("placement:{id}"), format!(" in {}", survey.poi_name(poi)?)),
        None => (format!("at:{},{}", at.x, at.y), String::new()),
    };
    let message =
        format!("The water{place} is not level: it lies at heights from {} to {}", lowest.steps(), highest.steps());
    let problem = Problem::new(UNEVEN_WATER, object, message).at(at, Floor::STREET);
    Ok(vec![problem.with_fix("Level the water", move |world| level(world, at))])
}

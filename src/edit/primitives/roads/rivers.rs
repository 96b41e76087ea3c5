//! The levels of rivers. They are stored, because each depends on all the ground upstream.

use std::sync::Arc;

use crate::edit::outcome::Outcome;
use crate::edit::primitives::store;
use crate::world::{
    CHUNK, Document, DocumentKey, Height, PlacedRoad, Prefab, Road, RoadPurpose, TilePos, TileRect, World,
};

/// The tiles between the places at which the ground is measured.
const STEP: f64 = 3.0;

/// The highest that a river may be from each distance along it.
type Limits = Vec<(f64, Height)>;

pub fn is_river(road: &PlacedRoad) -> bool {
    road.style.purpose == RoadPurpose::Water
}

/// A river lies one step below the lower of its banks.
fn limits_of_ground(world: &World, river: &PlacedRoad) -> Outcome<Limits> {
    let line = &river.line;
    let mut limits = Vec::new();
    for stations in line.repeats(STEP, 0.0, 0.0..line.length()).chunks(16) {
        let around = TileRect::single(TilePos::under(line.point_at(stations[0])));
        let site = world.site(around.grown(32 * STEP as i32 + river.reach()))?;
        for &along in stations {
            let across = line.direction_at(along).perp() * river.half_width();
            for side in [-1.0, 0.0, 1.0] {
                let ground = site.height(TilePos::under(line.point_at(along) + across * side))?;
                // A moat has no upstream.
                let from = if line.is_closed() { 0.0 } else { along };
                limits.push((from, Height::clamped(ground.steps() - 1)));
                // The ground may have been this low since just after the last measurement.
                limits.push(((from - STEP).max(0.0), ground));
            }
        }
    }
    Ok(limits)
}

/// Keeps the limits that are lower than all before them. The water falls to each a step at a time, because the banks of a
/// sheer fall would slope away below it.
fn falling(limits: Limits) -> Limits {
    let upstream = |(along, level): (f64, Height)| {
        (0..=Height::MAX.steps() - level.steps())
            .map(move |rise| ((along - STEP * f64::from(rise)).max(0.0), Height::clamped(level.steps() + rise)))
    };
    Road::lowest_levels(limits.into_iter().flat_map(upstream).collect())
}

/// Levels the rivers among some roads, which may be old versions, and all the rivers that they join.
pub fn level(world: &mut World, changed: &[PlacedRoad]) -> Outcome {
    let mut rivers = Vec::<PlacedRoad>::new();
    let mut waiting = Vec::from_iter(changed.iter().filter(|road| is_river(road)).cloned());
    while let Some(river) = waiting.pop() {
        for other in world.roads_in(river.bounds()).into_iter().filter(is_river) {
            let is_joined = || other.id == river.id || !river.line.meetings(&other.line).is_empty();
            if rivers.iter().all(|known| known.id != other.id) && is_joined() {
                rivers.push(other.clone());
                waiting.push(other);
            }
        }
    }
    let mut meetings = Vec::new();
    for (ours, river) in rivers.iter().enumerate() {
        for other in world.roads_in(river.bounds()).into_iter().filter(|other| other.id != river.id) {
            let Some(theirs) = rivers.iter().position(|known| known.id == other.id) else { continue };
            // The two waters mix from a little above the place where their centre lines meet.
            let early = if river.line.is_closed() { f64::INFINITY } else { other.half_width() + river.half_width() };
            let found = river.line.meetings(&other.line).into_iter();
            meetings.extend(found.map(|(along, there)| (ours, (along - early).max(0.0), theirs, there)));
        }
    }
    let levels = rivers.iter().map(|river| limits_of_ground(world, river).map(falling));
    let mut levels: Vec<_> = levels.collect::<Outcome<_>>()?;
    loop {
        let before = levels.clone();
        for &(ours, along, theirs, there) in &meetings {
            let limit = (along, Road::level_in(&levels[theirs], there));
            levels[ours] = falling([&levels[ours][..], &[limit]].concat());
        }
        if levels == before {
            break;
        }
    }
    for (river, levels) in rivers.into_iter().zip(levels).filter(|(river, levels)| river.road.levels != *levels) {
        let road = Road { levels, ..Road::clone(&river.road) };
        store::put(world, DocumentKey::Road(river.id), Document::Road(road.into()))?;
    }
    Ok(())
}

/// The areas in which the land may have another height because a document changed.
fn reshaped_by(key: &DocumentKey, [before, after]: [&World; 2]) -> Outcome<Vec<TileRect>> {
    let footprint = |world: &World, id| Some(world.poi(id)?.rect());
    Ok(match *key {
        DocumentKey::Region(pos) => {
            let [old, new] = [before.region(pos)?, after.region(pos)?].map(|held| held.cloned().unwrap_or_default());
            match old.overmap.differences(&new.overmap).is_empty() {
                true => {
                    let sculpted = old.content.heights.differences(&new.content.heights);
                    sculpted.into_iter().map(|area| area.moved(pos.rect().min)).collect()
                }
                false => vec![pos.rect().grown(2 * CHUNK)],
            }
        }
        DocumentKey::Poi(id) => [before, after].into_iter().filter_map(|world| footprint(world, id)).collect(),
        DocumentKey::Prefab(id) => {
            let pois = Vec::from_iter(after.pois_of(id).into_iter().filter_map(|poi| footprint(after, poi)));
            let is_sculpted = |(old, new): (&Arc<Prefab>, &Arc<Prefab>)| {
                !old.content.heights.differences(&new.content.heights).is_empty()
            };
            let versions = before.prefab(id).ok().zip(after.prefab(id).ok());
            if versions.is_some_and(is_sculpted) { pois } else { Vec::new() }
        }
        DocumentKey::Header | DocumentKey::Kind(_) => vec![after.size().tiles().rect()],
        _ => Vec::new(),
    })
}

/// Levels the rivers again whose land has been sculpted, levelled or generated anew since `before`.
pub fn follow_land(world: &mut World, before: &World) -> Outcome {
    if !world.roads().any(is_river) {
        return Ok(());
    }
    let mut near = Vec::new();
    for key in world.changes_since(before) {
        near.extend(reshaped_by(&key, [before, world])?.into_iter().flat_map(|area| world.roads_in(area)));
    }
    near.sort_by_key(|road| road.id);
    near.dedup_by_key(|road| road.id);
    level(world, &near)
}

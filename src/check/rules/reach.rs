//! A POI that cannot be reached on foot from the world's start.
//!
//! Searching from the start to every POI would cost the city's area for each of them. But a POI is cut off only if
//! it or the start is enclosed, and each of those shows in a search of bounded size.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use rustc_hash::FxHashSet;

use crate::check::interface::{Check, Each, Found};
use crate::check::problem::{Problem, Rule};
use crate::check::survey::{Fact, Survey};
use crate::check::walkways::{Floors, Zone};
use crate::edit::outcome::Outcome;
use crate::runtime::Tiles;
use crate::world::{CHUNK, Document, DocumentKey, Floor, PlacementId, Poi, TileRect};

const UNREACHABLE_POI: Rule = Rule::warning("unreachable-poi");

pub const CHECK: Check =
    Check { rules: &[UNREACHABLE_POI], passes: &[Each::Project(from_the_start), Each::Document(from_a_poi)] };

/// A start from which one can walk to more chunks than this is not enclosed.
const OPEN_CHUNKS: usize = 600;
/// A POI from which one can walk to this many more zones than its street has is not enclosed.
const OPEN_ZONES: usize = 48;

/// Where a walker starts, if there is anywhere to stand near the world's start.
#[derive(PartialEq)]
struct Start {
    street: Option<Zone>,
    all_floors: Option<Zone>,
}

impl Fact for Start {
    type Of = ();

    fn work_out(survey: &Survey, (): ()) -> Outcome<Self> {
        let near = survey.header().start;
        let world = survey.world_in(TileRect::single(near).grown(CHUNK));
        let spot = Tiles::new(world).nearest_outdoors(near, CHUNK)?;
        let zone = |floors: Floors| spot.map_or(Ok(None), |spot| floors.zone_at(survey, spot));
        Ok(Self { street: zone(Floors::Street)?, all_floors: zone(Floors::All)? })
    }

    fn is_unchanged(&self, before: &Self) -> bool {
        self == before
    }
}

fn report(survey: &Survey, id: PlacementId, poi: &Poi) -> Outcome<Problem> {
    let message = format!("{} cannot be reached on foot from the start", survey.poi_name(poi)?);
    let problem = Problem::new(UNREACHABLE_POI, format!("placement:{id}"), message);
    Ok(problem.at(poi.rect().centre(), Floor::STREET).about(&[id]))
}

fn start(survey: &Survey, floors: Floors) -> Outcome<Option<Zone>> {
    let start = survey.fact::<Start>(())?;
    Ok(if floors == Floors::All { start.all_floors } else { start.street })
}

/// The zones that one can walk to from a POI, if it is enclosed.
fn enclosure(survey: &Survey, poi: &Poi, floors: Floors) -> Outcome<Option<FxHashSet<Zone>>> {
    let mut seen = floors.street_zones(survey, poi.rect())?;
    let enough = seen.len() + OPEN_ZONES;
    let mut queue = VecDeque::from_iter(seen.iter().copied());
    while let Some(zone) = queue.pop_front() {
        queue.extend(floors.neighbours(survey, zone)?.into_iter().filter(|&near| seen.insert(near)));
        if seen.len() >= enough {
            return Ok(None);
        }
    }
    Ok(Some(seen))
}

/// Reports a POI that is enclosed, unless the start is in there with it.
fn from_a_poi(survey: &Survey, key: &DocumentKey, document: &Document) -> Found {
    let (&DocumentKey::Poi(id), Document::Poi(poi)) = (key, document) else { return Ok(Vec::new()) };
    for floors in [Floors::Street, Floors::All] {
        let Some(inside) = enclosure(survey, poi, floors)? else { return Ok(Vec::new()) };
        if start(survey, floors)?.is_none_or(|start| inside.contains(&start)) {
            return Ok(Vec::new());
        }
    }
    Ok(vec![report(survey, id, poi)?])
}

/// Reports the POIs that lie outside an enclosed start.
fn from_the_start(survey: &Survey) -> Found {
    if survey.pois().next().is_none() || beyond_reach(survey, Floors::Street)?.is_empty() {
        return Ok(Vec::new());
    }
    beyond_reach(survey, Floors::All)?.into_iter().map(|(id, poi)| report(survey, id, poi)).collect()
}

/// The POIs outside the start's enclosure, if it has one. It is one search, which heads for each POI in turn.
fn beyond_reach<'a>(survey: &Survey<'a>, floors: Floors) -> Outcome<Vec<(PlacementId, &'a Poi)>> {
    let Some(start) = start(survey, floors)? else { return Ok(Vec::new()) };
    let mut reached = FxHashSet::from_iter([start]);
    let mut chunks = FxHashSet::from_iter([start.0]);
    let mut frontier = vec![start];
    let mut beyond = Vec::new();
    for (id, poi) in survey.pois() {
        let goals = floors.street_zones(survey, poi.rect())?;
        if goals.iter().any(|goal| reached.contains(goal)) {
            continue;
        }
        let by_distance = |zone: Zone| {
            let way = survey.size().delta(zone.0.rect().centre(), poi.rect().centre());
            Reverse((way.x.abs() + way.y.abs(), zone))
        };
        let mut nearest: BinaryHeap<_> = frontier.into_iter().map(by_distance).collect();
        let mut has_arrived = false;
        while !has_arrived && let Some(Reverse((_, zone))) = nearest.pop() {
            for near in floors.neighbours(survey, zone)?.into_iter().filter(|&near| reached.insert(near)) {
                has_arrived |= goals.contains(&near);
                chunks.insert(near.0);
                nearest.push(by_distance(near));
            }
            if chunks.len() > OPEN_CHUNKS {
                return Ok(Vec::new());
            }
        }
        frontier = nearest.into_iter().map(|Reverse((_, zone))| zone).collect();
        if !has_arrived {
            beyond.push((id, poi));
        }
    }
    Ok(beyond)
}

//! A flight path or an overmap object that goes through a building.

use std::ops::Range;
use std::sync::Arc;

use crate::check::interface::{Check, Each, Found};
use crate::check::problem::{Problem, Rule};
use crate::check::survey::{Fact, Survey};
use crate::edit::commands;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::library;
use crate::scene::{Flight, Massing, Profile, View};
use crate::world::{
    ChunkPos, Document, DocumentKey, FlightPath, Instance, ObjectId, OvermapObject, PathId, TilePos, TileRect, World,
};

const FLIGHT_COLLISION: Rule = Rule::warning("flight-collision");

pub const CHECK: Check = Check { rules: &[FLIGHT_COLLISION], passes: &[Each::Document(check)] };

/// The clearance, in floors, that the quick fix leaves between a path and the roofs under it.
const CLEARANCE: f32 = 0.5;

/// Raises both ends of each leg that collides to above the highest roof that it hits.
fn climb_over(world: &World, id: PathId, flight: &Flight, profile: &Profile) -> commands::EditFlightPath {
    let times: Vec<_> = flight.points().map(|(seconds, ..)| seconds).collect();
    commands::EditFlightPath::changing(world, id, |path| {
        for (leg, ends) in times.windows(2).enumerate() {
            let meets = |collision: &&Range<f64>| collision.start <= ends[1] && ends[0] <= collision.end;
            let during = |seconds: f64| {
                profile
                    .collisions
                    .iter()
                    .filter(meets)
                    .any(|collision| (collision.start..=collision.end).contains(&seconds))
            };
            let roofs = profile.samples.iter().filter(|sample| sample.collides && during(sample.seconds));
            if let Some(roof) = roofs.map(|sample| sample.skyline).max() {
                path.points
                    .iter_mut()
                    .skip(leg)
                    .take(2)
                    .for_each(|point| point.2 = point.2.max(roof.number() as f32 + CLEARANCE));
            }
        }
    })
}

/// Where a collision starts, and a description of it.
fn hit(survey: &Survey, flight: &Flight, seconds: f64, (object, subject): (String, String)) -> Outcome<Problem> {
    let mut view = View::new(glam::DVec2::ZERO, 0.0);
    flight.steer(&mut view, seconds);
    let at = TilePos::under(view.position);
    let under = survey.instances_in(TileRect::single(at))?;
    let building =
        under.iter().rfind(|instance| survey.is_building(instance)).map_or("a building", |instance| instance.name());
    let message = format!("{subject} goes through {building} after {seconds:.1} s");
    Ok(Problem::new(FLIGHT_COLLISION, object, message).at(at, Massing::storey_at(view.altitude)))
}

impl Fact for Massing {
    type Of = ChunkPos;

    fn work_out(survey: &Survey, pos: ChunkPos) -> Outcome<Self> {
        Ok(Self::of(&survey.world_in(pos.rect()).chunk_with_dynamic_pois(pos)?))
    }
}

fn massing(survey: &Survey, pos: ChunkPos) -> Outcome<Arc<Massing>> {
    survey.fact(survey.size().wrap_chunk(pos))
}

fn check(survey: &Survey, key: &DocumentKey, document: &Document) -> Found {
    match (key, document) {
        (&DocumentKey::FlightPath(id), Document::FlightPath(path)) => flight_path(survey, id, path),
        (&DocumentKey::Object(id), Document::Object(object)) => overmap_object(survey, id, object),
        _ => Ok(Vec::new()),
    }
}

fn flight_path(survey: &Survey, id: PathId, path: &FlightPath) -> Found {
    let Some(flight) = Flight::new(path, survey.size()) else { return Ok(Vec::new()) };
    let profile = Arc::new(flight.profile_over(|pos| massing(survey, pos))?);
    let flight = Arc::new(flight);
    let mut problems = Vec::new();
    for collision in &profile.collisions {
        let problem =
            hit(survey, &flight, collision.start, (format!("path:{id}"), format!("The flight path {}", path.name)))?;
        let flight = flight.clone();
        let profile = profile.clone();
        problems.push(problem.with_fix("Fly over it", move |world| Ok(climb_over(world, id, &flight, &profile))));
    }
    Ok(problems)
}

/// Flies the centre of an object once round its route, if that is ever as low as the tallest instance.
fn overmap_object(survey: &Survey, id: ObjectId, object: &OvermapObject) -> Found {
    let flight = Flight::of_object(object, survey.size(), &survey.header().settings.aviation);
    let lowest = flight.points().map(|(.., altitude)| altitude).fold(f32::INFINITY, f32::min);
    let is_in_reach =
        |instance: &Instance| lowest <= (instance.floor.number() + library::storeys(&instance.prefab)) as f32;
    let mut is_low = false;
    // Routes are long and mostly high, so a chunk is composed only if something in it may be tall enough.
    let profile = flight.profile_over(|pos| {
        let has_tall_instance = survey.instances_in(pos.rect())?.iter().any(is_in_reach);
        is_low |= has_tall_instance;
        let region = survey.world_in(pos.rect()).region(survey.size().wrap_chunk(pos).region())?;
        let top_floor = region.and_then(|region| region.content.floors.keys().next_back());
        let has_tall_paint = top_floor.is_some_and(|floor| lowest <= floor.above().number() as f32);
        if has_tall_instance || has_tall_paint { massing(survey, pos) } else { Ok(Arc::default()) }
    })?;
    let Some(collision) = profile.collisions.first() else { return Ok(Vec::new()) };
    if !is_low && !library::all_instances(survey.whole_world())?.iter().any(is_in_reach) {
        return Ok(Vec::new());
    }
    let problem = hit(survey, &flight, collision.start, (format!("object:{id}"), object.name.clone()))?;
    Ok(vec![Problem { overmap_object: Some(id), ..problem }])
}

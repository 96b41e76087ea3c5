//! A flight path or an overmap object that goes through a building.

use std::ops::Range;

use crate::check::problem::{Problem, Rule};
use crate::check::survey::{Check, Survey};
use crate::edit::commands;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::library;
use crate::scene::{Flight, Massing, Profile, View};
use crate::world::{FlightPath, Floor, PathId, PathPoint, SkyPoint, TilePos, TileRect, World};

const FLIGHT_COLLISION: Rule = Rule::warning("flight-collision");

pub const CHECK: Check = Check { rules: &[FLIGHT_COLLISION], run: check };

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
fn hit(world: &World, flight: &Flight, seconds: f64, (object, subject): (String, String)) -> Outcome<Problem> {
    let mut view = View::new(glam::DVec2::ZERO, 0.0);
    flight.steer(&mut view, seconds);
    let at = TilePos::under(view.position);
    let under = world.instances_in(TileRect::single(at))?;
    let building = under
        .iter()
        .rfind(|instance| library::is_building(world, &instance.path))
        .map_or("a building", |instance| instance.name());
    let message = format!("{subject} goes through {building} after {seconds:.1} s");
    Ok(Problem::new(FLIGHT_COLLISION, object, message).at(at, Massing::storey_at(view.altitude)))
}

fn check(survey: &Survey) -> Outcome<Vec<Problem>> {
    Ok([flight_paths(survey)?, overmap_objects(survey)?].concat())
}

fn flight_paths(survey: &Survey) -> Outcome<Vec<Problem>> {
    let world = survey.world;
    let mut problems = Vec::new();
    for (id, path) in world.flight_paths() {
        let Some(flight) = Flight::new(path, world.size()) else { continue };
        let profile = flight.profile(world)?;
        for collision in &profile.collisions {
            let problem =
                hit(world, &flight, collision.start, (format!("path:{id}"), format!("The flight path {}", path.name)))?;
            let flight = flight.clone();
            let profile = profile.clone();
            problems.push(problem.with_fix("Fly over it", move |world| Ok(climb_over(world, id, &flight, &profile))));
        }
    }
    Ok(problems)
}

/// Flies the centre of each object once round its route.
fn overmap_objects(survey: &Survey) -> Outcome<Vec<Problem>> {
    let world = survey.world;
    let mut problems = Vec::new();
    let tallest = survey
        .instances
        .iter()
        .map(|instance| instance.floor.number() + library::storeys(&instance.prefab))
        .max()
        .unwrap_or(0);
    for (id, object) in world.objects() {
        // End just past the start, so that an object that stands still also has a path to check.
        let end = SkyPoint(object.at.0 + 1e-3, object.at.1, object.at.2);
        let stops = [&object.at].into_iter().chain(&object.route).chain([&end]);
        let point =
            |stop: &SkyPoint| PathPoint(stop.position().x, stop.position().y, (stop.2 as f32 / Floor::METRES).max(0.1));
        let path =
            FlightPath { speed: object.speed.max(1.0), points: stops.map(point).collect(), ..FlightPath::new("") };
        let is_low = path.points.iter().any(|point| point.2 <= tallest as f32);
        let Some(flight) = Flight::new(&path, world.size()).filter(|_| is_low) else { continue };
        if let Some(collision) = flight.profile(world)?.collisions.first() {
            let problem = hit(world, &flight, collision.start, (format!("object:{id}"), object.name.clone()))?;
            problems.push(Problem { overmap_object: Some(id), ..problem });
        }
    }
    Ok(problems)
}

//! A flight path that goes through a building.

use std::ops::Range;

use super::{Problem, Rule, Survey};
use crate::edit::{Outcome, library, paths};
use crate::scene::{Flight, Massing, Profile, View};
use crate::world::{PathId, TilePos, TileRect, World};

/// Floors between a mended path and the roofs under it.
const CLEARANCE: f32 = 0.5;

/// Raises both ends of each leg that collides to above the highest roof that it hits.
fn climb_over(world: &mut World, id: PathId, flight: &Flight, profile: &Profile) -> Outcome {
    let times: Vec<_> = flight.points().map(|(seconds, ..)| seconds).collect();
    paths::change(world, id, |path| {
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

pub fn check(survey: &Survey) -> Outcome<Vec<Problem>> {
    let (world, mut problems) = (survey.world, Vec::new());
    for (id, path) in world.flight_paths() {
        let Some(flight) = Flight::new(path, world.size()) else { continue };
        let profile = flight.profile(world)?;
        for collision in &profile.collisions {
            let mut view = View::new(glam::DVec2::ZERO, 0.0);
            flight.steer(&mut view, collision.start);
            let (at, flight, profile) = (TilePos::under(view.position), flight.clone(), profile.clone());
            let under = world.instances_in(TileRect::single(at))?;
            let building = under
                .iter()
                .rfind(|copy| library::is_building(world, &copy.path))
                .map_or("a building", |copy| copy.name());
            let message =
                format!("The flight path {} goes through {building} after {:.1} s", path.name, collision.start);
            let problem = Problem::new(Rule::FlightCollision, format!("path:{id}"), message)
                .at(at, Massing::storey_at(view.altitude));
            problems.push(problem.mended_by("Fly over it", move |world| climb_over(world, id, &flight, &profile)));
        }
    }
    Ok(problems)
}

//! A flight path, or the route of an overmap object, that goes through a no-fly zone.

use glam::DVec3;

use crate::check::airspace::{Airspace, NoFlyZone, object_of};
use crate::check::interface::{Check, Each, Found};
use crate::check::problem::{Problem, Rule};
use crate::check::survey::Survey;
use crate::scene::{Flight, Massing};
use crate::world::{ChunkPos, TilePos, TileRect, WorldSize, polygon};

pub const NO_FLY_ZONE: Rule = Rule::warning("no-fly-zone");

pub const CHECK: Check = Check { rules: &[NO_FLY_ZONE], passes: &[Each::Chunk(check)] };

/// The shares of a straight leg that have been flown when it first enters a zone, and last leaves it. A point's z is its altitude.
fn entry_along(zone: &NoFlyZone, [from, to]: [DVec3; 2]) -> Option<[f64; 2]> {
    let outline = zone.placed.entity.outline();
    let step = to - from;
    let sides = polygon::edges(&outline)
        .map(|(start, end)| (start - from.truncate()).perp_dot(end - start) / step.truncate().perp_dot(end - start));
    let levels = [zone.altitudes.start, zone.altitudes.end].map(|altitude| (altitude - from.z) / step.z);
    // Between two of these, the leg is wholly inside or wholly outside.
    let mut cuts = Vec::from_iter(sides.chain(levels).chain([0.0, 1.0]).filter(|share| (0.0..=1.0).contains(share)));
    cuts.sort_by(f64::total_cmp);
    let is_inside = |point: DVec3| zone.altitudes.contains(&point.z) && polygon::contains(&outline, point.truncate());
    let stretches = cuts.windows(2).filter(|pair| pair[1] - pair[0] > 1e-9);
    let mut inside = stretches.filter(|pair| is_inside(from + step * pair[0].midpoint(pair[1])));
    inside.next().map(|first| [first[0], inside.next_back().unwrap_or(first)[1]])
}

/// When and where a flight first enters a zone, and where that leg leaves it.
fn entry(zone: &NoFlyZone, flight: &Flight, size: WorldSize) -> Option<(f64, [DVec3; 2])> {
    let mut points =
        Vec::from_iter(flight.points().map(|(seconds, at, altitude)| (seconds, at.extend(altitude.into()))));
    // What stays in one place has a leg too.
    points.extend(points.last().copied());
    points.windows(2).find_map(|leg| {
        let [(start, from), (end, to)] = [leg[0], leg[1]];
        let bounds = TileRect::spanning(TilePos::under(from.truncate()), TilePos::under(to.truncate()));
        let laps = size.shifts(zone.placed.entity.rect().grown(1), bounds).map(|shift| shift.corner().extend(0.0));
        let shares =
            laps.filter_map(|lap| entry_along(zone, [from - lap, to - lap])).min_by(|a, b| a[0].total_cmp(&b[0]))?;
        Some((start + (end - start) * shares[0], shares.map(|share| from.lerp(to, share))))
    })
}

/// The zones look for the flights, because a zone may be far larger than the chunk in which it is found.
fn check(survey: &Survey, pos: ChunkPos) -> Found {
    let airspace = survey.fact::<Airspace>(pos)?;
    let size = survey.size();
    let mut problems = Vec::new();
    for zone in &airspace.zones {
        let report = |flight: &Flight, object: String, subject: &str| {
            let (seconds, [point, exit]) = entry(zone, flight, size)?;
            let message = format!("{subject} enters {} after {seconds:.1} s", zone.in_words());
            let problem = Problem::new(NO_FLY_ZONE, format!("{object}+{}", object_of(&zone.placed)), message);
            let [first, last] = [point, exit].map(|point| TilePos::under(point.truncate()));
            let extent = Some(TileRect::spanning(TilePos::ZERO, last - first));
            Some(Problem { extent, ..problem }.at(first, Massing::storey_at(point.z as f32)))
        };
        for (id, path) in survey.world_with_flight_paths().flight_paths() {
            let subject = format!("The flight path {}", path.name);
            problems.extend(Flight::new(path, size).and_then(|flight| report(&flight, format!("path:{id}"), &subject)));
        }
        let world = survey.world_with_objects();
        for (id, object) in world.objects() {
            let flight = Flight::of_object(object, size, &world.settings().aviation);
            let problem = report(&flight, format!("object:{id}"), &object.name);
            problems.extend(problem.map(|problem| Problem { overmap_object: Some(id), ..problem }));
        }
    }
    Ok(problems)
}

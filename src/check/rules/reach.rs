//! A POI that cannot be reached on foot from the world's start.

use crate::check::problem::{Problem, Rule};
use crate::check::survey::{Check, Survey};
use crate::edit::outcome::Outcome;
use crate::runtime::{Router, Tiles};
use crate::world::{CHUNK, Floor};

const UNREACHABLE_POI: Rule = Rule::warning("unreachable-poi");

pub const CHECK: Check = Check { rules: &[UNREACHABLE_POI], run: check };

/// Chunks explored for each POI. One that is neither reached nor ruled out by then is not reported.
const LIMIT: usize = 600;

fn check(survey: &Survey) -> Outcome<Vec<Problem>> {
    let world = survey.world;
    let mut problems = Vec::new();
    let Some(start) = Tiles::new(world).nearest_outdoors(world.header().start, CHUNK)? else { return Ok(problems) };
    let mut router = Router::new(world);
    router.limit = LIMIT;
    for (id, poi) in world.pois() {
        let answer = router.reaches(start, poi.rect())?;
        if answer.is_none() {
            // The start is open country, so from here on only a POI that is itself enclosed can be unreachable.
            router.limit = 0;
        } else if answer == Some(false) {
            let message = format!("{} cannot be reached on foot from the start", world.poi_name(poi)?);
            problems.push(
                Problem::new(UNREACHABLE_POI, format!("placement:{id}"), message)
                    .at(poi.rect().centre(), Floor::STREET)
                    .about(&[id]),
            );
        }
    }
    Ok(problems)
}

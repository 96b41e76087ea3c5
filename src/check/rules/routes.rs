//! Overmap objects whose routes collide.

use std::collections::BTreeSet;

use crate::check::interface::{Check, Each, Found};
use crate::check::problem::{Problem, Rule};
use crate::check::survey::Survey;
use crate::runtime::{Sky, SkyEvent};
use crate::world::{Floor, TilePos};

const ROUTE_COLLISION: Rule = Rule::warning("route-collision");

pub const CHECK: Check = Check { rules: &[ROUTE_COLLISION], passes: &[Each::Project(check)] };

/// Seconds for which the routes are flown.
const WATCHED: u32 = 3600;

fn check(survey: &Survey) -> Found {
    let mut sky = Sky::new(survey.world_with_objects());
    let mut reported = BTreeSet::new();
    let mut problems = Vec::new();
    let may_meet = sky.iter().count() > 1 && sky.iter().any(|(_, object, _)| !object.route.is_empty());
    for second in (0..WATCHED).filter(|_| may_meet) {
        for event in sky.advance(1.0) {
            let (SkyEvent::Blocked(ours, theirs) | SkyEvent::Collided(ours, theirs)) = event else { continue };
            let pair = [ours.min(theirs), ours.max(theirs)];
            let Some(((object, craft), (other, _))) =
                sky.get(ours).zip(sky.get(theirs)).filter(|_| reported.insert(pair))
            else {
                continue;
            };
            let what = if matches!(event, SkyEvent::Blocked(..)) { "is blocked by" } else { "crashes into" };
            let message = format!(
                "{} {what} {} on z-level {} after {second} s",
                object.name,
                other.name,
                sky.z_level(craft.metres)
            );
            let problem = Problem::new(ROUTE_COLLISION, format!("object:{}+{}", pair[0], pair[1]), message);
            problems.push(Problem {
                overmap_object: Some(ours),
                ..problem.at(TilePos::under(craft.position), Floor::STREET)
            });
        }
    }
    Ok(problems)
}

//! A tower that flyers cannot climb over.

use std::collections::BTreeSet;

use crate::check::problem::{Problem, Rule};
use crate::check::survey::{Check, Survey};
use crate::edit::outcome::Outcome;
use crate::world::Floor;

const ABOVE_CEILING: Rule = Rule::warning("above-ceiling");

pub const CHECK: Check = Check { rules: &[ABOVE_CEILING], run: check };

fn check(survey: &Survey) -> Outcome<Vec<Problem>> {
    let ceiling = survey.world.settings().depth.ceiling as i32;
    let mut reported = BTreeSet::new();
    let mut problems = Vec::new();
    for instance in &survey.instances {
        let built =
            instance.prefab.content.floors.iter().rev().find_map(|(floor, storey)| {
                Some((floor, storey.layers.values().find_map(|grid| grid.iter().next())?.0))
            });
        let Some((floor, local)) = built else { continue };
        let top = floor.number() + instance.floor.number();
        if top >= ceiling && reported.insert(instance.prefab_id) {
            let message =
                format!("{} is {} storeys high, above the flight ceiling of {ceiling}", instance.prefab.name, top + 1);
            let problem = Problem::new(ABOVE_CEILING, format!("prefab:{}", instance.prefab_id), message);
            problems.push(problem.at(instance.transform.tile(local), Floor::level(top)).about(&instance.path));
        }
    }
    Ok(problems)
}

//! A tower that flyers cannot climb over.

use crate::check::interface::{Check, Each, Found};
use crate::check::problem::{Problem, Rule};
use crate::check::survey::Survey;
use crate::world::{Floor, Instance, Prefab, PrefabId};

const ABOVE_CEILING: Rule = Rule::warning("above-ceiling");

pub const CHECK: Check = Check { rules: &[ABOVE_CEILING], passes: &[Each::Prefab(check)] };

fn check(survey: &Survey, id: PrefabId, prefab: &Prefab) -> Found {
    let ceiling = survey.header().settings.depth.ceiling as i32;
    let built = prefab
        .content
        .floors
        .iter()
        .rev()
        .find_map(|(floor, storey)| Some((floor, storey.layers.values().find_map(|grid| grid.iter().next())?.0)));
    let Some((floor, local)) = built else { return Ok(Vec::new()) };
    let top_of = |instance: &Instance| floor.number() + instance.floor.number();
    let Some(tower) = survey.instances_of(id)?.into_iter().find(|instance| top_of(instance) >= ceiling) else {
        return Ok(Vec::new());
    };
    let top = top_of(&tower);
    let message = format!("{} is {} storeys high, above the flight ceiling of {ceiling}", prefab.name, top + 1);
    let problem = Problem::new(ABOVE_CEILING, format!("prefab:{id}"), message);
    Ok(vec![problem.at(tower.transform.tile(local), Floor::level(top)).about(&tower.path)])
}

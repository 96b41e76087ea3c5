//! A building that stands on water, on a road, or across a cliff.

use std::collections::BTreeMap;

use crate::check::ground::BareGround;
use crate::check::interface::{Check, Each, Found};
use crate::check::problem::{Problem, Rule};
use crate::check::survey::Survey;
use crate::edit::command::things::Thing;
use crate::edit::commands;
use crate::edit::outcome::Outcome;
use crate::world::{Catalog, Floor, Instance, TilePos};

const ON_WATER: Rule = Rule::warning("building-on-water");
const ON_ROAD: Rule = Rule::warning("building-on-road");
const ACROSS_CLIFF: Rule = Rule::warning("building-across-cliff");

pub const CHECK: Check = Check { rules: &[ON_WATER, ON_ROAD, ACROSS_CLIFF], passes: &[Each::Building(check)] };

/// The tiles of the world on which an instance has ground of its own.
fn footing(catalog: &Catalog, instance: &Instance) -> Vec<TilePos> {
    let ground = &catalog.layers()[catalog.ground_layer()].id;
    let grid = instance.prefab.content.floors.get(&Floor::STREET).and_then(|storey| storey.layers.get(ground));
    let indoor = grid.into_iter().flat_map(|grid| grid.iter()).filter(|(_, cell)| {
        cell.key().and_then(|key| catalog.tile_by_key(key.as_str())).is_some_and(|tile| tile.indoor)
    });
    indoor.map(|(pos, _)| instance.transform.tile(pos)).filter(|&pos| instance.rect.contains(pos)).collect()
}

fn check(survey: &Survey, instance: &Instance) -> Found {
    if instance.floor != Floor::STREET {
        return Ok(Vec::new());
    }
    let bare = instance.rect.chunks().map(|pos| Ok((pos, survey.fact::<BareGround>(survey.size().wrap_chunk(pos))?)));
    let bare = bare.collect::<Outcome<BTreeMap<_, _>>>()?;
    let ground = |pos: TilePos| bare[&pos.chunk()].at(pos.local());
    let footing = footing(survey.catalog(), instance);
    let first = |test: &dyn Fn(TilePos) -> bool| footing.iter().copied().find(|&pos| test(pos));
    let problem = |rule, what: &str, at| {
        let object = format!("placement:{}", instance.path[instance.path.len() - 1]);
        Problem::new(rule, object, format!("{} stands {what}", instance.name()))
            .at(at, Floor::STREET)
            .about(&instance.path)
    };
    let mut problems = Vec::new();
    problems.extend(first(&|pos| ground(pos).is_water).map(|at| problem(ON_WATER, "on water", at)));
    problems.extend(first(&|pos| ground(pos).is_road).map(|at| problem(ON_ROAD, "on a road", at)));
    let is_cliff = |pos: TilePos| {
        let is_far = |near| ground(near).height.steps().abs_diff(ground(pos).height.steps()) > 1;
        pos.neighbours().into_iter().any(|near| instance.rect.contains(near) && is_far(near))
    };
    if instance.base.is_none()
        && let Some(at) = first(&is_cliff)
    {
        let path = instance.path.clone();
        let base = ground(instance.rect.centre()).height;
        problems.push(problem(ACROSS_CLIFF, "across a cliff", at).with_fix("Level the ground", move |_| {
            let instance = Thing::Instance(path.clone()).into();
            Ok(commands::EditInstance { instance, ground: Some(Some(base)), ..Default::default() })
        }));
    }
    Ok(problems)
}

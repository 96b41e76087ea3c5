//! Buildings that overlap.

use crate::check::interface::{Check, Each, Found};
use crate::check::problem::{Problem, Rule};
use crate::check::repair::nearest_step;
use crate::check::survey::Survey;
use crate::edit::command::things::Thing;
use crate::edit::commands;
use crate::edit::primitives::overlaps::clash;
use crate::world::Instance;

const BUILDING_OVERLAP: Rule = Rule::warning("building-overlap");

pub const CHECK: Check = Check { rules: &[BUILDING_OVERLAP], passes: &[Each::Building(check)] };

/// Reports each pair at its later building.
fn check(survey: &Survey, instance: &Instance) -> Found {
    let rect = instance.rect;
    let id = instance.path[instance.path.len() - 1];
    let mut others = survey.instances_in(rect)?;
    others.retain(|other| other.path < instance.path && survey.is_building(other));
    others.sort_by_cached_key(|other| {
        (rect.chunks().position(|pos| survey.size().overlaps(pos.rect(), other.rect)), other.path.clone())
    });
    let mut problems = Vec::new();
    for other in &others {
        let world = survey.world_with_prefabs([instance.prefab_id, other.prefab_id]);
        let Some((at, floor)) = clash(world, instance, other) else { continue };
        let other_id = other.path[other.path.len() - 1];
        let object = format!("placement:{}+{}", id.min(other_id), id.max(other_id));
        let problem = Problem::new(BUILDING_OVERLAP, object, format!("{} overlaps {}", instance.name(), other.name()));
        // Two POIs can share a prefab, and with it a pair.
        let problem = problem.at(at, floor).about(&instance.path).once_for(format!("{id} {other_id}"));
        let path = instance.path.clone();
        problems.push(problem.with_fix("Move it aside", move |world| {
            let is_free = |step| {
                world
                    .instances_in(rect.moved(step))
                    .is_ok_and(|under| under.iter().all(|other| other.is_poi || other.path.starts_with(&path)))
            };
            Ok(commands::Move::by(Thing::Instance(path.clone()), nearest_step(1, is_free)?))
        }));
    }
    Ok(problems)
}

//! Running the checks.

use rayon::prelude::*;

use super::problem::{Problem, Rule, Severity};
use super::rules::CHECKS;
use super::survey::Survey;
use crate::edit::primitives::{entities, library};
use crate::world::{WaiverId, World};

/// Every rule, in the order that problems are listed.
pub fn all_rules() -> impl Iterator<Item = Rule> {
    CHECKS.iter().flat_map(|check| check.rules).copied()
}

pub fn waiver_of(world: &World, rule: Rule, object: &str) -> Option<WaiverId> {
    let mut waivers = world.waivers().filter(|_| rule.severity() == Severity::Warning);
    waivers.find(|(_, waiver)| waiver.rule == rule.name() && waiver.object == object).map(|(id, _)| id)
}

fn run_checks(world: &World, is_wanted: impl Fn(Rule) -> bool) -> Vec<Problem> {
    let world = &world.planet();
    let keys: Vec<_> = world.document_keys().collect();
    let mut problems: Vec<_> = keys
        .into_par_iter()
        .filter_map(|key| world.document(key).err())
        .map(|error| Problem::unreadable(error.into()))
        .collect();
    let nesting = world.prefab_ids().filter_map(|id| world.check_nesting(id).err());
    problems.extend(nesting.map(|error| Problem::unreadable(error.into())));
    let survey = || Ok(Survey { world, instances: library::all_instances(world)?, entities: entities::all(world)? });
    let survey = survey().unwrap_or_else(|refusal| {
        problems.push(Problem::unreadable(refusal));
        Survey { world, instances: Vec::new(), entities: Vec::new() }
    });
    let checks: Vec<_> = CHECKS.iter().filter(|check| check.rules.iter().copied().any(&is_wanted)).collect();
    problems.par_extend(
        checks
            .par_iter()
            .flat_map(|check| (check.run)(&survey).unwrap_or_else(|refusal| vec![Problem::unreadable(refusal)])),
    );
    for problem in &mut problems {
        problem.waiver = waiver_of(world, problem.rule, &problem.object);
        problem.spot.iter_mut().for_each(|spot| spot.at = world.size().wrap(spot.at));
    }
    let rank = |problem: &Problem| (problem.severity(), all_rules().position(|rule| rule == problem.rule));
    problems.sort_by(|a, b| (rank(a), &a.message, a.spot).cmp(&(rank(b), &b.message, b.spot)));
    problems.dedup_by(|a, b| (a.rule, &a.message, a.spot) == (b.rule, &b.message, b.spot));
    problems
}

/// Every problem, errors first. Waived warnings are among them, marked.
pub fn run(world: &World) -> Vec<Problem> {
    run_checks(world, |_| true)
}

/// Only what stops an export.
pub fn errors(world: &World) -> Vec<Problem> {
    run_checks(world, |rule| rule.severity() == Severity::Error)
}

pub fn of_rule(world: &World, rule: Rule) -> Vec<Problem> {
    run_checks(world, |other| other == rule).into_iter().filter(|problem| problem.rule == rule).collect()
}

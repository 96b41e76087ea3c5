//! Running the checks once.

use std::sync::Arc;

use super::checker::{Checker, run_task};
use super::listing::{Problems, joined};
use super::memory::Memory;
use super::problem::{Fix, Problem, Rule, Severity};
use super::survey::Survey;
use crate::edit::outcome::{Outcome, Refusal};
use crate::world::World;

fn owned(problems: &[Arc<Problem>]) -> Vec<Problem> {
    problems.iter().map(|problem| Problem::clone(problem)).collect()
}

/// Every problem, errors first. Waived warnings are among them, marked.
pub fn run(world: &World) -> Vec<Problem> {
    let [errors, warnings] = [Severity::Error, Severity::Warning].map(|severity| Checker::of(severity).check(world));
    owned(&joined(&errors, &warnings))
}

/// Only what stops an export.
pub fn errors(world: &World) -> Problems {
    Checker::of(Severity::Error).check(world)
}

pub fn of_rule(world: &World, rule: Rule) -> Vec<Problem> {
    let mut problems = owned(&Checker::of_rules(|other| other == rule).check(world));
    problems.retain(|problem| problem.rule == rule);
    problems
}

/// A quick fix of a problem that was found in an earlier world, as it is in this one. An old fix might do harm, so
/// the one task that found the problem runs again.
pub fn fix_again(world: &World, problem: &Problem, label: &str) -> Outcome<Fix> {
    let world = world.planet();
    let memory = Memory::default();
    let mut found = problem.found_by.iter().flat_map(|task| run_task(&Survey::new(&world, &memory), task));
    let same = found.find(|now| {
        (now.rule, &now.object, &now.message, now.spot)
            == (problem.rule, &problem.object, &problem.message, problem.spot)
    });
    same.and_then(|now| now.fixes.into_iter().find(|fix| fix.label == label))
        .ok_or_else(|| Refusal("That problem has changed or gone since it was listed".into()))
}

//! Keeping the problems in order and without repeats, as tasks find them and withdraw them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::input::Task;
use super::problem::{Problem, Rule, Severity};
use super::rules::all_rules;
use crate::world::{PlacementId, Spot};

/// Problems in the order that they are listed. Waived warnings are among them, marked.
pub type Problems = Arc<[Arc<Problem>]>;

/// Decides which of several reports of one problem is listed: the least. The number counts within its task.
type Precedence = (Vec<PlacementId>, Option<Task>, usize);

/// A problem's place in the list. The number is its rule's.
type Place = (Severity, Option<usize>, String, Option<Spot>, Precedence);

fn place(problem: &Problem, precedence: &Precedence) -> Place {
    let rank = all_rules().position(|rule| rule == problem.rule);
    (problem.severity(), rank, problem.message.clone(), problem.spot, precedence.clone())
}

#[derive(Default)]
pub struct Listing {
    /// The reports that share an identity. Only the first of each is in `listed`.
    repeats: BTreeMap<(Rule, String), BTreeMap<Precedence, Arc<Problem>>>,
    listed: BTreeMap<Place, Arc<Problem>>,
    /// The list as it was last asked for, unless it has changed since.
    latest: Option<Problems>,
}

impl Listing {
    /// Replaces what one task found.
    pub fn replace(&mut self, old: &[Arc<Problem>], new: &[Arc<Problem>]) {
        old.iter().enumerate().for_each(|(number, problem)| self.set(number, problem, false));
        new.iter().enumerate().for_each(|(number, problem)| self.set(number, problem, true));
    }

    fn set(&mut self, number: usize, problem: &Arc<Problem>, is_found: bool) {
        self.latest = None;
        let precedence = (problem.precedence.clone(), problem.found_by.clone(), number);
        let identity = problem.identity.clone().map(|identity| (problem.rule, identity));
        let mut reports = match &identity {
            Some(identity) => self.repeats.remove(identity).unwrap_or_default(),
            None => [(precedence.clone(), problem.clone())].into(),
        };
        if let Some((precedence, first)) = reports.first_key_value() {
            self.listed.remove(&place(first, precedence));
        }
        if is_found {
            reports.insert(precedence, problem.clone());
        } else {
            reports.remove(&precedence);
        }
        if let Some((precedence, first)) = reports.first_key_value() {
            self.listed.insert(place(first, precedence), first.clone());
            self.repeats.extend(identity.map(|identity| (identity, reports)));
        }
    }

    pub fn problems(&mut self) -> Problems {
        let list = || {
            let mut problems: Vec<_> = self.listed.values().cloned().collect();
            problems.dedup_by(|a, b| (a.rule, a.spot, &a.message) == (b.rule, b.spot, &b.message));
            problems.into()
        };
        self.latest.get_or_insert_with(list).clone()
    }
}

/// One list of what the checks for errors and the checks for warnings found. Both come across unreadable files.
pub fn joined(errors: &[Arc<Problem>], warnings: &[Arc<Problem>]) -> Problems {
    let unreadable = |problems: &[Arc<Problem>]| problems.partition_point(|problem| problem.rule == Rule::UNREADABLE);
    let (first, errors) = errors.split_at(unreadable(errors));
    let (second, warnings) = warnings.split_at(unreadable(warnings));
    let mut seen = BTreeSet::new();
    let mut files: Vec<_> = first.iter().chain(second).filter(|problem| seen.insert(problem.message.clone())).collect();
    files.sort_by(|a, b| a.message.cmp(&b.message));
    files.into_iter().chain(errors).chain(warnings).cloned().collect()
}

//! Keeping the problems of a world up to date as it is edited.

use std::collections::BTreeSet;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::changes;
use super::input::{Input, Subject, Task};
use super::interface::Each;
use super::listing::{Listing, Problems};
use super::memory::{Memory, Reader};
use super::problem::{Problem, Rule, Severity};
use super::rules::CHECKS;
use super::survey::Survey;
use super::waivers::Waivers;
use crate::world::{ChunkPos, DocumentKey, World};

/// What a task found.
struct Done {
    problems: Vec<Arc<Problem>>,
    _reader: Arc<Reader>,
}

/// Runs some of the checks. The first run checks the whole world, and each later one only what has changed.
pub struct Checker {
    /// Indices into `CHECKS`.
    checks: Vec<usize>,
    /// The world of the last run. It is none during a run, so that the run after a panic starts afresh.
    world: Option<World>,
    memory: Memory,
    waivers: Waivers,
    /// A task that found nothing and read only its own subject has no entry.
    done: FxHashMap<Task, Done>,
    listing: Listing,
    tasks_run: usize,
}

/// Reads documents in parallel. The tasks report those that cannot be read.
fn load(world: &World, keys: &[DocumentKey]) {
    keys.par_iter().for_each(|key| _ = world.document(key));
}

/// What a task finds, before any waiver.
pub(super) fn run_task(survey: &Survey, task: &Task) -> Vec<Problem> {
    let found = CHECKS[task.check].passes[task.pass].run(survey, &task.subject);
    survey.note_failure(&found);
    let mut problems = found.unwrap_or_else(|refusal| vec![Problem::unreadable(refusal)]);
    for problem in &mut problems {
        problem.spot = problem.spot.map(|spot| spot.wrapped(survey.size()));
        problem.found_by = Some(task.clone());
    }
    problems
}

impl Checker {
    /// One that finds the problems of some severity. Errors and warnings are found apart, because an export needs only
    /// the errors, which take far less time.
    pub fn of(severity: Severity) -> Self {
        Self::of_rules(|rule| rule.severity() == severity)
    }

    /// One that runs each check that has a wanted rule.
    pub fn of_rules(is_wanted: impl Fn(Rule) -> bool) -> Self {
        Self {
            checks: (0..CHECKS.len()).filter(|&check| CHECKS[check].rules.iter().copied().any(&is_wanted)).collect(),
            world: None,
            memory: Memory::default(),
            waivers: Waivers::default(),
            done: FxHashMap::default(),
            listing: Listing::default(),
            tasks_run: 0,
        }
    }

    /// The problems of a world, which may be any earlier or later version of the last one.
    pub fn check(&mut self, world: &World) -> Problems {
        let world = world.planet();
        let tasks = self.world.take().and_then(|before| self.follow(&before, &world));
        let tasks = tasks.unwrap_or_else(|| self.start_afresh(&world));
        let results: Vec<_> = tasks.par_iter().map(|task| self.run(&world, task)).collect();
        self.tasks_run = tasks.len();
        for (task, done) in tasks.into_iter().zip(results) {
            let old = self.done.remove(&task);
            let [before, now] = [&old, &done].map(|done| done.as_ref().map_or(&[][..], |done| &done.problems[..]));
            self.listing.replace(before, now);
            self.done.extend(done.map(|done| (task, done)));
        }
        self.world = Some(world);
        self.listing.problems()
    }

    /// How many tasks the last run took.
    pub fn tasks_run(&self) -> usize {
        self.tasks_run
    }

    fn passes(&self) -> impl Iterator<Item = (usize, usize, &'static Each)> {
        let of_check = |&check: &usize| (0..).zip(CHECKS[check].passes).map(move |(pass, each)| (check, pass, each));
        self.checks.iter().flat_map(of_check)
    }

    fn tasks_for(&self, subject: Subject) -> impl Iterator<Item = Task> {
        let passes: Vec<_> = self.passes().filter(|(.., each)| each.looks_at(&subject)).collect();
        passes.into_iter().map(move |(check, pass, _)| Task { check, pass, subject: subject.clone() })
    }

    /// Forgets everything, and gives every task.
    fn start_afresh(&mut self, world: &World) -> Vec<Task> {
        let keys: Vec<_> = world.document_keys().cloned().collect();
        load(world, &keys);
        *self = Self { checks: self.checks.clone(), waivers: Waivers::of(world), ..Self::of_rules(|_| false) };
        let needs_chunks = self.tasks_for(Subject::Chunk(ChunkPos::default())).next().is_some();
        let chunks = needs_chunks.then(|| world.built_chunks()).into_iter().flatten().map(Subject::Chunk);
        let subjects = [Subject::Project].into_iter().chain(keys.into_iter().map(Subject::Document)).chain(chunks);
        subjects.flat_map(|subject| self.tasks_for(subject)).collect()
    }

    /// The tasks whose results may differ between two worlds, or none if any may.
    fn follow(&mut self, before: &World, after: &World) -> Option<Vec<Task>> {
        // A project that was opened again differs in every file, until they are read and can be compared.
        load(after, &after.changes_since(before));
        let documents = after.changes_since(before);
        let inputs = changes::between(before, after, &documents)?;
        if documents.iter().any(|key| matches!(key, DocumentKey::Waiver(_))) {
            self.waivers = Waivers::of(after);
        }
        let subjects = inputs.iter().filter_map(Input::subject);
        let mut tasks: BTreeSet<_> = subjects.flat_map(|subject| self.tasks_for(subject)).collect();
        tasks.extend(self.memory.follow(after, inputs));
        Some(tasks.into_iter().collect())
    }

    fn run(&self, world: &World, task: &Task) -> Option<Done> {
        let survey = Survey::new(world, &self.memory);
        let mut problems = run_task(&survey, task);
        for problem in problems.iter_mut().filter(|problem| problem.severity() == Severity::Warning) {
            survey.reading([Input::Waivers(problem.object.clone())]);
            problem.waiver = self.waivers.find(problem.rule, &problem.object);
        }
        let mut inputs = survey.into_inputs();
        task.subject.input().into_iter().for_each(|own| _ = inputs.remove(&own));
        (!problems.is_empty() || !inputs.is_empty()).then(|| Done {
            problems: problems.into_iter().map(Arc::new).collect(),
            _reader: self.memory.note(Reader::Task(task.clone()), inputs),
        })
    }
}

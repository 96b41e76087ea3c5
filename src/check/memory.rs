//! What is kept from one run of the checks to the next: the facts that were worked out, and who read what.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::input::{FactKey, Input, Task, Topic};
use crate::edit::outcome::Outcome;
use crate::world::World;

/// Something that is slow to work out, and that several tasks or several runs of one task need.
///
/// [`Survey::fact`] works it out once, and it is kept until an edit changes what it read.
pub trait Fact: Send + Sync + Sized + 'static {
    /// What it is about.
    type Of: Into<Topic> + Copy + Send + Sync + 'static;

    /// It must not use rayon, because other threads may be waiting for the result.
    fn work_out(survey: &Survey, of: Self::Of) -> Outcome<Self>;

    /// Whether it came out as before, so that its readers need not run again.
    fn is_unchanged(&self, _before: &Self) -> bool {
        false
    }
}

/// A task or a fact. It is told of changes to its inputs for as long as its `Arc` lives.
pub enum Reader {
    Task(Task),
    Fact(FactKey),
}

type Value = Outcome<Arc<dyn Any + Send + Sync>>;

/// Works a fact out again, and says whether it equals an earlier value.
type Comparison = dyn Fn(&Survey, &Value) -> bool + Send + Sync;

struct Known {
    value: Value,
    still_holds: Box<Comparison>,
    _reader: Arc<Reader>,
}

#[derive(Default)]
pub struct Memory {
    facts: Mutex<FxHashMap<FactKey, Arc<OnceLock<Known>>>>,
    readers: Mutex<FxHashMap<Input, Vec<Weak<Reader>>>>,
}

/// No rule runs while one of these locks is held, so a panic leaves nothing half changed under it.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Memory {
    /// Notes what a reader has read, until the result is dropped.
    pub fn note(&self, reader: Reader, inputs: FxHashSet<Input>) -> Arc<Reader> {
        let reader = Arc::new(reader);
        let mut readers = locked(&self.readers);
        for input in inputs {
            let list = readers.entry(input).or_default();
            // Sweeping only when the list is full keeps the cost of each push constant on average.
            if list.len() == list.capacity() {
                list.retain(|other| other.strong_count() > 0);
                list.reserve(list.len());
            }
            list.push(Arc::downgrade(&reader));
        }
        reader
    }

    fn is_read(&self, input: &Input) -> bool {
        locked(&self.readers).get(input).is_some_and(|list| list.iter().any(|reader| reader.strong_count() > 0))
    }

    /// Brings the facts up to date with a world in which some inputs have changed, and gives the tasks to run again.
    pub fn follow(&self, world: &World, mut changed: Vec<Input>) -> Vec<Task> {
        let mut tasks = Vec::new();
        while !changed.is_empty() {
            let mut stale = Vec::new();
            for input in &changed {
                let readers = locked(&self.readers).remove(input).unwrap_or_default();
                for reader in readers.iter().filter_map(Weak::upgrade) {
                    match &*reader {
                        Reader::Task(task) => tasks.push(task.clone()),
                        Reader::Fact(key) => stale.extend(locked(&self.facts).remove_entry(key)),
                    }
                }
            }
            stale.retain(|&(key, _)| self.is_read(&Input::Fact(key)));
            let holds = |known: &Known| (known.still_holds)(&Survey::new(world, self), &known.value);
            let differing = stale.into_par_iter().filter(|(_, known)| !known.get().is_some_and(holds));
            changed = differing.map(|(key, _)| Input::Fact(key)).collect();
        }
        tasks
    }
}

/// A view of the world that records what is read through it. `survey.rs` has the ways to read.
pub struct Survey<'a> {
    world: &'a World,
    memory: &'a Memory,
    inputs: RefCell<FxHashSet<Input>>,
}

impl<'a> Survey<'a> {
    pub(super) fn new(world: &'a World, memory: &'a Memory) -> Self {
        Self { world, memory, inputs: RefCell::default() }
    }

    /// The world, for reading nothing but these inputs.
    pub(super) fn reading(&self, inputs: impl IntoIterator<Item = Input>) -> &'a World {
        self.inputs.borrow_mut().extend(inputs);
        self.world
    }

    /// A failure does not say which file caused it, so any edit may mend it.
    pub(super) fn note_failure<T>(&self, outcome: &Outcome<T>) {
        self.reading(outcome.is_err().then_some(Input::Everything));
    }

    pub(super) fn into_inputs(self) -> FxHashSet<Input> {
        self.inputs.into_inner()
    }

    /// A fact, which is worked out only if it is not known yet.
    pub fn fact<F: Fact>(&self, of: F::Of) -> Outcome<Arc<F>> {
        let key = (TypeId::of::<F>(), of.into());
        self.reading([Input::Fact(key)]);
        let cell = locked(&self.memory.facts).entry(key).or_default().clone();
        let known = cell.get_or_init(|| {
            let survey = Survey::new(self.world, self.memory);
            let outcome = F::work_out(&survey, of);
            survey.note_failure(&outcome);
            let still_holds = move |survey: &Survey, before: &Value| match (survey.fact::<F>(of), before) {
                (Ok(now), Ok(before)) => before.downcast_ref::<F>().is_some_and(|before| now.is_unchanged(before)),
                _ => false,
            };
            Known {
                _reader: self.memory.note(Reader::Fact(key), survey.into_inputs()),
                value: outcome.map(|fact| Arc::new(fact) as Arc<dyn Any + Send + Sync>),
                still_holds: Box::new(still_holds),
            }
        });
        Ok(known.value.clone()?.downcast().unwrap_or_else(|_| unreachable!("a fact's type is part of its key")))
    }
}

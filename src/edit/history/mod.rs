//! The world being edited, and the steps that led to it.

mod locks;
pub mod log;
pub mod transcript;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fmt;

use undo::Record;

use self::log::{Done, Logged};
use self::transcript::Syntax;
use super::command::batch::Batch;
use super::command::context::{Context, Effects, Floating};
use super::command::cursor::Cursor;
use super::outcome::Outcome;
use crate::merge::{self, Side};
use crate::world::{DocumentKey, PrefabId, Sides, Slot, World};

pub use self::locks::Lock;

/// Steps share every block that they did not change, so one costs a few kilobytes.
const MAX_STEPS: usize = 2000;

/// One undoable step: the documents that it changed. Doing and undoing it are the same swap.
pub struct Edit {
    label: String,
    /// The commands that made it.
    log: Vec<Logged>,
    /// The undo crate lends steps only to read, and a change on disk must go into them.
    documents: RefCell<Vec<(DocumentKey, Option<Slot>)>>,
}

impl undo::Edit for Edit {
    type Target = World;
    type Output = ();

    fn edit(&mut self, world: &mut World) {
        for (key, slot) in self.documents.get_mut() {
            *slot = world.swap(key.clone(), slot.take());
        }
    }

    fn undo(&mut self, world: &mut World) {
        self.edit(world);
    }
}

impl fmt::Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.label)
    }
}

/// Changes go into a draft that every view shows at once. Committing makes one step of them all.
pub struct History {
    committed: World,
    draft: World,
    /// What is on disk, or an untitled world as it began. Recovered work that was never saved has neither.
    saved: Option<World>,
    /// What the draft will be called.
    label: String,
    /// The commands that made the draft.
    log: Vec<Logged>,
    floating: Option<Floating>,
    record: Record<Edit>,
    pub locks: BTreeSet<Lock>,
}

impl History {
    pub fn new(world: World) -> Self {
        Self {
            draft: world.clone(),
            saved: Some(world.clone()),
            committed: world,
            label: String::new(),
            log: Vec::new(),
            floating: None,
            locks: BTreeSet::new(),
            record: Record::builder().limit(MAX_STEPS).build(),
        }
    }

    pub fn world(&self) -> &World {
        &self.draft
    }

    /// The world without the draft.
    pub fn committed(&self) -> &World {
        &self.committed
    }

    /// The tiles that were last moved, for a further move to carry on from.
    pub fn floating(&self) -> Option<&Floating> {
        self.floating.as_ref()
    }

    /// Runs commands on the draft. If one is refused, none leaves a trace. A new label starts a new step.
    pub fn draft(&mut self, label: &str, cursor: Cursor, batch: Batch) -> Outcome<Effects> {
        if label != self.label {
            self.commit();
        }
        let mut context = Context::new(self.draft.clone(), cursor);
        context.drag_start = Some(self.committed.clone());
        context.floating = self.floating.clone();
        self.add_to_draft(label, Done::run(context, batch)?)
    }

    fn add_to_draft(&mut self, label: &str, Done { context, log }: Done) -> Outcome<Effects> {
        self.locks.iter().try_for_each(|lock| lock.check(&self.draft, &context.world))?;
        for logged in log {
            if !self.log.last_mut().is_some_and(|last| last.absorb(&logged)) {
                self.log.push(logged);
            }
        }
        self.draft = context.world;
        self.floating = context.floating;
        self.label = label.into();
        Ok(context.effects)
    }

    /// Makes one step of commands that were run on this same world in the background.
    pub fn record(&mut self, label: &str, done: Done) -> Outcome<Effects> {
        self.commit();
        let effects = self.add_to_draft(label, done)?;
        self.commit();
        Ok(effects)
    }

    /// Makes one step of taking a whole other world, as recovering unsaved work does. No script can repeat that step.
    pub fn replace(&mut self, label: &str, world: World) -> Outcome {
        self.record(label, Done { context: Context::new(world, Cursor::default()), log: Vec::new() }).map(drop)
    }

    /// The steps that are done, after the first `skipped`, as a script for `skywright apply`.
    pub fn script(&self, skipped: usize, syntax: Syntax) -> Outcome<String> {
        let done = self.record.entries().take(self.head()).skip(skipped).map(AsRef::as_ref);
        let steps: Vec<_> = done.map(|step: &Edit| (step.label.as_str(), &step.log[..])).collect();
        transcript::write(&steps, syntax)
    }

    /// Records the draft as one step, unless it changed nothing.
    pub fn commit(&mut self) {
        let keys = self.draft.changes_since(&self.committed);
        if !keys.is_empty() {
            let documents = keys.into_iter().map(|key| (key.clone(), self.draft.slot(&key).cloned()));
            let documents = RefCell::new(documents.collect());
            self.record.edit(
                &mut self.committed,
                Edit { label: std::mem::take(&mut self.label), log: std::mem::take(&mut self.log), documents },
            );
        }
        self.cancel();
    }

    pub fn cancel(&mut self) {
        self.draft = self.committed.clone();
        self.log.clear();
    }

    /// Shows a vessel's decks in place of the planet, or with none the planet again. That is no step.
    pub fn show(&mut self, vessel: Option<PrefabId>) -> Outcome {
        self.commit();
        self.committed = vessel.map_or_else(
            || Ok(self.committed.planet()),
            |vessel| self.committed.only_vessel(Default::default(), vessel),
        )?;
        self.cancel();
        Ok(())
    }

    /// Merges in what has changed on disk. That is no step: it goes into every step, so that undo takes back only our own.
    ///
    /// Files that cannot be merged take the side given. Without one nothing changes, and they are returned.
    pub fn take_in(&mut self, disk: &World, on_clash: Option<Side>) -> Result<(), Vec<DocumentKey>> {
        self.commit();
        let base = self.saved.clone().unwrap_or_else(|| disk.clone());
        let mut clashes = Vec::new();
        let merged = |key: &DocumentKey, ours: Option<&Slot>| {
            let base = base.slot(key);
            let theirs = disk.slot(key);
            if base.zip(ours).is_some_and(|(base, ours)| base.is_same(ours)) {
                return Ok(theirs.and_then(merge::sides_of));
            }
            merge::files(
                key,
                [base, ours, theirs].map(|slot| slot.and_then(merge::sides_of)).each_ref().map(Option::as_ref),
            )
        };
        let keys = disk.changes_since(&base);
        let mut world = self.committed.clone();
        for key in &keys {
            let slot =
                merged(key, world.slot(key)).map(|sides| sides.map(Slot::from)).unwrap_or_else(|merge::Clash| {
                    clashes.push(key.clone());
                    on_clash.unwrap_or(Side::Ours).of(&world, disk).slot(key).cloned()
                });
            world.swap(key.clone(), slot);
        }
        if on_clash.is_none() && !clashes.is_empty() {
            return Err(clashes);
        }
        for entry in self.record.entries() {
            for (key, slot) in
                entry.as_ref().documents.borrow_mut().iter_mut().filter(|(key, _)| keys.binary_search(key).is_ok())
            {
                let past = merged(key, slot.as_ref()).map(|sides| sides.map(|sides| Sides::from(sides.theirs).into()));
                *slot = past.unwrap_or_else(|merge::Clash| disk.slot(key).cloned());
            }
        }
        (self.committed, self.saved) = (world, Some(disk.clone()));
        self.cancel();
        Ok(())
    }

    /// How many steps are done.
    pub fn head(&self) -> usize {
        self.record.head()
    }

    /// Every step, done or undone, oldest first.
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.record.entries().map(|entry| entry.as_ref().label.as_str())
    }

    /// Undoes or redoes until `head` steps are done.
    pub fn go_to(&mut self, head: usize) {
        self.commit();
        self.record.go_to(&mut self.committed, head);
        self.cancel();
    }

    pub fn undo(&mut self) {
        self.commit();
        self.go_to(self.head().saturating_sub(1));
    }

    pub fn redo(&mut self) {
        self.commit();
        self.go_to((self.head() + 1).min(self.record.len()));
    }

    pub fn can_undo(&self) -> bool {
        self.record.can_undo() || !self.draft.is_same(&self.committed)
    }

    pub fn can_redo(&self) -> bool {
        self.record.can_redo()
    }

    /// The head at which the project was last saved.
    pub fn saved_head(&self) -> Option<usize> {
        self.record.saved()
    }

    pub fn is_saved(&self) -> bool {
        self.saved.as_ref().is_some_and(|saved| !self.draft.has_changed_since(saved))
    }

    /// Says what is on disk now. Edits may have been made since it was handed over for saving.
    pub fn mark_saved(&mut self, saved: Option<&World>) {
        self.saved = saved.cloned();
        if self.is_saved() { self.record.set_saved() } else { self.record.clear_saved() }
    }
}

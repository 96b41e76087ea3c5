//! What an import did, and what it had to leave out or change.

use std::collections::{BTreeMap, BTreeSet};

use crate::world::{PrefabId, TileRect};

pub struct Report {
    pub summary: String,
    pub notes: Notes,
    /// The prefab that was made.
    pub prefab: Option<PrefabId>,
    /// The tiles of the world that changed.
    pub area: Option<TileRect>,
}

/// What could not be carried over as it was: each reason, with the names that it applies to.
#[derive(Clone, Debug, Default)]
pub struct Notes(BTreeMap<&'static str, BTreeSet<String>>);

impl Notes {
    pub fn add(&mut self, reason: &'static str, name: impl ToString) {
        self.0.entry(reason).or_default().insert(name.to_string());
    }

    pub fn extend(&mut self, more: Self) {
        more.0.into_iter().for_each(|(reason, names)| self.0.entry(reason).or_default().extend(names));
    }

    /// One for each reason.
    pub fn lines(&self) -> Vec<String> {
        let line =
            |(reason, names): (_, &BTreeSet<String>)| format!("{reason}: {}", Vec::from_iter(names.clone()).join(", "));
        self.0.iter().map(line).collect()
    }
}

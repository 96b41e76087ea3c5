//! What an import did, and what it had to leave out or change.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::Serialize;

use super::collision_source::CollisionSource;
use crate::world::{PrefabId, TileRect};

/// The most files that an error names, and the most names in a line of a digest.
const MOST_NAMED: usize = 20;

#[derive(Default)]
pub struct Report {
    pub summary: String,
    /// Each file that something was lost from, in the order that they were imported.
    pub notes: Vec<(PathBuf, Notes)>,
    /// Those that were made or updated.
    pub prefabs: Vec<PrefabId>,
    /// How many maps or sheets were updated.
    pub updated: usize,
    /// How many maps lie on the world.
    pub placed: usize,
    /// How many the maps hold.
    pub entities: usize,
    pub new_tiles: usize,
    /// What was taken to block walking.
    pub collision: Vec<CollisionSource>,
    /// The tiles of the world that changed.
    pub area: Option<TileRect>,
}

/// Something in a file that could not be carried over as it was.
#[derive(Serialize)]
pub struct Loss {
    pub file: String,
    pub what: String,
}

impl Report {
    pub fn add_notes(&mut self, file: &Path, notes: Notes) {
        match self.notes.iter_mut().rfind(|(held, _)| held == file) {
            Some((_, held)) => held.extend(notes),
            None if notes.0.is_empty() => {}
            None => self.notes.push((file.into(), notes)),
        }
    }

    /// The summary of an import that has not been kept yet.
    pub fn foreseen(&self) -> String {
        let verbs = [("Imported ", "Would import "), ("Updated ", "Would update "), ("Added ", "Would add ")];
        let line = |line: &str| {
            let changed = verbs.iter().find_map(|(past, future)| Some(format!("{future}{}", line.strip_prefix(past)?)));
            changed.unwrap_or(line.into())
        };
        Vec::from_iter(self.summary.lines().map(line)).join("\n")
    }

    /// Every loss, file by file.
    pub fn losses(&self) -> Vec<Loss> {
        let of_file = |(file, notes): &(PathBuf, Notes)| {
            let file = file.display().to_string();
            notes.lines().into_iter().map(move |what| Loss { file: file.clone(), what })
        };
        self.notes.iter().flat_map(of_file).collect()
    }

    /// A line for each kind of loss. With several files, it says which they are, and shortens long lists.
    pub fn digest(&self) -> Vec<String> {
        if let [(_, notes)] = &self.notes[..] {
            return notes.lines();
        }
        let mut kinds = BTreeMap::<_, (BTreeSet<String>, Vec<String>)>::new();
        for (file, notes) in &self.notes {
            for (&reason, names) in &notes.0 {
                let (all, files) = kinds.entry(reason).or_default();
                all.extend(names.iter().cloned());
                files.push(file.file_name().unwrap_or_default().display().to_string());
            }
        }
        let line = |(reason, (names, files)): (_, (BTreeSet<_>, _))| {
            format!(
                "{reason}: {} (in {})",
                shortened(Vec::from_iter(names), MOST_NAMED, ", "),
                shortened(files, 3, ", ")
            )
        };
        kinds.into_iter().map(line).collect()
    }
}

fn shortened(mut items: Vec<String>, most: usize, between: &str) -> String {
    if items.len() > most + 1 {
        let more = format!("and {} more", items.len() - most);
        items.splice(most.., [more]);
    }
    items.join(between)
}

/// Every result, or else an error that tells of each that failed.
pub fn all_or_none<T>(results: Vec<Result<T>>) -> Result<Vec<T>> {
    let errors = results.iter().filter_map(|result| Some(format!("{:#}", result.as_ref().err()?)));
    let errors = Vec::from_iter(errors);
    ensure!(errors.len() < 2, "{} maps cannot be imported:\n{}", errors.len(), shortened(errors, MOST_NAMED, "\n"));
    results.into_iter().collect()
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

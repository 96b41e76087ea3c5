//! Importing as a command, for the window and for scripts.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::collision_source::CollisionSource;
use super::options::{Assignment, Options, Target};
use super::report::Report;
use super::run::Import;
use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::shape::At;
use crate::edit::command::things::Thing;
use crate::edit::outcome::{Outcome, Refusal};
use crate::progress::Progress;
use crate::world::text::is_default;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ImportFile {
    /// It may be a folder.
    pub file: PathBuf,
    /// Further files of the same import.
    #[serde(default, skip_serializing_if = "is_default")]
    pub with: Vec<PathBuf>,
    #[serde(rename = "as", default, skip_serializing_if = "is_default")]
    pub target: Option<Target>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: Option<At>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub layers: Vec<Assignment>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub collision: Option<Vec<CollisionSource>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub reroll: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub update: bool,
}

fn refusal(error: anyhow::Error) -> Refusal {
    Refusal(format!("{error:#}"))
}

impl ImportFile {
    pub fn new(files: &[PathBuf], Options { target, name, at, layers, collision, reroll, update }: Options) -> Self {
        let (file, with) = files.split_first().map(|(file, with)| (file.clone(), with.into())).unwrap_or_default();
        Self { file, with, target, name, at: at.map(At), layers, collision, reroll, update }
    }

    /// Runs it on its files once they have been read.
    pub fn run_on(&self, import: &Import, context: &mut Context, progress: &Progress) -> Outcome<Report> {
        let Self { target, name, at, layers, collision, reroll, update, .. } = self.clone();
        let options = Options { target, name, at: at.map(|at| at.0), layers, collision, reroll, update };
        let report = import.apply_with(&mut context.world, &options, progress).map_err(refusal)?;
        context.effects.things.extend(report.prefabs.iter().copied().map(Thing::Prefab));
        context.effects.area = report.area;
        context.effects.notes.push(report.summary.clone());
        context.effects.notes.extend(report.digest());
        Ok(report)
    }
}

impl Command for ImportFile {
    fn run(&self, context: &mut Context) -> Outcome {
        let files = Vec::from_iter([&self.file].into_iter().chain(&self.with).cloned());
        let progress = Progress::default();
        self.run_on(&Import::read_all(&files, &progress).map_err(refusal)?, context, &progress).map(drop)
    }
}

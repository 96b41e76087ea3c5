//! Importing as a command, for the window and for scripts.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::collision_source::CollisionSource;
use super::options::{Assignment, Options, Target};
use super::run::Import;
use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::shape::At;
use crate::edit::command::things::Thing;
use crate::edit::outcome::{Outcome, Refusal};
use crate::world::text::is_default;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ImportFile {
    pub file: PathBuf,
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
}

impl ImportFile {
    pub fn new(file: PathBuf, Options { target, name, at, layers, collision }: Options) -> Self {
        Self { file, target, name, at: at.map(At), layers, collision }
    }
}

impl Command for ImportFile {
    fn run(&self, context: &mut Context) -> Outcome {
        let options = Options {
            target: self.target,
            name: self.name.clone(),
            at: self.at.map(|at| at.0),
            layers: self.layers.clone(),
            collision: self.collision.clone(),
        };
        let report = Import::read(&self.file).and_then(|import| import.apply(&mut context.world, &options));
        let report = report.map_err(|error| Refusal(format!("{error:#}")))?;
        context.effects.things.extend(report.prefab.map(Thing::Prefab));
        context.effects.area = report.area;
        context.effects.notes.push(report.summary);
        context.effects.notes.extend(report.notes.lines());
        Ok(())
    }
}

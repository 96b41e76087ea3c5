//! One thing that is wrong, where it is, and how to fix it.

use std::fmt;
use std::sync::Arc;

use super::input::Task;
use crate::edit::command::batch::Batch;
use crate::edit::outcome::{Outcome, Refusal};
use crate::world::{EntityId, Floor, ObjectId, PlacementId, PrefabId, Spot, TilePos, WaiverId, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// It stops an export.
    Error,
    Warning,
}

/// Something that a project should keep to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rule {
    name: &'static str,
    severity: Severity,
}

impl Rule {
    /// Any check can come across a file that cannot be read.
    pub const UNREADABLE: Self = Self::error("unreadable");

    pub const fn error(name: &'static str) -> Self {
        Self { name, severity: Severity::Error }
    }

    pub const fn warning(name: &'static str) -> Self {
        Self { name, severity: Severity::Warning }
    }

    /// What waivers and build scripts call it.
    pub fn name(self) -> &'static str {
        self.name
    }

    pub fn severity(self) -> Severity {
        self.severity
    }
}

/// A quick fix. Its commands are worked out only when it is chosen, because that can be slow.
#[derive(Clone)]
pub struct Fix {
    pub label: &'static str,
    plan: Arc<Planner>,
}

type Planner = dyn Fn(&World) -> Outcome<Batch> + Send + Sync;

impl Fix {
    /// Commands that work from the world's street, whatever is open, unless they bring their own cursor.
    pub fn commands(&self, world: &World) -> Outcome<Batch> {
        let batch = (self.plan)(world)?;
        Ok(Batch::at(batch.cursor.clone().unwrap_or_default(), batch))
    }
}

#[derive(Clone)]
pub struct Problem {
    pub rule: Rule,
    /// A stable name for what it is about, which survives moves and renames. Waivers refer to it.
    pub object: String,
    pub message: String,
    pub spot: Option<Spot>,
    /// The vessel in whose own tiles `spot` is.
    pub vessel: Option<PrefabId>,
    /// The instance to open for fixing it.
    pub inside: Vec<PlacementId>,
    /// What to select there.
    pub placement: Option<PlacementId>,
    pub entity: Option<EntityId>,
    pub overmap_object: Option<ObjectId>,
    /// The tiles that it is about, relative to its spot, where they are more than one.
    pub extent: Option<crate::world::TileRect>,
    pub fixes: Vec<Fix>,
    pub waiver: Option<WaiverId>,
    /// Of the problems of one rule that share an identity, only the first is listed.
    pub(super) identity: Option<String>,
    /// Decides which is first, before the order of the tasks does.
    pub(super) precedence: Vec<PlacementId>,
    pub(super) found_by: Option<Task>,
}

impl Severity {
    pub fn name(self) -> &'static str {
        if self == Self::Error { "error" } else { "warning" }
    }
}

impl Problem {
    pub(super) fn new(rule: Rule, object: String, message: String) -> Self {
        Self {
            rule,
            object,
            message,
            spot: None,
            vessel: None,
            inside: Vec::new(),
            placement: None,
            entity: None,
            overmap_object: None,
            extent: None,
            fixes: Vec::new(),
            waiver: None,
            identity: None,
            precedence: Vec::new(),
            found_by: None,
        }
    }

    pub(super) fn unreadable(refusal: Refusal) -> Self {
        Self::new(Rule::UNREADABLE, "project".into(), refusal.0)
    }

    pub fn severity(&self) -> Severity {
        self.rule.severity()
    }

    pub(super) fn at(self, at: TilePos, floor: Floor) -> Self {
        Self { spot: Some(Spot { at, floor }), ..self }
    }

    pub(super) fn within(self, found: Option<(Spot, Vec<PlacementId>)>) -> Self {
        let (spot, inside) = found.unzip();
        Self { spot, inside: inside.unwrap_or_default(), ..self }
    }

    /// Marks a problem that several tasks can find, such as a fault in a prefab that several buildings hold.
    pub(super) fn once_for(self, identity: String) -> Self {
        Self { identity: Some(identity), ..self }
    }

    /// Names the instance to select, for a problem that is fixed without opening it.
    pub(super) fn about(self, path: &[PlacementId]) -> Self {
        Self { placement: path.last().copied(), inside: path[..path.len().saturating_sub(1)].into(), ..self }
    }

    pub(super) fn with_fix<B: Into<Batch>>(
        mut self,
        label: &'static str,
        plan: impl Fn(&World) -> Outcome<B> + Send + Sync + 'static,
    ) -> Self {
        self.fixes.push(Fix { label, plan: Arc::new(move |world| plan(world).map(Into::into)) });
        self
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} [{}] {}", self.severity().name(), self.rule.name(), self.message)?;
        self.spot.map_or(Ok(()), |spot| write!(f, " (at {spot})"))
    }
}

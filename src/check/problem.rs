//! One thing that is wrong, where it is, and how to mend it.

use std::fmt;
use std::sync::Arc;

use crate::edit::Outcome;
use crate::world::{EntityId, Floor, ObjectId, PlacementId, PrefabId, Spot, TilePos, WaiverId, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// It stops an export.
    Error,
    Warning,
}

macro_rules! rules {
    ($($rule:ident, $name:literal, $severity:ident;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Rule {
            $($rule),+
        }

        impl Rule {
            pub const ALL: &[Self] = &[$(Self::$rule),+];

            /// What waivers and build scripts call it.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$rule => $name),+
                }
            }

            pub fn severity(self) -> Severity {
                match self {
                    $(Self::$rule => Severity::$severity),+
                }
            }
        }
    };
}

rules! {
    Unreadable, "unreadable", Error;
    MergeConflict, "merge-conflict", Error;
    PoiOverlap, "poi-overlap", Error;
    BrokenLink, "broken-link", Error;
    UnknownTile, "unknown-tile", Error;
    UnknownDefinition, "unknown-definition", Error;
    MissingArt, "missing-art", Error;
    BuildingOverlap, "building-overlap", Warning;
    NoWayIn, "no-way-in", Warning;
    NoStairs, "no-stairs", Warning;
    StairsToNowhere, "stairs-to-nowhere", Warning;
    UnsupportedFloor, "unsupported-floor", Warning;
    OpenInterior, "open-interior", Warning;
    OnWater, "building-on-water", Warning;
    OnRoad, "building-on-road", Warning;
    AcrossCliff, "building-across-cliff", Warning;
    AboveCeiling, "above-ceiling", Warning;
    FlightCollision, "flight-collision", Warning;
    LeakingHull, "leaking-hull", Warning;
    RouteCollision, "route-collision", Warning;
    LargeNetwork, "large-network", Warning;
    UnreachablePoi, "unreachable-poi", Warning;
}

#[derive(Clone)]
pub struct Fix {
    pub label: &'static str,
    pub run: Arc<Mend>,
}

type Mend = dyn Fn(&mut World) -> Outcome + Send + Sync;

#[derive(Clone)]
pub struct Problem {
    pub rule: Rule,
    /// What it is about, in a form that outlives moves and renames. A waiver names this.
    pub object: String,
    pub message: String,
    pub spot: Option<Spot>,
    /// The vessel in whose own tiles `spot` is.
    pub vessel: Option<PrefabId>,
    /// The copy to open for mending it.
    pub inside: Vec<PlacementId>,
    /// What to select there.
    pub placement: Option<PlacementId>,
    pub entity: Option<EntityId>,
    pub overmap_object: Option<ObjectId>,
    /// The tiles that it is about, relative to its spot, where they are more than one.
    pub extent: Option<crate::world::TileRect>,
    pub fixes: Vec<Fix>,
    pub waiver: Option<WaiverId>,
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
        }
    }

    pub fn severity(&self) -> Severity {
        self.rule.severity()
    }

    pub(super) fn at(self, at: TilePos, floor: Floor) -> Self {
        Self { spot: Some(Spot { at, floor }), ..self }
    }

    pub(super) fn within(self, found: Option<(Spot, &[PlacementId])>) -> Self {
        Self {
            spot: found.map(|(spot, _)| spot),
            inside: found.map(|(_, path)| path.to_vec()).unwrap_or_default(),
            ..self
        }
    }

    /// It is mended by selecting a copy, not by opening it.
    pub(super) fn about(self, path: &[PlacementId]) -> Self {
        Self { placement: path.last().copied(), inside: path[..path.len().saturating_sub(1)].into(), ..self }
    }

    pub(super) fn mended_by(
        mut self,
        label: &'static str,
        run: impl Fn(&mut World) -> Outcome + Send + Sync + 'static,
    ) -> Self {
        self.fixes.push(Fix { label, run: Arc::new(run) });
        self
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} [{}] {}", self.severity().name(), self.rule.name(), self.message)?;
        self.spot.map_or(Ok(()), |spot| write!(f, " (at {spot})"))
    }
}

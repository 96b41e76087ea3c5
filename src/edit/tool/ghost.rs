//! The preview of what a tool would do if the button were pressed or let go now.

use std::sync::Arc;

use glam::DVec2;

use crate::edit::editor::state::Editor;
use crate::edit::outcome::{Outcome, Refusal};
use crate::edit::primitives::locate::Located;
use crate::edit::primitives::pattern::Tiling;
use crate::world::{CentreLine, Entity, Key, Orientation, PrefabId, RoadProfile, Stamp, TilePos, TileRect};

#[derive(Clone, PartialEq)]
pub enum GhostFill {
    Ink,
    /// The ink, which is a pattern.
    Pattern(Tiling),
    Outline,
    Footprint,
    /// A footprint with the picture of what will stand on it.
    Prefab(PrefabId, Orientation),
    Stamp(Arc<Stamp>, Orientation),
    Entities(Vec<Entity>),
    /// Buildings, each with its footprint, and entities that move together.
    Group(Vec<(TileRect, PrefabId, Orientation)>, Vec<Entity>),
    /// The points of a polygon that is being clicked out, and last the one at the pointer.
    Points(Vec<DVec2>),
    Road(RoadGhost),
}

/// A road that is being drawn.
#[derive(Clone, PartialEq)]
pub struct RoadGhost {
    pub style: Arc<RoadProfile>,
    pub width: i32,
    /// There is none until it has two points.
    pub line: Option<CentreLine>,
    /// The last is the one at the pointer.
    pub points: Vec<DVec2>,
    /// Whether that one is on another road.
    pub is_joined: bool,
}

pub struct Ghost {
    /// In tiles, on the same side of the seam as the pointer.
    pub areas: Vec<TileRect>,
    pub fill: GhostFill,
    /// Tiles that it would lay, the lowest first.
    pub tiles: Vec<(TileRect, Key)>,
    /// Courses that it would lay something along, such as streets.
    pub lines: Vec<Vec<DVec2>>,
    /// Text beside the pointer, such as a size.
    pub caption: Option<String>,
    /// Why it would be refused.
    pub refusal: Option<Refusal>,
}

impl Ghost {
    pub fn of(areas: Vec<TileRect>, fill: GhostFill) -> Self {
        Self { areas, fill, tiles: Vec::new(), lines: Vec::new(), caption: None, refusal: None }
    }

    /// The outline of one tile.
    pub fn tile(pos: TilePos) -> Self {
        Self::of(vec![TileRect::single(pos)], GhostFill::Outline)
    }

    /// Entities as they would stand.
    pub fn entities(entities: Vec<Entity>) -> Self {
        Self::of(Vec::new(), GhostFill::Entities(entities))
    }

    /// An area with its size, and the result of checking it.
    pub fn footprint(rect: TileRect, fill: GhostFill, check: Outcome) -> Self {
        Self { caption: Some(format!("{} tiles", rect.size())), refusal: check.err(), ..Self::of(vec![rect], fill) }
    }

    /// Adds a line to the caption.
    pub fn noting(self, note: impl std::fmt::Display) -> Self {
        Self { caption: Some(self.caption.map_or(note.to_string(), |caption| format!("{caption}\n{note}"))), ..self }
    }

    /// Names any building that it would overlap. That is allowed, as for a porch on a house, but is seldom meant.
    pub fn noting_overlap(self, editor: &Editor, moving: Option<&Located>) -> Self {
        let under: Vec<_> =
            self.areas.iter().flat_map(|&area| editor.world().instances_in(area).unwrap_or_default()).collect();
        let is_other = |path: &[_]| {
            !editor.opened().starts_with(path) && moving.is_none_or(|moving| !path.starts_with(&moving.path))
        };
        match under.iter().find(|other| !other.is_poi && is_other(&other.path)) {
            Some(other) => self.noting(format_args!("Overlaps {}", other.name())),
            None => self,
        }
    }
}

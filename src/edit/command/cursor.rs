//! Where commands work: on the world or in a prefab, and on which floor.

use super::shape::{At, Shape};
use crate::edit::outcome::{Outcome, Refusal, refuse};
use crate::edit::primitives::construction;
use crate::edit::primitives::locate::{Located, locate};
use crate::edit::primitives::paint::Surface;
use crate::world::{Floor, Orientation, PlacementId, PrefabId, TilePos, TileRect, Transform, World};

/// What is open for editing.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Opened {
    #[default]
    World,
    /// An instance where it stands, as in the window. Positions and floors stay the world's.
    InPlace(Vec<PlacementId>),
    /// A POI. Positions count from its north-west corner.
    Poi(PlacementId),
    /// A prefab by itself, wherever it is placed. Positions count from its north-west corner.
    Prefab(PrefabId),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cursor {
    pub opened: Opened,
    pub floor: Floor,
}

impl Cursor {
    /// A floor of the instance at the end of a path, or of the world for an empty path.
    pub fn in_place(path: &[PlacementId], floor: Floor) -> Self {
        Self { opened: if path.is_empty() { Opened::World } else { Opened::InPlace(path.into()) }, floor }
    }

    /// Looks up what is open.
    pub fn scope(&self, world: &World) -> Outcome<Scope> {
        let find =
            |path: &[PlacementId]| locate(world, path).ok_or_else(|| Refusal("What was open no longer exists".into()));
        let open = match &self.opened {
            Opened::World => None,
            Opened::InPlace(path) => Some(find(path)?),
            Opened::Poi(id) => Some(find(&[*id])?),
            Opened::Prefab(id) => Some(Located::alone(world, *id)?),
        };
        let is_local = matches!(self.opened, Opened::Poi(_) | Opened::Prefab(_));
        let frame = open.as_ref().filter(|_| is_local).map_or(Transform::default(), |open| open.transform);
        Ok(Scope { open, floor: self.floor, frame, is_local })
    }
}

/// A cursor, looked up in a world.
pub struct Scope {
    pub open: Option<Located>,
    pub floor: Floor,
    /// From a command's positions to the world's.
    pub frame: Transform,
    /// Whether positions count from the corner of what is open.
    pub is_local: bool,
}

impl Scope {
    pub fn surface(&self) -> Surface<'_> {
        Surface::on(self.open.as_ref(), self.floor)
    }

    /// The surface for painting. A roof tile goes on the highest floor, unless it is kept `on_floor`.
    pub fn paint_surface(&self, on_floor: bool) -> Surface<'_> {
        Surface { from_above: !on_floor, ..self.surface() }
    }

    pub fn tile(&self, At(at): At) -> TilePos {
        self.frame.tile(at)
    }

    pub fn turned(&self, turn: Orientation) -> Orientation {
        turn.then(self.frame.orientation)
    }

    /// An area in the world's tiles. One that reaches outside the open prefab is refused, not cut short in silence.
    pub fn area(&self, area: TileRect) -> Outcome<TileRect> {
        match self.open.as_ref().filter(|open| self.is_local && !open.prefab.size.rect().encloses(area)) {
            Some(open) => refuse(format!("it reaches outside {}, which is {} tiles", open.name(), open.prefab.size)),
            None => Ok(self.frame.rect(area)),
        }
    }

    /// The tiles of a shape in the world. A fill compares tiles on `layer` of a surface, or without a layer, heights.
    pub fn runs(&self, world: &World, shape: &Shape, surface: Surface, layer: Option<usize>) -> Outcome<Vec<TileRect>> {
        let &Shape::Fill(start) = shape else { return shape.runs()?.into_iter().map(|run| self.area(run)).collect() };
        let start = self.area(TileRect::single(start.0))?.min;
        surface.fill(&self.surface().shown_in(world)?, layer, start)
    }

    /// The building that a room, a door or stairs on an area go into.
    pub fn host(&self, world: &World, area: TileRect) -> Option<Located> {
        let open = self.open.as_ref();
        open.filter(|open| self.is_local && open.is_alone()).cloned().or_else(|| construction::host(world, open, area))
    }

    pub fn require_outdoors(&self) -> Outcome {
        match self.open.as_ref().filter(|open| !open.is_poi()) {
            Some(open) => refuse(format!(
                "this works on the world or in a POI, and the prefab {} is open: Close it first",
                open.name()
            )),
            None => Ok(()),
        }
    }
}

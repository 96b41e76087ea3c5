//! What the tool would do if the button were pressed or let go now.

use super::gesture::{Gesture, footprint, in_tiles};
use super::{BuildingStamp, Editor, Outcome, Pointer, Refusal, Tool, buildings, locate, pois};
use crate::world::{CHUNK, Orientation, PrefabId, TileRect};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GhostFill {
    Ink,
    Outline,
    Footprint,
    /// A footprint with the picture of what will stand on it.
    Prefab(PrefabId, Orientation),
}

pub struct Ghost {
    /// In tiles, on the pointer's lap of the world.
    pub areas: Vec<TileRect>,
    pub fill: GhostFill,
    /// A size read-out.
    pub caption: Option<String>,
    pub refusal: Option<Refusal>,
}

impl Ghost {
    fn footprint(rect: TileRect, fill: GhostFill, check: Outcome) -> Self {
        Self { areas: vec![rect], fill, caption: Some(format!("{} tiles", rect.size())), refusal: check.err() }
    }
}

impl Editor {
    pub fn ghost(&self, pointer: Pointer) -> Option<Ghost> {
        let mut ghost = self.bare_ghost(pointer)?;
        let moving = if let Some(Gesture::Move { copy, .. }) = &self.gesture { Some(copy) } else { None };
        if let Some(caption) =
            ghost.caption.as_mut().filter(|_| moving.map_or(self.tool == Tool::Building, |copy| !copy.is_poi()))
        {
            // Buildings may overlap, as a porch does its house, but seldom on purpose.
            let under = self.world().instances_in(ghost.areas[0]).unwrap_or_default();
            let is_other =
                |path: &[_]| !self.scope.starts_with(path) && moving.is_none_or(|copy| !path.starts_with(&copy.path));
            if let Some(other) = under.iter().find(|other| !other.is_poi && is_other(&other.path)) {
                *caption += &format!("\nOverlaps {}", other.name());
            }
        }
        Some(ghost)
    }

    fn bare_ghost(&self, pointer: Pointer) -> Option<Ghost> {
        let (world, side) = (self.world(), self.ink.cell_side());
        let cell = pointer.cell(side);
        let cells = |runs: Vec<TileRect>, fill, caption| Ghost {
            areas: runs.into_iter().map(|run| in_tiles(run, side)).collect(),
            fill,
            caption,
            refusal: None,
        };
        let from = if let Some(Gesture::Span { from }) = self.gesture { Some(from) } else { None };
        Some(match (&self.gesture, self.tool) {
            (Some(Gesture::Move { copy, from }), _) => {
                let rect = self.moved(copy, *from, pointer);
                let check = if copy.is_poi() {
                    pois::check(world, rect, Some(copy.id()))
                } else {
                    buildings::parent_for(world, locate(world, &self.scope).as_ref(), rect).map(drop)
                };
                let ghost =
                    Ghost::footprint(rect, GhostFill::Prefab(copy.placement.prefab, copy.transform.orientation), check);
                let has_moved = world.size().wrap(rect.min) != world.size().wrap(copy.rect.min);
                has_moved.then(|| Ghost { caption: Some(world.size().wrap(rect.min).to_string()), ..ghost })?
            }
            (Some(Gesture::Resize { poi, handle }), _) => {
                let rect = self.resized(poi, *handle, pointer);
                Ghost::footprint(
                    rect,
                    GhostFill::Footprint,
                    pois::check_resize(world, poi.id(), poi.on_own_lap(world, rect)).map(drop),
                )
            }
            (_, Tool::Select | Tool::Path) => return None,
            (_, Tool::Poi) => {
                let rect = footprint(from.unwrap_or(pointer), pointer, CHUNK);
                Ghost::footprint(rect, GhostFill::Footprint, pois::check(world, rect, None))
            }
            (_, Tool::Building) => {
                let rect = self.building_footprint(from.unwrap_or(pointer), pointer).ok()?;
                match self.stamp {
                    BuildingStamp::Copy(prefab) => {
                        Ghost::footprint(rect, GhostFill::Prefab(prefab, self.orientation), self.check_building(rect))
                    }
                    BuildingStamp::New if from.is_some() => {
                        Ghost::footprint(rect, GhostFill::Footprint, self.check_building(rect))
                    }
                    BuildingStamp::New => {
                        Ghost { areas: vec![rect], fill: GhostFill::Footprint, caption: None, refusal: None }
                    }
                }
            }
            (Some(Gesture::Span { from }), _) => {
                let runs = self.shape(*from, pointer);
                let size = runs.iter().copied().reduce(TileRect::union)?.size();
                cells(
                    runs,
                    GhostFill::Ink,
                    Some(format!("{size} {}", if side == 1 { "tiles" } else { "overmap tiles" })),
                )
            }
            (_, Tool::Brush | Tool::Line | Tool::Eraser) => {
                let start = self.line_start(pointer).filter(|_| self.gesture.is_none() && self.tool != Tool::Line);
                cells(
                    self.stroke_cells(start.unwrap_or(cell), cell),
                    if self.tool == Tool::Eraser { GhostFill::Outline } else { GhostFill::Ink },
                    None,
                )
            }
            (_, Tool::Rectangle | Tool::Ellipse | Tool::Fill) => {
                cells(vec![TileRect::single(cell)], GhostFill::Ink, None)
            }
            (_, Tool::Picker) => cells(vec![TileRect::single(cell)], GhostFill::Outline, None),
        })
    }
}

//! What the tool would do if the button were pressed or let go now.

use std::sync::Arc;

use super::generators::district::{self, Streets};
use super::generators::roads;
use super::gesture::{Gesture, footprint, in_tiles};
use super::outcome::{Outcome, Refusal};
use super::primitives::area::Area;
use super::primitives::locate::{Located, locate};
use super::primitives::paint::Surface;
use super::primitives::rooms::{self, RoomKind};
use super::primitives::{buildings, construction, pois, shapes};
use super::{BuildingStamp, Editor, Pointer, Tool};
use crate::world::{CHUNK, Entity, Feature, Key, Orientation, PrefabId, Stamp, TilePos, TileRect};

#[derive(Clone, PartialEq)]
pub enum GhostFill {
    Ink,
    Outline,
    Footprint,
    /// A footprint with the picture of what will stand on it.
    Prefab(PrefabId, Orientation),
    Stamp(Arc<Stamp>, Orientation),
    Entities(Vec<Entity>),
}

pub struct Ghost {
    /// In tiles, on the pointer's lap of the world.
    pub areas: Vec<TileRect>,
    pub fill: GhostFill,
    /// Tiles that it would lay, the lowest first.
    pub tiles: Vec<(TileRect, Key)>,
    /// A size read-out.
    pub caption: Option<String>,
    pub refusal: Option<Refusal>,
}

impl Ghost {
    fn of(areas: Vec<TileRect>, fill: GhostFill) -> Self {
        Self { areas, fill, tiles: Vec::new(), caption: None, refusal: None }
    }

    fn tile(pos: TilePos) -> Self {
        Self::of(vec![TileRect::single(pos)], GhostFill::Outline)
    }

    fn footprint(rect: TileRect, fill: GhostFill, check: Outcome) -> Self {
        Self { caption: Some(format!("{} tiles", rect.size())), refusal: check.err(), ..Self::of(vec![rect], fill) }
    }

    fn noting(self, note: impl std::fmt::Display) -> Self {
        Self { caption: Some(self.caption.map_or(note.to_string(), |caption| format!("{caption}\n{note}"))), ..self }
    }
}

impl Editor {
    pub fn ghost(&self, pointer: Pointer) -> Option<Ghost> {
        let from = if let Some(Gesture::Span { from }) = self.gesture { Some(from) } else { None };
        let (world, start) = (self.world(), from.unwrap_or(pointer));
        let ghost = match self.tool {
            Tool::Select => return self.selecting_ghost(pointer),
            Tool::Path | Tool::Link => return None,
            Tool::Wand | Tool::SameTile | Tool::Route => Ok(Ghost::tile(pointer.tile())),
            Tool::Object
                if self.is_dragging() || self.object_at(pointer).is_some() || self.stop_at(pointer).is_some() =>
            {
                return None;
            }
            Tool::Object => Ok(Ghost::of(vec![pointer.tile().chunk().rect()], GhostFill::Footprint)),
            Tool::Poi => {
                let rect = footprint(start, pointer, CHUNK);
                Ok(Ghost::footprint(rect, GhostFill::Footprint, pois::check(world, rect, None)))
            }
            Tool::Stamp => {
                let rect =
                    self.stamp_rect(if self.is_dragging() { self.origin } else { pointer.tile() }, pointer.tile())?;
                Ok(Ghost::of(vec![rect], GhostFill::Stamp(self.in_hand.clone()?, self.orientation)))
            }
            Tool::Entity => self
                .new_entity(start, pointer)
                .map(|entity| Ok(Ghost::of(vec![entity.rect()], GhostFill::Entities(vec![entity]))))?,
            Tool::Road => self.road_ghost(start, pointer),
            Tool::Building => self.building_ghost(from, pointer),
            Tool::Room | Tool::District if from.is_none() => Ok(Ghost::tile(pointer.tile())),
            Tool::Room => Ok(self.room_ghost(footprint(start, pointer, 1))),
            Tool::District => self.district_ghost(footprint(start, pointer, 1)),
            Tool::Door | Tool::Window | Tool::Stairs | Tool::Lift => self.fitting_ghost(start, pointer),
            _ => Ok(self.painting_ghost(from, pointer)),
        };
        Some(ghost.unwrap_or_else(|refusal| Ghost { refusal: Some(refusal), ..Ghost::tile(pointer.tile()) }))
    }

    /// Buildings may overlap, as a porch does its house, but seldom on purpose.
    fn noting_overlap(&self, ghost: Ghost, moving: Option<&Located>) -> Ghost {
        let under: Vec<_> =
            ghost.areas.iter().flat_map(|&area| self.world().instances_in(area).unwrap_or_default()).collect();
        let is_other =
            |path: &[_]| !self.scope.starts_with(path) && moving.is_none_or(|copy| !path.starts_with(&copy.path));
        match under.iter().find(|other| !other.is_poi && is_other(&other.path)) {
            Some(other) => ghost.noting(format_args!("Overlaps {}", other.name())),
            None => ghost,
        }
    }

    fn selecting_ghost(&self, pointer: Pointer) -> Option<Ghost> {
        let world = self.world();
        Some(match self.gesture.as_ref()? {
            Gesture::Move { copy, from } => {
                let rect = Some(self.moved(copy, *from, pointer))
                    .filter(|rect| world.size().wrap(rect.min) != world.size().wrap(copy.rect.min))?;
                let check = match copy.is_poi() {
                    true => pois::check(world, rect, Some(copy.id())),
                    false => buildings::parent_for(world, locate(world, &self.scope).as_ref(), rect).map(drop),
                };
                let fill = GhostFill::Prefab(copy.placement.prefab, copy.transform.orientation);
                let ghost =
                    Ghost { refusal: check.err(), ..Ghost::of(vec![rect], fill) }.noting(world.size().wrap(rect.min));
                if copy.is_poi() { ghost } else { self.noting_overlap(ghost, Some(copy)) }
            }
            Gesture::Resize { poi, handle } => {
                let rect = self.resized(*handle, pointer);
                Ghost::footprint(
                    rect,
                    GhostFill::Footprint,
                    pois::check_resize(world, poi.id(), poi.on_own_lap(world, rect)).map(drop),
                )
            }
            &Gesture::ResizeZone { handle } => {
                Ghost::footprint(self.resized(handle, pointer), GhostFill::Footprint, Ok(()))
            }
            &Gesture::Marquee { from } if pointer.has_left(from) => {
                let rect = footprint(from, pointer, 1);
                Ghost::footprint(rect, GhostFill::Footprint, Area::check(&[rect], rect))
            }
            Gesture::MoveTiles { from, picture } if pointer.has_left(*from) => {
                let rect = world.size().near(self.area()?.bounds(), from.tile()).moved(pointer.step_from(*from));
                let fill = picture
                    .clone()
                    .map_or(GhostFill::Footprint, |picture| GhostFill::Stamp(picture, Orientation::UPRIGHT));
                Ghost::of(vec![rect], fill).noting(pointer.step_from(*from))
            }
            &Gesture::MoveEntities { from } if pointer.has_left(from) => {
                let moved = |entity: Entity| Entity {
                    at: from.tile() + world.size().delta(from.tile(), entity.at) + pointer.step_from(from),
                    ..entity
                };
                let entities: Vec<_> =
                    self.selected_entities().into_iter().map(|placed| moved(placed.entity)).collect();
                Ghost::of(entities.iter().map(Entity::rect).collect(), GhostFill::Entities(entities))
            }
            _ => return None,
        })
    }

    fn painting_ghost(&self, from: Option<Pointer>, pointer: Pointer) -> Ghost {
        let side = self.ink.cell_side();
        let cell = pointer.cell(side);
        let fill = if self.tool.paints() { GhostFill::Ink } else { GhostFill::Outline };
        let runs = match (from, self.tool) {
            (Some(from), _) => self.shape(from, pointer),
            (_, Tool::Brush | Tool::Line | Tool::Eraser) => {
                let start = self.line_start(pointer).filter(|_| self.gesture.is_none() && self.tool != Tool::Line);
                self.stroke_cells(start.unwrap_or(cell), cell)
            }
            _ => vec![TileRect::single(cell)],
        };
        let size = from.and(runs.iter().copied().reduce(TileRect::union)).map(TileRect::size);
        let caption = size.map(|size| format!("{size} {}", if side == 1 { "tiles" } else { "overmap tiles" }));
        Ghost { caption, ..Ghost::of(runs.into_iter().map(|run| in_tiles(run, side)).collect(), fill) }
    }

    fn building_ghost(&self, from: Option<Pointer>, pointer: Pointer) -> Outcome<Ghost> {
        let rect = self.building_footprint(from.unwrap_or(pointer), pointer)?;
        let fill = match self.stamp {
            BuildingStamp::Copy(prefab) => GhostFill::Prefab(prefab, self.orientation),
            BuildingStamp::New if from.is_some() => GhostFill::Footprint,
            BuildingStamp::New => return Ok(Ghost::of(vec![rect], GhostFill::Footprint)),
        };
        let ghost = self.noting_overlap(Ghost::footprint(rect, fill, self.check_building(rect)), None);
        let front = ["south", "west", "north", "east"][self.orientation.heading(0.0) as usize / 90];
        Ok(if self.furnishing.is_some() && self.stamp == BuildingStamp::New {
            ghost.noting(format_args!("Faces {front}"))
        } else {
            ghost
        })
    }

    fn room_ghost(&self, dragged: TileRect) -> Ghost {
        let (host, style) = (self.host(dragged), &self.room);
        let taken = construction::room_rect(self.world(), host.as_ref(), self.working_floor(), dragged, style);
        let rect = taken.clone().unwrap_or(dragged);
        let mut ghost = Ghost::footprint(
            rect,
            if taken.is_ok() { GhostFill::Outline } else { GhostFill::Footprint },
            taken.map(drop),
        );
        ghost.tiles = match style.kind {
            _ if ghost.refusal.is_some() => return ghost,
            RoomKind::Room => {
                let walls = shapes::outline(rect).into_iter().map(|run| (run, style.wall.clone()));
                [(rect.grown(-1), style.flooring.clone())].into_iter().chain(walls).collect()
            }
            RoomKind::Balcony => vec![(rect, style.decking.clone())],
            RoomKind::Atrium | RoomKind::Setback => Vec::new(),
        };
        ghost.noting(host.map_or("Starts a new building".into(), |host| format!("In {}", host.name())))
    }

    fn fitting_ghost(&self, from: Pointer, to: Pointer) -> Outcome<Ghost> {
        let (run, floor, feature) =
            (self.window_run(from, to), self.working_floor(), self.tool.feature().unwrap_or(Feature::Door));
        let pos = run.map_or(to.tile(), |(first, _)| first);
        let host = self.host(TileRect::single(pos));
        let surface = Surface::on(host.as_ref(), floor);
        let plot = surface.read(self.world(), &[TileRect::single(pos).grown(2)])?;
        let (tiles, caption) = match (feature, run) {
            (_, Some((first, last))) => (surface.window_row(self.world(), first, last)?, None),
            (Feature::Door | Feature::Window, _) => (vec![plot.opening(floor, pos, feature)?], None),
            _ => {
                let floors = plot.shaft(floor, pos, self.reach)?;
                let caption = format!("Joins floors {} to {}", floors[0], floors[floors.len() - 1]);
                (vec![(pos, rooms::with_feature(&plot.catalog, feature)?)], Some(caption))
            }
        };
        let tiles: Vec<_> = tiles.into_iter().map(|(pos, key)| (TileRect::single(pos), key)).collect();
        let bounds = tiles.iter().map(|&(rect, _)| rect).reduce(TileRect::union);
        Ok(Ghost { tiles, caption, ..Ghost::of(bounds.into_iter().collect(), GhostFill::Outline) })
    }

    fn road_tiles(&self, carriageways: &[TileRect], pavement: i32) -> Outcome<Vec<(TileRect, Key)>> {
        let materials = roads::Materials::of(self.world().catalog())?;
        let pavements = carriageways.iter().map(|rect| (rect.grown(pavement), materials.pavement.clone()));
        Ok(pavements.chain(carriageways.iter().map(|&rect| (rect, materials.road.clone()))).collect())
    }

    fn road_ghost(&self, from: Pointer, to: Pointer) -> Outcome<Ghost> {
        let corners = self.road_corners(from, to)?;
        let legs = match corners[..] {
            [only] => vec![roads::Leg::new(only, only, self.road, |_| false)],
            _ => roads::legs(&corners, self.road, |_| false)?,
        };
        let carriageways: Vec<_> = legs.iter().map(|leg| leg.carriageway).collect();
        let length: i32 = corners.windows(2).map(|pair| TileRect::single(pair[0]).distance(pair[1])).sum();
        let ghost = Ghost {
            caption: (length > 0).then(|| format!("{length} tiles")),
            ..Ghost::of(carriageways.clone(), GhostFill::Outline)
        };
        let ghost = self.noting_overlap(ghost, None);
        Ok(Ghost { tiles: self.road_tiles(&carriageways, self.road.pavement)?, areas: Vec::new(), ..ghost })
    }

    fn district_ghost(&self, area: TileRect) -> Outcome<Ghost> {
        let mut ghost = Ghost::footprint(area, GhostFill::Footprint, district::check(self.world(), area));
        if ghost.refusal.is_none() {
            let streets = Streets::new(area, self.district.style, self.district.seed);
            let legs = streets
                .stretches()
                .into_iter()
                .map(|(from, to)| roads::Leg::new(from, to, streets.plan, |_| false).carriageway);
            ghost.tiles = self.road_tiles(&legs.collect::<Vec<_>>(), streets.plan.pavement)?;
        }
        Ok(ghost)
    }
}

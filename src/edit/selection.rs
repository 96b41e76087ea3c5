//! Finding, moving, turning and deleting whatever is selected.

use glam::DVec2;

use super::generators::district;
use super::outcome::Outcome;
use super::primitives::locate::{Located, locate};
use super::primitives::{buildings, districts, entities, library, objects, pois};
use super::{Editor, Selection, Tool};
use crate::world::{CHUNK, Entity, Orientation, TilePos, TileRect, Transform};

/// Which edges of a footprint a drag moves: −1 for west or north, 1 for east or south.
pub type Handle = TilePos;

impl Editor {
    pub fn selected(&self) -> Option<Located> {
        let Some(Selection::Copy(path)) = &self.selection else { return None };
        locate(self.world(), path)
    }

    /// The uppermost copy on a tile, among those directly in the open prefab or on the world.
    pub fn copy_at(&self, pos: TilePos) -> Option<Located> {
        let instances = self.world().instances_in(TileRect::single(pos)).ok()?;
        let found = instances
            .iter()
            .rfind(|instance| instance.path.split_last().is_some_and(|(_, outer)| outer == self.scope))?;
        locate(self.world(), &found.path)
    }

    /// The footprint of the selection, if it is a POI or one zone.
    pub fn resizable(&self) -> Option<TileRect> {
        let zone = || {
            Some(self.selected_entities())
                .filter(|chosen| chosen.len() == 1)?
                .pop()
                .filter(|zone| zone.entity.size.is_some())
        };
        self.selected().filter(Located::is_poi).map(|poi| poi.rect).or_else(|| Some(zone()?.entity.rect()))
    }

    pub(super) fn resize_zone(&mut self, rect: TileRect) -> Outcome {
        let (Some(old), chosen) = (self.resizable(), self.selected_refs().to_vec()) else { return Ok(()) };
        let moved = self.history.apply("Resize a zone", |world| {
            let step = world.size().delta(old.centre(), rect.centre());
            entities::change(world, &chosen[0], |zone| zone.size = Some(rect.size()))?;
            entities::shift(world, &chosen, step, 0)
        })?;
        self.selection = Some(Selection::Entities(moved));
        Ok(())
    }

    /// The edges of the selected POI, or the corner of the selected zone, that are within `reach` tiles of a point.
    pub fn handle_at(&self, point: DVec2, reach: f64) -> Option<Handle> {
        let rect = self.world().size().near(self.resizable()?, TilePos::under(point));
        let (min, max) = (rect.min.corner(), rect.max.corner());
        // On a small footprint the edges leave its middle free for moving it.
        let inward = ((max - min) / 4.0).min(DVec2::splat(reach));
        let side = |axis: usize| {
            i32::from(point[axis] > max[axis] - inward[axis]) - i32::from(point[axis] < min[axis] + inward[axis])
        };
        let is_near = point.cmpge(min - reach).all() && point.cmple(max + reach).all();
        Some(TilePos::new(side(0), side(1))).filter(|&handle| {
            is_near && handle != TilePos::ZERO && (self.selected().is_some() || handle.x * handle.y != 0)
        })
    }

    /// Splits the selected copy, or else the open one, off from the others of its prefab.
    pub fn make_unique(&mut self) -> Outcome {
        if let Some((id, Some(vessel))) = self.selected_object().map(|(id, object)| (id, object.vessel)) {
            return self.history.apply("Make a vessel unique", |world| {
                let own = library::duplicate(world, vessel, None)?;
                objects::change(world, id, |object| object.vessel = Some(own))
            });
        }
        let Some(copy) = self.selected().or(self.scope()) else { return Ok(()) };
        self.history.apply(&format!("Make {} unique", copy.name()), |world| library::make_unique(world, &copy))
    }

    /// The tiles that the selection takes up.
    pub fn selection_bounds(&self) -> Option<TileRect> {
        let world = self.world();
        match self.selection.as_ref()? {
            Selection::Copy(_) => Some(self.selected()?.rect),
            Selection::Tiles(area) => Some(area.bounds()),
            Selection::Object(_) => {
                Some(TileRect::single(TilePos::under(self.selected_object()?.1.at.position())).grown(3 * CHUNK))
            }
            Selection::District(id) => districts::rect(world, districts::get(world, *id)?),
            Selection::Entities(_) => {
                let rects = self.selected_entities().into_iter().map(|placed| placed.entity.rect());
                rects.reduce(|all, rect| all.union(world.size().near(rect, all.centre())))
            }
        }
    }

    /// Selects an entity wherever it is, opening what holds it and showing its floor.
    pub fn reveal_entity(&mut self, entity: entities::EntityRef) {
        let Some(placed) = entities::get(self.world(), &entity) else { return };
        self.open(&entity.path);
        if !self.shows(&placed) {
            self.show_floor(placed.floor);
        }
        self.selection = Some(Selection::Entities(vec![entity]));
    }

    /// Opens the copy on a tile. Outside the open one, it goes one level out instead.
    pub fn open_at(&mut self, pos: TilePos) {
        if let Some(copy) = self.copy_at(pos) {
            self.open(&copy.path);
            self.selection = self.copy_at(pos).map(|inner| Selection::Copy(inner.path));
        } else if self.scope().is_some_and(|scope| scope.shift_to(self.world(), pos).is_none()) {
            self.close();
        }
    }

    pub fn move_copy(&mut self, copy: &Located, rect: TileRect) -> Outcome {
        self.relocate("Move", copy, rect, Orientation::UPRIGHT)
    }

    pub fn resize_poi(&mut self, poi: &Located, rect: TileRect) -> Outcome {
        self.history.apply(&format!("Resize {}", poi.name()), |world| {
            pois::resize(world, poi.id(), poi.on_own_lap(world, rect))
        })
    }

    fn relocate(&mut self, verb: &str, copy: &Located, rect: TileRect, turn: Orientation) -> Outcome {
        let label = format!("{verb} {}", copy.name());
        if copy.is_poi() && turn == Orientation::UPRIGHT {
            self.history.apply(&label, |world| pois::change(world, copy.id(), |poi| poi.placement.at = rect.min))
        } else if copy.is_poi() {
            self.history.apply(&label, |world| pois::orient(world, copy.id(), turn))
        } else {
            let scope = locate(self.world(), &copy.path[..copy.path.len() - 1]);
            let path =
                self.history.apply(&label, |world| buildings::relocate(world, scope.as_ref(), copy, rect, turn))?;
            self.reveal(&path);
            Ok(())
        }
    }

    /// Moves the selection by some steps of its own grid.
    pub fn nudge(&mut self, dx: i32, dy: i32) -> Outcome {
        let step = if self.selected().is_some_and(|copy| copy.is_poi()) { CHUNK } else { 1 };
        self.shift_selection(TilePos::new(dx, dy).scaled(step))
    }

    pub(super) fn shift_selection(&mut self, step: TilePos) -> Outcome {
        match (self.selected(), &self.selection) {
            _ if step == TilePos::ZERO => Ok(()),
            (Some(copy), _) => self.move_copy(&copy, copy.rect.moved(step)),
            (_, Some(Selection::Tiles(_))) => self.shift_tiles(step, Orientation::UPRIGHT),
            (_, Some(Selection::Entities(_))) => self.shift_entities(step, 0),
            _ => Ok(()),
        }
    }

    /// Whether turning is for what the tool is about to place, and not for the selection.
    pub fn turns_tool(&self) -> bool {
        let is_plain_shell = self.stamp == super::BuildingStamp::New && self.furnishing.is_none();
        self.tool.paints()
            || matches!(self.tool, Tool::Stamp | Tool::Stairs | Tool::Lift | Tool::Entity)
            || self.tool == Tool::Building && !is_plain_shell
    }

    pub fn turn(&mut self, turn: Orientation) -> Outcome {
        if !self.turns_tool() && self.selection.is_some() {
            return self.turn_selection(turn);
        }
        self.orientation = self.orientation.then(turn);
        Ok(())
    }

    pub fn turn_selection(&mut self, turn: Orientation) -> Outcome {
        self.cancel_gesture();
        match (self.selected(), self.selection.clone()) {
            (Some(copy), _) => self.turn_copy(&copy, turn),
            (_, Some(Selection::Tiles(_))) => self.shift_tiles(TilePos::ZERO, turn),
            (_, Some(Selection::Entities(chosen))) => self.history.apply(&self.entity_label("Turn"), |world| {
                let in_place = |entity: &mut Entity| {
                    let turned = entity.transformed(Transform::placing((1, 1).into(), turn, TilePos::ZERO));
                    *entity = Entity { at: entity.at, ..turned };
                };
                chosen.iter().try_for_each(|entity| entities::change(world, entity, in_place))
            }),
            _ => Ok(()),
        }
    }

    fn turn_copy(&mut self, copy: &Located, turn: Orientation) -> Outcome {
        self.cancel_gesture();
        self.relocate(if turn.mirrored() { "Flip" } else { "Rotate" }, copy, pois::turned(copy.rect, turn, 1), turn)
    }

    pub fn delete_selection(&mut self) -> Outcome {
        self.cancel_gesture();
        match (self.selected(), self.selection.clone()) {
            (Some(copy), _) => {
                self.history.apply(&format!("Delete {}", copy.name()), |world| buildings::remove(world, &copy))?
            }
            (_, Some(Selection::Tiles(_))) => return self.delete_tiles(),
            (_, Some(Selection::Entities(chosen))) => self.history.apply(&self.entity_label("Delete"), |world| {
                chosen.iter().try_for_each(|entity| entities::remove(world, entity))
            })?,
            (_, Some(Selection::Object(id))) => {
                self.history.apply("Delete an overmap object", |world| objects::remove(world, id))?
            }
            (_, Some(Selection::District(id))) => {
                self.history.apply("Remove a district", |world| district::remove(world, id))?
            }
            _ => {}
        }
        self.selection = None;
        Ok(())
    }
}

//! Finding, moving, turning and deleting the selected POI or building.

use glam::DVec2;

use super::{Editor, Located, Outcome, Selection, Tool, buildings, locate, pois};
use crate::world::{CHUNK, Orientation, PlacedEntity, TilePos, TileRect};

/// Which edges of a footprint a drag moves: −1 for west or north, 1 for east or south.
pub type Handle = TilePos;

impl Editor {
    pub fn selected(&self) -> Option<Located> {
        let Some(Selection::Copy(path)) = &self.selection else { return None };
        locate(self.world(), path)
    }

    pub fn selected_entity(&self) -> Option<PlacedEntity> {
        let Some(Selection::Entity(path, id, near)) = &self.selection else { return None };
        let nearby = self.world().entities_in(TileRect::single(*near).grown(crate::scene::ROUTE_REACH)).ok()?;
        nearby.into_iter().find(|placed| (&placed.path, placed.id) == (path, *id))
    }

    /// The uppermost copy on a tile, among those directly in the open prefab or on the world.
    pub fn copy_at(&self, pos: TilePos) -> Option<Located> {
        let instances = self.world().instances_in(TileRect::single(pos)).ok()?;
        let found = instances
            .iter()
            .rfind(|instance| instance.path.split_last().is_some_and(|(_, outer)| outer == self.scope))?;
        locate(self.world(), &found.path)
    }

    /// The edges of the selected POI that are within `reach` tiles of a point.
    pub fn handle_at(&self, point: DVec2, reach: f64) -> Option<Handle> {
        let rect = self.selected().filter(Located::is_poi)?.rect_near(self.world(), TilePos::under(point));
        let (min, max) = (rect.min.corner(), rect.max.corner());
        // On a small footprint the edges leave its middle free for moving it.
        let inward = ((max - min) / 4.0).min(DVec2::splat(reach));
        let side = |axis: usize| {
            i32::from(point[axis] > max[axis] - inward[axis]) - i32::from(point[axis] < min[axis] + inward[axis])
        };
        let is_near = point.cmpge(min - reach).all() && point.cmple(max + reach).all();
        Some(TilePos::new(side(0), side(1))).filter(|&handle| is_near && handle != TilePos::ZERO)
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
        let Some(copy) = self.selected() else { return Ok(()) };
        let step = if copy.is_poi() { CHUNK } else { 1 };
        self.move_copy(&copy, copy.rect.moved(TilePos::new(dx * step, dy * step)))
    }

    /// Turns or flips what the tool is about to place, or else the selection.
    pub fn turn(&mut self, turn: Orientation) -> Outcome {
        let is_placing = self.tool.paints() || self.tool == Tool::Building && self.stamp != super::BuildingStamp::New;
        match self.selected().filter(|_| !is_placing) {
            Some(copy) => self.turn_copy(&copy, turn),
            None => {
                self.orientation = self.orientation.then(turn);
                Ok(())
            }
        }
    }

    pub fn turn_copy(&mut self, copy: &Located, turn: Orientation) -> Outcome {
        self.cancel_gesture();
        self.relocate(if turn.mirrored() { "Flip" } else { "Rotate" }, copy, pois::turned(copy.rect, turn, 1), turn)
    }

    pub fn delete_selection(&mut self) -> Outcome {
        self.cancel_gesture();
        let Some(copy) = self.selected() else { return Ok(()) };
        self.history.apply(&format!("Delete {}", copy.name()), |world| buildings::remove(world, &copy))?;
        self.selection = None;
        Ok(())
    }
}

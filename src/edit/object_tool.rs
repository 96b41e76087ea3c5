//! Placing and dragging overmap objects.

use std::sync::Arc;

use glam::DVec2;

use super::generators::design;
use super::gesture::Gesture;
use super::outcome::Outcome;
use super::primitives::objects::{self, change, get, point};
use super::{Editor, Pointer, Selection};
use crate::world::{ObjectId, OvermapObject, PrefabId, SkyPoint};

impl Editor {
    pub fn selected_object(&self) -> Option<(ObjectId, &Arc<OvermapObject>)> {
        let Some(Selection::Object(id)) = self.selection else { return None };
        Some((id, get(self.world(), id)?))
    }

    fn is_on(&self, pointer: Pointer, point: SkyPoint) -> bool {
        self.world().size().point_delta(pointer.at, point.position()).length() <= pointer.reach * 1.6
    }

    /// The stop of the selected object's route that is under the pointer.
    pub fn stop_at(&self, pointer: Pointer) -> Option<usize> {
        self.selected_object()?.1.route.iter().rposition(|&stop| self.is_on(pointer, stop))
    }

    /// The object whose marker is under the pointer.
    pub fn object_at(&self, pointer: Pointer) -> Option<ObjectId> {
        self.world()
            .objects()
            .find(|(_, object)| self.scope.is_empty() && self.is_on(pointer, object.at))
            .map(|(id, _)| id)
    }

    /// Takes hold of an object or a stop that is under the pointer, and says whether there was one.
    pub(super) fn grab_object(&mut self, pointer: Pointer) -> bool {
        let (stop, object) = (self.stop_at(pointer), self.object_at(pointer));
        if let Some(id) = object.filter(|_| stop.is_none()) {
            self.selection = Some(Selection::Object(id));
        }
        let label = if stop.is_some() { "Move a stop" } else { "Move an overmap object" };
        self.gesture = (stop.is_some() || object.is_some()).then_some(Gesture::SkyPoint { from: pointer, stop, label });
        self.gesture.is_some()
    }

    /// With Shift it adds a stop to the selected object's route, and otherwise it places an object.
    pub(super) fn press_object_tool(&mut self, pointer: Pointer) -> Outcome {
        if self.grab_object(pointer) {
            return Ok(());
        }
        let (at, selected) = (
            point(self.world(), pointer.at, self.object_metres),
            self.selected_object().map(|(id, object)| (id, object.route.len())),
        );
        let (stop, label) = match selected.filter(|_| pointer.shift) {
            Some((id, stops)) => {
                let add_stop = |object: &mut OvermapObject| {
                    object.route.push(SkyPoint(at.0, at.1, object.route.last().unwrap_or(&object.at).2))
                };
                self.history.draft("Add a stop", |world| change(world, id, add_stop))?;
                (Some(stops), "Add a stop")
            }
            None => {
                let id = self.history.draft("Place an overmap object", |world| {
                    let vessel = match self.new_vessel {
                        NewVessel::None => None,
                        NewVessel::Airship => Some(design::airship(world, None)?),
                        NewVessel::Copy(prefab) => Some(prefab),
                    };
                    objects::add(world, at, vessel)
                })?;
                self.selection = Some(Selection::Object(id));
                (None, "Place an overmap object")
            }
        };
        self.gesture = Some(Gesture::SkyPoint { from: pointer, stop, label });
        Ok(())
    }

    pub(super) fn move_sky_point(&mut self, label: &str, stop: Option<usize>, to: DVec2) -> Outcome {
        let (Some((id, _)), to) = (self.selected_object(), point(self.world(), to, 0.0)) else { return Ok(()) };
        self.history.draft(label, |world| {
            change(world, id, |object| {
                let moved = stop.and_then(|stop| object.route.get_mut(stop)).unwrap_or(&mut object.at);
                (moved.0, moved.1) = (to.0, to.1);
            })
        })
    }

    pub fn remove_stop(&mut self, stop: usize) -> Outcome {
        let Some((id, _)) = self.selected_object() else { return Ok(()) };
        self.history.apply("Remove a stop", |world| change(world, id, |object| _ = object.route.remove(stop)))
    }

    /// Opens a vessel's decks, alone among sky.
    pub fn board(&mut self, vessel: PrefabId) -> Outcome {
        self.open(&[]);
        self.history.show(Some(vessel))?;
        self.open(&[Default::default()]);
        Ok(())
    }
}

/// What a new object's decks are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum NewVessel {
    None,
    #[default]
    Airship,
    Copy(PrefabId),
}

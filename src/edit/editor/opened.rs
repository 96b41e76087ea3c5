//! What is open, and which floors show.

use super::brush::Medium;
use super::state::{Editor, Selection};
use super::tool_info::{ToolRole, Works};
use crate::edit::command::cursor::Cursor;
use crate::edit::history::Lock;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::locate::{Located, locate};
use crate::edit::primitives::paint::Surface;
use crate::world::{Floor, FloorSet, Orientation, PlacementId, PrefabId};

impl Editor {
    /// The ids that lead to the open instance. It is empty on the world.
    pub fn opened(&self) -> &[PlacementId] {
        &self.opened
    }

    /// The open instance. Its prefab is what the tools change.
    pub fn scope(&self) -> Option<Located> {
        locate(self.world(), &self.opened)
    }

    /// The open instance and those round it, outermost first.
    pub fn breadcrumb(&self) -> Vec<Located> {
        (1..=self.opened.len()).filter_map(|depth| locate(self.world(), &self.opened[..depth])).collect()
    }

    pub fn surface<'a>(&self, scope: Option<&'a Located>) -> Surface<'a> {
        Surface { scope, floor: self.floor, from_above: self.from_above }
    }

    /// Opens an instance for editing in place, or with an empty path goes back to the world.
    pub fn open(&mut self, path: &[PlacementId]) {
        if path == self.opened {
            return;
        }
        self.cancel_drag();
        if self.world().is_vessel_only() && path.first() != Some(&PlacementId::default()) {
            _ = self.history.show(None);
        }
        self.opened = path.into();
        self.selection = None;
        self.hidden = FloorSet::NONE;
        self.is_solo = false;
        let scope = self.scope();
        self.floor = scope.as_ref().map_or(Floor::STREET, |scope| scope.floor);
        self.from_above = scope.as_ref().is_none_or(Located::is_poi);
        // The overmap lies outside any prefab, so its ink has no use in one.
        if scope.is_some() && self.brush.ink.medium() == Medium::Overmap {
            self.brush.switch_to(Medium::Tiles);
            self.orientation = Orientation::UPRIGHT;
        }
        match (scope, self.tool.works) {
            (Some(_), Works::OnTheWorld) | (_, Works::OnTheSelection) => self.tool = self.tools[0],
            (Some(scope), Works::Outdoors) if !scope.is_poi() => self.tool = self.first_tool_with(ToolRole::Paints),
            _ => {}
        }
    }

    /// Opens a vessel's decks, with only sky round them.
    pub fn board(&mut self, vessel: PrefabId) -> Outcome {
        self.open(&[]);
        self.history.show(Some(vessel))?;
        self.open(&[PlacementId::default()]);
        Ok(())
    }

    /// Goes one level out, leaving what was open selected.
    pub fn close(&mut self) {
        let inner = self.opened.clone();
        if let Some((_, outer)) = inner.split_last() {
            let vessel = self.world().shown_vessel().filter(|_| outer.is_empty());
            self.open(outer);
            let object = self.world().objects().find(|(_, object)| vessel.is_some() && object.vessel == vessel);
            self.selection = Some(object.map_or(Selection::Instance(inner), |(id, _)| Selection::Object(id)));
        }
    }

    /// Selects an instance wherever it is, opening whatever holds it.
    pub fn reveal(&mut self, path: &[PlacementId]) {
        self.open(path.split_last().map_or(&[], |(_, outer)| outer));
        self.selection = (!path.is_empty()).then(|| Selection::Instance(path.into()));
    }

    pub fn show_floor(&mut self, floor: Floor) {
        self.cancel_drag();
        self.floor = floor;
        self.from_above = false;
    }

    /// The floor that things are placed on. From above, that is the ground floor of what is open.
    pub fn working_floor(&self) -> Floor {
        if self.from_above { self.scope().map_or(Floor::STREET, |scope| scope.floor) } else { self.floor }
    }

    /// The cursor for placing something on the working floor.
    pub fn placing_cursor(&self) -> Cursor {
        Cursor::in_place(&self.opened, self.working_floor())
    }

    pub fn hidden_floors(&self) -> FloorSet {
        if self.is_solo && !self.from_above { FloorSet::all_but(self.floor) } else { self.hidden }
    }

    /// The lock of a floor of what is open. A building has none for a floor that it lacks.
    pub fn lock_of(&self, floor: Floor) -> Option<Lock> {
        let Some(building) = self.scope().filter(|scope| !scope.is_poi()) else { return Some(Lock::Outdoors(floor)) };
        let storey = building.prefab.content.floors.get(&building.local_floor(floor)?)?;
        Some(Lock::Storey(building.placement.prefab, storey.id))
    }
}

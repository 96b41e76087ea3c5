//! What a designer is working with: the tool, the ink, the open prefab, the floor and the selection.

use std::sync::Arc;

use super::generators::roads::RoadPlan;
use super::gesture::Gesture;
use super::history::{History, Lock};
use super::object_tool::NewVessel;
use super::outcome::Outcome;
use super::primitives::area::Area;
use super::primitives::entities::EntityRef;
use super::primitives::locate::{Located, locate};
use super::primitives::paint::Surface;
use super::primitives::relief::Sculpt;
use super::primitives::rooms::{Reach, RoomStyle};
use super::primitives::stamps::Lifted;
use super::{Ink, Medium};
use crate::world::{
    DistrictId, DistrictPlan, DistrictStyle, DocumentKey, Extent, Floor, FloorSet, Key, ObjectId, Orientation, PathId,
    PlacementId, PrefabId, Stamp, TilePos, World,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Select,
    Wand,
    SameTile,
    Stamp,
    Brush,
    Line,
    Rectangle,
    Ellipse,
    Fill,
    Eraser,
    Picker,
    Poi,
    Building,
    Room,
    Door,
    Window,
    Stairs,
    Lift,
    Road,
    District,
    Entity,
    /// Draws the route of the selected entities.
    Route,
    /// Picks what the selected entities link to.
    Link,
    Path,
    Object,
}

impl Tool {
    /// Whether it lays down the ink.
    pub fn paints(self) -> bool {
        matches!(self, Self::Brush | Self::Line | Self::Rectangle | Self::Ellipse | Self::Fill)
    }

    pub fn selects(self) -> bool {
        matches!(self, Self::Select | Self::Wand | Self::SameTile)
    }

    /// Whether it works on the ink's cells: overmap tiles, or tiles.
    pub fn uses_cells(self) -> bool {
        self.paints() || matches!(self, Self::Eraser | Self::Picker)
    }
}

/// What the building tool places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuildingStamp {
    /// A new prefab, of the size that is dragged.
    New,
    Copy(PrefabId),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Selection {
    Copy(Vec<PlacementId>),
    Entities(Vec<EntityRef>),
    Tiles(Area),
    District(DistrictId),
    Object(ObjectId),
}

pub struct Editor {
    pub history: History,
    pub(super) tool: Tool,
    pub(super) ink: Ink,
    /// The ink and brush size last used with each [`Medium`].
    pub(super) resting_inks: [(Ink, i32); 3],
    /// Tiles with their weights, to paint at random instead of the ink's one.
    pub mix: Vec<(Key, u32)>,
    /// Paint only goes on cells that are like the one where the stroke began.
    pub replaces: bool,
    pub is_brush_square: bool,
    /// How the ink's tile, or the building to be placed, is turned.
    pub orientation: Orientation,
    pub brush_size: i32,
    pub fills_shapes: bool,
    /// The one layer that the eraser works on. Otherwise it works on all.
    pub erased_layer: Option<usize>,
    pub stamp: BuildingStamp,
    pub shell_storeys: i32,
    /// The style that a new building is designed in. Without one it is an empty shell.
    pub furnishing: Option<DistrictStyle>,
    pub room: RoomStyle,
    pub reach: Reach,
    pub road: RoadPlan,
    pub district: DistrictPlan,
    pub entity_type: Option<Key>,
    pub new_vessel: NewVessel,
    /// The altitude of a new overmap object.
    pub object_metres: f64,
    /// The property that the route and link tools set.
    pub(super) property: String,
    /// How much of what is on the selected tiles is moved or copied, and the layer if that is one.
    pub extent: Extent,
    pub extent_layer: Key,
    pub clipboard: Option<Arc<Stamp>>,
    /// The tiles that were last moved, while the selection, the world, the extent and the floor are as that left them.
    pub(super) afloat: Option<(Lifted, Area, World, (Extent, Floor))>,
    pub(super) in_hand: Option<Arc<Stamp>>,
    pub hidden: FloorSet,
    /// The canvas shows the current floor alone.
    pub is_solo: bool,
    /// The floor being worked on, in the world's numbering.
    pub floor: Floor,
    /// The canvas shows roofs instead of that floor.
    pub from_above: bool,
    /// The flight path being drawn or played, and the altitude of the points added to it.
    pub path: Option<PathId>,
    pub path_altitude: f32,
    pub selection: Option<Selection>,
    pub(super) scope: Vec<PlacementId>,
    /// The stroke in progress erases, whatever the tool.
    pub(super) is_erasing: bool,
    pub(super) gesture: Option<Gesture>,
    /// The cell where the button last went down.
    pub(super) origin: TilePos,
    /// Where the last stroke ended, for Shift to draw a line from.
    pub(super) last_cell: Option<TilePos>,
    pub(super) under_pointer: super::pointing::UnderPointer,
}

impl Editor {
    pub const MAX_BRUSH: i32 = 64;

    pub fn new(world: World) -> Self {
        let kinds = || world.catalog().kinds().map(|(_, key, _)| key);
        let kind = kinds().find(|key| key.as_str() == "forest").or(kinds().next()).cloned();
        let flooring = world.catalog().tiles().find(|(_, tile)| tile.indoor).map(|(_, tile)| tile.key.clone());
        let ink = Ink::Kind(kind.unwrap_or(Key::built_in("forest")));
        let tile = Ink::Tile(flooring.unwrap_or(Key::built_in("floor_wood")));
        Self {
            resting_inks: [(ink.clone(), 1), (tile, 1), (Ink::Relief(Sculpt::Raise), 5)],
            mix: Vec::new(),
            replaces: false,
            is_brush_square: false,
            origin: TilePos::ZERO,
            tool: Tool::Select,
            ink,
            orientation: Orientation::UPRIGHT,
            brush_size: 1,
            fills_shapes: true,
            erased_layer: None,
            stamp: BuildingStamp::New,
            furnishing: None,
            new_vessel: NewVessel::default(),
            object_metres: 60.0,
            room: RoomStyle::default(),
            reach: Reach::default(),
            road: RoadPlan::default(),
            district: DistrictPlan::default(),
            entity_type: world.catalog().entity_type("person").map(|_| Key::built_in("person")),
            property: String::new(),
            extent: Extent::Floor,
            extent_layer: world.catalog().layers()[world.catalog().ground_layer()].id.clone(),
            clipboard: None,
            afloat: None,
            in_hand: None,
            hidden: FloorSet::NONE,
            is_solo: false,
            shell_storeys: 1,
            floor: Floor::STREET,
            from_above: true,
            path: None,
            path_altitude: 4.0,
            selection: None,
            scope: Vec::new(),
            is_erasing: false,
            gesture: None,
            last_cell: None,
            under_pointer: Default::default(),
            history: History::new(world),
        }
    }

    pub fn world(&self) -> &World {
        self.history.world()
    }

    pub fn tool(&self) -> Tool {
        self.tool
    }

    pub fn choose_tool(&mut self, tool: Tool) {
        self.cancel_gesture();
        self.tool = tool;
        match tool {
            Tool::Poi | Tool::Road | Tool::District | Tool::Object => self.open(&[]),
            Tool::Room | Tool::Door | Tool::Window | Tool::Stairs | Tool::Lift => self.show_floor(self.working_floor()),
            _ => {}
        }
    }

    /// The floor that things are placed on. From above, that is the ground floor of what is open.
    pub fn working_floor(&self) -> Floor {
        if self.from_above { self.scope().map_or(Floor::STREET, |scope| scope.floor) } else { self.floor }
    }

    pub fn hidden_floors(&self) -> FloorSet {
        if self.is_solo && !self.from_above { FloorSet::all_but(self.floor) } else { self.hidden }
    }

    /// What locks a floor of what is open, unless that is a building which has no such floor.
    pub fn lock_of(&self, floor: Floor) -> Option<Lock> {
        let Some(building) = self.scope().filter(|scope| !scope.is_poi()) else { return Some(Lock::Outdoors(floor)) };
        Some(Lock::Storey(
            building.placement.prefab,
            building.prefab.content.floors.get(&building.local_floor(floor)?)?.id,
        ))
    }

    pub fn property(&self) -> &str {
        &self.property
    }

    /// The open copy. Its prefab is what the tools change.
    pub fn scope(&self) -> Option<Located> {
        locate(self.world(), &self.scope)
    }

    /// The open copy and those round it, outermost first.
    pub fn breadcrumb(&self) -> Vec<Located> {
        (1..=self.scope.len()).filter_map(|depth| locate(self.world(), &self.scope[..depth])).collect()
    }

    pub fn surface<'a>(&self, scope: Option<&'a Located>) -> Surface<'a> {
        Surface { scope, floor: self.floor, from_above: self.from_above }
    }

    /// Opens a copy for editing in place, or with an empty path goes back to the world.
    pub fn open(&mut self, path: &[PlacementId]) {
        if path == self.scope {
            return;
        }
        self.cancel_gesture();
        if self.world().is_vessel_only() && path.first() != Some(&PlacementId::default()) {
            _ = self.history.show(None);
        }
        (self.scope, self.selection) = (path.into(), None);
        (self.hidden, self.is_solo) = (FloorSet::NONE, false);
        let scope = self.scope();
        (self.floor, self.from_above) =
            (scope.as_ref().map_or(Floor::STREET, |scope| scope.floor), scope.as_ref().is_none_or(Located::is_poi));
        // The overmap lies outside any prefab, so its ink has no use in one.
        if scope.is_some() && matches!(self.ink, Ink::Kind(_)) {
            self.take_up(Medium::Tiles);
        }
        match (scope, self.tool) {
            (Some(_), Tool::Poi | Tool::Road | Tool::District | Tool::Object) | (_, Tool::Route | Tool::Link) => {
                self.tool = Tool::Select
            }
            (Some(scope), Tool::Building) if !scope.is_poi() => self.tool = Tool::Brush,
            _ => {}
        }
    }

    /// Goes one level out, leaving what was open selected.
    pub fn close(&mut self) {
        let inner = self.scope.clone();
        if let Some((_, outer)) = inner.split_last() {
            let vessel = self.world().shown_vessel().filter(|_| outer.is_empty());
            self.open(outer);
            let object = self.world().objects().find(|(_, object)| vessel.is_some() && object.vessel == vessel);
            self.selection = Some(object.map_or(Selection::Copy(inner), |(id, _)| Selection::Object(id)));
        }
    }

    /// Selects a copy wherever it is, opening whatever holds it.
    pub fn reveal(&mut self, path: &[PlacementId]) {
        self.open(path.split_last().map_or(&[], |(_, outer)| outer));
        self.selection = (!path.is_empty()).then(|| Selection::Copy(path.into()));
    }

    pub fn show_floor(&mut self, floor: Floor) {
        self.cancel_gesture();
        (self.floor, self.from_above) = (floor, false);
    }

    /// Runs an operation on the open prefab's current floor, and goes to the floor that it returns.
    pub fn change_floors(
        &mut self,
        label: &str,
        change: impl FnOnce(&mut World, PrefabId, Floor) -> Outcome<Floor>,
    ) -> Outcome {
        let Some((scope, floor)) =
            self.scope().and_then(|scope| scope.local_floor(self.floor).map(|floor| (scope, floor)))
        else {
            return super::refuse("Open a building or a POI first: double-click it");
        };
        let next = self
            .history
            .apply(&format!("{label} in {}", scope.name()), |world| change(world, scope.placement.prefab, floor))?;
        self.show_floor(next.offset(scope.floor.number()).unwrap_or(self.floor));
        Ok(())
    }

    /// Moves through the history, and lets go of whatever no longer exists.
    pub fn travel(&mut self, step: impl FnOnce(&mut History)) {
        self.cancel_gesture();
        step(&mut self.history);
        while !self.scope.is_empty() && self.scope().is_none() {
            self.close();
        }
        let is_gone = match self.selection {
            Some(Selection::Copy(_)) => self.selected().is_none(),
            Some(Selection::Entities(_)) => self.selected_entities().len() < self.selected_refs().len(),
            Some(Selection::Object(_)) => self.selected_object().is_none(),
            Some(Selection::District(_)) => self.selected_district().is_none(),
            _ => false,
        };
        if is_gone {
            self.selection = None;
        }
    }

    /// Puts down a prefab or a type of entity that has been deleted, or whose making was undone.
    pub fn let_go_of_missing(&mut self) {
        if matches!(self.stamp, BuildingStamp::Copy(id) if self.world().slot(&DocumentKey::Prefab(id)).is_none()) {
            self.stamp = BuildingStamp::New;
            if self.tool == Tool::Building {
                self.choose_tool(Tool::Select);
            }
        }
        let catalog = self.history.world().catalog();
        self.entity_type.take_if(|key| catalog.entity_type(key.as_str()).is_none());
    }

    /// What Escape does: it ends the innermost thing that is going on.
    pub fn escape(&mut self) {
        if self.gesture.is_some() {
            self.cancel_gesture();
        } else if self.area().is_some() {
            self.selection = None;
        } else if self.tool != Tool::Select {
            self.choose_tool(Tool::Select);
        } else if self.scope.is_empty() || !self.selected_refs().is_empty() {
            self.selection = None;
        } else {
            self.close();
        }
    }
}

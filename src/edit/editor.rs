//! What a designer is working with: the tool, the ink, the open prefab, the floor and the selection.

use super::gesture::Gesture;
use super::paint::Surface;
use super::{History, Ink, Located, Medium, Outcome, Sculpt, locate};
use crate::world::{EntityId, Floor, Key, Orientation, PathId, PlacementId, PrefabId, TilePos, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Select,
    Brush,
    Line,
    Rectangle,
    Ellipse,
    Fill,
    Eraser,
    Picker,
    Poi,
    Building,
    Path,
}

impl Tool {
    /// Whether it lays down the ink.
    pub fn paints(self) -> bool {
        matches!(self, Self::Brush | Self::Line | Self::Rectangle | Self::Ellipse | Self::Fill)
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
    /// An entity, with the tile near which it was last seen.
    Entity(Vec<PlacementId>, EntityId, TilePos),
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
    pub shell_wall: Key,
    pub shell_storeys: i32,
    /// The floor being worked on, in the world's numbering.
    pub floor: Floor,
    /// The canvas shows roofs instead of that floor.
    pub from_above: bool,
    /// The flight path being drawn or played, and the altitude of the points added to it.
    pub path: Option<PathId>,
    pub path_altitude: f32,
    pub selection: Option<Selection>,
    pub(super) scope: Vec<PlacementId>,
    pub(super) gesture: Option<Gesture>,
    /// The cell where the button last went down.
    pub(super) origin: TilePos,
    /// Where the last stroke ended, for Shift to draw a line from.
    pub(super) last_cell: Option<TilePos>,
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
            shell_wall: Key::built_in("wall_brick"),
            shell_storeys: 1,
            floor: Floor::STREET,
            from_above: true,
            path: None,
            path_altitude: 4.0,
            selection: None,
            scope: Vec::new(),
            gesture: None,
            last_cell: None,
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
        if tool == Tool::Poi {
            self.open(&[]);
        }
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
        (self.scope, self.selection) = (path.into(), None);
        let scope = self.scope();
        (self.floor, self.from_above) =
            (scope.as_ref().map_or(Floor::STREET, |scope| scope.floor), scope.as_ref().is_none_or(Located::is_poi));
        // The overmap lies outside any prefab, so its ink has no use in one.
        if scope.is_some() && matches!(self.ink, Ink::Kind(_)) {
            self.take_up(Medium::Tiles);
        }
        match (scope, self.tool) {
            (Some(_), Tool::Poi) => self.tool = Tool::Select,
            (Some(scope), Tool::Building) if !scope.is_poi() => self.tool = Tool::Brush,
            _ => {}
        }
    }

    /// Goes one level out, leaving what was open selected.
    pub fn close(&mut self) {
        let inner = self.scope.clone();
        if let Some((_, outer)) = inner.split_last() {
            self.open(outer);
            self.selection = Some(Selection::Copy(inner));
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
        if matches!(self.selection, Some(Selection::Copy(_))) && self.selected().is_none() {
            self.selection = None;
        }
    }

    /// What Escape does: it ends the innermost thing that is going on.
    pub fn escape(&mut self) {
        if self.gesture.is_some() {
            self.cancel_gesture();
        } else if self.tool != Tool::Select {
            self.choose_tool(Tool::Select);
        } else if self.scope.is_empty() {
            self.selection = None;
        } else {
            self.close();
        }
    }
}

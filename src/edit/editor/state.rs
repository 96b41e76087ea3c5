//! The editor: a world with its history, what is open and selected in it, and which tool is in hand.

use std::any::{Any, TypeId};
use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, HashMap, VecDeque};
use std::sync::Arc;

use super::brush::{Brush, Ink, Medium};
use super::layers::LayerView;
use super::picture_cache::PictureCache;
use super::tool_info::{ToolId, ToolRole, Works};
use crate::edit::command::batch::Batch;
use crate::edit::command::context::Effects;
use crate::edit::command::cursor::Cursor;
use crate::edit::history::{History, Lock};
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::area::Area;
use crate::edit::primitives::entities::{self, EntityRef};
use crate::edit::primitives::group::Member;
use crate::edit::primitives::locate::{Located, locate};
use crate::edit::primitives::paint::Surface;
use crate::edit::primitives::relief::Sculpt;
use crate::edit::primitives::{districts, notes, objects, references};
use crate::world::{
    DistrictId, Extent, Floor, FloorSet, Key, Layer, NoteId, ObjectId, Orientation, OvermapObject, PathId,
    PlacedEntity, PlacedRoad, PlacementId, PrefabId, ReferenceId, RoadId, Stamp, TilePos, TileRect, World,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Selection {
    Instance(Vec<PlacementId>),
    Entities(Vec<EntityRef>),
    /// Two or more things, of which at least one is a building. Or else they are all POIs.
    Group {
        buildings: Vec<Vec<PlacementId>>,
        entities: Vec<EntityRef>,
    },
    Tiles(Area),
    District(DistrictId),
    Road(RoadId),
    Object(ObjectId),
    Note(NoteId),
    Reference(ReferenceId),
}

/// A drag in progress. Only the tool that began it knows what its state means.
pub struct ActiveDrag {
    pub tool: ToolId,
    pub state: Box<dyn Any>,
}

pub struct Editor {
    pub history: History,
    pub selection: Option<Selection>,
    /// How much of what is on the selected tiles is moved, copied or deleted with them.
    pub extent: Extent,
    /// The layer of [`Extent::Layer`].
    pub extent_layer: Key,
    /// The layer of the large art that a click selected. The selection takes only that, whatever the extent.
    pub(super) selected_art_layer: Option<usize>,
    pub(super) pictures: RefCell<PictureCache>,
    pub clipboard: Option<Arc<Stamp>>,
    pub brush: Brush,
    pub layers: LayerView,
    /// How whatever is about to be painted or placed is turned.
    pub orientation: Orientation,
    /// Whether entities go on the middles of tiles, and the points of polygons on their corners.
    pub snaps: bool,
    /// The floor being worked on, in the world's numbering.
    pub floor: Floor,
    /// The canvas shows roofs instead of that floor.
    pub from_above: bool,
    pub hidden: FloorSet,
    /// The canvas shows the current floor alone.
    pub is_solo: bool,
    /// Whether the canvas shows the pins of notes.
    pub shows_notes: bool,
    /// Whether notes still show once they are resolved.
    pub shows_resolved: bool,
    /// The flight path being drawn or played.
    pub path: Option<PathId>,
    /// What the last tool to finish left out or wants known, until the window has said it.
    pub notes: Vec<String>,
    /// Edits that wait to be run in the background, each with its label. It is none where no window does that.
    pub slow_edits: Option<VecDeque<(String, Batch)>>,
    /// The instance that is open for editing, after those round it.
    opened: Vec<PlacementId>,
    /// Every tool. The first is the one that the editor falls back to.
    tools: Vec<ToolId>,
    tool: ToolId,
    /// Each tool's options, by the tool's type.
    options: HashMap<TypeId, Box<dyn Any>>,
    pub(crate) drag: Option<ActiveDrag>,
    /// Some of the tiles of the latest stroke, each with its layer, until it has been checked for hidden paint.
    pub(super) painted: Vec<(TilePos, usize)>,
    /// The entities in an area round the pointer, because finding them walks every building nearby.
    pub(super) near_pointer: Cell<Option<(World, TileRect, Vec<PlacedEntity>)>>,
}

impl Editor {
    /// `tools` has each tool with its starting options.
    pub fn with_tools(world: World, tools: Vec<(ToolId, Box<dyn Any>)>) -> Self {
        let catalog = world.catalog();
        Self {
            selection: None,
            extent: Extent::Floor,
            extent_layer: catalog.layers()[catalog.ground_layer()].id.clone(),
            selected_art_layer: None,
            pictures: RefCell::default(),
            clipboard: None,
            brush: Brush::new(&world),
            layers: LayerView::default(),
            orientation: Orientation::UPRIGHT,
            snaps: true,
            floor: Floor::STREET,
            from_above: true,
            hidden: FloorSet::NONE,
            is_solo: false,
            shows_notes: true,
            shows_resolved: false,
            path: None,
            notes: Vec::new(),
            slow_edits: None,
            opened: Vec::new(),
            tool: tools[0].0,
            tools: tools.iter().map(|&(tool, _)| tool).collect(),
            options: tools.into_iter().map(|(_, options)| ((*options).type_id(), options)).collect(),
            drag: None,
            painted: Vec::new(),
            near_pointer: Cell::default(),
            history: History::new(world),
        }
    }

    pub fn world(&self) -> &World {
        self.history.world()
    }

    /// Where commands work unless they bring a cursor of their own: in what is open, on the current floor.
    pub fn cursor(&self) -> Cursor {
        Cursor::in_place(&self.opened, self.floor)
    }

    /// Runs commands as one step of the history.
    pub fn run(&mut self, label: &str, commands: impl Into<Batch>) -> Outcome<Effects> {
        self.history.commit();
        let effects = self.draft(label, commands)?;
        self.history.commit();
        Ok(effects)
    }

    /// Runs commands that may take longer than a frame. A window runs them in the background, and reports on them
    /// itself, so the effects are then empty.
    pub fn run_slowly(&mut self, label: &str, commands: impl Into<Batch>) -> Outcome<Effects> {
        let mut batch: Batch = commands.into();
        batch.cursor.get_or_insert_with(|| self.cursor());
        match &mut self.slow_edits {
            Some(waiting) => waiting.push_back((label.into(), batch)),
            None => return self.run(label, batch),
        }
        Ok(Effects::default())
    }

    /// Runs commands as part of a drag or of some typing. All that share a label become one step when it ends.
    pub fn draft(&mut self, label: &str, commands: impl Into<Batch>) -> Outcome<Effects> {
        self.history.draft(label, self.cursor(), commands.into())
    }

    /// Runs a command on the open prefab's floors, and shows the floor that it ends on.
    pub fn change_floors(&mut self, label: &str, command: impl Into<Batch>) -> Outcome {
        let Some(scope) = self.scope() else { return refuse("Open a building or a POI first: double-click it") };
        let effects = self.run(&format!("{label} in {}", scope.name()), command)?;
        self.show_floor(effects.floor);
        Ok(())
    }

    /// Moves through the history, and lets go of whatever no longer exists.
    pub fn travel(&mut self, step: impl FnOnce(&mut History)) {
        self.cancel_drag();
        step(&mut self.history);
        while !self.opened.is_empty() && self.scope().is_none() {
            self.close();
        }
        let is_gone = match self.selection {
            Some(Selection::Instance(_)) => self.selected().is_none(),
            Some(Selection::Entities(_)) => self.selected_entities().len() < self.selected_refs().len(),
            Some(Selection::Group { .. }) => {
                self.selected_members().len() < self.selected_paths().len() + self.selected_refs().len()
            }
            Some(Selection::Note(id)) => notes::get(self.world(), id).is_err(),
            Some(Selection::Reference(id)) => references::get(self.world(), id).is_err(),
            Some(Selection::Object(_)) => self.selected_object().is_none(),
            Some(Selection::Road(_)) => self.selected_road().is_none(),
            Some(Selection::District(_)) => self.selected_district().is_none(),
            _ => false,
        };
        if is_gone {
            self.selection = None;
        }
    }

    /// What Escape does: it ends the innermost thing that is going on.
    pub fn escape(&mut self) {
        if self.is_dragging() {
            self.cancel_drag();
        } else if self.area().is_some() {
            self.selection = None;
        } else if self.tool != self.tools[0] {
            self.put_tool_down();
        } else if self.opened.is_empty() || !self.selected_refs().is_empty() || self.has_group() {
            self.selection = None;
        } else {
            self.close();
        }
    }
}

/// The tool in hand.
impl Editor {
    pub fn tool(&self) -> ToolId {
        self.tool
    }

    pub fn choose_tool(&mut self, tool: ToolId) {
        self.cancel_drag();
        self.tool = tool;
        match tool.works {
            Works::OnTheWorld => self.open(&[]),
            Works::OnAFloor => self.show_floor(self.working_floor()),
            Works::Anywhere | Works::Outdoors | Works::OnTheSelection => {}
        }
    }

    /// Goes back to the first tool, which selects.
    pub fn put_tool_down(&mut self) {
        self.choose_tool(self.tools[0]);
    }

    fn first_tool_with(&self, role: ToolRole) -> ToolId {
        self.tools.iter().copied().find(|tool| tool.role == role).unwrap_or(self.tool)
    }

    /// The options of the tool `T`.
    pub fn options<T: 'static>(&self) -> &T {
        self.options
            .get(&TypeId::of::<T>())
            .and_then(|options| options.downcast_ref())
            .expect("every tool is registered")
    }

    pub fn options_mut<T: 'static>(&mut self) -> &mut T {
        self.options
            .get_mut(&TypeId::of::<T>())
            .and_then(|options| options.downcast_mut())
            .expect("every tool is registered")
    }

    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    /// Ends a drag, and takes back whatever it has changed.
    pub fn cancel_drag(&mut self) {
        if self.drag.take().is_some() {
            self.painted.clear();
            self.history.cancel();
        }
    }

    pub fn ink(&self) -> &Ink {
        &self.brush.ink
    }

    /// The layers that the ink goes on.
    pub fn ink_layers(&self) -> BTreeSet<usize> {
        match (&self.brush.ink, self.current_layer()) {
            (Ink::Tile(_) | Ink::Pattern(_), Some(layer)) => [layer].into(),
            (ink, _) => ink.layers(self.world().catalog()),
        }
    }

    /// The index of the layer that has been chosen for painting, if one has.
    pub fn current_layer(&self) -> Option<usize> {
        self.world().catalog().layer_index(self.layers.current()?.as_str())
    }

    /// Chooses the layer that tiles are painted on, erased from and picked from. With none, each tile has its own.
    pub fn choose_layer(&mut self, layer: Option<Key>) {
        self.cancel_drag();
        self.extent_layer = layer.clone().unwrap_or(self.extent_layer.clone());
        self.layers.current = layer;
        if self.brush.ink.medium() == Medium::Tiles {
            self.show_ink_surface();
        }
    }

    /// Whether a layer shows and is not locked. Tools that work on every layer leave the others alone.
    pub fn is_in_reach(&self, layer: &Layer) -> bool {
        self.layers.shows(layer) && !self.history.locks.contains(&Lock::Layer(layer.id.clone()))
    }

    /// Whether the ink goes on roofs, and nowhere else.
    pub fn paints_roofs(&self) -> bool {
        self.ink_layers().into_iter().eq([self.world().catalog().roof_layer()])
    }

    /// Takes up an ink, and a tool that can paint it.
    pub fn choose_ink(&mut self, ink: Ink) {
        let ramp = Ink::Relief(Sculpt::Ramp);
        if ink == ramp {
            self.choose_tool(self.first_tool_with(ToolRole::PaintsLines));
        } else if !self.tool.paints() || self.brush.ink == ramp {
            self.choose_tool(self.first_tool_with(ToolRole::Paints));
        }
        self.switch_medium(ink.medium());
        if let Ink::Tile(key) = &ink
            && self.world().catalog().tile_by_key(key.as_str()).is_some_and(|tile| tile.feature.is_some())
        {
            self.brush.prefer(key);
        }
        self.brush.ink = ink;
        self.brush.mix.clear();
        self.orientation = Orientation::UPRIGHT;
        self.show_ink_surface();
    }

    /// Goes to another tab of the palette, with the ink and the brush size last used there.
    pub fn switch_medium(&mut self, medium: Medium) {
        self.cancel_drag();
        if medium != self.brush.ink.medium() {
            self.brush.switch_to(medium);
            self.orientation = Orientation::UPRIGHT;
            self.show_ink_surface();
        }
    }

    /// Shows the part of the world that the ink goes on.
    fn show_ink_surface(&mut self) {
        match self.brush.ink.medium() {
            Medium::Overmap => self.open(&[]),
            Medium::Tiles => self.from_above = self.paints_roofs(),
            Medium::Relief => self.floor = Floor::STREET,
        }
    }
}

/// What is open, and which floors show.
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

/// What is selected. Each is empty if the selection is of another sort, or no longer exists.
impl Editor {
    pub fn selected(&self) -> Option<Located> {
        let Some(Selection::Instance(path)) = &self.selection else { return None };
        locate(self.world(), path)
    }

    pub fn area(&self) -> Option<&Area> {
        if let Some(Selection::Tiles(area)) = &self.selection { Some(area) } else { None }
    }

    pub fn selected_refs(&self) -> &[EntityRef] {
        match &self.selection {
            Some(Selection::Entities(entities) | Selection::Group { entities, .. }) => entities,
            _ => &[],
        }
    }

    /// The paths of the selected instance, or of a group's buildings.
    pub fn selected_paths(&self) -> &[Vec<PlacementId>] {
        match &self.selection {
            Some(Selection::Instance(path)) => std::slice::from_ref(path),
            Some(Selection::Group { buildings, .. }) => buildings,
            _ => &[],
        }
    }

    pub fn has_group(&self) -> bool {
        matches!(self.selection, Some(Selection::Group { .. }))
    }

    /// The selected buildings and entities, or the POIs of a group. A POI that is selected alone is not among them.
    pub fn selected_members(&self) -> Vec<Member> {
        let buildings = self.selected_paths().iter().filter_map(|path| locate(self.world(), path));
        let buildings = buildings.filter(|instance| self.has_group() || !instance.is_poi()).map(Member::Building);
        buildings.chain(self.selected_entities().into_iter().map(Member::Entity)).collect()
    }

    pub fn selected_entities(&self) -> Vec<PlacedEntity> {
        self.selected_refs().iter().filter_map(|entity| entities::get(self.world(), entity)).collect()
    }

    pub fn selected_object(&self) -> Option<(ObjectId, &Arc<OvermapObject>)> {
        let Some(Selection::Object(id)) = self.selection else { return None };
        Some((id, objects::get(self.world(), id)?))
    }

    pub fn selected_road(&self) -> Option<&PlacedRoad> {
        let Some(Selection::Road(id)) = self.selection else { return None };
        self.world().road(id)
    }

    pub fn selected_district(&self) -> Option<DistrictId> {
        let Some(Selection::District(id)) = self.selection else { return None };
        districts::get(self.world(), id).map(|_| id)
    }
}

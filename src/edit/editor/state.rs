//! The editor: a world with its history, what is open and selected in it, and which tool is in hand.

use std::any::{Any, TypeId};
use std::cell::{Cell, RefCell};
use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use super::brush::Brush;
use super::layers::LayerView;
use super::picture_cache::PictureCache;
use super::tool_info::ToolId;
use crate::edit::command::batch::Batch;
use crate::edit::history::History;
use crate::edit::primitives::area::Area;
use crate::edit::primitives::entities::EntityRef;
use crate::world::{
    DistrictId, Extent, Floor, FloorSet, Key, NoteId, ObjectId, Orientation, PathId, PlacedEntity, PlacementId,
    ReferenceId, RoadId, Stamp, TilePos, TileRect, World,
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
    pub(super) opened: Vec<PlacementId>,
    /// Every tool. The first is the one that the editor falls back to.
    pub(super) tools: Vec<ToolId>,
    pub(super) tool: ToolId,
    /// Each tool's options, by the tool's type.
    pub(super) options: HashMap<TypeId, Box<dyn Any>>,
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
}

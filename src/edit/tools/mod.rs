//! The tools, one to a file, and the registry that hands the editor's events to them.

mod annotation_drag;
mod building_parts;
mod entity_placing;
mod painting;
mod selecting;

use std::marker::PhantomData;

use super::editor::pointer::Pointer;
use super::editor::selection;
use super::editor::state::Editor;
use super::editor::tool_info::ToolId;
use super::outcome::Outcome;
use super::tool::form::{Form, KeyNames};
use super::tool::ghost::Ghost;
use super::tool::interface::{AnyTool, Tool};
use crate::world::{Orientation, World};

macro_rules! tools {
    ($($file:ident::$tool:ident,)+) => {
        $(
            pub mod $file;
            pub use $file::$tool;

            impl $tool {
                pub const ID: ToolId = &<Self as Tool>::INFO;
            }
        )+

        const TOOLS: &[&dyn AnyTool] = &[$(&PhantomData::<$tool>),+];

        /// Every tool, in the toolbar's order.
        pub const ALL: &[ToolId] = &[$($tool::ID),+];
    };
}

tools! {
    select::SelectTool,
    wand::WandTool,
    same_tile::SameTileTool,
    brush::BrushTool,
    line::LineTool,
    rectangle::RectangleTool,
    ellipse::EllipseTool,
    fill::FillTool,
    eraser::EraserTool,
    picker::PickerTool,
    room::RoomTool,
    door::DoorTool,
    window::WindowTool,
    stairs::StairsTool,
    lift::LiftTool,
    road::RoadTool,
    district::DistrictTool,
    building::BuildingTool,
    poi::PoiTool,
    entity::EntityTool,
    flight_path::PathTool,
    object::ObjectTool,
    measure::MeasureTool,
    note::NoteTool,
    stamp::StampTool,
    route::RouteTool,
    link::LinkTool,
}

fn tool(id: ToolId) -> &'static dyn AnyTool {
    *TOOLS.iter().find(|tool| tool.id() == id).expect("every tool is registered")
}

impl Editor {
    pub fn new(world: World) -> Self {
        let mut editor =
            Self::with_tools(world, TOOLS.iter().map(|tool| (tool.id(), tool.default_options())).collect());
        editor.forget_missing();
        editor
    }

    pub fn press(&mut self, pointer: Pointer) -> Outcome {
        self.press_with(self.tool(), pointer)
    }

    /// Uses another tool for one click or drag, without putting the current one down.
    pub fn press_with(&mut self, id: ToolId, pointer: Pointer) -> Outcome {
        tool(id).press(self, pointer)
    }

    /// The tool that the drag in progress belongs to.
    fn dragging_tool(&self) -> &'static dyn AnyTool {
        tool(self.drag.as_ref().map_or(self.tool(), |drag| drag.tool))
    }

    pub fn drag(&mut self, pointer: Pointer) -> Outcome {
        self.dragging_tool().drag(self, pointer)
    }

    pub fn release(&mut self, pointer: Pointer) -> Outcome {
        self.dragging_tool().release(self, pointer)
    }

    pub fn right_click(&mut self, pointer: Pointer) -> Outcome {
        if self.is_drawing() {
            self.take_back_point();
            return Ok(());
        }
        tool(self.tool()).right_click(self, pointer)
    }

    /// Whether the tool holds some clicked points, and waits for more.
    pub fn is_drawing(&self) -> bool {
        tool(self.tool()).is_drawing(self)
    }

    pub fn take_back_point(&mut self) {
        self.cancel_drag();
        tool(self.tool()).change_points(self, |points| _ = points.pop());
    }

    pub fn drop_points(&mut self) {
        self.cancel_drag();
        tool(self.tool()).change_points(self, Vec::clear);
    }

    pub fn finish_drawing(&mut self) -> Outcome {
        self.cancel_drag();
        tool(self.tool()).finish(self)
    }

    pub fn ghost(&self, pointer: Pointer) -> Option<Ghost> {
        let refused = |refusal| Some(Ghost { refusal: Some(refusal), ..Ghost::tile(pointer.tile()) });
        self.dragging_tool().ghost(self, pointer).unwrap_or_else(refused)
    }

    pub fn hint(&self, keys: KeyNames) -> String {
        tool(self.tool()).hint(self, keys)
    }

    pub fn show_options(&mut self, form: &mut dyn Form) {
        tool(self.tool()).show_options(self, form);
    }

    /// Whether Rotate and Flip turn what the tool is about to place, and not the selection.
    pub fn turns_tool(&self) -> bool {
        tool(self.tool()).turns(self)
    }

    /// What Rotate and Flip do.
    pub fn turn(&mut self, turn: Orientation) -> Outcome {
        if !self.turns_tool() && self.selection.is_some() {
            return selection::turn(self, turn);
        }
        self.orientation = self.orientation.then(turn);
        Ok(())
    }

    /// Has each tool drop any option that names something which no longer exists.
    pub fn forget_missing(&mut self) {
        self.layers.forget_missing(self.history.world().catalog());
        TOOLS.iter().for_each(|tool| tool.forget_missing(self));
    }
}

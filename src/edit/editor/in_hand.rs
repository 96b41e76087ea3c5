//! The tool and the ink in hand.

use std::any::TypeId;
use std::collections::BTreeSet;

use super::brush::{Ink, Medium};
use super::state::Editor;
use super::tool_info::{ToolId, ToolRole, Works};
use crate::edit::history::Lock;
use crate::edit::primitives::relief::Sculpt;
use crate::world::{Floor, Key, Layer, Orientation};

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

    pub(super) fn first_tool_with(&self, role: ToolRole) -> ToolId {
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

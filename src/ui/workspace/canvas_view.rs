//! What the canvas is looking at, which actions and other panels read and change.

use glam::DVec2;

use super::camera::Camera;
use crate::edit::editor::pointer::Pointer;
use crate::world::World;

pub struct CanvasView {
    pub camera: Camera,
    /// The pointer, while it is over the canvas or dragging from it.
    pub hovered: Option<Pointer>,
    pub shows_loaded: bool,
    pub shows_networks: bool,
    pub shows_air: bool,
    pub shows_collision: bool,
}

impl CanvasView {
    pub fn new(world: &World) -> Self {
        Self {
            camera: Camera::new(world),
            hovered: None,
            shows_loaded: false,
            shows_networks: false,
            shows_air: false,
            shows_collision: false,
        }
    }

    /// The point that an action "from here" means: the one under the pointer, or else the middle.
    pub fn here(&self) -> DVec2 {
        self.hovered.map_or(self.camera.centre, |pointer| pointer.at)
    }
}

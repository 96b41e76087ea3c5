//! The form for a new world.

use anyhow::Result;
use egui::{DragValue, Ui};

use super::form::{buttons, error_line, first_field, parse_seed, seed_field};
use crate::project::template;
use crate::ui::layout::Layout;
use crate::ui::widgets::property;
use crate::ui::workspace::{Dialog, LayoutRequest, Workspace, files};
use crate::world::{Header, WorldSize};

pub struct NewWorld {
    name: String,
    seed: String,
    sides: (i32, i32),
    error: Option<String>,
}

impl Default for NewWorld {
    fn default() -> Self {
        Self {
            name: "Untitled".into(),
            seed: template::random_seed().to_string(),
            sides: WorldSize::default().into(),
            error: None,
        }
    }
}

impl NewWorld {
    fn create(&self, workspace: &mut Workspace) -> Result<()> {
        let seed = parse_seed(&self.seed).map_err(anyhow::Error::msg)?;
        let size = WorldSize::try_from(self.sides).map_err(anyhow::Error::msg)?;
        files::switch_to(workspace, template::empty(Header::new(self.name.trim(), seed, size))?, None);
        workspace.requests.layout.push(LayoutRequest::Switch(Layout::Build));
        workspace.canvas.camera.open_on(size.tiles().rect());
        Ok(())
    }
}

impl Dialog for NewWorld {
    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> bool {
        ui.heading("New world");
        property(ui, "Name", |ui| first_field(ui, &mut self.name, ""));
        seed_field(ui, &mut self.seed);
        property(ui, "Size", |ui| {
            let width = ui.add(DragValue::new(&mut self.sides.0).range(WorldSize::SIDES));
            ui.label("×");
            ui.add(DragValue::new(&mut self.sides.1).range(WorldSize::SIDES)).accessible_name("Height");
            let tiles = WorldSize::try_from(self.sides).unwrap_or_default().tiles();
            ui.weak(format!("overmap tiles, which is {tiles} tiles"));
            width
        });
        error_line(ui, self.error.as_ref());
        let pressed = buttons(ui, &["Create", "Cancel"]);
        if pressed == Some(0) {
            self.error = self.create(workspace).err().map(|error| error.to_string());
            return self.error.is_none();
        }
        pressed.is_some()
    }
}

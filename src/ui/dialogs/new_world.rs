//! The form for a new world.

use anyhow::Result;
use egui::{Align2, DragValue, Sense, Ui, vec2};
use lucide_icons::Icon;

use super::form::{buttons, error_line, first_field, parse_seed, seed_field};
use crate::edit::editor::brush::Medium;
use crate::project::template::{self, Choices, Template};
use crate::ui::layout::Layout;
use crate::ui::theme;
use crate::ui::widgets::{self, property};
use crate::ui::workspace::{Dialog, LayoutRequest, Workspace, files};
use crate::world::{Settings, TileRect, WorldSize};

const TEMPLATES: [(Template, Icon, &str, &str); 4] = [
    (Template::Empty, Icon::Trees, "Terrain", "Land and sea from a seed, with the stock art and nothing built."),
    (Template::Blank, Icon::SquareDashed, "Blank", "No art, no entity types and no scenery. For your own sheets."),
    (Template::City, Icon::Building2, "City", "A copy of the sample city, to change as you like."),
    (
        Template::Harbour,
        Icon::Sailboat,
        "Harbour",
        "A copy of the harbour sample: a small town in 16 px art of its own.",
    ),
];
const USUAL_TILE_SIZES: [u32; 5] = [8, 16, 32, 48, 64];
const CARD_HEIGHT: f32 = 64.0;
/// Tiles shown round the start of a blank world.
const FIRST_VIEW: i32 = 16;

pub struct NewWorld {
    template: Template,
    name: String,
    seed: String,
    sides: (i32, i32),
    tile_size: u32,
    error: Option<String>,
}

impl Default for NewWorld {
    fn default() -> Self {
        Self {
            template: Template::default(),
            name: "Untitled".into(),
            seed: template::random_seed().to_string(),
            sides: WorldSize::default().into(),
            tile_size: Settings::default().tile_size,
            error: None,
        }
    }
}

impl NewWorld {
    fn create(&self, workspace: &mut Workspace) -> Result<()> {
        let seed = (self.template == Template::Empty).then(|| parse_seed(&self.seed)).transpose();
        let world = self.template.make(Choices {
            name: Some(self.name.trim().into()),
            seed: seed.map_err(anyhow::Error::msg)?,
            size: Some(WorldSize::try_from(self.sides).map_err(anyhow::Error::msg)?),
            tile_size: (self.template != Template::Harbour).then_some(self.tile_size),
        })?;
        let whole = world.size().tiles().rect();
        let start = TileRect::single(world.header().start).grown(FIRST_VIEW);
        files::switch_to(workspace, world, None);
        workspace.requests.layout.push(LayoutRequest::Switch(Layout::Build));
        match self.template {
            Template::Empty => workspace.canvas.camera.open_on(whole),
            Template::Blank => {
                workspace.canvas.camera.open_on(start);
                workspace.editor.switch_medium(Medium::Tiles);
            }
            Template::City | Template::Harbour => files::frame_sample(workspace, self.template),
        }
        Ok(())
    }

    fn templates(&mut self, ui: &mut Ui) {
        ui.columns(TEMPLATES.len(), |columns| {
            for (ui, (template, icon, name, about)) in columns.iter_mut().zip(TEMPLATES) {
                let is_chosen = self.template == template;
                let size = vec2(ui.available_width(), CARD_HEIGHT);
                ui.painter().rect_filled(
                    egui::Rect::from_min_size(ui.cursor().min, size),
                    theme::RADIUS,
                    theme::CONTROL,
                );
                let card = widgets::highlighted(ui, size, name, is_chosen, Sense::click());
                let colour = if is_chosen { theme::TEXT_STRONG } else { theme::TEXT };
                let middle = card.rect.center() + vec2(0.0, theme::GAP / 2.0);
                ui.painter().text(middle, Align2::CENTER_BOTTOM, icon.unicode(), theme::icon_font(24.0), colour);
                ui.painter().text(middle + vec2(0.0, 4.0), Align2::CENTER_TOP, name, theme::BODY, colour);
                if card.on_hover_text(about).clicked() {
                    self.template = template;
                }
            }
        });
        let chosen = TEMPLATES.iter().filter(|(template, ..)| *template == self.template);
        chosen.for_each(|(.., about)| widgets::advice(ui, about));
    }

    fn size_field(&mut self, ui: &mut Ui) {
        property(ui, "Size", |ui| {
            let width = ui.add(DragValue::new(&mut self.sides.0).range(WorldSize::SIDES));
            ui.label("×");
            ui.add(DragValue::new(&mut self.sides.1).range(WorldSize::SIDES)).accessible_name("Height");
            let tiles = WorldSize::try_from(self.sides).unwrap_or_default().tiles();
            ui.weak(format!("overmap tiles, which is {tiles} tiles"));
            width
        });
    }

    fn tile_size_field(&mut self, ui: &mut Ui) {
        property(ui, "Tile size", |ui| {
            let field =
                ui.add(DragValue::new(&mut self.tile_size).range(Settings::TILE_SIZES).speed(0.2).suffix(" px"));
            ui.spacing_mut().item_spacing.x = 2.0;
            for size in USUAL_TILE_SIZES {
                ui.selectable_value(&mut self.tile_size, size, size.to_string());
            }
            field.on_hover_text("The side of a tile in your art. The stock art is scaled to it")
        });
    }
}

impl Dialog for NewWorld {
    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> bool {
        ui.heading("New world");
        self.templates(ui);
        property(ui, "Name", |ui| first_field(ui, &mut self.name, ""));
        ui.add_enabled_ui(self.template == Template::Empty, |ui| seed_field(ui, &mut self.seed));
        ui.add_enabled_ui(!self.template.is_sample(), |ui| self.size_field(ui));
        ui.add_enabled_ui(self.template != Template::Harbour, |ui| self.tile_size_field(ui));
        error_line(ui, self.error.as_ref());
        let pressed = buttons(ui, &["Create", "Cancel"]);
        if pressed == Some(0) {
            self.error = self.create(workspace).err().map(|error| error.to_string());
            return self.error.is_none();
        }
        pressed.is_some()
    }
}

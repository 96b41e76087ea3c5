//! The row of tiles and patterns that were last painted with.

use egui::{Sense, Ui, Vec2};
use lucide_icons::Icon;

use crate::edit::editor::brush::Ink;
use crate::ui::workspace::Workspace;
use crate::ui::{theme, tile_art, widgets};

const SLOT: f32 = 29.0;
pub const HEIGHT: f32 = SLOT + theme::GAP / 2.0;

pub fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let world = workspace.editor.world().clone();
    let catalog = world.catalog();
    ui.add_space(theme::GAP / 2.0);
    ui.horizontal(|ui| {
        ui.set_height(SLOT);
        ui.spacing_mut().item_spacing.x = 1.0;
        ui.label(widgets::icon_text(Icon::Clock).color(theme::TEXT_WEAK)).on_hover_text("Recently painted with");
        ui.add_space(theme::GAP / 2.0);
        let is_defined = |ink: &&Ink| ink.tiles().iter().all(|key| catalog.tile_by_key(key.as_str()).is_some());
        let room = (ui.available_width() / (SLOT + 1.0)) as usize;
        let inks: Vec<_> = workspace.editor.brush.recent().iter().filter(is_defined).take(room).cloned().collect();
        for ink in inks {
            let name = format!("Recent: {}", ink.name(&world));
            let slot =
                widgets::highlighted(ui, Vec2::splat(SLOT), &name, *workspace.editor.ink() == ink, Sense::click());
            let (graphics, rect) = (&mut workspace.graphics, slot.rect.shrink(2.5));
            match &ink {
                Ink::Tile(key) => widgets::fitted(ui.painter(), graphics.icon(catalog.tile_id(key.as_str())), rect),
                Ink::Pattern(pattern) => tile_art::thumbnail(ui.painter(), graphics, catalog, pattern, rect),
                Ink::Kind(_) | Ink::OpenRoof | Ink::Relief(_) => {}
            }
            if widgets::hinted(slot, || name).clicked() {
                workspace.editor.choose_ink(ink);
            }
        }
    });
}

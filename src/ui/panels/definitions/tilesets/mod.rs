//! The project's sheets of art: adding one, and choosing tiles on it.

mod sheet;
mod tile;

use egui::{ScrollArea, Ui};
use lucide_icons::Icon;

use self::tile::Frame;
use crate::edit::{definitions, sheets};
use crate::ui::actions::Action;
use crate::ui::dialogs::path::PathPurpose;
use crate::ui::theme;
use crate::ui::widgets::{self, fields};
use crate::ui::workspace::Workspace;
use crate::world::Key;

const FORM_WIDTH: f32 = 270.0;

#[derive(Default)]
pub struct Tilesets {
    pub(super) tileset: Option<Key>,
    /// The first is the one that the form shows.
    pub(super) tiles: Vec<Key>,
    /// The piece of art that the next click on the sheet sets.
    pub(super) assigning: Option<Frame>,
    /// Screen points to a tile.
    pub(super) zoom: Option<f32>,
}

impl Tilesets {
    /// Says whether a click on the sheet was awaited.
    pub fn stop_assigning(&mut self) -> bool {
        self.assigning.take().is_some()
    }

    pub fn show(&mut self, tileset: Key, tile: Option<Key>) {
        *self = Self { tileset: Some(tileset), tiles: tile.into_iter().collect(), assigning: None, zoom: self.zoom };
    }
}

impl Workspace {
    pub fn tilesets_panel(&mut self, ui: &mut Ui) {
        let world = self.editor.world().clone();
        let all: Vec<_> = definitions::tilesets(&world).collect();
        let state = &mut self.panels.definitions.tilesets;
        let index = all.iter().position(|(key, _)| Some(*key) == state.tileset.as_ref()).unwrap_or(0);
        let Some(&(key, tileset)) = all.get(index) else { return self.action_text_button(ui, Action::AddSheet) };
        state.tiles.retain(|chosen| tileset.tiles.iter().any(|tile| tile.key == *chosen));
        ui.horizontal_wrapped(|ui| {
            let (state, mut chosen) = (&mut self.panels.definitions.tilesets, key.clone());
            if fields::choice(
                ui,
                "Tileset",
                &mut chosen,
                all.iter().map(|&(key, tileset)| (key.clone(), &tileset.name)),
            )
            .changed()
            {
                state.show(chosen, None);
            }
            fields::labelled_number(ui, "Zoom", state.zoom.get_or_insert(32.0), 8.0..=128.0, 0.5)
                .on_hover_text("Screen points to a tile");
            self.action_text_button(ui, Action::AddSheet);
            if widgets::icon_button(
                ui,
                Icon::ImageUp,
                "Replace the image",
                "Replace the image with another file, and keep the tiles",
                false,
            )
            .clicked()
            {
                self.ask_for_path(PathPurpose::Art(Some(tileset.clone())));
            }
            if widgets::icon_button(ui, Icon::Trash2, "Delete tileset", "", false).clicked() {
                self.adjust("Delete a tileset", |world| sheets::remove(world, key));
            }
        });
        let frame = egui::Frame::new().inner_margin(egui::Margin { left: theme::GAP as i8, ..Default::default() });
        egui::Panel::right("tile form").frame(frame).resizable(false).exact_size(FORM_WIDTH).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.tile_form(ui, index, tileset));
        });
        ScrollArea::both().auto_shrink(false).show(ui, |ui| self.sheet_view(ui, index, key, tileset));
    }
}

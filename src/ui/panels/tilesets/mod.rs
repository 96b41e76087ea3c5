//! The project's sheets of art: adding one, and choosing tiles on it.

mod animation;
mod auto_tiling;
mod changes;
mod collision;
mod frame;
mod large;
mod layer_row;
mod sheet;
mod state;
mod tile;
mod weights;

use egui::{ScrollArea, Ui};
use lucide_icons::Icon;

use self::collision::CollisionEditor;
use self::sheet::sheet_view;
use self::state::{Page, SheetState};
use self::tile::tile_form;
use crate::edit::commands;
use crate::edit::primitives::definitions;
use crate::edit::primitives::uses::Subject;
use crate::ui::actions::Action;
use crate::ui::dialogs::path::{PathPurpose, ask_for_path};
use crate::ui::dialogs::sheet::Recut;
use crate::ui::panel::{Home, Panel, PanelSpec};
use crate::ui::theme;
use crate::ui::widgets::{self, fields};
use crate::ui::workspace::action_buttons::action_text_button;
use crate::ui::workspace::no_art::invite_art;
use crate::ui::workspace::{PanelEvent, PanelId, Workspace};

const FORM_WIDTH: f32 = 270.0;

#[derive(Default)]
pub struct Tilesets {
    state: SheetState,
}

impl Tilesets {
    pub const ID: PanelId = PanelId("Tilesets");
}

fn page_buttons(ui: &mut Ui, state: &mut SheetState) {
    let pages = [
        (Page::Tile, "Tile settings", "What the tile is, and its art"),
        (Page::AutoTiling, "Auto-tiling", "Edges and corners that follow its neighbours: shores, walls and roof rims"),
    ];
    if let Some(page) = widgets::pages(ui, state.page, pages) {
        state.page = page;
        state.assigning = None;
        state.frame_picker.is_on = false;
    }
}

impl Panel for Tilesets {
    fn spec(&self) -> PanelSpec {
        PanelSpec::new(Self::ID, "Tilesets", Home::Centre)
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        if invite_art(ui, workspace) {
            return;
        }
        let world = workspace.editor.world().clone();
        let all: Vec<_> = definitions::tilesets(&world).collect();
        let state = &mut self.state;
        let index = all.iter().position(|(key, _)| Some(*key) == state.tileset.as_ref()).unwrap_or(0);
        let Some(&(key, tileset)) = all.get(index) else { return };
        state.tiles.retain(|chosen| tileset.tiles.iter().any(|tile| tile.key == *chosen));
        ui.horizontal_wrapped(|ui| {
            let mut chosen = key.clone();
            if fields::choice(
                ui,
                "Tileset",
                &mut chosen,
                all.iter().map(|&(key, tileset)| (key.clone(), &tileset.name)),
            )
            .changed()
            {
                state.choose(chosen, None);
            }
            state.view.zoom_buttons(ui);
            action_text_button(ui, workspace, Action::AddSheet);
            if widgets::icon_button(
                ui,
                Icon::ImageUp,
                "Replace the image",
                "Replace the image with another file, and keep the tiles",
                false,
            )
            .clicked()
            {
                ask_for_path(workspace, PathPurpose::Art(Some(tileset.clone())));
            }
            let about = "Change the tile size, margin or spacing";
            if widgets::icon_button(ui, Icon::Scissors, "Cut the sheet again", about, false).clicked()
                && let Some(texture) = workspace.graphics.sheet(index).cloned()
            {
                workspace.open_dialog(Recut::new(key, tileset, texture));
            }
            if widgets::icon_button(ui, Icon::Trash2, "Delete tileset", "", false).clicked() {
                workspace.adjust("Delete a tileset", commands::DeleteTileset(key.clone()));
            }
        });
        let before = state.tiles.first().cloned();
        let frame = egui::Frame::new().inner_margin(egui::Margin { left: theme::GAP as i8, ..Default::default() });
        egui::Panel::right("tile form").frame(frame).resizable(false).exact_size(FORM_WIDTH).show(ui, |ui| {
            if state.making.offer(ui, workspace, (index, key, tileset), &mut state.tiles) {
                state.page = Page::Tile;
                return;
            }
            let only = tileset.tiles.iter().find(|tile| matches!(&state.tiles[..], [key] if *key == tile.key));
            if only.is_some() {
                page_buttons(ui, state);
            }
            let auto_tile = only.filter(|_| state.page == Page::AutoTiling);
            state.auto_tiling.follow(auto_tile.map(|tile| &tile.key));
            ScrollArea::vertical().id_salt(auto_tile.is_some()).auto_shrink(false).show(ui, |ui| match auto_tile {
                Some(tile) => auto_tiling::page(ui, workspace, &mut state.auto_tiling, tile),
                None => tile_form(ui, workspace, state, index, tileset),
            });
        });
        // These need the sheet.
        if state.page != Page::Tile || state.assigning.is_some() || state.frame_picker.is_on {
            state.collision = CollisionEditor::default();
        }
        if !state.collision.show(ui, workspace, tileset, &state.tiles) {
            sheet_view(ui, workspace, state, index, key, tileset);
        }
        if let Some(chosen) = state.tiles.first().filter(|&chosen| Some(chosen) != before.as_ref()) {
            workspace.requests.tell_panels(PanelEvent::TileChosen(chosen.clone()));
        }
    }

    fn handle(&mut self, event: &PanelEvent, workspace: &mut Workspace) {
        match event {
            PanelEvent::TilesetAdded(key) => {
                self.state.choose(key.clone(), None);
                workspace.requests.show_panel(Self::ID);
            }
            PanelEvent::Renamed(Subject::Tile(_), key) => self.state.tiles = vec![key.clone()],
            _ => {}
        }
    }

    fn escape(&mut self) -> bool {
        std::mem::take(&mut self.state.frame_picker.is_on)
            | self.state.making.cancel()
            | self.state.collision.escape()
            | self.state.assigning.take().is_some()
            | self.state.auto_tiling.escape()
    }
}

//! A drop-down list of tiles, each with its picture.

use egui::{Atom, ComboBox, PopupCloseBehavior, Rect, Response, ScrollArea, Sense, Ui, Vec2, vec2};

use super::graphics::Graphics;
use super::widgets::{self, fields};
use crate::world::{Catalog, Key, TileDef, TileId};

const ROW: f32 = 30.0;
/// A longer list scrolls, and has a search field.
const MOST_ROWS: usize = 12;
const LEAST_WIDTH: f32 = 190.0;
/// The side of the chosen tile's picture.
const PICTURE: f32 = 16.0;

/// Makes the lists. Each one's response is marked as changed when another tile is chosen.
pub struct TilePicker<'a> {
    pub catalog: &'a Catalog,
    pub graphics: &'a mut Graphics,
}

impl TilePicker<'_> {
    /// Offers the tiles that pass a test, and the current one.
    pub fn tile(&mut self, ui: &mut Ui, name: &str, key: &mut Key, fits: impl Fn(&TileDef) -> bool) -> Response {
        let is_none = key.as_str() == Key::NO_TILE && self.catalog.tile_by_key(Key::NO_TILE).is_none();
        let mut chosen = (!is_none).then(|| key.clone());
        let response = self.show(ui, (name, is_none.then_some("None")), &mut chosen, &fits);
        *key = chosen.unwrap_or(key.clone());
        response
    }

    /// The same, with a first option named `none`.
    pub fn optional_tile(
        &mut self,
        ui: &mut Ui,
        (name, none): (&str, &str),
        key: &mut Option<Key>,
        fits: impl Fn(&TileDef) -> bool,
    ) -> Response {
        self.show(ui, (name, Some(none)), key, &fits)
    }

    fn show(
        &mut self,
        ui: &mut Ui,
        (name, none): (&str, Option<&str>),
        key: &mut Option<Key>,
        fits: &dyn Fn(&TileDef) -> bool,
    ) -> Response {
        let catalog = self.catalog;
        let current = key.as_ref().map(|key| catalog.tile_id(key.as_str()));
        let name_of = |id: Option<TileId>| id.map_or(none.unwrap_or_default(), |id| catalog.tile(id).name.as_str());
        let mut list = ComboBox::from_id_salt(name).truncate().height(f32::INFINITY);
        list = match current.map(|id| self.graphics.icon(id).clone()) {
            Some(icon) => {
                let picture =
                    Atom::paint(Vec2::splat(PICTURE), move |ui, atom| widgets::fitted(ui.painter(), &icon, atom.rect));
                list.selected_text((picture, name_of(current)))
            }
            None => list.selected_text(name_of(None)),
        };
        let search_id = ui.make_persistent_id((name, "search"));
        let shown = list.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show_ui(ui, |ui| {
            // The click that opens the list also raises its dialog, which could then cover the list.
            ui.ctx().move_to_top(ui.layer_id());
            ui.set_width(ui.available_width().max(LEAST_WIDTH));
            let tiles = catalog.tiles().filter(|&(id, tile)| fits(tile) || Some(id) == current).map(|(id, _)| Some(id));
            let mut options: Vec<_> = none.map(|_| None).into_iter().chain(tiles).collect();
            let height = ROW * options.len().min(MOST_ROWS) as f32;
            if options.len() > MOST_ROWS {
                let search = search_field(ui, search_id);
                options.retain(|&id| search.is_empty() || fields::matches(&search, name_of(id)));
            }
            let mut clicked = None;
            ui.spacing_mut().item_spacing.y = 0.0;
            let area = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(height).max_height(height);
            area.show_rows(ui, ROW, options.len(), |ui, rows| {
                for &id in &options[rows] {
                    let row = widgets::list_row(ui, (name_of(id), ""), id == current, (ROW - 2.0, ROW), Sense::click());
                    if let Some(id) = id {
                        let square = Rect::from_min_size(row.rect.min, vec2(ROW, ROW)).shrink(3.0);
                        widgets::fitted(ui.painter(), self.graphics.icon(id), square);
                    }
                    if row.clicked() {
                        clicked = Some(id);
                        ui.close();
                    }
                }
            });
            clicked
        });
        if shown.inner.is_none() {
            ui.data_mut(|data| data.remove::<String>(search_id));
        }
        let mut response = shown.response.accessible_name(name);
        if let Some(id) = shown.inner.flatten().filter(|&id| id != current) {
            *key = id.map(|id| catalog.tile(id).key.clone());
            response.mark_changed();
        }
        response
    }
}

/// A field that takes the keys as soon as the list opens. Returns what has been typed.
fn search_field(ui: &mut Ui, id: egui::Id) -> String {
    let mut search: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let field = ui.add(widgets::text_field(&mut search).hint_text("Search").desired_width(f32::INFINITY));
    let field = field.accessible_name("Search this list");
    if ui.memory(|memory| memory.focused().is_none()) && !field.lost_focus() {
        field.request_focus();
    }
    ui.data_mut(|data| _ = data.insert_temp(id, search.clone()));
    search
}

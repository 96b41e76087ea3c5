//! Some tiles as a row of pictures, with a pop-up of every tile to choose them from.

use egui::{Align2, Popup, PopupCloseBehavior, Response, ScrollArea, Sense, Ui, Vec2};
use lucide_icons::Icon;

use crate::ui::tile_picker::TilePicker;
use crate::ui::widgets::fields;
use crate::ui::{theme, widgets};
use crate::world::{Key, TileDef, TileId};

const COLUMNS: usize = 9;
const MOST_ROWS: usize = 8;
const SPACING: f32 = 2.0;
/// The side of a picture in a form that has many rows of them.
const SMALL_SWATCH: f32 = 28.0;

/// What a click in the pop-up does.
#[derive(Clone, Copy)]
pub enum Picking<'a> {
    /// It adds the tile, or takes it out.
    Several,
    /// It replaces the others, unless Shift is held.
    UsuallyOne,
    /// It adds the tile, even if the row has it already. The tiles that pass the test are offered first.
    Adding(&'a dyn Fn(&TileDef) -> bool),
}

fn swatch(ui: &mut Ui, picker: &mut TilePicker, (id, side): (TileId, f32), name: &str, is_selected: bool) -> Response {
    let response = widgets::highlighted(ui, Vec2::splat(side), name, is_selected, Sense::click());
    ui.painter().rect_filled(response.rect.shrink(2.0), 0, theme::CONTROL);
    widgets::fitted(ui.painter(), picker.graphics.icon(id), response.rect.shrink(2.0));
    if is_selected {
        ui.painter().rect_stroke(response.rect, theme::RADIUS, (2.0, theme::ACCENT), egui::StrokeKind::Inside);
    }
    response
}

/// `noun` says what the tiles are for, as in "Choose tiles to put".
pub fn show(ui: &mut Ui, picker: &mut TilePicker, noun: &str, keys: &mut Vec<Key>, picking: Picking) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(SPACING);
        let choose = format!("Choose {noun}");
        let (button, side) = match picking {
            Picking::Adding(_) => (egui::Button::new(widgets::icon_text(Icon::Plus)), SMALL_SWATCH),
            _ => (egui::Button::new((widgets::icon_text(Icon::LayoutGrid), "Choose…")), theme::SWATCH),
        };
        let button = ui.add(button.min_size(Vec2::splat(side))).accessible_name(choose.clone());
        let button = widgets::hinted(button, || choose.clone());
        ui.add_space(SPACING);
        keys.retain(|key| {
            let id = picker.catalog.tile_id(key.as_str());
            let name = format!("Remove {} from the {noun}", picker.catalog.tile(id).name);
            let response = swatch(ui, picker, (id, side), &name, false);
            if response.hovered() {
                ui.painter().rect_filled(response.rect, theme::RADIUS, theme::SURROUNDINGS);
                let (at, cross) = (response.rect.center(), Icon::X.unicode());
                ui.painter().text(at, Align2::CENTER_CENTER, cross, theme::icon_font(18.0), theme::TEXT_STRONG);
            }
            !response.on_hover_text(name).clicked()
        });
        let popup = Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let search_id = ui.make_persistent_id(&choose);
        let mut search: String = ui.data_mut(|data| data.remove_temp(search_id)).unwrap_or_default();
        if popup.show(|ui| choose_among_all(ui, picker, &mut search, keys, picking)).is_some() {
            ui.data_mut(|data| _ = data.insert_temp(search_id, search));
        }
    });
}

fn choose_among_all(ui: &mut Ui, picker: &mut TilePicker, search: &mut String, keys: &mut Vec<Key>, picking: Picking) {
    let catalog = picker.catalog;
    let pitch = theme::SWATCH + SPACING;
    ui.set_width(COLUMNS as f32 * pitch + theme::GAP);
    fields::search(ui, "Search tiles", search);
    let mut tiles =
        Vec::from_iter(catalog.tiles().filter(|(_, tile)| search.is_empty() || fields::matches(search, &tile.name)));
    if let Picking::Adding(fits) = picking {
        tiles.sort_by_cached_key(|(_, tile)| !fits(tile));
    }
    let height = catalog.tiles().count().div_ceil(COLUMNS).min(MOST_ROWS) as f32 * pitch;
    ui.spacing_mut().item_spacing = Vec2::splat(SPACING);
    let area = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(height).max_height(height);
    area.show_rows(ui, theme::SWATCH, tiles.len().div_ceil(COLUMNS), |ui, rows| {
        for row in tiles.chunks(COLUMNS).take(rows.end).skip(rows.start) {
            ui.horizontal(|ui| {
                for &(id, tile) in row {
                    let is_chosen = keys.contains(&tile.key);
                    if !swatch(ui, picker, (id, theme::SWATCH), &tile.name, is_chosen)
                        .on_hover_text(&tile.name)
                        .clicked()
                    {
                        continue;
                    }
                    if matches!(picking, Picking::UsuallyOne) && !ui.input(|input| input.modifiers.shift) {
                        *keys = vec![tile.key.clone()];
                        ui.close();
                    } else if is_chosen && !matches!(picking, Picking::Adding(_)) {
                        keys.retain(|key| *key != tile.key);
                    } else {
                        keys.push(tile.key.clone());
                    }
                }
            });
        }
    });
    widgets::section(
        ui,
        match picking {
            Picking::Several | Picking::Adding(_) => "Click each tile that you want",
            Picking::UsuallyOne => "Click a tile, or Shift+click several",
        },
    );
}

//! Every tile as a swatch under its group's heading, or the matches of a search with their names.

use std::ops::Range;
use std::sync::Arc;

use egui::{Align2, Rect, Response, ScrollArea, Sense, Ui, UiBuilder, Vec2, vec2};
use lucide_icons::Icon;
use rustc_hash::FxHashMap;

use crate::edit::editor::brush::Ink;
use crate::ui::theme;
use crate::ui::widgets::{self, fields};
use crate::ui::workspace::Workspace;
use crate::world::{Catalog, TileId};

const HEADING: f32 = 22.0;
/// From one swatch to the next.
const PITCH: f32 = theme::SWATCH + 1.0;

#[derive(Clone, Copy)]
enum Entry {
    Tile(TileId),
    NoRoof,
}

enum Row {
    Heading(String),
    /// Some of the entries.
    Entries(Range<usize>),
}

/// The rows are worked out only when what they depend on changes, and only those in view are laid out.
#[derive(Default)]
pub struct TileList {
    /// The catalog, the search and the number of columns that the rows were made for.
    made_for: Option<(Arc<Catalog>, String, usize)>,
    entries: Vec<Entry>,
    /// Each with its top and its bottom.
    rows: Vec<(Range<f32>, Row)>,
}

impl TileList {
    fn push(&mut self, height: f32, row: Row) {
        let top = self.height();
        self.rows.push((top..top + height, row));
    }

    fn height(&self) -> f32 {
        self.rows.last().map_or(0.0, |(span, _)| span.end)
    }

    fn arrange(&mut self, catalog: &Arc<Catalog>, search: &str, columns: usize) {
        *self = Self { made_for: Some((catalog.clone(), search.into(), columns)), ..Self::default() };
        let mut groups = FxHashMap::default();
        catalog.tiles().for_each(|(id, tile)| _ = groups.entry(&tile.group).or_insert(id));
        let mut tiles: Vec<_> = catalog.tiles().collect();
        if !search.is_empty() {
            tiles.retain(|(_, tile)| fields::matches(search, &format!("{} {} {}", tile.name, tile.group, tile.key)));
        }
        tiles.sort_by_cached_key(|(_, tile)| groups[&tile.group]);
        let roofs = &catalog.layers()[catalog.roof_layer()].id;
        let mut no_roof = Some(Entry::NoRoof);
        for group in tiles.chunk_by(|a, b| a.1.group == b.1.group) {
            self.push(HEADING, Row::Heading(group[0].1.group.clone()));
            let first = self.entries.len();
            self.entries.extend(group.iter().map(|&(id, _)| Entry::Tile(id)));
            self.entries.extend(no_roof.take_if(|_| group.iter().any(|(_, tile)| tile.layer == *roofs)));
            let end = self.entries.len();
            for start in (first..end).step_by(columns) {
                self.push(PITCH, Row::Entries(start..end.min(start + columns)));
            }
        }
    }

    /// Returns the ink that was clicked.
    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace, search: &str) -> Option<Ink> {
        let catalog = workspace.editor.world().catalog().clone();
        let is_named = !search.is_empty();
        let columns = if is_named { 1 } else { ((ui.available_width() / PITCH) as usize).max(1) };
        let is_current =
            |made: &(_, String, _)| Arc::ptr_eq(&made.0, &catalog) && made.1 == search && made.2 == columns;
        if !self.made_for.as_ref().is_some_and(is_current) {
            self.arrange(&catalog, search, columns);
        }
        if self.entries.is_empty() {
            let advice = if is_named { "No tile has that in its name or group." } else { super::sheet::NO_ART };
            widgets::advice(ui, advice);
            return None;
        }
        let mut clicked = None;
        ScrollArea::vertical().id_salt(search).auto_shrink(false).show_viewport(ui, |ui, view| {
            let all = ui.allocate_space(vec2(ui.available_width(), self.height())).1;
            let first = self.rows.partition_point(|(span, _)| span.end <= view.top());
            for (span, row) in self.rows[first..].iter().take_while(|(span, _)| span.start < view.bottom()) {
                let rect = Rect::from_x_y_ranges(all.x_range(), all.top() + span.start..=all.top() + span.end);
                match row {
                    Row::Heading(group) => {
                        let at = rect.left_bottom() - vec2(0.0, 3.0);
                        ui.painter().text(at, Align2::LEFT_BOTTOM, group, theme::SMALL, theme::TEXT_WEAK);
                    }
                    Row::Entries(entries) => {
                        for (column, index) in entries.clone().enumerate() {
                            let place = rect.translate(vec2(column as f32 * PITCH, 0.0));
                            let ui = &mut ui.new_child(UiBuilder::new().id_salt(index).max_rect(place));
                            if let Some(ink) = swatch(ui, workspace, &catalog, self.entries[index], is_named) {
                                clicked = Some(ink);
                            }
                        }
                    }
                }
            }
        });
        clicked
    }
}

/// Returns the entry's ink if it was clicked.
fn swatch(ui: &mut Ui, workspace: &mut Workspace, catalog: &Catalog, entry: Entry, is_named: bool) -> Option<Ink> {
    let (name, is_chosen) = match entry {
        Entry::Tile(id) => (catalog.tile(id).name.as_str(), workspace.editor.brush.has_tile(&catalog.tile(id).key)),
        Entry::NoRoof => ("No roof", *workspace.editor.ink() == Ink::OpenRoof),
    };
    let response: Response = if is_named {
        widgets::list_row(ui, (name, ""), is_chosen, (theme::SWATCH, theme::SWATCH), Sense::click())
    } else {
        widgets::highlighted(ui, Vec2::splat(theme::SWATCH), name, is_chosen, Sense::click())
    };
    let square = Rect::from_min_size(response.rect.min, Vec2::splat(theme::SWATCH));
    let painter = ui.painter();
    let Entry::Tile(id) = entry else {
        painter.text(square.center(), Align2::CENTER_CENTER, Icon::Ban.unicode(), theme::icon_font(22.0), theme::TEXT);
        return response.on_hover_text("No roof\nLeaves a room open to the sky").clicked().then_some(Ink::OpenRoof);
    };
    widgets::fitted(painter, workspace.graphics.icon(id), square.shrink(2.0));
    if is_chosen && !is_named {
        painter.rect_stroke(square, theme::RADIUS, (2.0, theme::ACCENT), egui::StrokeKind::Inside);
    }
    let tile = catalog.tile(id);
    let tooltip = || format!("{name}\nIts default layer is {}\nShift and a click mixes it in at random", tile.layer);
    widgets::hinted(response, tooltip).clicked().then(|| Ink::Tile(tile.key.clone()))
}

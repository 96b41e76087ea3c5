//! A rule's pattern as a grid of pictures, and the pen that its cells are clicked with.

use egui::{Align2, Color32, Rect, Role, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2};
use lucide_icons::Icon;

use crate::ui::tile_picker::TilePicker;
use crate::ui::tile_strip::{self, Picking};
use crate::ui::{theme, widgets};
use crate::world::{Catalog, CellTest, DecorationRule, Key, PatternCell};

const CELL: f32 = 52.0;
const SPACING: f32 = 3.0;
pub const WIDTH: f32 = 5.0 * CELL + 4.0 * SPACING;

#[derive(Clone, Copy, PartialEq)]
enum Asks {
    Is,
    Not,
    Anything,
    Empty,
}

/// What a click on a cell asks for.
pub struct Pen {
    asks: Asks,
    tiles: Vec<Key>,
}

impl Pen {
    /// It starts with the tiles that the pattern names nearest its centre.
    pub fn for_rule(rule: &DecorationRule) -> Self {
        let named = rule.pattern.iter().filter(|(_, test)| !test.tiles().is_empty());
        let nearest = named.min_by_key(|(cell, _)| cell.reach());
        Self { asks: Asks::Is, tiles: nearest.map(|(_, test)| test.tiles().to_vec()).unwrap_or_default() }
    }

    fn take_up(&mut self, test: &CellTest) {
        self.asks = match test {
            CellTest::Is(_) => Asks::Is,
            CellTest::Not(_) => Asks::Not,
            CellTest::Anything => Asks::Anything,
            CellTest::Empty => Asks::Empty,
        };
        if !test.tiles().is_empty() {
            self.tiles = test.tiles().to_vec();
        }
    }

    /// None while it needs tiles and has none.
    fn test(&self) -> Option<CellTest> {
        let tiles = Some(self.tiles.clone()).filter(|tiles| !tiles.is_empty());
        match self.asks {
            Asks::Is => tiles.map(CellTest::Is),
            Asks::Not => tiles.map(CellTest::Not),
            Asks::Anything => Some(CellTest::Anything),
            Asks::Empty => Some(CellTest::Empty),
        }
    }

    fn show(&mut self, ui: &mut Ui, picker: &mut TilePicker) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (asks, name, tooltip) in [
                (Asks::Is, "Must be", "The cell must hold one of the tiles below"),
                (Asks::Not, "Must not be", "The cell must be empty, or hold another tile than those below"),
                (Asks::Anything, "Any tile", "The cell must hold some tile"),
                (Asks::Empty, "Empty", "The cell must hold no tile"),
            ] {
                if ui.add(egui::Button::new(name).selected(self.asks == asks)).on_hover_text(tooltip).clicked() {
                    self.asks = asks;
                }
            }
        });
        self.tiles.retain(|key| picker.catalog.tile_by_key(key.as_str()).is_some());
        ui.add_enabled_ui(matches!(self.asks, Asks::Is | Asks::Not), |ui| {
            tile_strip::show(ui, picker, "tiles to look for", &mut self.tiles, Picking::UsuallyOne)
        });
    }
}

fn in_words(catalog: &Catalog, test: Option<&CellTest>) -> String {
    let names = |keys: &[Key]| {
        let names = keys.iter().map(|key| catalog.tile(catalog.tile_id(key.as_str())).name.as_str());
        Vec::from_iter(names).join(" or ")
    };
    match test {
        Some(CellTest::Is(keys)) => format!("Must be {}", names(keys)),
        Some(CellTest::Not(keys)) => format!("Must not be {}", names(keys)),
        Some(CellTest::Anything) => "Must hold some tile".into(),
        Some(CellTest::Empty) => "Must be empty".into(),
        None => "Ignored".into(),
    }
}

fn draw_test(ui: &Ui, picker: &mut TilePicker, rect: Rect, test: &CellTest) {
    let painter = ui.painter();
    let icon = |icon: Icon, size: f32, colour: Color32| {
        painter.text(rect.center(), Align2::CENTER_CENTER, icon.unicode(), theme::icon_font(size), colour);
    };
    let across = if test.tiles().len() > 1 { 2 } else { 1 };
    let side = rect.width() / across as f32;
    for (index, key) in test.tiles().iter().take(across * across).enumerate() {
        let corner = rect.min + vec2((index % across) as f32, (index / across) as f32) * side;
        let picture = picker.graphics.icon(picker.catalog.tile_id(key.as_str()));
        widgets::fitted(painter, picture, Rect::from_min_size(corner, Vec2::splat(side)));
    }
    match test {
        CellTest::Is(tiles) if tiles.is_empty() => icon(Icon::TriangleAlert, 24.0, theme::WARNING),
        CellTest::Is(_) => {}
        CellTest::Not(_) => {
            painter.rect_filled(rect, 0, theme::SURROUNDINGS);
            icon(Icon::Ban, 36.0, theme::WARNING);
        }
        CellTest::Anything => icon(Icon::Asterisk, 30.0, theme::TEXT_STRONG),
        CellTest::Empty => icon(Icon::SquareDashed, 30.0, theme::WARNING),
    }
}

/// The pen and the grid. Returns whether a cell was clicked with a pen that has no tiles.
pub fn show(ui: &mut Ui, picker: &mut TilePicker, pen: &mut Pen, rule: &mut DecorationRule) -> bool {
    pen.show(ui, picker);
    ui.add_space(theme::GAP / 2.0);
    let (grid, _) = ui.allocate_exact_size(Vec2::splat(WIDTH), Sense::hover());
    let mut lacks_tiles = false;
    for cell in PatternCell::ALL.tiles().map(PatternCell) {
        let place = cell.0 - PatternCell::ALL.min;
        let corner = grid.min + vec2(place.x as f32, place.y as f32) * (CELL + SPACING);
        let rect = Rect::from_min_size(corner, Vec2::splat(CELL));
        let response = ui.interact(rect, ui.make_persistent_id(("pattern", cell.0)), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Pattern cell {cell}")));
        let test = rule.pattern.get(&cell);
        ui.painter().rect_filled(rect, theme::RADIUS, if test.is_some() { theme::HOVERED } else { theme::BACKDROP });
        test.into_iter().for_each(|test| draw_test(ui, picker, rect.shrink(2.0), test));
        let is_pointed_at = response.hovered() || response.has_focus();
        if cell == PatternCell::CENTRE || is_pointed_at {
            let colour = if is_pointed_at { theme::TEXT_STRONG } else { theme::ACCENT };
            ui.painter().rect_stroke(rect, theme::RADIUS, (2.0, colour), StrokeKind::Inside);
        }
        let response = widgets::hinted(response, || {
            let more = if test.is_some() { "\nRight-click to ignore it, or Alt+click to pick it up" } else { "" };
            format!("{}{more}", in_words(picker.catalog, test))
        });
        match (response.clicked(), pen.test()) {
            _ if response.secondary_clicked() => _ = rule.pattern.remove(&cell),
            (false, _) => {}
            _ if ui.input(|input| input.modifiers.alt) => test.into_iter().for_each(|test| pen.take_up(test)),
            (_, None) => lacks_tiles = true,
            (_, Some(new)) if test == Some(&new) => _ = rule.pattern.remove(&cell),
            (_, Some(new)) => _ = rule.pattern.insert(cell, new),
        }
    }
    lacks_tiles
}

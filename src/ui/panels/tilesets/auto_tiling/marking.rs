//! Painting terrains on the corners and sides of a sheet's cells.

use std::collections::BTreeMap;

use egui::{Color32, Pos2, Rect, Sense, StrokeKind, Ui, Vec2, vec2};

use super::diagram::{self, MIDDLE};
use crate::edit::commands;
use crate::edit::primitives::auto_tiles::MarkedCell;
use crate::edit::primitives::sheets::Layout;
use crate::ui::tile_art::piece_rect;
use crate::ui::tile_picker::TilePicker;
use crate::ui::widgets::sheet_view::ShownSheet;
use crate::ui::{theme, widgets};
use crate::world::{Catalog, Key, Mark, Matches, Origin, TileDef, Tileset};

pub struct Marking {
    /// From the lowest up. The chosen tile is the last.
    terrains: Vec<Key>,
    /// The terrain that is painted, or none to erase.
    pen: Option<Key>,
    pub matches: Matches,
    /// The cells that the stroke has changed so far, and the pixel that it has reached.
    stroke: Option<(BTreeMap<Origin, MarkedCell>, Pos2)>,
}

impl Marking {
    pub fn new(tile: &TileDef) -> Self {
        let meets = tile.auto_tile.iter().flat_map(|auto_tile| &auto_tile.meets);
        Self {
            terrains: meets.chain([&tile.key]).cloned().collect(),
            pen: Some(tile.key.clone()),
            matches: tile.auto_tile.as_ref().map_or(Matches::Corners, |auto_tile| auto_tile.matches),
            stroke: None,
        }
    }

    fn mark_of(&self, key: Option<&Key>) -> Mark {
        Mark(self.terrains.iter().position(|held| Some(held) == key).map_or(0, |index| index as u8 + 1))
    }

    fn colour(&self, mark: Mark) -> Option<Color32> {
        let from_top = self.terrains.len().checked_sub(usize::from(mark.0)).filter(|_| mark != Mark::OTHER)?;
        Some(theme::TERRAIN_MARKS[from_top % theme::TERRAIN_MARKS.len()])
    }

    /// The list of terrains to paint with.
    pub fn pens(&mut self, ui: &mut Ui, picker: &mut TilePicker) {
        let catalog = picker.catalog;
        self.terrains.retain(|key| catalog.tile_by_key(key.as_str()).is_some());
        for key in self.terrains.iter().rev().map(Some).chain([None]) {
            let id = key.map(|key| catalog.tile_id(key.as_str()));
            let name = id.map_or("Erase marks".into(), |id| format!("Mark {}", catalog.tile(id).name));
            let layout = (2.0 * theme::ROW, theme::ROW);
            let row = widgets::list_row(ui, (&name, ""), self.pen.as_ref() == key, layout, Sense::click());
            let square = Rect::from_min_size(row.rect.min, Vec2::splat(theme::ROW));
            match id.zip(self.colour(self.mark_of(key))) {
                Some((id, colour)) => {
                    ui.painter().rect_filled(square.shrink(6.0), theme::RADIUS, colour);
                    let picture = square.translate(vec2(theme::ROW, 0.0)).shrink(2.0);
                    widgets::fitted(ui.painter(), picker.graphics.icon(id), picture);
                }
                None => widgets::row_icon(ui, &row, lucide_icons::Icon::Eraser, theme::TEXT),
            }
            if row.clicked() {
                self.pen = key.cloned();
            }
        }
        let mut added = None;
        let is_new = |tile: &TileDef| !self.terrains.contains(&tile.key) && tile.size.is_none();
        picker
            .optional_tile(ui, ("Add a terrain", "Add a terrain that it meets…"), &mut added, is_new)
            .on_hover_text("Needed only where the art shows several. Leave the rest of a piece unmarked");
        if let Some(key) = added {
            self.terrains.insert(self.terrains.len().saturating_sub(1), key.clone());
            self.pen = Some(key);
        }
    }

    /// The marks that the terrains' definitions hold.
    fn stored(&self, catalog: &Catalog, tileset: &Tileset) -> BTreeMap<Origin, MarkedCell> {
        let mut cells = BTreeMap::new();
        let terrains = self.terrains.iter().filter(|&key| tileset.tiles.iter().any(|tile| tile.key == *key));
        for tile in terrains.filter_map(|key| catalog.tile_by_key(key.as_str())) {
            let middle = self.mark_of(Some(&tile.key));
            for (variant, &at) in tile.art.iter().enumerate() {
                cells.entry(at).or_insert(MarkedCell { at, marks: [middle; 8], middle, weight: tile.weight(variant) });
            }
            let Some(auto_tile) = &tile.auto_tile else { continue };
            let listed = |mark: Mark| match mark.met() {
                _ if mark == Mark::OWN => middle,
                met => self.mark_of(met.and_then(|index| auto_tile.meets.get(index))),
            };
            for piece in &auto_tile.pieces {
                let (at, weight) = (piece.at, piece.weight);
                cells.insert(at, MarkedCell { at, marks: piece.marks.map(listed), middle, weight });
            }
        }
        cells
    }

    /// Shows the marks, and paints with the pointer. Returns the command for a stroke when it ends.
    pub fn paint(
        &mut self,
        ui: &Ui,
        sheet: &ShownSheet,
        catalog: &Catalog,
        (key, tileset, pixels): (&Key, &Tileset, (u32, u32)),
    ) -> Option<commands::MarkTerrain> {
        let mut cells = self.stored(catalog, tileset);
        let (matches, pen) = (self.matches, self.mark_of(self.pen.as_ref()));
        let square = |cell| piece_rect(cell, (tileset.tile_size, tileset.tile_size));
        let part_at = |at: Pos2| {
            let cell =
                Layout::of(tileset).cell_at((at.x as u32, at.y as u32), pixels).filter(|_| at.x.min(at.y) >= 0.0)?;
            Some((cell, diagram::part_at(matches, square(cell), at)?))
        };
        let pointer = ui.input(|input| input.pointer.clone());
        if let Some(at) = pointer.interact_pos().filter(|&at| pointer.primary_pressed() && sheet.takes_press(ui, at)) {
            self.stroke = Some((BTreeMap::new(), sheet.pixel_at(at)));
        }
        if let Some((changed, reached)) = &mut self.stroke {
            let to = pointer.interact_pos().map_or(*reached, |at| sheet.pixel_at(at));
            let steps = reached.distance(to).ceil().max(1.0);
            for (at, (index, _)) in (0..=steps as u32).filter_map(|step| part_at(reached.lerp(to, step as f32 / steps)))
            {
                let unmarked = MarkedCell { at, marks: [Mark::OTHER; 8], middle: Mark::OTHER, weight: 1.0 };
                let cell = changed.entry(at).or_insert(cells.get(&at).copied().unwrap_or(unmarked));
                *(if index == MIDDLE { &mut cell.middle } else { &mut cell.marks[index] }) = pen;
            }
            *reached = to;
            cells.extend(changed.clone());
        }
        for cell in cells.values() {
            let on_screen = sheet.on_screen(square(cell.at));
            let colour = |index: usize| self.colour(cell.marks.get(index).copied().unwrap_or(cell.middle));
            diagram::paint(ui.painter(), matches, on_screen, |index| Some(colour(index)?.gamma_multiply(0.5)));
            ui.painter().rect_stroke(on_screen, 0, (1.0, theme::SURROUNDINGS), StrokeKind::Inside);
        }
        if let Some((_, (_, part))) = sheet.response.hover_pos().and_then(|at| part_at(sheet.pixel_at(at))) {
            sheet.mark(ui, part, self.colour(pen).unwrap_or(theme::TEXT_STRONG));
        }
        let (changed, _) = self.stroke.take_if(|_| !pointer.primary_down())?;
        let pieces = changed.into_values().collect();
        Some(commands::MarkTerrain { tileset: key.clone(), terrains: self.terrains.clone(), matches, pieces })
    }
}

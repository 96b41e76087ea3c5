//! The Auto-tiling page of a tile's settings, and what it does with the sheet.

use egui::{RichText, Sense, Ui, Vec2};

use super::marking::Marking;
use super::sample::draw_piece;
use super::state::{AutoTilingState, SheetTool};
use super::{gaps, placing};
use crate::edit::commands;
use crate::edit::editor::brush::Ink;
use crate::edit::primitives::auto_tiles::cell_from;
use crate::edit::primitives::sheets::Layout;
use crate::scene::Piece;
use crate::ui::panels::tilesets::changes;
use crate::ui::panels::tilesets::layer_row::layer_row;
use crate::ui::theme;
use crate::ui::tile_picker::TilePicker;
use crate::ui::widgets::sheet_view::ShownSheet;
use crate::ui::widgets::{self, fields, property};
use crate::ui::workspace::{PanelId, Workspace};
use crate::world::{AutoTile, AutoTiling, Behind, Catalog, Key, Matches, TileDef, Tileset};

/// More missing pieces than this are only counted.
const MOST_NAMED: usize = 6;

fn warning(ui: &mut Ui, text: &str) {
    ui.add(egui::Label::new(RichText::new(text).color(theme::WARNING)).wrap());
}

pub fn page(ui: &mut Ui, workspace: &mut Workspace, state: &mut AutoTilingState, stored: &TileDef) {
    let catalog = &workspace.editor.world().catalog().clone();
    let id = catalog.tile_id(stored.key.as_str());
    let mut tile = stored.clone();
    if stored.joins.is_some() || stored.spill.is_some() || stored.rim.is_some() {
        widgets::advice(ui, &format!("{} has pieces of an older kind. A template replaces them.", stored.name));
    } else if stored.auto_tile.is_none() {
        widgets::advice(ui, "Give this tile edges and corners that follow its neighbours as you paint.");
    }
    let is_marking = matches!(state.tool, Some(SheetTool::Marking(_)));
    if let Some(tiling) = catalog.auto_tiling(id) {
        state.sample.show(ui, &mut workspace.graphics, catalog, id);
        if !is_marking {
            report(ui, catalog, stored, tiling);
        }
        layer_row(ui, catalog, &mut tile);
        if ui.button("Paint with it").clicked() {
            workspace.editor.choose_ink(Ink::Tile(stored.key.clone()));
            workspace.requests.show_panel(PanelId::CANVAS);
        }
    }
    let picker = &mut TilePicker { catalog, graphics: &mut workspace.graphics };
    if !is_marking {
        templates(ui, picker, state, stored);
    }
    by_hand(ui, picker, state, &mut tile);
    // Its length changes with each mark, which must not move the pens.
    if let Some(tiling) = catalog.auto_tiling(id).filter(|_| is_marking) {
        report(ui, catalog, stored, tiling);
    }
    settings(ui, picker, &mut tile);
    let has_pieces = tile.auto_tile.is_some() || tile.joins.is_some() || tile.spill.is_some() || tile.rim.is_some();
    ui.add_space(theme::GAP);
    let is_removed = has_pieces && ui.button("Remove auto-tiling").clicked();
    if is_removed {
        (tile.auto_tile, tile.joins, tile.spill, tile.rim) = (None, None, None, None);
    }
    if tile != *stored {
        changes::complete(catalog, stored, &mut tile);
        let label = match is_removed {
            true => format!("Remove the auto-tiling of {}", tile.name),
            false => changes::in_words(catalog, stored, &tile, 1),
        };
        workspace.adjust(&label, commands::EditTile::between(tile.key.clone(), None, stored, &tile));
    }
}

fn report(ui: &mut Ui, catalog: &Catalog, tile: &TileDef, tiling: &AutoTiling) {
    for coverage in gaps::coverage(catalog, tiling) {
        let beside = coverage.beside.map_or(String::new(), |name| format!(" beside {name}"));
        let mut missing = coverage.missing;
        if missing.is_empty() {
            let assembled = Some(coverage.assembled).filter(|&count| count > 0);
            let assembled = assembled.map_or(String::new(), |count| format!(", {count} of them made from quarters"));
            widgets::advice(ui, &format!("It has all {} pieces{beside}{assembled}.", coverage.needed));
            continue;
        }
        if missing.len() > MOST_NAMED {
            let more = missing.split_off(MOST_NAMED - 1).len();
            missing.push(format!("{more} more"));
        }
        warning(ui, &format!("Missing{beside}: {}. The nearest art is used instead.", missing.join(", ")));
    }
    gaps::caution(catalog, tile, tiling).inspect(|caution| warning(ui, caution));
}

fn templates(ui: &mut Ui, picker: &mut TilePicker, state: &mut AutoTilingState, tile: &TileDef) {
    widgets::section(ui, "Choose a template, then click its place on the sheet");
    let current = if let Some(SheetTool::Placing(template)) = state.tool { Some(template) } else { None };
    if let Some(chosen) = placing::buttons(ui, current) {
        state.tool = (current != Some(chosen)).then_some(SheetTool::Placing(chosen));
    }
    let fits = |other: &TileDef| other.key != tile.key && other.size.is_none();
    property(ui, "Beside", |ui| picker.optional_tile(ui, ("Beside", "Any other tile"), &mut state.meets, fits))
        .on_hover_text("To give it a different border for each neighbour, choose one here and drop a template for it");
}

fn by_hand(ui: &mut Ui, picker: &mut TilePicker, state: &mut AutoTilingState, tile: &mut TileDef) {
    widgets::section(ui, "For any other layout");
    let is_marking = matches!(state.tool, Some(SheetTool::Marking(_)));
    let button = ui.add(egui::Button::new("Mark the sheet").selected(is_marking));
    if button.on_hover_text("Paint the terrains on the corners and sides of each piece").clicked() {
        state.tool = (!is_marking).then(|| SheetTool::Marking(Marking::new(tile)));
    }
    let Some(SheetTool::Marking(marking)) = &mut state.tool else { return };
    widgets::advice(ui, "Drag over the parts of each piece that show the terrain. Escape ends the marking.");
    marking.matches = tile.auto_tile.as_ref().map_or(marking.matches, |auto_tile| auto_tile.matches);
    let kinds = [(Matches::Corners, "Corners"), (Matches::Sides, "Sides"), (Matches::Mixed, "Corners and sides")];
    if property(ui, "Match", |ui| fields::choice(ui, "Match", &mut marking.matches, kinds)).changed() {
        tile.auto_tile.iter_mut().for_each(|auto_tile| auto_tile.rematch(marking.matches));
    }
    marking.pens(ui, picker);
}

fn settings(ui: &mut Ui, picker: &mut TilePicker, tile: &mut TileDef) {
    if tile.auto_tile.is_none() && tile.joins.is_none() {
        return;
    }
    widgets::section(ui, "Its neighbours");
    let mut group = tile.joining_group().map(Key::to_string).unwrap_or_default();
    let field = property(ui, "Joins group", |ui| fields::settled_text(ui, "Joins group", &mut group, "Only itself"));
    if field.on_hover_text("Tiles of one group join each other. A wall always joins doors and windows").changed() {
        let group = Some(group.trim()).filter(|name| !name.is_empty()).map(|name| Key::unused(name, |_| false));
        tile.joins.iter_mut().for_each(|joins| joins.group = group.clone().unwrap_or(tile.key.clone()));
        tile.auto_tile.iter_mut().for_each(|auto_tile| auto_tile.group = group.clone());
    }
    let Some(auto_tile) = &mut tile.auto_tile else { return };
    let options = [
        (Behind::Nothing, "The layers below"),
        (Behind::Neighbour, "The ground beside it"),
        (Behind::Itself, "Its own art"),
    ];
    property(ui, "Behind edges", |ui| fields::choice(ui, "Behind edges", &mut auto_tile.behind, options))
        .on_hover_text("What shows where a piece is transparent. It is set from the art when you add pieces");
    if auto_tile.behind == Behind::Neighbour && tile.layer == picker.catalog.layers()[picker.catalog.ground_layer()].id
    {
        property(ui, "Rank", |ui| fields::number(ui, "Rank", &mut auto_tile.rank, 0..=255, 0.1))
            .on_hover_text("Where two grounds both have see-through edges, the higher rank lies on top");
    }
    alternatives(ui, picker, &tile.key, auto_tile);
}

/// A weight for each piece that has the same marks as another.
fn alternatives(ui: &mut Ui, picker: &mut TilePicker, key: &Key, auto_tile: &mut AutoTile) {
    let id = picker.catalog.tile_id(key.as_str());
    let groups = picker.catalog.auto_tiling(id).into_iter().flat_map(|tiling| &tiling.table.groups);
    let origins: Vec<_> = groups.filter(|group| group.origins.len() > 1).flat_map(|group| &group.origins).collect();
    if !origins.is_empty() {
        widgets::section(ui, "Weights of pieces with the same marks");
    }
    for &at in origins {
        let Some(piece) = auto_tile.pieces.iter_mut().find(|piece| piece.at == at) else { continue };
        ui.horizontal(|ui| {
            let (square, _) = ui.allocate_exact_size(Vec2::splat(theme::ROW), Sense::hover());
            draw_piece(ui, picker.graphics, picker.catalog, Piece::cell(id, at), square);
            let name = format!("Weight of the piece at {}, {}", at.0, at.1);
            fields::number(ui, &name, &mut piece.weight, 0.0..=1000.0, 0.02);
        });
    }
}

/// Places a template or paints marks on the sheet. Says whether either is going on.
pub fn use_sheet(
    ui: &Ui,
    workspace: &mut Workspace,
    state: &mut AutoTilingState,
    sheet: &ShownSheet,
    (key, tileset, pixels): (&Key, &Tileset, (u32, u32)),
) -> bool {
    let catalog = workspace.editor.world().catalog().clone();
    let tile = state.tile.as_ref().and_then(|key| catalog.tile_by_key(key.as_str()));
    let Some((tile, tool)) = tile.zip(state.tool.as_mut()) else { return false };
    match tool {
        SheetTool::Marking(marking) => {
            if let Some(command) = marking.paint(ui, sheet, &catalog, (key, tileset, pixels)) {
                let outcome = workspace.editor.run(&format!("Mark the terrain of {}", tile.name), command);
                workspace.notices.report(outcome);
            }
        }
        &mut SheetTool::Placing(template) => {
            let layout = Layout::of(tileset);
            let Some(at) = placing::place(ui, sheet, (layout, pixels), template) else { return true };
            let label = format!("Auto-tile {} with the template {}", tile.name, template.name());
            let command = commands::DropTemplate { tile: tile.key.clone(), template, at, meets: state.meets.clone() };
            if let Err(refusal) = workspace.editor.run(&label, command) {
                workspace.notices.warn(refusal);
                return true;
            }
            state.tool = None;
            let after = workspace.editor.world().catalog().clone();
            let is_covered =
                |other: &&TileDef| template.cells().any(|(place, _)| cell_from(layout, at, place) == other.art[0]);
            let covered = tileset.tiles.iter().filter(is_covered).filter(|other| other.key != tile.key);
            let mut kept = covered.filter(|other| after.tile_by_key(other.key.as_str()).is_some());
            if let Some(first) = kept.next() {
                workspace.notices.announce(match kept.count() {
                    0 => format!("{} has the same art, and stays a tile of its own", first.name),
                    more => format!("{} and {more} more have the same art, and stay tiles of their own", first.name),
                });
            }
        }
    }
    true
}

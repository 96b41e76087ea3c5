//! What a tile means, and which pieces of its sheet it is drawn with.

use egui::{Color32, Rect, Sense, StrokeKind, Ui, vec2};

use super::animation::animation_rows;
use super::changes;
use super::frame::Frame;
use super::layer_row::{default_roof_row, layer_row};
use super::state::SheetState;
use super::weights::weight_row;
use crate::edit::command::batch::Batch;
use crate::edit::commands;
use crate::edit::editor::brush::Ink;
use crate::edit::primitives::uses::Subject;
use crate::ui::panels::listing::key_row;
use crate::ui::panels::properties;
use crate::ui::theme;
use crate::ui::widgets::{self, fields, property};
use crate::ui::workspace::{PanelId, Workspace};
use crate::world::{Catalog, Colour, Feature, Light, Role, TileDef, TilePos, Tileset};

const SLOT: f32 = 29.0;

/// A check box for an optional part of a tile's definition. `first` makes the part when the box is ticked.
fn switch<T>(ui: &mut Ui, (label, tooltip): (&str, &str), part: &mut Option<T>, first: impl FnOnce() -> T) {
    let mut is_on = part.is_some();
    ui.checkbox(&mut is_on, label).on_hover_text(tooltip);
    *part = is_on.then(|| part.take().unwrap_or_else(first));
}

/// `what` names one such side, and `verb` is what nobody can do there.
fn closed_sides(ui: &mut Ui, [label, what, verb]: [&str; 3], sides: &mut Vec<TilePos>) {
    property(ui, label, |ui| {
        for (side, name) in TilePos::STEPS.into_iter().zip(["North", "East", "South", "West"]) {
            let is_barred = sides.contains(&side);
            let button = egui::Button::selectable(is_barred, &name[..1]).frame_when_inactive(true);
            let button = ui.add(button).accessible_name(format!("{name} {what}"));
            if button.on_hover_text(format!("Nobody can {verb} its {} side", name.to_lowercase())).clicked() {
                *sides = TilePos::STEPS.into_iter().filter(|held| sides.contains(held) != (*held == side)).collect();
            }
        }
        ui.response()
    });
}

/// The settings that only a roof or an object has.
fn from_the_air(ui: &mut Ui, catalog: &Catalog, tile: &mut TileDef) {
    let id = catalog.tile_id(tile.key.as_str());
    match catalog.layer_index(tile.layer.as_str()).map(|layer| catalog.layers()[layer].role) {
        Some(Role::Roof) => {
            ui.checkbox(&mut tile.pitched, "Pitched").on_hover_text(
                "It is shaded as slopes that rise from the roof's outline. Leave it off if the art shows slopes",
            );
        }
        Some(Role::Object) => {
            ui.horizontal(|ui| {
                let mut is_landmark = catalog.is_landmark(id);
                let switch = ui.checkbox(&mut is_landmark, "Landmark");
                if switch.on_hover_text("It stays at every altitude, and casts a shadow that follows the sun").changed()
                {
                    tile.landmark = Some(is_landmark);
                }
                if is_landmark {
                    let mut metres = catalog.shadow_height(id);
                    fields::labelled_number(ui, "Metres tall", &mut metres, 0.0..=TileDef::MAX_SHADOW_HEIGHT, 0.05);
                    if metres != catalog.shadow_height(id) {
                        tile.shadow_height = Some(metres);
                    }
                }
            });
        }
        _ => {}
    }
}

/// Gives a tile whichever of the shared settings differ between `before` and `after`.
fn follow(tile: &mut TileDef, before: &TileDef, after: &TileDef) {
    macro_rules! fields {
        ($($field:ident),+) => {
            $(if before.$field != after.$field {
                tile.$field = after.$field.clone();
            })+
        };
    }
    fields!(group, layer, colour, feature, solid, barriers, no_entry, no_exit, low, indoor, upright, light, animation);
    fields!(pitched, landmark, shadow_height);
}

pub(super) fn tile_form(
    ui: &mut Ui,
    workspace: &mut Workspace,
    state: &mut SheetState,
    sheet: usize,
    tileset: &Tileset,
) {
    let catalog = workspace.editor.world().catalog().clone();
    let chosen = state.tiles.clone();
    let Some(stored) = chosen.first().and_then(|key| tileset.tiles.iter().find(|tile| tile.key == *key)) else {
        let about = format!(
            "{} of {} pixels. Click one on the sheet to name it and say what it is.",
            widgets::counted(tileset.tiles.len(), "tile"),
            tileset.tile_size
        );
        widgets::advice(ui, &about);
        widgets::advice(ui, "For a tree or a house of several cells, drag a rectangle round it.");
        return widgets::advice(ui, "The art reloads whenever its file is saved.");
    };
    let mut tile = stored.clone();
    ui.push_id(&stored.key, |ui| {
        if chosen.len() == 1 {
            property(ui, "Tile name", |ui| fields::settled_text(ui, "Tile name", &mut tile.name, ""));
            key_row(ui, workspace, Subject::Tile(tile.key.clone()), &tile.name);
        } else {
            ui.label(format!("{} tiles, changed together", chosen.len()));
        }
        property(ui, "Group", |ui| fields::settled_text(ui, "Group", &mut tile.group, ""))
            .on_hover_text("Its heading in the palette");
        layer_row(ui, &catalog, &mut tile);
        let features = [(None, "None".into())]
            .into_iter()
            .chain(Feature::ALL.map(|feature| (Some(feature), format!("{feature:?}"))));
        property(ui, "Feature", |ui| fields::choice(ui, "Feature", &mut tile.feature, features));
        property(ui, "Map colour", |ui| ui.color_edit_button_srgb(&mut tile.colour.0));
        ui.horizontal_wrapped(|ui| {
            ui.checkbox(&mut tile.solid, "Solid")
                .on_hover_text("It blocks walking: on its cell, or on its footprint if it is large");
            ui.checkbox(&mut tile.indoor, "Indoor").on_hover_text("As ground, it makes a room and gets a roof");
            ui.checkbox(&mut tile.low, "Low").on_hover_text("As a wall, it neither encloses a room nor blocks sight");
            ui.checkbox(&mut tile.upright, "Upright")
                .on_hover_text("Its art ignores turning, so that its light stays on one side");
        });
        from_the_air(ui, &catalog, &mut tile);
        closed_sides(ui, ["Barriers", "barrier", "cross"], &mut tile.barriers);
        closed_sides(ui, ["No entry", "no entry", "come in by"], &mut tile.no_entry);
        closed_sides(ui, ["No exit", "no exit", "leave by"], &mut tile.no_exit);
        if chosen.len() == 1 {
            default_roof_row(ui, workspace, stored);
        }
        if let Some(caution) = changes::caution(&catalog, stored) {
            ui.add(egui::Label::new(egui::RichText::new(caution).color(theme::WARNING)).wrap());
        }
        ui.horizontal(|ui| {
            switch(ui, ("Lamp", "It gives light at night"), &mut tile.light, || Light {
                colour: Colour([0xff, 0xd9, 0xa0]),
                radius: 4,
            });
            if let Some(light) = &mut tile.light {
                ui.color_edit_button_srgb(&mut light.colour.0);
                fields::labelled_number(ui, "Radius", &mut light.radius, 1..=Light::MAX_RADIUS, 0.05);
            }
        });
        if chosen.len() == 1 {
            let art = workspace.graphics.icon(catalog.tile_id(stored.key.as_str()));
            state.marking.rows(ui, art, tileset, &mut tile);
        }
        state.collision.rows(ui, &tile);
        animation_rows(ui, &mut workspace.graphics, &mut state.frame_picker, (sheet, tileset.tile_size), &mut tile);
        if chosen.len() == 1 {
            art_rows(ui, workspace, state, sheet, tileset, &mut tile);
        }
    });
    if tile != *stored {
        let others = chosen[1..].iter().filter_map(|key| tileset.tiles.iter().find(|other| other.key == *key));
        let follows = others.map(|old| {
            let mut new = old.clone();
            follow(&mut new, stored, &tile);
            changes::complete(&catalog, old, &mut new);
            commands::EditTile::between(old.key.clone(), None, old, &new)
        });
        let others: Batch = follows.collect();
        changes::complete(&catalog, stored, &mut tile);
        workspace.adjust(
            &changes::in_words(&catalog, stored, &tile, chosen.len()),
            others.then(commands::EditTile::between(stored.key.clone(), None, stored, &tile)),
        );
    }
    ui.push_id((&stored.key, "properties"), |ui| properties::of_tiles(ui, workspace, &chosen));
    ui.add_space(theme::GAP);
    if ui.button("Paint with it").clicked() {
        workspace.editor.choose_ink(Ink::Tile(stored.key.clone()));
        workspace.requests.show_panel(PanelId::CANVAS);
    }
}

fn art_rows(
    ui: &mut Ui,
    workspace: &mut Workspace,
    state: &mut SheetState,
    sheet: usize,
    tileset: &Tileset,
    tile: &mut TileDef,
) {
    let first = tile.art[0];
    let side = tileset.tile_size;
    widgets::section(ui, "Variants, picked by position");
    slots(ui, workspace, state, sheet, side, tile, (0..=tile.art.len()).map(Frame::Variant).collect());
    weight_row(ui, tile, SLOT);
    switch(ui, ("Is an outer wall, with a facade", "One storey of it, seen from outside"), &mut tile.facade, || first);
    if tile.facade.is_some() {
        slots(ui, workspace, state, sheet, side, tile, vec![Frame::Facade]);
    }
}

/// Each frame's art.
fn slots(
    ui: &mut Ui,
    workspace: &mut Workspace,
    state: &mut SheetState,
    sheet: usize,
    side: u32,
    tile: &mut TileDef,
    frames: Vec<Frame>,
) {
    let Some(texture) = workspace.graphics.sheet(sheet) else { return };
    let assigning = &mut state.assigning;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        for &frame in &frames {
            let name = widgets::capitalised(&frame.in_words());
            let slot = widgets::highlighted(ui, vec2(SLOT, SLOT), &name, false, Sense::click());
            let painter = ui.painter();
            let size = tile.size.filter(|_| matches!(frame, Frame::Variant(_))).unwrap_or((side, side));
            painter.rect_filled(slot.rect, 0, theme::HOVERED);
            if let Some(&mut (x, y)) = frame.of(tile) {
                let share = |x: u32, y: u32| vec2(x as f32, y as f32) / texture.size_vec2();
                painter.image(
                    texture.id(),
                    slot.rect,
                    Rect::from_min_size(share(x, y).to_pos2(), share(size.0, size.1)),
                    Color32::WHITE,
                );
            } else {
                painter.text(
                    slot.rect.center(),
                    egui::Align2::CENTER_CENTER,
                    lucide_icons::Icon::Plus.unicode(),
                    theme::icon_font(14.0),
                    theme::TEXT,
                );
            }
            if *assigning == Some(frame) {
                painter.rect_stroke(slot.rect, 0, (2.0, theme::ACCENT), StrokeKind::Outside);
            }
            match frame {
                Frame::Variant(index) if slot.secondary_clicked() && index < tile.art.len() && tile.art.len() > 1 => {
                    tile.remove_variant(index)
                }
                _ if slot.clicked() => *assigning = Some(frame).filter(|_| *assigning != Some(frame)),
                _ => {}
            }
            let removal = if matches!(frame, Frame::Variant(_)) { " Right-click removes it." } else { "" };
            slot.on_hover_text(format!("{name}. Click, then click its art on the sheet.{removal}"));
        }
    });
    if let Some(frame) = assigning.filter(|frame| frames.contains(frame)) {
        ui.add(
            egui::Label::new(
                egui::RichText::new(format!("Click the sheet for {}", frame.in_words())).color(theme::ACCENT),
            )
            .wrap(),
        );
    }
}

//! The kinds of overmap tile.

use std::ops::RangeInclusive;

use egui::Ui;
use lucide_icons::Icon;

use super::listing::{Listing, key_row, show_listing};
use crate::edit::commands;
use crate::edit::primitives::uses::Subject;
use crate::ui::panel::{Home, Panel, PanelSpec};
use crate::ui::tile_picker::TilePicker;
use crate::ui::widgets::{self, fields, property};
use crate::ui::workspace::{PanelEvent, PanelId, Workspace};
use crate::world::{Catalog, Climate, Height, Key, Kind, KindShape, RoadStyle, Role, TileDef};

/// Tiles that each have a number.
fn tile_list(
    ui: &mut Ui,
    (noun, tooltip): (&str, &str),
    picker: &mut TilePicker,
    list: &mut Vec<(Key, f64)>,
    numbers: RangeInclusive<f64>,
    fits: impl Fn(&TileDef) -> bool,
) {
    let mut index = 0;
    list.retain_mut(|(key, number)| {
        index += 1;
        let row = ui.horizontal(|ui| {
            ui.spacing_mut().combo_width = (ui.available_width() - 100.0).max(60.0);
            picker.tile(ui, &format!("{noun} {index}"), key, &fits);
            fields::number(ui, &format!("Number of {noun} {index}"), number, numbers.clone(), 0.002)
                .on_hover_text(tooltip);
            !widgets::icon_button(ui, Icon::X, &format!("Remove {noun} {index}"), "Remove", false).clicked()
        });
        row.inner
    });
    if ui.button(format!("Add {noun}")).clicked() {
        let number = if *numbers.start() < 0.0 { 1.0 } else { 0.02 };
        list.extend(picker.catalog.tiles().find(|(_, tile)| fits(tile)).map(|(_, tile)| (tile.key.clone(), number)));
    }
}

fn shape_rows(ui: &mut Ui, picker: &mut TilePicker, kind: &mut Kind, is_ground: impl Fn(&TileDef) -> bool) {
    let tile = kind.ground[0].0.clone();
    let road = match &kind.shape {
        KindShape::Road(style) => style.clone(),
        _ => {
            let catalog = picker.catalog;
            let markings = Vec::from_iter(catalog.layers_with(Role::Ground).skip(1).map(|at| &catalog.layers()[at].id));
            let line = catalog.tiles().find(|(_, tile)| markings.contains(&&tile.layer));
            let line = line.map_or(Key::built_in(Key::NO_TILE), |(_, line)| line.key.clone());
            RoadStyle { lane: 3, verge_width: 2, verge: tile.clone(), line, bridge: tile }
        }
    };
    let shapes = [
        (KindShape::Natural, "Natural, with irregular edges"),
        (KindShape::Square, "Square"),
        (KindShape::Road(road), "Road"),
    ];
    if property(ui, "Shape", |ui| fields::choice(ui, "Shape", &mut kind.shape, shapes)).changed() {
        kind.climate = None;
    }
    match &mut kind.shape {
        KindShape::Road(style) => {
            property(ui, "Lane", |ui| fields::number(ui, "Lane", &mut style.lane, 0..=7, 0.05))
                .on_hover_text("Tiles on each side of the centre line");
            property(ui, "Verge width", |ui| fields::number(ui, "Verge width", &mut style.verge_width, 0..=8, 0.05));
            property(ui, "Verge", |ui| picker.tile(ui, "Verge", &mut style.verge, &is_ground));
            property(ui, "Bridge", |ui| picker.tile(ui, "Bridge", &mut style.bridge, &is_ground));
            property(ui, "Line", |ui| picker.tile(ui, "Line", &mut style.line, |tile| tile.joins_by_sides()));
        }
        KindShape::Natural => {
            property(ui, "Edge", |ui| picker.optional_tile(ui, ("Edge", "None"), &mut kind.edge, &is_ground))
                .on_hover_text("The ground along its own edge");
            property(ui, "Shore", |ui| picker.optional_tile(ui, ("Shore", "None"), &mut kind.shore, &is_ground))
                .on_hover_text("The ground that it gives its neighbours' edges");
            let mut is_seeded = kind.climate.is_some();
            property(ui, "Generated", |ui| ui.checkbox(&mut is_seeded, ""))
                .on_hover_text("The seed picks the first kind whose climate fits. Changing this changes the terrain");
            kind.climate = is_seeded.then(|| kind.climate.take().unwrap_or_default());
        }
        KindShape::Square => {}
    }
    let Some(Climate { elevation, moisture, warmth }) = &mut kind.climate else { return };
    for (name, (low, high)) in [("Elevation", elevation), ("Moisture", moisture), ("Warmth", warmth)] {
        property(ui, name, |ui| {
            fields::number(ui, &format!("Least {name}"), low, -1.0..=*high, 0.005);
            fields::number(ui, &format!("Most {name}"), high, *low..=1.0, 0.005);
            ui.response()
        });
    }
}

#[derive(Default)]
pub struct Kinds {
    chosen: Option<Key>,
}

impl Panel for Kinds {
    fn spec(&self) -> PanelSpec {
        PanelSpec::new(PanelId("Kinds"), "Kinds", Home::Centre)
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let catalog = workspace.editor.world().catalog().clone();
        let listing = Listing {
            noun: "kind",
            entries: catalog.kinds().map(|(_, key, kind)| (key, kind.name.as_str())).collect(),
            chosen: &mut self.chosen,
            add: |like| like.map(|like| commands::AddKind { like: like.clone(), name: None }).into_iter().collect(),
        };
        show_listing(ui, workspace, listing, kind_form);
    }

    fn handle(&mut self, event: &PanelEvent, _: &mut Workspace) {
        if let PanelEvent::Renamed(Subject::Kind(_), key) = event {
            self.chosen = Some(key.clone());
        }
    }
}

/// Gives a kind the map colour of its new ground, unless it had a colour of its own.
fn follow_ground_colour(catalog: &Catalog, before: &Kind, kind: &mut Kind) {
    let colour = |kind: &Kind| Some(catalog.tile_by_key(kind.ground.first()?.0.as_str())?.colour);
    if colour(before) != colour(kind) && colour(before).is_none_or(|old| old == before.colour) {
        kind.colour = colour(kind).unwrap_or(kind.colour);
    }
}

fn kind_form(ui: &mut Ui, workspace: &mut Workspace, key: &Key) {
    let catalog = workspace.editor.world().catalog().clone();
    let Some(stored) = catalog.kind_id(key.as_str()).map(|id| catalog.kind(id)) else { return };
    let mut kind = stored.clone();
    let ground = &catalog.layers()[catalog.ground_layer()].id;
    let is_ground = |tile: &TileDef| tile.layer == *ground;
    property(ui, "Kind name", |ui| fields::settled_text(ui, "Kind name", &mut kind.name, ""));
    key_row(ui, workspace, Subject::Kind(key.clone()), &kind.name);
    property(ui, "Map colour", |ui| ui.color_edit_button_srgb(&mut kind.colour.0));
    property(ui, "Order", |ui| fields::number(ui, "Order", &mut kind.order, -9999..=9999, 0.2))
        .on_hover_text("Its place in the palette, and in the seed's choice");
    let mut low = kind.heights.0.steps();
    let mut high = kind.heights.1.steps();
    property(ui, "Heights", |ui| {
        fields::number(ui, "Lowest height", &mut low, 0..=high, 0.05);
        fields::number(ui, "Highest height", &mut high, low..=Height::MAX.steps(), 0.05);
        ui.response()
    });
    kind.heights = (Height::clamped(low), Height::clamped(high));
    let picker = &mut TilePicker { catalog: &catalog, graphics: &mut workspace.graphics };
    shape_rows(ui, picker, &mut kind, is_ground);
    widgets::section(ui, "Ground, in patches");
    tile_list(
        ui,
        ("ground", "It is used where the patch noise is below this. The last is used elsewhere"),
        picker,
        &mut kind.ground,
        -1.0..=1.0,
        is_ground,
    );
    follow_ground_colour(&catalog, stored, &mut kind);
    widgets::section(ui, "Scattered objects");
    let is_object = |tile: &TileDef| {
        catalog.layers_with(crate::world::Role::Object).any(|layer| catalog.layers()[layer].id == tile.layer)
    };
    tile_list(ui, ("object", "Its chance on each tile"), picker, &mut kind.scatter, 0.0..=1.0, is_object);
    if kind != *stored {
        workspace.adjust("Change a kind", commands::EditKind::between(key.clone(), stored, &kind));
    }
}

//! A selected road.

use egui::Ui;

use super::rows::title;
use crate::edit::command::shape::RoadPoint;
use crate::edit::commands::{self, EditRoad};
use crate::ui::actions::Action;
use crate::ui::theme;
use crate::ui::tile_picker::TilePicker;
use crate::ui::widgets::{self, fact, fields, property};
use crate::ui::workspace::Workspace;
use crate::ui::workspace::action_buttons::action_button;
use crate::world::{PlacedRoad, RoadProfile, RoadPurpose};

pub(super) fn inspect_road(ui: &mut Ui, workspace: &mut Workspace, placed: &PlacedRoad) {
    let road = &placed.road;
    let world = workspace.editor.world().clone();
    let edit = || EditRoad { road: placed.id.into(), ..EditRoad::default() };
    let heading = match placed.style.purpose {
        RoadPurpose::Water => "River",
        RoadPurpose::Boundary => "Wall, fence or row",
        _ if placed.has_island() => "Roundabout",
        _ => "Road",
    };
    title(ui, heading);
    let mut name = road.name.clone();
    if property(ui, "Name", |ui| ui.add(widgets::text_field(&mut name))).changed() {
        workspace.adjust("Rename a road", commands::Rename { what: placed.id.into(), to: name });
    }
    let mut style = road.style.clone();
    let mut picker = TilePicker { catalog: world.catalog(), graphics: &mut workspace.graphics };
    if property(ui, "Style", |ui| picker.road_style(ui, "Style of the road", &mut style, &world)).changed() {
        workspace.adjust("Change a road's style", EditRoad { style: Some(style), width: Some(None), ..edit() });
    }
    let mut width = placed.width();
    if placed.style.surface.is_some()
        && property(ui, "Width", |ui| fields::number(ui, "Width of the road", &mut width, RoadProfile::WIDTHS, 0.1))
            .changed()
    {
        let own = Some(width).filter(|&width| width != placed.style.width);
        workspace.adjust("Change a road's width", EditRoad { width: Some(own), ..edit() });
    }
    let mut curved = road.curved;
    if property(ui, "Curved", |ui| ui.checkbox(&mut curved, "")).changed() {
        workspace.adjust(
            if curved { "Curve a road" } else { "Straighten a road" },
            EditRoad { curved: Some(curved), ..edit() },
        );
    }
    let mut island = road.island;
    if road.is_closed() && property(ui, "Roundabout", |ui| ui.checkbox(&mut island, "")).changed() {
        workspace.adjust("Change a road's island", EditRoad { island: Some(island), ..edit() });
    }
    fact(ui, "Length", widgets::counted(placed.line.length().round() as usize, "tile"));
    ui.add_space(theme::GAP / 2.0);
    ui.horizontal_wrapped(|ui| {
        if ui
            .button("Reverse")
            .on_hover_text("Swaps its ends, and so its left and right. A river flows the other way")
            .clicked()
        {
            let points = Some(placed.points().into_iter().rev().map(RoadPoint).collect());
            workspace.adjust("Reverse a road", EditRoad { points, no_snap: true, alone: true, ..edit() });
        }
        action_button(ui, workspace, Action::Delete);
    });
    widgets::advice(
        ui,
        "With Select, drag a point to move it, or the line to add one. Right-click a point to delete it.",
    );
}

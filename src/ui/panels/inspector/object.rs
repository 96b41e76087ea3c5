//! An overmap object.

use egui::Ui;
use lucide_icons::Icon;

use super::rows::title;
use crate::edit::commands;
use crate::edit::primitives::objects;
use crate::scene::DepthRules;
use crate::ui::actions::Action;
use crate::ui::theme;
use crate::ui::tile_picker::TilePicker;
use crate::ui::widgets::{self, fields, property};
use crate::ui::workspace::Workspace;
use crate::ui::workspace::action_buttons::action_button;
use crate::world::{Floor, Lift, ObjectId, OvermapObject, SkyPoint};

pub(super) fn inspect_object(ui: &mut Ui, workspace: &mut Workspace, id: ObjectId, stored: &OvermapObject) {
    let world = workspace.editor.world().clone();
    let mut object = stored.clone();
    let altitude = |ui: &mut Ui, name: &str, point: &mut SkyPoint| {
        let field = fields::number(ui, name, &mut point.2, 0.0..=SkyPoint::MAX_METRES, 0.5);
        ui.weak(format!("m, z {}", DepthRules(world.settings()).z_level(point.2 as f32 / Floor::METRES)));
        field
    };
    title(ui, "Overmap object");
    property(ui, "Name", |ui| ui.add(widgets::text_field(&mut object.name)));
    let position = |ui: &mut Ui| {
        fields::number(ui, "Overmap X", &mut object.at.0, 0.0..=world.size().width().into(), 0.05);
        fields::number(ui, "Overmap Y", &mut object.at.1, 0.0..=world.size().height().into(), 0.05);
        ui.response()
    };
    property(ui, "Position", position).on_hover_text("In overmap tiles");
    property(ui, "Metres up", |ui| altitude(ui, "Metres up", &mut object.at));
    property(ui, "Radius", |ui| fields::number(ui, "Radius", &mut object.radius, 0..=OvermapObject::MAX_RADIUS, 0.05))
        .on_hover_text("Overmap tiles each way beyond its own. It blocks others there, and is boarded from there");
    property(ui, "Speed, m/s", |ui| fields::number(ui, "Speed", &mut object.speed, OvermapObject::SPEEDS, 0.1))
        .on_hover_text("Metres a second");
    property(ui, "Lifted by", |ui| {
        fields::choice(ui, "Lifted by", &mut object.lift, [(Lift::Gas, "Gas"), (Lift::Repulsors, "Repulsors")])
    });
    property(ui, "Boost gas, s", |ui| fields::number(ui, "Boost gas", &mut object.gas, 0.0..=1e6, 1.0))
        .on_hover_text("Seconds for which it can boost");
    let charge = |ui: &mut Ui| {
        let mut runs_out = object.charge.is_some();
        let switch = ui.checkbox(&mut runs_out, "");
        object.charge = runs_out.then(|| object.charge.unwrap_or(600.0));
        object
            .charge
            .iter_mut()
            .for_each(|seconds| _ = fields::number(ui, "Seconds of charge", seconds, 0.0..=1e6, 1.0));
        switch
    };
    property(ui, "Battery", charge).on_hover_text("Its electricity runs out after so many seconds of flight");
    let vessels = objects::vessels(&world).into_iter().map(|(id, name)| (name, Some(id)));
    let options = Vec::from_iter([("None".into(), None)].into_iter().chain(vessels));
    let vessel = |ui: &mut Ui| {
        let current = options.iter().position(|&(_, vessel)| vessel == object.vessel);
        let mut picker = TilePicker { catalog: world.catalog(), graphics: &mut workspace.graphics };
        let (list, chosen) = picker.prefab(ui, "Vessel", &world, current, &options);
        object.vessel = chosen.map_or(object.vessel, |index| options[index].1);
        list
    };
    property(ui, "Vessel", vessel).on_hover_text("Any prefab that is tagged vessel");
    ui.horizontal(|ui| {
        if ui.add_enabled(object.vessel.is_some(), egui::Button::new("Edit decks")).clicked() {
            workspace.requests.actions.push(Action::OpenSelection);
        }
        action_button(ui, workspace, Action::MakeUnique);
        action_button(ui, workspace, Action::Delete);
    });
    widgets::section(ui, "Route");
    let mut number = 0;
    object.route.retain_mut(|stop| {
        number += 1;
        let name = format!("Stop {number}");
        !fields::with_button(ui, &name, Some((Icon::X, &format!("Remove stop {number}"))), |ui| {
            altitude(ui, &name, stop)
        })
        .1
    });
    widgets::advice(
        ui,
        "With the object tool, Shift and a click adds a stop. It flies round them in a loop, for ever.",
    );
    ui.add_space(theme::GAP);
    if object != *stored {
        workspace.adjust("Change an overmap object", commands::EditObject::to(id, stored, &object));
    }
}

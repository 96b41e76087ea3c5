//! Selected tiles, and a selected district.

use egui::Ui;

use super::rows::{selection_buttons, title};
use crate::edit::command::shape::Shape;
use crate::edit::commands;
use crate::edit::editor::{members, selection};
use crate::edit::primitives::area::{Area, Combine};
use crate::edit::primitives::districts;
use crate::edit::tools::DistrictTool;
use crate::edit::tools::district::DistrictOptions;
use crate::ui::actions::Action;
use crate::ui::theme;
use crate::ui::widgets::{self, fact, fields, property};
use crate::ui::workspace::Workspace;
use crate::ui::workspace::action_buttons::{action_button, action_text_button};
use crate::ui::workspace::districts::reroll;
use crate::world::{DistrictId, DistrictPlan, StreetPattern};

pub(super) fn inspect_area(ui: &mut Ui, workspace: &mut Workspace, area: &Area) {
    title(ui, "Selected tiles");
    fact(ui, "Position", workspace.editor.world().size().wrap(area.bounds().min));
    fact(ui, "Size", area.bounds().size());
    fact(ui, "Tiles", area.count());
    ui.add_space(theme::GAP / 2.0);
    selection_buttons(ui, workspace, &[Action::Cut, Action::Copy, Action::Delete]);
    [Action::MakePrefab, Action::KeepStamp, Action::MakeRule]
        .into_iter()
        .for_each(|action| action_text_button(ui, workspace, action));
    let [buildings, entities] = selection::things_within(&workspace.editor).unwrap_or_default();
    let offers = [(buildings, "building", "buildings"), (entities, "entity", "entities")];
    for (things, one, many) in offers.into_iter().filter(|(things, ..)| !things.is_empty()) {
        let what = if things.len() == 1 { one.into() } else { format!("{} {many}", things.len()) };
        if ui.button(format!("Select the {what} in it")).on_hover_text("To arrange or edit them together").clicked() {
            members::select(&mut workspace.editor, things, Combine::Replace);
        }
    }
    if districts::parcel_at(workspace.editor.world(), area.bounds().centre()).is_some() {
        ui.horizontal_wrapped(|ui| {
            action_text_button(ui, workspace, Action::Reroll);
            for (label, unlock) in [("Lock lots", false), ("Unlock lots", true)] {
                if ui
                    .button(label)
                    .on_hover_text("A locked lot stays as it is when its district is laid again")
                    .clicked()
                {
                    let part = commands::DistrictPart::Tiles(Shape::of(area.runs()));
                    let outcome = workspace.editor.run_slowly(label, commands::LockPart { part, unlock });
                    workspace.notices.report(outcome);
                }
            }
        });
    }
    widgets::advice(ui, "Paint stays inside the selection until Esc clears it.");
}

pub(super) fn inspect_district(ui: &mut Ui, workspace: &mut Workspace, id: DistrictId) {
    let Some(found) = districts::get(workspace.editor.world(), id).cloned() else { return };
    title(ui, "District");
    let mut name = found.name.clone();
    if property(ui, "Name", |ui| ui.add(widgets::text_field(&mut name))).changed() {
        workspace.adjust("Rename a district", commands::Rename { what: id.into(), to: name });
    }
    fact(ui, "Buildings", found.laid.placements().count());
    let world = workspace.editor.world().clone();
    let laid = DistrictOptions::of(&world, id);
    // The fields follow the district when it is selected, laid again or undone.
    let seen = egui::Id::unique("inspected district");
    let options = &mut workspace.editor.options_mut::<DistrictTool>().options;
    let shown = (id, laid.clone());
    if let Some(laid) = laid.clone().filter(|_| ui.data(|data| data.get_temp(seen)).as_ref() != Some(&shown)) {
        ui.data_mut(|data| _ = data.insert_temp(seen, shown));
        *options = laid;
    }
    // Above the fields, where a short panel still shows that a change is waiting.
    let options = options.clone();
    ui.horizontal_wrapped(|ui| {
        action_text_button(ui, workspace, Action::Reroll);
        if ui
            .add_enabled(Some(&options) != laid.as_ref(), egui::Button::new("Apply"))
            .on_hover_text("Lay it again with these settings")
            .clicked()
        {
            reroll(workspace, options.plan.seed);
        }
        action_button(ui, workspace, Action::Delete);
    });
    let options = &mut workspace.editor.options_mut::<DistrictTool>().options;
    let mut style = options.style.clone();
    property(ui, "Style", |ui| fields::choice(ui, "District style", &mut style, DistrictOptions::styles(&world)));
    options.choose_style(&world, style);
    if found.layout.is_some() {
        property(ui, "Streets", |ui| fields::choice(ui, "Street pattern", &mut options.pattern, StreetPattern::ALL));
        let degrees = options.degrees.get_or_insert_default();
        property(ui, "Angle", |ui| fields::number(ui, "Street angle", degrees, -360.0..=360.0, 0.5))
            .on_hover_text("Of the blocks' long sides, in degrees clockwise from east");
        property(ui, "Edge", |ui| ui.checkbox(&mut options.open_edge, "No street round it"));
    }
    let plan = &mut options.plan;
    property(ui, "Density", |ui| fields::number(ui, "District density", &mut plan.density, 0.0..=1.0, 0.005));
    property(ui, "Storeys", |ui| {
        fields::number(ui, "Fewest storeys", &mut plan.storeys.0, DistrictPlan::STOREYS, 0.1);
        plan.storeys.1 = plan.storeys.1.max(plan.storeys.0);
        fields::number(ui, "Most storeys", &mut plan.storeys.1, DistrictPlan::STOREYS, 0.1);
        plan.storeys.0 = plan.storeys.0.min(plan.storeys.1);
        ui.response()
    });
    if found.layout.is_some() {
        property(ui, "Falloff", |ui| fields::number(ui, "Height falloff", &mut options.falloff, 0.0..=1.0, 0.005))
            .on_hover_text("At 1, buildings are tallest at the centre and lowest at the edge. At 0, they are mixed");
    }
    property(ui, "Seed", |ui| fields::number(ui, "District seed", &mut options.plan.seed, 0..=1 << 53, 0.2));
    ui.add_space(theme::GAP / 2.0);
    if ui
        .button("Keep as it is")
        .on_hover_text("Forget that this is a district. Everything stays, as if built by hand")
        .clicked()
    {
        workspace.adjust("Keep a district as it is", commands::DetachDistrict(id.into()));
    }
    widgets::advice(
        ui,
        "Buildings that you have edited, moved, named or locked stay when it is laid again or deleted.",
    );
}

//! Rows that several of the Inspector's forms share.

use std::collections::BTreeMap;

use egui::{DragValue, RichText, Ui};

use crate::edit::command::batch::Batch;
use crate::edit::commands::{ReplacePrefab, Within};
use crate::edit::editor::{arranging, selection};
use crate::edit::primitives::arrange::Axis;
use crate::edit::primitives::locate::Located;
use crate::edit::primitives::replacing::Anchor;
use crate::ui::actions::Action;
use crate::ui::panels::prefab_choices::PrefabChoices;
use crate::ui::theme;
use crate::ui::widgets::{self, fields, property};
use crate::ui::workspace::Workspace;
use crate::ui::workspace::action_buttons::action_button;
use crate::world::{Orientation, TilePos};

pub(super) fn title(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).color(theme::TEXT_STRONG));
}

/// Two number fields that snap to multiples of `step`. Returns the new values once the user has finished changing them.
pub(super) fn pair(ui: &mut Ui, label: &str, names: [&str; 2], values: (i32, i32), step: i32) -> Option<(i32, i32)> {
    let id = ui.make_persistent_id(label);
    let mut edited: [i32; 2] = ui.data(|data| data.get_temp(id)).unwrap_or(values.into());
    let mut is_held = false;
    property(ui, label, |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (value, name) in edited.iter_mut().zip(names) {
            let field = DragValue::new(value).range(-1_000_000..=1_000_000).speed(f64::from(step) / 8.0);
            let field = ui.add(field).accessible_name(name).on_hover_text(name);
            is_held |= field.dragged() || field.has_focus();
        }
        ui.response()
    });
    ui.data_mut(|data| if is_held { _ = data.insert_temp(id, edited) } else { data.remove::<[i32; 2]>(id) });
    let snapped = edited.map(|value| (value + step / 2).div_euclid(step) * step);
    Some(snapped.into()).filter(|&snapped| !is_held && snapped != values)
}

/// Buttons that turn the selection, whatever the tool, and then some actions.
pub(super) fn selection_buttons(ui: &mut Ui, workspace: &mut Workspace, actions: &[Action]) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (action, turn) in [
            (Action::Rotate, Orientation::CLOCKWISE),
            (Action::FlipX, Orientation::FLIP_X),
            (Action::FlipY, Orientation::FLIP_Y),
        ] {
            if widgets::icon_button(ui, action.entry().icon, action.entry().name, &action.tooltip(ui.ctx()), false)
                .clicked()
            {
                let outcome = selection::turn(&mut workspace.editor, turn);
                workspace.notices.report(outcome);
            }
        }
        actions.iter().for_each(|&action| action_button(ui, workspace, action));
    });
}

/// A field's label, with a mark if its value is not the same in all of several things.
pub(super) fn mixed<T, V: PartialEq>(label: &str, all: &[T], value: impl Fn(&T) -> &V) -> String {
    if all.iter().any(|other| value(other) != value(&all[0])) { format!("{label} ≠") } else { label.into() }
}

/// What can be done to several buildings and entities together.
pub(super) fn arranging_rows(ui: &mut Ui, workspace: &mut Workspace) {
    selection_buttons(ui, workspace, &[Action::RotateEach, Action::Duplicate, Action::Copy, Action::Delete]);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        Action::ARRANGING.into_iter().for_each(|action| action_button(ui, workspace, action));
    });
    let id = egui::Id::unique("gap between things");
    let mut gap: u16 = ui.data(|data| data.get_temp(id)).unwrap_or(1);
    property(ui, "Exact gap", |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let field =
            fields::number(ui, "Exact gap", &mut gap, 0..=256, 0.1).on_hover_text("Tiles between one and the next");
        for (axis, name) in [(Axis::Horizontal, "Set horizontal gaps"), (Axis::Vertical, "Set vertical gaps")] {
            if widgets::icon_button(ui, Action::SpaceOut(axis).entry().icon, name, "", false).clicked() {
                let outcome = arranging::space_out(&mut workspace.editor, axis, Some(gap));
                workspace.notices.report(outcome);
            }
        }
        field
    });
    ui.data_mut(|data| _ = data.insert_temp(id, gap));
    let Some(bounds) = selection::bounds(&workspace.editor) else { return };
    let at = workspace.editor.world().size().wrap(bounds.min);
    if let Some(to) = pair(ui, "Position", ["X", "Y"], at.into(), selection::grid(&workspace.editor)) {
        let outcome = selection::shift(&mut workspace.editor, TilePos::from(to) - at);
        workspace.notices.report(outcome);
    }
}

/// The prefab of some buildings. Choosing another swaps them, and their fronts stay where they are.
pub(super) fn swap_row(ui: &mut Ui, workspace: &mut Workspace, prefabs: &mut PrefabChoices, buildings: &[Located]) {
    let label = mixed("Prefab", buildings, |building| &building.placement.prefab);
    let mut chosen = Some(buildings[0].placement.prefab).filter(|_| label == "Prefab");
    let list = property(ui, &label, |ui| prefabs.show(ui, workspace, "Swap for", &mut chosen));
    let is_changed = list.on_hover_text("Choose another prefab to stand in its place").changed();
    let Some(new) = chosen.filter(|_| is_changed) else { return };
    let mut by_prefab = BTreeMap::<_, Vec<_>>::new();
    for building in buildings.iter().filter(|building| building.placement.prefab != new) {
        by_prefab.entry(building.placement.prefab).or_default().push(building.into());
    }
    let swaps = by_prefab.into_iter().map(|(old, things)| ReplacePrefab {
        old: old.into(),
        new: new.into(),
        within: Within::Things(things),
        anchor: Anchor::Front,
    });
    let what = if let [only] = buildings { only.name().into() } else { format!("{} buildings", buildings.len()) };
    match workspace.editor.run(&format!("Swap {what}"), swaps.collect::<Batch>()) {
        Ok(effects) => workspace.notices.announce(effects.notes.join(". ")),
        Err(refusal) => workspace.notices.warn(refusal),
    }
}

//! The stamps that the project keeps.

use egui::{ScrollArea, Ui};

use crate::edit::command::batch::Batch;
use crate::edit::commands;
use crate::edit::tools::StampTool;
use crate::ui::actions::Action;
use crate::ui::widgets::{self, fields};
use crate::ui::workspace::Workspace;
use crate::ui::workspace::action_buttons::action_text_button;
use crate::world::{Stamp, StampId};

pub(super) fn stamp_list(ui: &mut Ui, workspace: &mut Workspace) {
    let world = workspace.editor.world().clone();
    let mut all: Vec<_> = world.stamps().collect();
    all.sort_by_cached_key(|&(id, stamp)| (stamp.picture.name.to_lowercase(), id));
    action_text_button(ui, workspace, Action::KeepStamp);
    if all.is_empty() {
        let [store, recall] =
            [Action::StoreStamp(1), Action::RecallStamp(1)].map(|action| action.shortcut_text(ui.ctx()));
        widgets::advice(
            ui,
            &format!(
                "Select some tiles and keep them as a stamp. {store} stores one under that digit, and {recall} takes it up again."
            ),
        );
    }
    let in_hand = StampTool::kept_in_hand(&workspace.editor);
    if let Some(&(id, stamp)) = all.iter().find(|&&(id, _)| in_hand == Some(id)) {
        ui.push_id(id, |ui| stamp_form(ui, workspace, id, stamp));
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for (id, stamp) in all {
            let note = stamp.digit.map(|digit| digit.to_string()).unwrap_or_default();
            let is_held = in_hand == Some(id);
            let row = widgets::picture_row(ui, (&stamp.picture.name, &note), is_held, || {
                workspace.graphics.stamp_picture(&world, stamp).cloned()
            });
            if row
                .on_hover_text(format!("{} tiles\nClick, then click or drag on the canvas", stamp.picture.size))
                .clicked()
            {
                StampTool::take_up(&mut workspace.editor, stamp.clone());
            }
        }
    });
}

fn stamp_form(ui: &mut Ui, workspace: &mut Workspace, id: StampId, stamp: &Stamp) {
    let mut name = stamp.picture.name.clone();
    let mut digit = stamp.digit;
    let is_renamed =
        widgets::property(ui, "Stamp name", |ui| fields::settled_text(ui, "Stamp name", &mut name, "")).changed();
    let digits = [(None, "None".to_owned())].into_iter().chain((1..=9).map(|digit| (Some(digit), digit.to_string())));
    let (field, is_deleted) =
        fields::with_button(ui, "Key", Some((lucide_icons::Icon::Trash2, "Delete stamp")), |ui| {
            fields::choice(ui, "Stamp key", &mut digit, digits)
        });
    if is_deleted {
        workspace.adjust("Delete a stamp", commands::Delete(id.into()));
    } else if is_renamed || field.changed() {
        let rename = commands::Rename { what: id.into(), to: name };
        workspace.adjust("Change a stamp", Batch::from(rename).then(commands::StampKey { stamp: id.into(), digit }));
        let changed = workspace.editor.world().stamps().find(|&(kept, _)| kept == id).map(|(_, stamp)| stamp.clone());
        changed.into_iter().for_each(|stamp| StampTool::take_up(&mut workspace.editor, stamp));
    }
}

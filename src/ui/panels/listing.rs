//! A list of definitions, beside a form for the chosen one.

use egui::{ScrollArea, Ui};
use lucide_icons::Icon;

use crate::edit::command::batch::Batch;
use crate::edit::primitives::uses::Subject;
use crate::ui::dialogs::uses::UsesPrompt;
use crate::ui::theme;
use crate::ui::widgets::{self, fields};
use crate::ui::workspace::Workspace;
use crate::world::Key;

const LIST_WIDTH: f32 = 160.0;
const FORM_WIDTH: f32 = 380.0;

/// A list beside a form.
pub(super) struct Listing<'a> {
    /// What one of them is called.
    pub noun: &'static str,
    pub entries: Vec<(&'a Key, &'a str)>,
    pub chosen: &'a mut Option<Key>,
    /// The command that adds a definition, given the chosen one to start from.
    pub add: fn(Option<&Key>) -> Batch,
}

pub(super) fn show_listing(
    ui: &mut Ui,
    workspace: &mut Workspace,
    listing: Listing,
    form: impl FnOnce(&mut Ui, &mut Workspace, &Key),
) {
    let keys = || listing.entries.iter().map(|&(key, _)| key);

    let mut chosen = keys().find(|&key| Some(key) == listing.chosen.as_ref()).or(keys().next()).cloned();
    let frame = egui::Frame::new().inner_margin(egui::Margin { right: theme::GAP as i8, ..Default::default() });
    egui::Panel::left(listing.noun).frame(frame).resizable(false).exact_size(LIST_WIDTH).show(ui, |ui| {
        let label = format!("Add {}", listing.noun);
        if ui.button((widgets::icon_text(Icon::Plus), label.as_str())).accessible_name(label.clone()).clicked() {
            let added = workspace.editor.run(&label, (listing.add)(chosen.as_ref()));
            chosen = added.as_ref().ok().and_then(|effects| effects.key.clone()).or(chosen.take());
            workspace.notices.report(added);
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            widgets::visible_rows(ui, theme::ROW, listing.entries.len(), |ui, index| {
                let (key, name) = listing.entries[index];
                if widgets::plain_row(ui, name, "", chosen.as_ref() == Some(key)).clicked() {
                    chosen = Some(key.clone());
                }
            });
        });
    });
    listing.chosen.clone_from(&chosen);
    egui::Frame::new().inner_margin(egui::Margin { left: theme::GAP as i8, ..Default::default() }).show(ui, |ui| {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.set_max_width(ui.available_width().min(FORM_WIDTH));
            if let Some(key) = chosen {
                ui.push_id(&key, |ui| form(ui, workspace, &key));
            } else {
                widgets::advice(ui, &format!("None yet. Click Add {} to make the first.", listing.noun));
            }
        });
    });
}

/// The permanent key of something, with buttons to change that and to delete it.
pub(super) fn key_row(ui: &mut Ui, workspace: &mut Workspace, subject: Subject, name: &str) {
    let (sort, key) = subject.in_words();
    let button = |ui: &mut Ui| ui.add_sized([ui.spacing().combo_width, theme::ROW], egui::Button::new(&key).truncate());
    let (rename, is_deleted) = fields::with_button(ui, "Key", Some((Icon::Trash2, &format!("Delete {sort}"))), button);
    if is_deleted {
        workspace.open_dialog(UsesPrompt::delete(workspace.editor.world(), subject, name));
    } else if rename.on_hover_text("What files and games call it. Click to rename it everywhere").clicked() {
        workspace.open_dialog(UsesPrompt::rename(workspace.editor.world(), subject));
    }
}

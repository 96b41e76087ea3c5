//! The panels for what a project defines: tilesets, layers, overmap kinds and entity types.

mod kinds;
mod layers;
pub mod tilesets;
mod types;

use egui::{ScrollArea, Ui};
use lucide_icons::Icon;

use crate::edit::uses::Subject;
use crate::edit::{Ink, Outcome};
use crate::ui::dialogs::uses::UsesPrompt;
use crate::ui::theme;
use crate::ui::widgets::{self, fields};
use crate::ui::workspace::Workspace;
use crate::world::{Key, World};

const LIST_WIDTH: f32 = 160.0;
const FORM_WIDTH: f32 = 380.0;

/// What each panel has chosen.
#[derive(Default)]
pub struct Definitions {
    pub tilesets: tilesets::Tilesets,
    layer: Option<Key>,
    kind: Option<Key>,
    entity_type: Option<Key>,
}

/// A list beside a form.
pub(super) struct Listing<'a> {
    /// What one of them is called.
    noun: &'static str,
    entries: Vec<(&'a Key, &'a str)>,
    chosen: fn(&mut Definitions) -> &mut Option<Key>,
    /// It is given the chosen one.
    add: fn(&mut World, Option<&Key>) -> Outcome<Key>,
}

impl Workspace {
    fn listing(&mut self, ui: &mut Ui, listing: Listing, form: impl FnOnce(&mut Self, &mut Ui, &Key)) {
        let keys = || listing.entries.iter().map(|&(key, _)| key);
        let remembered = (listing.chosen)(&mut self.panels.definitions).clone();
        let mut chosen = keys().find(|&key| Some(key) == remembered.as_ref()).or(keys().next()).cloned();
        let frame = egui::Frame::new().inner_margin(egui::Margin { right: theme::GAP as i8, ..Default::default() });
        egui::Panel::left(listing.noun).frame(frame).resizable(false).exact_size(LIST_WIDTH).show(ui, |ui| {
            let label = format!("Add {}", listing.noun);
            if ui.button((widgets::icon_text(Icon::Plus), label.as_str())).accessible_name(label.clone()).clicked() {
                let added = self.editor.history.apply(&label, |world| (listing.add)(world, chosen.as_ref()));
                chosen = added.clone().ok().or(chosen.take());
                self.report(added);
            }
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                for &(key, name) in &listing.entries {
                    if widgets::plain_row(ui, name, "", chosen.as_ref() == Some(key)).clicked() {
                        chosen = Some(key.clone());
                    }
                }
            });
        });
        (listing.chosen)(&mut self.panels.definitions).clone_from(&chosen);
        egui::Frame::new().inner_margin(egui::Margin { left: theme::GAP as i8, ..Default::default() }).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.set_max_width(ui.available_width().min(FORM_WIDTH));
                if let Some(key) = chosen {
                    ui.push_id(&key, |ui| form(self, ui, &key));
                }
            });
        });
    }

    /// The permanent key of something, with buttons to change that and to delete it.
    fn key_row(&mut self, ui: &mut Ui, subject: Subject, name: &str) {
        let (sort, key) = subject.in_words();
        let button =
            |ui: &mut Ui| ui.add_sized([ui.spacing().combo_width, theme::ROW], egui::Button::new(&key).truncate());
        let (rename, is_deleted) =
            fields::with_button(ui, "Key", Some((Icon::Trash2, &format!("Delete {sort}"))), button);
        if is_deleted {
            self.open_dialog(UsesPrompt::delete(self.editor.world(), subject, name));
        } else if rename.on_hover_text("What files and games call it. Click to rename it everywhere").clicked() {
            self.open_dialog(UsesPrompt::rename(self.editor.world(), subject));
        }
    }
}

impl Workspace {
    /// Keeps something chosen once its key has changed.
    pub fn follow_rename(&mut self, subject: &Subject, to: &str) {
        let (Ok(new), chosen) = (to.parse::<Key>(), &mut self.panels.definitions) else { return };
        match subject {
            Subject::Tile(old) => {
                chosen.tilesets.tiles = vec![new.clone()];
                self.editor.replace_ink(&Ink::Tile(old.clone()), Ink::Tile(new));
            }
            Subject::Kind(old) => {
                chosen.kind = Some(new.clone());
                self.editor.replace_ink(&Ink::Kind(old.clone()), Ink::Kind(new));
            }
            Subject::Layer(_) => chosen.layer = Some(new),
            Subject::EntityType(_) => (chosen.entity_type, self.editor.entity_type) = (Some(new.clone()), Some(new)),
            _ => {}
        }
    }
}

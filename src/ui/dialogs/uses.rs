//! Renaming or deleting something, with a list of where it is used.

use egui::{ScrollArea, Ui};

use super::form::{buttons, error_line, first_field};
use crate::edit::command::batch::Batch;
use crate::edit::editor::brush::Ink;
use crate::edit::primitives::definitions;
use crate::edit::primitives::uses::{self, Subject, Use};
use crate::edit::tools::EntityTool;
use crate::edit::{Outcome, commands};
use crate::ui::theme;
use crate::ui::tile_picker::TilePicker;
use crate::ui::widgets::{self, fields};
use crate::ui::workspace::{Dialog, PanelEvent, Workspace};
use crate::world::{Key, TileDef, World};

enum Intent {
    Rename(String),
    /// With the key of the definition that replaces it wherever it is used.
    Delete(Option<String>),
}

pub struct UsesPrompt {
    subject: Subject,
    name: String,
    intent: Intent,
    uses: Outcome<Vec<Use>>,
    error: Option<String>,
}

impl UsesPrompt {
    pub fn rename(world: &World, subject: Subject) -> Self {
        let (_, name) = subject.in_words();
        Self::new(world, subject, &name, Intent::Rename(name.clone()))
    }

    pub fn delete(world: &World, subject: Subject, name: &str) -> Self {
        Self::new(world, subject, name, Intent::Delete(None))
    }

    fn new(world: &World, subject: Subject, name: &str, intent: Intent) -> Self {
        Self { uses: uses::find(world, &subject), subject, name: name.into(), intent, error: None }
    }
}

impl Dialog for UsesPrompt {
    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> bool {
        let sort = self.subject.in_words().0;
        let verb = if matches!(self.intent, Intent::Rename(_)) { "Rename" } else { "Delete" };
        ui.heading(format!("{verb} the {sort} {}", self.name));
        let found = self.uses.as_deref().unwrap_or_default();
        let total = widgets::counted(found.iter().map(|found| found.count).sum(), "time");
        ui.label(match (found.len(), &self.intent, &self.subject) {
            (0, ..) => "Nothing uses it.".into(),
            (_, Intent::Rename(_), _) => format!("It is used {total}, and each use will follow:"),
            (_, _, Subject::Prefab(_)) => format!("It is placed {total}, and each instance will be deleted:"),
            (_, _, Subject::Tileset(_)) => format!("Its tiles are used {total}, and will be removed from:"),
            _ => format!("It is used {total}:"),
        });
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ScrollArea::vertical().max_height(8.0 * theme::ROW).show_rows(ui, theme::ROW, found.len(), |ui, rows| {
                for found in &found[rows] {
                    widgets::plain_row(ui, &found.place, &found.count.to_string(), false);
                }
            });
        });
        match &mut self.intent {
            Intent::Rename(text) => _ = widgets::property(ui, "New name", |ui| first_field(ui, text, "")),
            Intent::Delete(replacement) if matches!(self.subject, Subject::Tile(_)) && !found.is_empty() => {
                let mut picker =
                    TilePicker { catalog: workspace.editor.world().catalog(), graphics: &mut workspace.graphics };
                let mut tile = replacement.as_ref().and_then(|key| key.parse().ok());
                let is_another = |tile: &TileDef| self.subject != Subject::Tile(tile.key.clone());
                widgets::property(ui, "Replace with", |ui| {
                    picker.optional_tile(ui, ("Replace with", "Nothing: remove them"), &mut tile, is_another)
                });
                *replacement = tile.map(|key| key.to_string());
            }
            Intent::Delete(replacement) => {
                let replacements = definitions::replacements(workspace.editor.world(), &self.subject)
                    .into_iter()
                    .map(|(key, name)| (Some(key), format!("Replace with {name}")));
                let options: Vec<_> = [(None, "Remove them".into())].into_iter().chain(replacements).collect();
                if !found.is_empty() && options.len() > 1 {
                    widgets::property(ui, "Its uses", |ui| fields::choice(ui, "Its uses", replacement, options));
                }
            }
        }
        if matches!(self.subject, Subject::Tileset(_)) && !found.is_empty() {
            widgets::advice(
                ui,
                "Kinds, entity types and prefabs stay, for you to give other tiles. This can be undone.",
            );
        }
        error_line(ui, self.error.as_ref().or(self.uses.as_ref().err().map(|refusal| &refusal.0)));
        let pressed = buttons(ui, &[verb, "Cancel"]);
        if pressed == Some(0) {
            let what = self.subject.clone().into();
            let command: Batch = match &self.intent {
                Intent::Rename(to) => commands::RenameDefinition { what, to: to.clone() }.into(),
                Intent::Delete(replacement) => {
                    commands::DeleteDefinition { what, replace_with: replacement.clone() }.into()
                }
            };
            let outcome = workspace.editor.run(&format!("{verb} the {sort} {}", self.name), command).map(drop);
            if let (Ok(()), Intent::Rename(to)) = (&outcome, &self.intent) {
                follow_rename(workspace, &self.subject, to.trim());
            }
            workspace.editor.travel(|_| {});
            self.error = outcome.err().map(|refusal| refusal.0);
            return self.error.is_none();
        }
        pressed.is_some()
    }
}

/// Keeps a renamed definition chosen, in the tools and in the panels.
fn follow_rename(workspace: &mut Workspace, subject: &Subject, to: &str) {
    let Ok(new) = to.parse::<Key>() else { return };
    let editor = &mut workspace.editor;
    match subject {
        Subject::Tile(old) => editor.brush.replace_ink(&Ink::Tile(old.clone()), Ink::Tile(new.clone())),
        Subject::Kind(old) => editor.brush.replace_ink(&Ink::Kind(old.clone()), Ink::Kind(new.clone())),
        Subject::Layer(old) => editor.layers.rename(old, &new),
        Subject::EntityType(_) => editor.options_mut::<EntityTool>().type_key = Some(new.clone()),
        _ => {}
    }
    workspace.requests.tell_panels(PanelEvent::Renamed(subject.clone(), new));
}

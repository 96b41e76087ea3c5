//! The notes that are pinned on the map.

use egui::{Rect, ScrollArea, Sense, Ui, WidgetText};
use lucide_icons::Icon;

use crate::edit::tools::NoteTool;
use crate::edit::{Selection, commands};
use crate::ui::actions::Action;
use crate::ui::panel::{Home, Panel, PanelSpec};
use crate::ui::theme;
use crate::ui::widgets::{self, fields};
use crate::ui::workspace::action_buttons::action_text_button;
use crate::ui::workspace::{PanelId, Workspace, annotations, navigation};
use crate::world::{Floor, Note, NoteId, Spot};

#[derive(Default)]
pub struct Notes {
    search: String,
}

impl Panel for Notes {
    fn spec(&self) -> PanelSpec {
        PanelSpec::new(PanelId::NOTES, "Notes", Home::Drawer)
    }

    fn tab_text(&self, workspace: &Workspace) -> WidgetText {
        match workspace.editor.world().all::<Note>().filter(|(_, note)| !note.resolved).count() {
            0 => "Notes".into(),
            open => format!("Notes ({open})").into(),
        }
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let world = workspace.editor.world().clone();
        let mut notes = Vec::from_iter(world.all::<Note>());
        let resolved = notes.iter().filter(|(_, note)| note.resolved).count();
        ui.horizontal(|ui| {
            action_text_button(ui, workspace, Action::Use(NoteTool::ID));
            ui.checkbox(&mut workspace.editor.shows_resolved, format!("Show {resolved} resolved"));
            fields::search(ui, "Search notes", &mut self.search);
        });
        let has_any = !notes.is_empty();
        notes.retain(|(_, note)| {
            (workspace.editor.shows_resolved || !note.resolved) && fields::matches(&self.search, &note.text)
        });
        notes.sort_by_key(|(_, note)| (note.at.y, note.at.x));
        if notes.is_empty() {
            let advice = match (has_any, self.search.is_empty()) {
                (false, _) => {
                    "Pin a note where something needs doing. Notes are saved with the project, and left out of exports."
                }
                (_, true) => "Every note is resolved.",
                (_, false) => "No note says that.",
            };
            widgets::advice(ui, advice);
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, theme::ROW, notes.len(), |ui, rows| {
            notes[rows].iter().for_each(|&(id, note)| _ = ui.push_id(id, |ui| note_row(ui, workspace, id, note)));
        });
    }
}

fn note_row(ui: &mut Ui, workspace: &mut Workspace, id: NoteId, note: &Note) {
    let is_selected = workspace.editor.selection == Some(Selection::Note(id));
    let text = note.text.replace(char::is_control, " ");
    let place = widgets::place(Spot::new(note.at, note.floor));
    let row = widgets::list_row(ui, (&text, &place), is_selected, (theme::ROW, theme::ROW), Sense::click());
    let switch = Rect::from_min_size(row.rect.min, egui::Vec2::splat(theme::ROW));
    let name = format!("{} {}", if note.resolved { "Reopen" } else { "Resolve" }, note.headline());
    if widgets::row_switch(ui, switch, name, [Icon::Circle, Icon::CircleCheck], note.resolved) {
        annotations::toggle_resolved(workspace, id, note);
    }
    row.context_menu(|ui| {
        if ui.button("Delete note").clicked() {
            workspace.adjust("Delete a note", commands::Delete(id.into()));
            workspace.editor.travel(|_| {});
        }
    });
    if row.clicked() {
        let editor = &mut workspace.editor;
        if editor.world().is_vessel_only() {
            editor.open(&[]);
        }
        if !editor.from_above || note.floor != Floor::STREET {
            editor.show_floor(note.floor);
        }
        editor.selection = Some(Selection::Note(id));
        navigation::zoom_to_selection(workspace);
    }
}

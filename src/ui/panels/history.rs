//! The steps that can be undone and redone.

use egui::{ScrollArea, Ui};

use crate::ui::workspace::Workspace;
use crate::ui::{theme, widgets};

impl Workspace {
    pub fn history_panel(&mut self, ui: &mut Ui) {
        let history = &self.editor.history;
        let (head, labels) = (history.head(), ["Opened"].into_iter().chain(history.labels()).collect::<Vec<_>>());
        if labels.len() == 1 {
            return widgets::advice(ui, "Your edits are listed here. Click one to go back to it.");
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut list = ScrollArea::vertical().auto_shrink(false);
        if std::mem::replace(&mut self.panels.history_head, head) != head {
            list = list.vertical_scroll_offset(((head + 2) as f32 * theme::ROW - ui.available_height()).max(0.0));
        }
        let mut chosen = None;
        list.show_rows(ui, theme::ROW, labels.len(), |ui, rows| {
            for step in rows {
                ui.visuals_mut().override_text_color = (step > head).then_some(theme::TEXT_WEAK);
                let note = if self.project.is_some() && history.saved_head() == Some(step) { "saved" } else { "" };
                chosen = chosen.or(widgets::plain_row(ui, labels[step], note, step == head).clicked().then_some(step));
            }
        });
        if let Some(step) = chosen {
            self.panels.history_head = step;
            self.travel(|history| history.go_to(step));
        }
    }
}

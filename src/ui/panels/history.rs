//! The steps that can be undone and redone.

use egui::{ScrollArea, Ui};

use crate::edit::history::transcript::Syntax;
use crate::ui::panel::{Home, Panel, PanelSpec};
use crate::ui::workspace::{PanelId, Workspace, navigation};
use crate::ui::{theme, widgets};

const SCRIPTS: [(Syntax, &str, &str); 2] = [
    (
        Syntax::Ron,
        "a script",
        "Copy the steps that are done as a RON script for skywright apply. Right-click a step to start there",
    ),
    (Syntax::Json, "JSON", "Copy the same script as JSON"),
];

#[derive(Default)]
pub struct History {
    /// The step that the list last scrolled to.
    scrolled_to: usize,
}

impl Panel for History {
    fn spec(&self) -> PanelSpec {
        PanelSpec::new(PanelId("History"), "History", Home::BottomRight)
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let history = &workspace.editor.history;
        let head = history.head();
        let labels = ["Opened"].into_iter().chain(history.labels()).collect::<Vec<_>>();
        if labels.len() == 1 {
            return widgets::advice(ui, "Your edits are listed here. Click one to go back to it.");
        }
        let mut copied = None;
        ui.add_enabled_ui(head > 0, |ui| {
            ui.horizontal(|ui| {
                for (syntax, name, tooltip) in SCRIPTS {
                    if ui.button(format!("Copy as {name}")).on_hover_text(tooltip).clicked() {
                        copied = Some((0, syntax));
                    }
                }
            })
        });
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut list = ScrollArea::vertical().auto_shrink(false);
        if std::mem::replace(&mut self.scrolled_to, head) != head {
            list = list.vertical_scroll_offset(((head + 2) as f32 * theme::ROW - ui.available_height()).max(0.0));
        }
        let mut chosen = None;
        list.show_rows(ui, theme::ROW, labels.len(), |ui, rows| {
            for step in rows {
                ui.visuals_mut().override_text_color = (step > head).then_some(theme::TEXT_WEAK);
                let note = if workspace.project.is_some() && history.saved_head() == Some(step) { "saved" } else { "" };
                let row = widgets::plain_row(ui, labels[step], note, step == head);
                chosen = chosen.or(row.clicked().then_some(step));
                if (1..=head).contains(&step) {
                    row.context_menu(|ui| {
                        for (syntax, name, _) in SCRIPTS {
                            if ui.button(format!("Copy from here on as {name}")).clicked() {
                                copied = Some((step - 1, syntax));
                            }
                        }
                    });
                }
            }
        });
        if let Some((skipped, syntax)) = copied {
            match history.script(skipped, syntax) {
                Ok(script) => {
                    ui.ctx().copy_text(script);
                    workspace
                        .notices
                        .announce(format!("Copied {} for skywright apply", widgets::counted(head - skipped, "step")));
                }
                Err(refusal) => workspace.notices.warn(refusal),
            }
        }
        if let Some(step) = chosen {
            self.scrolled_to = step;
            navigation::travel(workspace, |history| history.go_to(step));
        }
    }
}

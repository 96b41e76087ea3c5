//! The manual's tutorials, one step at a time, to follow beside the canvas.

use egui::text::{LayoutJob, TextFormat};
use egui::{Align, Layout, RichText, ScrollArea, Ui};

use crate::ui::actions::{Lesson, keymap};
use crate::ui::dialogs::path::{PathPurpose, ask_for_path};
use crate::ui::panel::{Home, Panel, PanelSpec};
use crate::ui::theme;
use crate::ui::workspace::{PanelId, Workspace};

/// A step that links to this file gets a button that supplies it.
const PRACTICE_SHEET: &str = "assets/tutorial/meadow.png";

#[derive(Default)]
pub struct Tutorial {
    lesson: Lesson,
    step: usize,
}

impl Tutorial {
    pub const ID: PanelId = PanelId("Tutorial");
}

/// Each step's heading, and the Markdown under it.
fn steps(lesson: Lesson) -> Vec<(&'static str, &'static str)> {
    let text = match lesson {
        Lesson::FirstTown => include_str!("../../../docs/tutorial.md"),
        Lesson::OwnArt => include_str!("../../../docs/tutorial-art.md"),
    };
    text.split("\n## ").skip(1).filter_map(|step| step.split_once('\n')).collect()
}

/// Each paragraph or numbered item on one line, with its number if it has one. Pictures are left out, because the
/// window itself is in view.
fn paragraphs(markdown: &str) -> Vec<(Option<&str>, String)> {
    let mut found = Vec::<(Option<&str>, String)>::new();
    let mut is_open = false;
    for line in markdown.lines().map(str::trim).filter(|line| !line.starts_with("![")) {
        let item = line.split_once(". ").filter(|(number, _)| number.parse::<u8>().is_ok());
        match (item, found.last_mut()) {
            _ if line.is_empty() => {}
            (Some((number, text)), _) => found.push((Some(number), text.into())),
            (None, Some((_, text))) if is_open => *text = format!("{text} {line}"),
            (None, _) => found.push((None, line.into())),
        }
        is_open = !line.is_empty();
    }
    found
}

/// Bold words stand out. Other marks, and the targets of links, are dropped.
fn styled(markdown: &str) -> LayoutJob {
    let mut pieces = markdown.split("](");
    let first = pieces.next().unwrap_or_default();
    let unlinked = first.to_owned() + &String::from_iter(pieces.filter_map(|piece| Some(piece.split_once(')')?.1)));
    let mut job = LayoutJob::default();
    for (index, run) in keymap::for_platform(&unlinked).split("**").enumerate() {
        let colour = if index % 2 == 1 { theme::ACCENT } else { theme::TEXT };
        job.append(&run.replace(['*', '`', '['], ""), 0.0, TextFormat::simple(theme::BODY, colour));
    }
    job
}

impl Panel for Tutorial {
    fn spec(&self) -> PanelSpec {
        PanelSpec::new(Self::ID, "Tutorial", Home::Right).on_request()
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        if self.lesson != workspace.lesson {
            *self = Self { lesson: workspace.lesson, step: 0 };
        }
        let steps = steps(self.lesson);
        let (heading, markdown) = steps[self.step];
        let buttons =
            egui::Panel::bottom("steps").frame(egui::Frame::new()).resizable(false).show_separator_line(false);
        buttons.show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.weak(format!("Step {} of {}", self.step + 1, steps.len()));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let next = egui::Button::new("Next").fill(theme::ACCENT_FILL);
                    self.step += usize::from(ui.add_enabled(self.step + 1 < steps.len(), next).clicked());
                    self.step -= usize::from(ui.add_enabled(self.step > 0, egui::Button::new("Back")).clicked());
                });
            });
        });
        ScrollArea::vertical().id_salt(heading).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = theme::GAP;
            ui.spacing_mut().interact_size.y = 0.0;
            ui.label(RichText::new(heading.split_once(". ").map_or(heading, |(_, name)| name)).heading().strong());
            for (number, text) in paragraphs(markdown) {
                ui.horizontal_top(|ui| {
                    number.into_iter().for_each(|number| _ = ui.weak(number));
                    ui.add(egui::Label::new(styled(&text)).wrap());
                });
            }
            if markdown.contains(PRACTICE_SHEET) && ui.button("Use the practice sheet").clicked() {
                ask_for_path(workspace, PathPurpose::PracticeSheet);
            }
        });
    }
}

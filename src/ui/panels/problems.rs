//! What is wrong with the project, checked again after every edit.

use egui::{Align, Layout, ScrollArea, Sense, Ui};
use lucide_icons::Icon;

use crate::check::{self, Problem, Severity, conflicts};
use crate::edit::Selection;
use crate::edit::commands;
use crate::edit::primitives::entities::EntityRef;
use crate::edit::tools::{ObjectTool, SelectTool};
use crate::merge::Side;
use crate::ui::panel::{Home, Panel, PanelSpec};
use crate::ui::workspace::{PanelId, Workspace, navigation};
use crate::ui::{theme, widgets};
use crate::world::TileRect;

/// Tiles shown round a problem.
const SURROUNDINGS: i32 = 14;
/// Points. In a narrower panel, each message gets two lines.
const ROOM_FOR_ONE_LINE: f32 = 560.0;

const SIDES: &str = "Ours is what the canvas shows: your unsaved edits, or the branch merged into, which in a rebase is the other person's. \
    Take theirs to see it: that can be undone";

#[derive(Default)]
pub struct Problems;

impl Panel for Problems {
    fn spec(&self) -> PanelSpec {
        PanelSpec::new(PanelId::PROBLEMS, "Problems", Home::Drawer)
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let checks = &mut workspace.checks;
        let is_current = checks.is_for(workspace.editor.history.committed());
        let [errors, warnings] = checks.counts();
        ui.horizontal(|ui| {
            ui.label(format!("{}, {}", widgets::counted(errors, "error"), widgets::counted(warnings, "warning")));
            let waived = checks.waived_count();
            ui.add_enabled(waived > 0, egui::Checkbox::new(&mut checks.shows_waived, format!("Show {waived} waived")));
            if !is_current {
                ui.weak("Checking…");
            }
        });
        let listed = checks.listed().clone();
        if listed[..errors].iter().filter(|problem| problem.rule == conflicts::MERGE_CONFLICT).count() > 1 {
            ui.horizontal(|ui| settle_all_buttons(ui, workspace));
        }
        if let Some(read_error) = &workspace.disk.read_error {
            let text = format!("A file changed on disk and cannot be read, so nothing is saved over it. {read_error}");
            ui.add(egui::Label::new(egui::RichText::new(text).color(theme::WARNING)).wrap());
        } else if listed.is_empty() && is_current {
            return widgets::advice(ui, "Nothing is wrong. The project is checked again after every edit.");
        }
        // A row has room for only the start of a long message.
        if let Some(problem) = workspace.checks.shown() {
            let whole =
                egui::Panel::bottom("whole message").resizable(false).frame(egui::Frame::new().inner_margin(4.0));
            whole.show(ui, |ui| {
                ui.add(egui::Label::new(format!("{} [{}]", problem.message, problem.rule.name())).wrap())
            });
        }
        ui.spacing_mut().item_spacing.y = 1.0;
        let height = if ui.available_width() < ROOM_FOR_ONE_LINE { theme::TALL_ROW } else { theme::ROW };
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, height, listed.len(), |ui, rows| {
            for index in rows {
                ui.push_id(index, |ui| {
                    ui.horizontal(|ui| {
                        ui.set_height(height);
                        problem_row(ui, workspace, &listed[index], is_current, height)
                    })
                });
            }
        });
    }

    fn tab_text(&self, workspace: &Workspace) -> egui::WidgetText {
        match workspace.checks.counts() {
            [0, 0] => self.spec().title.into(),
            [errors, warnings] => {
                let colour = if errors > 0 { theme::WARNING } else { theme::FLIGHT };
                egui::RichText::new(format!("Problems {}", errors + warnings)).color(colour).into()
            }
        }
    }
}

fn settle_all_buttons(ui: &mut Ui, workspace: &mut Workspace) {
    for (label, side) in [("Take all ours", Side::Ours), ("Take all theirs", Side::Theirs)] {
        if ui.button(label).on_hover_text("Settles every merge conflict. It can be undone").clicked() {
            workspace.adjust(label, commands::Settle { side, file: None, conflict: None });
        }
    }
}

fn problem_row(ui: &mut Ui, workspace: &mut Workspace, problem: &Problem, is_current: bool, height: f32) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let mut button = |icon, name, tooltip| widgets::icon_button(ui, icon, name, tooltip, false).clicked();
        if let Some(waiver) = problem.waiver {
            if button(Icon::Bell, "Stop waiving", "") {
                workspace.adjust("Stop waiving a warning", commands::Delete(waiver.into()));
            }
        } else if problem.severity() == Severity::Warning
            && button(Icon::BellOff, "Waive", "Waive: accept this warning for this object, in the project")
        {
            workspace.adjust("Waive a warning", check::commands::Waive::problem(problem));
        }
        let is_pressed = |fix: &&check::Fix| {
            ui.button(fix.label)
                .on_hover_text(if problem.rule == conflicts::MERGE_CONFLICT {
                    SIDES
                } else {
                    "Quick fix. It can be undone"
                })
                .clicked()
        };
        for fix in problem.fixes.iter().rev().filter(is_pressed).collect::<Vec<_>>() {
            if workspace.editor.world().shown_vessel().is_some_and(|vessel| Some(vessel) != problem.vessel) {
                workspace.editor.open(&[]);
            }
            let world = workspace.editor.world();
            let current = if is_current { Ok(fix.clone()) } else { check::fix_again(world, problem, fix.label) };
            let commands = current.and_then(|fix| fix.commands(world));
            let outcome = commands.and_then(|batch| workspace.editor.run(fix.label, batch));
            workspace.notices.report(outcome);
        }
        let row = widgets::list_row(
            ui,
            (&problem.message, ""),
            workspace.checks.is_shown(problem),
            (18.0, height),
            Sense::click(),
        );
        let (icon, colour) = match (problem.waiver, problem.severity()) {
            (Some(_), _) => (Icon::BellOff, theme::TEXT_WEAK),
            (_, Severity::Error) => (Icon::CircleX, theme::WARNING),
            (_, Severity::Warning) => (Icon::TriangleAlert, theme::FLIGHT),
        };
        widgets::row_icon(ui, &row, icon, colour);
        if row.on_hover_text(problem.to_string()).clicked() {
            go_to_problem(workspace, problem);
        }
    });
}

fn go_to_problem(workspace: &mut Workspace, problem: &Problem) {
    workspace.checks.show(problem);
    let Some(spot) = problem.spot else { return };
    let editor = &mut workspace.editor;
    let path = &problem.inside;
    editor.choose_tool(SelectTool::ID);
    if let Some(vessel) = problem.vessel {
        let outcome = editor.board(vessel).map(|()| editor.show_floor(spot.floor));
        workspace.canvas.shows_air = true;
        return workspace.notices.report(outcome);
    }
    if let Some(id) = problem.overmap_object {
        editor.open(&[]);
        editor.choose_tool(ObjectTool::ID);
        editor.selection = Some(Selection::Object(id));
        return navigation::show_area(workspace, TileRect::single(spot.at).grown(10 * SURROUNDINGS));
    }
    editor.open(path);
    editor.show_floor(spot.floor);
    let entity = problem.entity.map(|id| Selection::Entities(vec![EntityRef { path: path.clone(), id }]));
    editor.selection = entity.or(problem.placement.map(|id| Selection::Instance([path, &[id][..]].concat())));
    navigation::show_area(workspace, TileRect::single(spot.at).grown(SURROUNDINGS));
}

//! The audit's findings, and the switches of its heat map.

use std::time::Duration;

use egui::{Align, Align2, Layout, Mesh, Rect, ScrollArea, Sense, Ui, vec2};
use lucide_icons::Icon;

use crate::audit::{Audit, Finding, heat_colour};
use crate::check::commands::Waive;
use crate::edit::commands;
use crate::qa::thousandths;
use crate::ui::panel::{Home, Panel, PanelSpec};
use crate::ui::widgets::fields;
use crate::ui::workspace::{PanelId, Workspace, bookmarks, navigation};
use crate::ui::{theme, widgets};
use crate::world::Colour;

/// How often the progress bar moves.
const TICK: Duration = Duration::from_millis(150);
/// Points. In a narrower panel, each message gets two lines.
const ROOM_FOR_ONE_LINE: f32 = 760.0;

#[derive(Default)]
pub struct AuditPanel {
    shows_waived: bool,
    /// The rule and the object of the finding that was clicked last.
    chosen: Option<(&'static str, String)>,
}

fn open_count(audit: &Audit) -> usize {
    audit.findings.iter().filter(|finding| finding.waiver.is_none()).count()
}

/// The heat map's colours, from no cost to what the limit leaves, and then that of a view that is over.
fn scale(ui: &mut Ui, room_ms: f32) {
    const STEPS: u32 = 8;
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width().min(360.0), 14.0), Sense::hover());
    let painter = ui.painter();
    let label = |at, anchor, text: &str| painter.text(at, anchor, text, theme::SMALL, theme::TEXT_WEAK);
    let colour = |share: f32| theme::colour(Colour(heat_colour(share)));
    let over = label(rect.right_center(), Align2::RIGHT_CENTER, "over");
    let swatch = Rect::from_center_size(over.left_center() - vec2(10.0, 0.0), vec2(12.0, 8.0));
    painter.rect_filled(swatch, 1, colour(1.0));
    let most = label(
        swatch.left_center() - vec2(theme::GAP, 0.0),
        Align2::RIGHT_CENTER,
        &format!("{} ms", thousandths(room_ms)),
    );
    let least = label(rect.left_center(), Align2::LEFT_CENTER, "0");
    let mut ramp = Mesh::default();
    for step in 0..=STEPS {
        let share = step as f32 / STEPS as f32;
        let x = egui::lerp(least.right() + 4.0..=most.left() - 4.0, share);
        [swatch.top(), swatch.bottom()]
            .into_iter()
            .for_each(|y| ramp.colored_vertex(egui::pos2(x, y), colour(share * 0.999)));
    }
    (0..2 * STEPS).for_each(|first| ramp.add_triangle(first, first + 1, first + 2));
    painter.add(ramp);
}

impl AuditPanel {
    fn is_chosen(&self, finding: &Finding, workspace: &Workspace) -> bool {
        self.chosen.as_ref().is_some_and(|(rule, object)| finding.is(rule, object, workspace.editor.world().size()))
    }

    fn heading(&mut self, ui: &mut Ui, workspace: &mut Workspace, audit: &Audit) {
        let auditing = &mut workspace.auditing;
        ui.horizontal(|ui| {
            let mut shows_heat = !auditing.hides_heat;
            ui.checkbox(&mut shows_heat, "Heat map")
                .on_hover_text("What views cost from the preview's altitude, over the canvas");
            auditing.hides_heat = !shows_heat;
            let waived = audit.findings.len() - open_count(audit);
            ui.add_enabled(waived > 0, egui::Checkbox::new(&mut self.shows_waived, format!("Show {waived} waived")));
            if audit.heat.targets().len() > 1 {
                let names = audit.heat.targets().iter().map(|(name, _)| name).enumerate();
                fields::choice(ui, "Target", &mut auditing.target, names);
            }
        });
        if !auditing.hides_heat {
            scale(ui, audit.heat.room_ms(auditing.target));
        }
    }

    fn row(&mut self, ui: &mut Ui, workspace: &mut Workspace, finding: &Finding, height: f32) {
        ui.spacing_mut().item_spacing.x = 2.0;
        let mut button = |icon, name, tooltip| widgets::icon_button(ui, icon, name, tooltip, false).clicked();
        if let Some((waiver, _)) = finding.waiver {
            if button(Icon::Bell, "Stop waiving", "") {
                workspace.adjust("Stop waiving a finding", commands::Delete(waiver.into()));
            }
        } else if button(Icon::BellOff, "Waive", "Waive: accept this finding, in the project") {
            workspace.adjust("Waive a finding", Waive::object(finding.rule, &finding.object));
        }
        if button(Icon::Bookmark, "Keep as a bookmark", "Keep as a bookmark, with its message and a picture") {
            let name =
                format!("{} at {}", widgets::capitalised(&finding.rule.name().replace('-', " ")), finding.tile());
            let outcome =
                bookmarks::add(workspace, &finding.view, finding.screen, Some(name.clone()), finding.message.clone());
            if outcome.is_ok() {
                workspace.notices.announce(format!("Added the bookmark {name}"));
            }
            workspace.notices.report(outcome);
        }
        let row = widgets::list_row(
            ui,
            (&finding.message, ""),
            self.is_chosen(finding, workspace),
            (18.0, height),
            Sense::click(),
        );
        let (icon, colour) = if finding.waiver.is_some() {
            (Icon::BellOff, theme::TEXT_WEAK)
        } else {
            (Icon::TriangleAlert, theme::WARNING)
        };
        widgets::row_icon(ui, &row, icon, colour);
        if row.on_hover_text(format!("Fly to {}", finding.tile())).clicked() {
            self.chosen = Some((finding.rule.name(), finding.object.clone()));
            if workspace.editor.world().is_vessel_only() {
                workspace.editor.open(&[]);
            }
            let mut view = finding.view.clone();
            view.overlays.lod = workspace.preview.view.overlays.lod;
            let outcome = navigation::go_to_view(workspace, &finding.flags(&view));
            workspace.notices.report(outcome);
        }
    }

    fn list(&mut self, ui: &mut Ui, workspace: &mut Workspace, audit: &Audit) {
        let listed =
            Vec::from_iter(audit.findings.iter().filter(|finding| self.shows_waived || finding.waiver.is_none()));
        if listed.is_empty() {
            return widgets::advice(ui, "Nothing was found. After an edit, the place round it is audited again.");
        }
        if let Some(finding) = listed.iter().find(|finding| self.is_chosen(finding, workspace)) {
            let details = egui::Panel::bottom("finding").resizable(false).frame(egui::Frame::new().inner_margin(4.0));
            details.show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                ui.add(egui::Label::new(format!("{} [{}]", finding.message, finding.rule.name())).wrap());
                for blame in finding.blame.iter().take(3) {
                    let text = format!("{:5.2} ms  {} × {} ({})", blame.ms, blame.count, blame.what, blame.cause);
                    ui.add(egui::Label::new(egui::RichText::new(text).font(theme::FIGURES).weak()).truncate());
                }
            });
        }
        ui.spacing_mut().item_spacing.y = 1.0;
        let height = if ui.available_width() < ROOM_FOR_ONE_LINE { theme::TALL_ROW } else { theme::ROW };
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, height, listed.len(), |ui, rows| {
            for index in rows {
                let size = vec2(ui.available_width(), height);
                ui.push_id(index, |ui| {
                    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
                        self.row(ui, workspace, listed[index], height)
                    })
                });
            }
        });
    }
}

/// How far the audit has come, or what it found, beside the button that stops it.
fn status(ui: &mut Ui, workspace: &mut Workspace) {
    let auditing = &mut workspace.auditing;
    if ui.button("Stop").on_hover_text("Stop auditing, and take the heat map away").clicked() {
        auditing.stop();
    } else if let Some(share) = auditing.progress(workspace.editor.history.committed()) {
        ui.add(egui::ProgressBar::new(share).text("Auditing…").corner_radius(theme::RADIUS));
        ui.ctx().request_repaint_after(TICK);
    } else if let Some(audit) = &auditing.latest {
        let views = audit.heat.views();
        ui.label(format!("{} in {}", widgets::counted(open_count(audit), "finding"), widgets::counted(views, "view")));
        if (1..views).contains(&audit.views_redone) {
            ui.weak(format!("{} redone", audit.views_redone))
                .on_hover_text("Only the views that the last edit touched");
        }
    }
}

impl Panel for AuditPanel {
    fn spec(&self) -> PanelSpec {
        PanelSpec::new(PanelId("Audit"), "Audit", Home::Drawer)
    }

    fn update(&mut self, workspace: &mut Workspace) {
        workspace.auditing.follow(&workspace.context, workspace.editor.history.committed(), &workspace.graphics.gpu);
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        if !workspace.auditing.is_on() {
            return widgets::invitation(ui, Icon::Radar, |ui| {
                widgets::advice(
                    ui,
                    "Look at everything built from every altitude, for views over budget, pops and holes.",
                );
                if ui.add(egui::Button::new("Run the audit").fill(theme::ACCENT_FILL)).clicked() {
                    workspace.auditing.start();
                    ui.ctx().request_repaint();
                }
            });
        }
        ui.horizontal(|ui| status(ui, workspace));
        if let Some(failure) = &workspace.auditing.failure {
            ui.add(
                egui::Label::new(egui::RichText::new(format!("The audit failed: {failure}")).color(theme::WARNING))
                    .wrap(),
            );
        }
        if let Some(audit) = workspace.auditing.latest.clone() {
            self.heading(ui, workspace, &audit);
            self.list(ui, workspace, &audit);
        }
    }
}

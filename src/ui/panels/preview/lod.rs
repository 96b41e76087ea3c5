//! The LOD overlay's legend: each floor's figures, the estimate, and the budget model beside the measured frame time.

use std::collections::VecDeque;

use egui::{Align2, Color32, Painter, Rect, RichText, Sense, Ui, UiBuilder, pos2, vec2};
use lucide_icons::Icon;

use super::estimates::Estimates;
use crate::qa::estimate::Estimate;
use crate::qa::in_words;
use crate::render::Frame;
use crate::scene::{DepthRules, Mode, Tier, ViewPlan};
use crate::ui::{theme, widgets};
use crate::world::{Floor, Settings};

pub(super) const FRAME_TIMES_KEPT: usize = 60;
const PLOT_HEIGHT: f32 = 30.0;
const WIDTH: f32 = 480.0;
const NARROW: f32 = 330.0;

fn figures(ui: &mut Ui, text: String, colour: Color32) -> egui::Response {
    ui.add(
        egui::Label::new(RichText::new(text).font(theme::FIGURES).color(colour))
            .truncate()
            .show_tooltip_when_elided(false),
    )
}

fn swatch(painter: &Painter, row: Rect, tier: Tier) {
    painter.rect_filled(
        Rect::from_center_size(row.left_center() + vec2(4.0, 0.0), vec2(8.0, 8.0)),
        1,
        theme::colour(tier.colour()),
    );
}

pub fn show(
    ui: &mut Ui,
    rect: Rect,
    (plan, estimates): (&ViewPlan, &Estimates),
    frame: &Frame,
    frame_times: &VecDeque<f32>,
    settings: &Settings,
) {
    let area = Rect::from_min_size(rect.min + vec2(4.0, 4.0), vec2(WIDTH.min(rect.width() - 8.0), rect.height() - 8.0));
    let mut ui = ui.new_child(UiBuilder::new().max_rect(area));
    ui.set_clip_rect(rect);
    let fold = egui::Id::unique("LOD table");
    let is_narrow = rect.width() < NARROW;
    // In a small preview the table would hide the picture.
    let is_unfolded = ui.data(|data| data.get_temp(fold)).unwrap_or(!is_narrow);
    egui::Frame::new().fill(theme::SCRIM).corner_radius(theme::RADIUS).inner_margin(6).show(&mut ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(theme::GAP, 1.0);
        ui.spacing_mut().interact_size.y = 12.0;
        ui.horizontal_wrapped(|ui| {
            let reduced = settings.depth.reduced_from;
            let minimal = settings.depth.minimal_from;
            for (&tier, range) in
                Tier::ALL.iter().zip([format!("d<{reduced}"), format!("d<{minimal}"), format!("d≥{minimal}")])
            {
                let row = figures(
                    ui,
                    if is_narrow { format!("  {tier}") } else { format!("  {tier} {range}") },
                    theme::TEXT_STRONG,
                )
                .rect;
                swatch(ui.painter(), row, tier);
            }
            let (icon, name) =
                if is_unfolded { (Icon::ChevronUp, "Hide the table") } else { (Icon::ChevronDown, "Show the table") };
            if widgets::icon_button(ui, icon, name, "", false).clicked() {
                ui.data_mut(|data| data.insert_temp(fold, !is_unfolded));
            }
        });
        if !is_unfolded {
            let model = plan.budget_ms;
            let measured = frame_times.back().copied().unwrap_or_default();
            let colour = if plan.over_budget { theme::WARNING } else { theme::TEXT };
            figures(ui, format!("Model {model:.2} ms, measured {measured:.1} ms"), colour);
            figures(ui, format!("Estimate {:.2} ms", estimates.own.ms()), verdict(&estimates.own).1);
            return;
        }
        let own_floor = (plan.mode == Mode::Ground)
            .then(|| DepthRules(settings).floor_plan(Floor::level(plan.altitude as i32), 0.0, None));
        if plan.floors.is_empty() && own_floor.is_none() {
            figures(ui, format!("No floors are drawn in {} mode.", plan.mode), theme::TEXT_WEAK);
        } else {
            figures(
                ui,
                if is_narrow { "  floor   d scale drew" } else { "  floor   d scale     z tier       ms  drew" }.into(),
                theme::TEXT_WEAK,
            );
        }
        for floor in own_floor.iter().chain(&plan.floors) {
            let drew = in_words(frame.drew_on(floor.floor)).replace("objects", "obj").replace(",", "");
            let ms = estimates.own.ms_on(floor.floor);
            let more =
                if is_narrow { String::new() } else { format!("{:>5} {:<7} {ms:.3}  ", floor.z_index, floor.tier) };
            let text = format!("  {:>3} {:>5.2} {:.3} {more}{drew}", floor.floor, floor.distance, floor.scale);
            let whole = || {
                format!(
                    "Floor {}: {} tier, z-index {}, estimated at {ms:.3} ms\nIt drew {}",
                    floor.floor,
                    floor.tier,
                    floor.z_index,
                    in_words(frame.drew_on(floor.floor))
                )
            };
            let row = widgets::hinted(figures(ui, text, theme::TEXT), whole).rect;
            swatch(ui.painter(), row, floor.tier);
        }
        ui.add_space(4.0);
        estimate_lines(ui, estimates);
        ui.add_space(4.0);
        ui.columns_const(|[model, measured]| {
            budget_plot(model, plan, settings);
            time_plot(measured, frame_times, settings.budget.frame_ms);
        });
    });
}

fn verdict(estimate: &Estimate) -> (String, Color32) {
    let (word, colour) = if estimate.is_over() { ("OVERRUN", theme::WARNING) } else { ("in all", theme::TEXT) };
    let total = estimate.ms() + estimate.other_ms;
    (format!("{:.2} ms, {word} {total:.2} of {} ms", estimate.ms(), estimate.limit_ms), colour)
}

/// The estimate with its dearest causes, and then that of each target.
fn estimate_lines(ui: &mut Ui, Estimates { own, targets }: &Estimates) {
    let line = |ui: &mut Ui, name: &str, estimate: &Estimate| {
        let (text, colour) = verdict(estimate);
        widgets::hinted(figures(ui, format!("{name}: {text}"), colour), || {
            let causes = estimate.causes().into_iter();
            let causes =
                causes.map(|(cause, ms)| format!("{:.0} {}: {ms:.3} ms\n", estimate.count_of(cause), cause.name()));
            format!("{}Compositing: {:.3} ms", String::from_iter(causes), estimate.compositing_ms)
        });
    };
    line(ui, "Estimate", own);
    figures(ui, format!("  {}", own.causes_in_words(4)), theme::TEXT_WEAK);
    targets.iter().for_each(|(name, estimate)| line(ui, name, estimate));
}

/// The game's other rendering, then each floor's share, then compositing, against the limit.
fn budget_plot(ui: &mut Ui, plan: &ViewPlan, settings: &Settings) {
    let budget = &settings.budget;
    let total = plan.budget_ms + budget.other_ms;
    let colour = if plan.over_budget { theme::WARNING } else { theme::TEXT };
    figures(ui, format!("Model: {:.2} ms", plan.budget_ms), colour);
    let (plot, _) = ui.allocate_exact_size(vec2(ui.available_width(), PLOT_HEIGHT), Sense::hover());
    let x = |ms: f32| plot.left() + plot.width() * ms / (total.max(budget.limit_ms) * 1.08).max(0.01);
    let floors = plan
        .floors
        .iter()
        .filter(|_| plan.budget_ms > 0.0)
        .map(|floor| (floor.tier.budget_ms(budget), theme::colour(floor.tier.colour())));
    let bar = plot.shrink2(vec2(0.0, 7.0));
    ui.painter().rect_filled(bar.with_max_x(x(total)), 0, theme::TEXT_WEAK);
    let mut spent = 0.0;
    for (ms, colour) in [(budget.other_ms, theme::LINE)].into_iter().chain(floors) {
        ui.painter().rect_filled(bar.with_min_x(x(spent)).with_max_x(x(spent + ms)), 0, colour);
        spent += ms;
    }
    ui.painter().text(bar.left_center() + vec2(4.0, 0.0), Align2::LEFT_CENTER, "game", theme::FIGURES, theme::TEXT);
    ui.painter().vline(x(budget.limit_ms), plot.y_range(), (1.5, colour));
    figures(
        ui,
        format!("{}: {total:.2} of {} ms", if plan.over_budget { "OVERRUN" } else { "in all" }, budget.limit_ms),
        colour,
    );
}

fn time_plot(ui: &mut Ui, frame_times: &VecDeque<f32>, frame_ms: f32) {
    let last = frame_times.back().copied().unwrap_or_default();
    let colour = |ms: f32| if ms > frame_ms { theme::WARNING } else { theme::ACCENT };
    figures(
        ui,
        format!("Measured{}: {last:.1} ms", if ui.available_width() < 160.0 { "" } else { " here" }),
        theme::TEXT,
    );
    let (plot, _) = ui.allocate_exact_size(vec2(ui.available_width(), PLOT_HEIGHT), Sense::hover());
    let highest = frame_times.iter().copied().fold(frame_ms * 1.2, f32::max).max(0.01);
    let y = |ms: f32| plot.bottom() - plot.height() * ms / highest;
    let width = plot.width() / FRAME_TIMES_KEPT as f32;
    for (age, &ms) in frame_times.iter().rev().enumerate() {
        let right = plot.right() - age as f32 * width;
        ui.painter().rect_filled(
            Rect::from_min_max(pos2(right - width + 0.5, y(ms)), pos2(right, plot.bottom())),
            0,
            colour(ms),
        );
    }
    ui.painter().hline(plot.x_range(), y(frame_ms), (1.0, theme::TEXT_WEAK));
    let (verdict, colour) = if last > frame_ms { ("over", theme::WARNING) } else { ("within", theme::TEXT) };
    figures(ui, format!("{verdict} a {frame_ms} ms frame"), colour);
}

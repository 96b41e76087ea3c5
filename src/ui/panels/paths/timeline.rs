//! A flight's altitude over the skyline, with its collisions. Drag to scrub, or drag a point up and down.

use egui::{Align2, Rect, Sense, Shape, Ui, pos2, vec2};

use super::playback::Playback;
use crate::edit::commands;
use crate::edit::primitives::paths;
use crate::scene::{DepthRules, Flight};
use crate::ui::theme;
use crate::ui::workspace::Workspace;
use crate::world::PathId;

pub(super) fn show_timeline(
    ui: &mut Ui,
    workspace: &mut Workspace,
    playback: &mut Playback,
    id: PathId,
    flight: &Flight,
) {
    let (rect, response) = ui.allocate_exact_size(ui.available_size().max(vec2(60.0, 40.0)), Sense::click_and_drag());
    response.widget_info(|| egui::WidgetInfo::slider(true, playback.seconds, "Timeline"));
    let painter = ui.painter_at(rect);
    let plot = Rect::from_min_max(rect.min + vec2(22.0, 8.0), rect.max - vec2(8.0, 6.0));
    let ceiling = DepthRules(workspace.editor.world().settings()).ceiling();
    // The scale follows the path as it was before any drag in progress, so that a point stays under the pointer.
    let before = paths::get(workspace.editor.history.committed(), id)
        .into_iter()
        .flat_map(|path| &path.points)
        .map(|point| point.2);
    let profile =
        playback.profile(ui.ctx(), workspace.editor.world(), id, flight).and_then(|profile| profile.as_ref().ok());
    let skyline = profile.into_iter().flat_map(|profile| &profile.samples).map(|sample| sample.skyline.number() as f32);
    let top = before.chain(skyline).fold(ceiling, f32::max) * 1.15;
    let at = |seconds: f64, altitude: f32| {
        pos2(
            plot.left() + plot.width() * (seconds / flight.seconds()).min(1.0) as f32,
            plot.bottom() - plot.height() * altitude / top,
        )
    };

    painter.rect_filled(rect, theme::RADIUS, theme::BACKDROP);
    for floor in [0.0, (ceiling / 2.0).round(), ceiling] {
        painter.hline(
            plot.x_range(),
            at(0.0, floor).y,
            (1.0, if floor == ceiling { theme::LINE } else { theme::CONTROL }),
        );
        painter.text(at(0.0, floor) - vec2(6.0, 0.0), Align2::RIGHT_CENTER, floor, theme::SMALL, theme::TEXT_WEAK);
    }
    if let Some(profile) = profile {
        let ends = profile.samples.iter().skip(1).map(|sample| sample.seconds).chain([flight.seconds()]);
        for (sample, end) in profile.samples.iter().zip(ends) {
            painter.rect_filled(
                Rect::from_two_pos(at(sample.seconds, sample.skyline.number() as f32), at(end, 0.0)),
                0,
                theme::LINE,
            );
        }
        for collision in &profile.collisions {
            let span = Rect::from_two_pos(at(collision.start, top), at(collision.end, 0.0)).expand2(vec2(1.0, 0.0));
            painter.rect_filled(span, 0, theme::WARNING.gamma_multiply(0.45));
            painter.text(
                span.center_top(),
                Align2::CENTER_TOP,
                lucide_icons::Icon::TriangleAlert.unicode(),
                theme::icon_font(13.0),
                theme::TEXT_STRONG,
            );
        }
    }
    let points: Vec<_> = flight.points().map(|(seconds, _, altitude)| at(seconds, altitude)).collect();
    painter.add(Shape::line(points.clone(), (2.0, theme::FLIGHT)));

    painter.vline(at(playback.seconds, 0.0).x, rect.y_range(), (1.5, theme::ACCENT));
    for (index, &point) in points.iter().enumerate() {
        painter.circle(
            point,
            4.0,
            if playback.selected_point == Some(index) { theme::TEXT_STRONG } else { theme::FLIGHT },
            (1.0, theme::BACKDROP),
        );
    }

    let Some(pointer) =
        response.on_hover_text("Drag to scrub. Drag a point to change its altitude").interact_pointer_pos()
    else {
        return;
    };
    playback.is_playing = false;
    if let Some(pressed) =
        ui.input(|input| input.pointer.press_origin().or(Some(pointer)).filter(|_| input.pointer.any_pressed()))
    {
        playback.selected_point = points.iter().position(|point| point.distance(pressed) < 7.0);
    }
    match playback.selected_point.filter(|&index| index < points.len()) {
        Some(index) => {
            if ui.input(|input| input.pointer.is_decidedly_dragging()) {
                let altitude =
                    ((plot.bottom() - pointer.y) / plot.height() * top * 10.0).round().clamp(0.0, top * 10.0) / 10.0;
                let command = commands::EditFlightPath::changing(workspace.editor.world(), id, |path| {
                    path.points[index].2 = altitude
                });
                workspace.adjust("Change flight altitude", command);
            }
            playback.seek(workspace, flight.points().nth(index).map_or(0.0, |(seconds, _, _)| seconds));
        }
        None => playback.seek(workspace, f64::from((pointer.x - plot.left()) / plot.width()) * flight.seconds()),
    }
}

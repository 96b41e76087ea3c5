//! The altitude scrubber, marked with floors, metres, z-levels, the street's tiers and the ceiling.

use egui::{Align2, DragValue, Rangef, Rect, Sense, Shape, Ui, pos2, vec2};

use crate::scene::{DepthRules, Tier, View};
use crate::ui::theme;
use crate::ui::workspace::Workspace;
use crate::world::Floor;

pub const WIDTH: f32 = 98.0;
/// The least room that a row of figures needs.
const LABEL_SPACING: f32 = 15.0;

/// Flight gets most of the ruler's length, because that is where each floor matters.
struct Scale {
    /// Altitudes with their screen heights, from the bottom up.
    stops: Vec<(f32, f32)>,
}

impl Scale {
    fn new(rules: DepthRules, span: Rangef) -> Self {
        let ceiling = rules.ceiling();
        let sky = rules.sky_from();
        let mut stops =
            vec![(0.0, 0.0), (ceiling, if sky > ceiling { 0.62 } else { 0.88 }), (sky, 0.88), (sky + 10.0, 1.0)];
        stops.dedup();
        Self { stops: stops.into_iter().map(|(altitude, share)| (altitude, span.max - span.span() * share)).collect() }
    }

    fn y(&self, altitude: f32) -> f32 {
        let pair =
            self.stops.windows(2).find(|pair| altitude <= pair[1].0).unwrap_or(&self.stops[self.stops.len() - 2..]);
        egui::remap_clamp(altitude, pair[0].0..=pair[1].0, pair[0].1..=pair[1].1)
    }

    fn altitude(&self, y: f32) -> f32 {
        let pair = self.stops.windows(2).find(|pair| y >= pair[1].1).unwrap_or(&self.stops[self.stops.len() - 2..]);
        egui::remap_clamp(y, pair[0].1..=pair[1].1, pair[0].0..=pair[1].0)
    }

    fn top(&self) -> f32 {
        self.stops[self.stops.len() - 1].0
    }
}

/// The altitude as a number, to drag or to type.
pub(super) fn altitude_field(ui: &mut Ui, workspace: &mut Workspace) -> egui::Response {
    let preview = &mut workspace.preview;
    let mut altitude = preview.view.altitude;
    let lowest = if preview.is_walking { Floor::LOWEST.number() as f32 } else { 0.0 };
    let field = DragValue::new(&mut altitude)
        .range(lowest..=View::MAX_ALTITUDE)
        .speed(0.03)
        .max_decimals(2)
        .update_while_editing(false);
    let field = ui.add(field).accessible_name("Altitude").on_hover_text("Altitude in floors: click to type one");
    if field.changed() {
        preview.climb_to(&workspace.graphics.renderer, altitude);
    }
    field
}

/// Says whether the pointer is on it.
pub(super) fn altitude_ruler(ui: &mut Ui, workspace: &mut Workspace, rect: Rect) -> bool {
    let (track, field) = rect.split_top_bottom_at_y(rect.bottom() - theme::ROW - theme::GAP);
    ui.put(field.shrink(4.0), |ui: &mut Ui| altitude_field(ui, workspace));
    let altitude = workspace.preview.view.altitude;

    let settings = workspace.editor.world().settings();
    let rules = DepthRules(settings);
    let scale = Scale::new(rules, Rangef::new(track.top() + 28.0, (track.bottom() - 8.0).max(track.top() + 29.0)));
    let response = ui.allocate_rect(track, Sense::click_and_drag());
    response.widget_info(|| egui::WidgetInfo::slider(true, altitude.into(), "Altitude scrubber"));
    let scrubbed = response.interact_pointer_pos().map(|at| {
        let exact = scale.altitude(at.y);
        // A click snaps to a nearby floor. A drag does not snap.
        if response.dragged() && response.total_drag_delta().is_some_and(|way| way.length() > 3.0)
            || (scale.y(exact.round()) - at.y).abs() > 5.0
        {
            exact
        } else {
            exact.round()
        }
    });

    let painter = ui.painter_at(track);
    let rail = track.left() + 42.0;
    for (x, title, anchor) in [
        (rail - 12.0, "floor", Align2::RIGHT_TOP),
        (rail + 13.0, "m", Align2::LEFT_TOP),
        (track.right() - 10.0, "z", Align2::RIGHT_TOP),
    ] {
        painter.text(pos2(x, track.top() + 4.0), anchor, title, theme::SMALL, theme::TEXT_WEAK);
    }
    let band = |from: f32, to: f32, colour| {
        painter.rect_filled(Rect::from_x_y_ranges(rail - 3.0..=rail + 3.0, scale.y(to)..=scale.y(from)), 0, colour);
    };
    band(0.0, scale.top(), theme::CONTROL);
    band(rules.ceiling(), rules.sky_from(), theme::LINE);
    let bounds = [0.0, settings.depth.reduced_from, settings.depth.minimal_from, f32::MAX]
        .map(|bound| bound.min(rules.ceiling()));
    Tier::ALL
        .iter()
        .zip(bounds.windows(2))
        .for_each(|(tier, bounds)| band(bounds[0], bounds[1], theme::colour(tier.colour())));

    let mut labelled = Vec::<f32>::new();
    let ceiling = scale.y(rules.ceiling());
    let is_under_the_word = |y: f32| (ceiling - 25.0..ceiling).contains(&y);
    let floors = (0..=scale.top() as i32)
        .map(|floor| floor as f32)
        .filter(|&floor| floor <= rules.ceiling() || floor % 5.0 == 0.0);
    for floor in [rules.ceiling()].into_iter().chain(floors) {
        let y = scale.y(floor);
        painter.hline(rail - 8.0..=rail - 3.0, y, (1.0, theme::LINE));
        if !is_under_the_word(y) && labelled.iter().all(|other| (other - y).abs() >= LABEL_SPACING) {
            labelled.push(y);
            painter.text(pos2(rail - 12.0, y), Align2::RIGHT_CENTER, floor, theme::SMALL, theme::TEXT);
            painter.text(
                pos2(rail + 9.0, y),
                Align2::LEFT_CENTER,
                floor * Floor::METRES,
                theme::SMALL,
                theme::TEXT_WEAK,
            );
        }
    }
    let floors_per_band = settings.band_metres / Floor::METRES;
    for level in 0..(scale.top() / floors_per_band).ceil() as i32 {
        let [bottom, top] = [level, level + 1].map(|edge| scale.y(edge as f32 * floors_per_band));
        painter.vline(track.right() - 6.0, top + 2.0..=bottom - 2.0, (2.0, theme::ACCENT_FILL));
        if bottom - top > 10.0 {
            painter.text(
                pos2(track.right() - 10.0, (top + bottom) / 2.0 + 7.0 * f32::from(bottom - top > 40.0)),
                Align2::RIGHT_CENTER,
                level + 2,
                theme::SMALL,
                theme::ACCENT,
            );
        }
    }
    painter.hline(rail - 9.0..=rail + 7.0, ceiling, (2.0, theme::TEXT_STRONG));
    painter.text(
        pos2(track.left() + 3.0, ceiling - 6.0),
        Align2::LEFT_BOTTOM,
        "ceiling",
        theme::SMALL,
        theme::TEXT_STRONG,
    );

    let y = scale.y(scrubbed.unwrap_or(altitude));
    painter.circle(pos2(rail, y), 6.0, theme::TEXT_STRONG, (2.0, theme::BACKDROP));
    let pointer = [pos2(track.left(), y - 5.0), pos2(track.left(), y) + vec2(7.0, 0.0), pos2(track.left(), y + 5.0)];
    painter.add(Shape::convex_polygon(pointer.into(), theme::TEXT_STRONG, egui::Stroke::NONE));
    if let Some(altitude) = scrubbed {
        workspace.preview.climb_to(&workspace.graphics.renderer, altitude);
    }
    let tooltip = "Drag to change altitude. The colours are the street's tier: full, reduced, minimal. Above the ceiling come the map, then the sky.";
    response.on_hover_text(tooltip).hovered()
}

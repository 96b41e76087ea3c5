//! The helm's instrument panel: a compass, speed and throttle, an altimeter, and the charge and gas that are left.

use egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Role, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, pos2,
    remap, remap_clamp, vec2,
};
use lucide_icons::Icon;

use super::footprint;
use crate::runtime::{Condition, Craft, LandingSite, Order};
use crate::ui::theme;
use crate::ui::workspace::helmsman::levers;
use crate::world::{OvermapObject, Settings};

/// The panel's size in points, where there is room for it. Every position here is counted within that.
const SIZE: Vec2 = vec2(580.0, 160.0);
/// The height of the line of text along its top.
const HEADER: f32 = 28.0;
const DIAL: f32 = 50.0;
/// The row of the dials' centres, and that of the instruments' names.
const MIDDLE: f32 = 86.0;
const NAMES: f32 = 149.0;
/// Degrees from the top to each end of the speed dial.
const SWEEP: f32 = 125.0;
/// Points to a metre of the altimeter's tape.
const TAPE: f32 = 3.2;
/// The share of a store below which it is shown as low.
const LOW: f64 = 0.2;

/// What the instruments show.
pub struct Readings<'a> {
    pub object: &'a OvermapObject,
    pub craft: &'a Craft,
    pub site: Option<&'a LandingSite>,
    pub z_level: i32,
    pub settings: &'a Settings,
}

/// A point at some degrees clockwise from the top of a circle.
fn on_circle(centre: Pos2, radius: f32, degrees: f32) -> Pos2 {
    centre + Vec2::angled((degrees - 90.0).to_radians()) * radius
}

/// Draws in the panel's own points, which shrink to fit a narrow picture.
struct Board<'a> {
    ui: &'a Ui,
    painter: Painter,
    corner: Pos2,
    scale: f32,
}

impl Board<'_> {
    fn at(&self, point: Pos2) -> Pos2 {
        self.corner + point.to_vec2() * self.scale
    }

    fn area(&self, rect: Rect) -> Rect {
        Rect::from_min_max(self.at(rect.min), self.at(rect.max))
    }

    fn text(&self, at: Pos2, anchor: Align2, text: impl ToString, size: f32, colour: Color32) {
        self.painter.text(self.at(at), anchor, text, FontId::proportional(size * self.scale), colour);
    }

    fn icon(&self, at: Pos2, icon: Icon, colour: Color32) {
        self.painter.text(
            self.at(at),
            Align2::CENTER_CENTER,
            icon.unicode(),
            theme::icon_font(14.0 * self.scale),
            colour,
        );
    }

    fn line(&self, points: impl IntoIterator<Item = Pos2>, width: f32, colour: Color32) {
        let points = points.into_iter().map(|point| self.at(point)).collect();
        self.painter.line(points, Stroke::new(width * self.scale, colour));
    }

    fn fill(&self, rect: Rect, radius: f32, colour: Color32) {
        self.painter.rect_filled(self.area(rect), radius * self.scale, colour);
    }

    fn triangle(&self, points: [Pos2; 3], colour: Color32) {
        self.painter.add(Shape::convex_polygon(points.map(|point| self.at(point)).into(), colour, Stroke::NONE));
    }

    fn arc(&self, (centre, radius): (Pos2, f32), [from, to]: [f32; 2], width: f32, colour: Color32) {
        let steps = ((to - from).abs() / 4.0).round() as u16;
        let degrees = (0..=steps).map(|step| from + (to - from) * f32::from(step) / f32::from(steps));
        if steps > 0 {
            self.line(degrees.map(|degrees| on_circle(centre, radius, degrees)), width, colour);
        }
    }

    /// Gives an instrument its reading in words, for a screen reader.
    fn speak(&self, rect: Rect, name: &str, reading: String) {
        let response = self.ui.interact(self.area(rect), self.ui.make_persistent_id(name), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &reading));
    }

    fn name(&self, x: f32, name: &str) {
        self.text(pos2(x, NAMES), Align2::CENTER_CENTER, name, 11.0, theme::TEXT_WEAK);
    }

    fn dial(&self, centre: Pos2, name: &str, reading: String) {
        self.painter.circle(self.at(centre), DIAL * self.scale, theme::BACKDROP, (1.5 * self.scale, theme::LINE));
        self.name(centre.x, name);
        self.speak(Rect::from_center_size(centre, Vec2::splat(2.0 * DIAL)), name, reading);
    }

    fn compass(&self, centre: Pos2, heading: f32, rudder: f32) {
        let degrees = heading.round() as i32 % 360;
        self.dial(centre, "Heading", format!("Heading {degrees}°"));
        for tick in (0..360u16).step_by(10) {
            let (inner, colour) = if tick % 30 == 0 { (7.0, theme::TEXT_WEAK) } else { (4.5, theme::LINE) };
            self.line([DIAL - inner, DIAL - 2.0].map(|radius| on_circle(centre, radius, tick.into())), 1.0, colour);
        }
        for (name, degrees) in [("N", 0.0), ("E", 90.0), ("S", 180.0), ("W", 270.0)] {
            let colour = if degrees == 0.0 { theme::TEXT_STRONG } else { theme::TEXT_WEAK };
            self.text(on_circle(centre, DIAL - 15.0, degrees), Align2::CENTER_CENTER, name, 11.0, colour);
        }
        self.arc((centre, DIAL), [heading, heading + 40.0 * rudder], 3.0, theme::ACCENT);
        self.painter.circle(self.at(centre), 20.0 * self.scale, theme::PANEL, (self.scale, theme::FLIGHT));
        let point = |radius, turn: f32| on_circle(centre, radius, heading + turn);
        // The pointer is in two parts, so that it hides no letter.
        self.triangle([point(30.0, 0.0), point(20.5, 20.0), point(20.5, -20.0)], theme::FLIGHT);
        self.line([point(DIAL - 9.0, 0.0), point(DIAL + 1.0, 0.0)], 3.0, theme::FLIGHT);
        self.text(centre, Align2::CENTER_CENTER, format!("{degrees:03}°"), 13.0, theme::TEXT_STRONG);
    }

    /// The dial ends at the boosted speed.
    fn speedometer(&self, centre: Pos2, speed: f32, [cruise, boosted]: [f32; 2]) {
        self.dial(centre, "Speed", format!("Speed {speed:.1} m/s"));
        let angle = |speed: f32| remap_clamp(speed, 0.0..=boosted.max(0.1), -SWEEP..=SWEEP);
        let ring = (centre, DIAL - 8.0);
        self.arc(ring, [-SWEEP, SWEEP], 5.0, theme::CONTROL);
        self.arc(ring, [angle(cruise), angle(boosted)], 5.0, theme::WARNING.gamma_multiply(0.3));
        self.arc(ring, [-SWEEP, angle(speed.min(cruise))], 5.0, theme::ACCENT);
        self.arc(ring, [angle(cruise), angle(speed.max(cruise))], 5.0, theme::WARNING);
        for tick in (0..=10u8).map(|tick| -SWEEP + SWEEP * f32::from(tick) / 5.0) {
            self.line([DIAL - 17.0, DIAL - 13.0].map(|radius| on_circle(centre, radius, tick)), 1.0, theme::LINE);
        }
        self.line(
            [DIAL - 20.0, DIAL - 3.0].map(|radius| on_circle(centre, radius, angle(speed))),
            2.5,
            theme::TEXT_STRONG,
        );
        self.text(centre, Align2::CENTER_CENTER, format!("{speed:.1}"), 23.0, theme::TEXT_STRONG);
        self.text(centre + vec2(0.0, 22.0), Align2::CENTER_CENTER, "m/s", 11.0, theme::TEXT_WEAK);
    }

    /// Returns where the pointer puts it.
    fn throttle(&self, x: f32, lever: f32) -> Option<f64> {
        let travel = DIAL - 6.0;
        let y = |lever: f32| MIDDLE - lever * travel;
        let across =
            |half: f32, from: f32, to: f32| Rect::from_x_y_ranges(x - half..=x + half, from.min(to)..=from.max(to));
        self.fill(across(3.0, y(1.0) - 3.0, y(-1.0) + 3.0), 3.0, theme::BACKDROP);
        self.fill(across(3.0, y(0.0), y(lever)), 0.0, if lever < 0.0 { theme::WARNING } else { theme::ACCENT });
        for (notch, half) in [(1.0, 12.0), (0.5, 9.0), (0.0, 15.0), (-0.5, 9.0), (-1.0, 12.0)] {
            for side in [-1.0, 1.0] {
                self.line([6.0, half].map(|away| pos2(x + side * away, y(notch))), 1.0, theme::TEXT_WEAK);
            }
        }
        let rect = self.area(across(20.0, y(1.0) - 6.0, y(-1.0) + 6.0));
        let response = self.ui.interact(rect, self.ui.make_persistent_id("Throttle"), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::slider(true, lever.into(), "Throttle"));
        let knob = if response.hovered() || response.dragged() { theme::TEXT_STRONG } else { theme::TEXT };
        self.fill(across(12.0, y(lever) - 5.0, y(lever) + 5.0), 3.0, knob);
        self.line([-8.0, 8.0].map(|away| pos2(x + away, y(lever))), 1.0, theme::PANEL);
        self.name(x, "Throttle");
        let [top, bottom] = [1.0, -1.0].map(|end| self.at(pos2(x, y(end))).y);
        let held = remap_clamp(response.interact_pointer_pos()?.y, top..=bottom, 1.0..=-1.0);
        Some(f64::from((held * 10.0).round()) / 10.0)
    }

    /// A tape that slides past the reading, with the ground at its foot and a line between z-levels.
    fn altimeter(&self, rect: Rect, readings: &Readings) {
        let (metres, climb) = (readings.craft.metres as f32, readings.craft.climb as f32);
        self.fill(rect, 4.0, theme::BACKDROP);
        let y = |height: f32| rect.center().y - (height - metres) * TAPE;
        let tape = Board { painter: self.painter.with_clip_rect(self.area(rect.shrink(1.0))), ..*self };
        tape.fill(rect.with_min_y(y(0.0)), 0.0, theme::SKY.gamma_multiply(0.22));
        let lowest = (metres - rect.height() / TAPE).max(0.0) as u16;
        for height in (lowest..).take_while(|&height| y(height.into()) > rect.top() - 8.0) {
            let row = y(height.into());
            if height % 2 == 0 {
                let length = if height % 10 == 0 { 10.0 } else { 5.0 };
                tape.line([0.0, length].map(|x| pos2(rect.left() + x, row)), 1.0, theme::TEXT_WEAK);
            }
            if height % 10 == 0 {
                tape.text(pos2(rect.left() + 15.0, row), Align2::LEFT_CENTER, height, 11.0, theme::TEXT_WEAK);
            }
        }
        for level in (readings.z_level - 2..=readings.z_level).filter(|&level| level >= 0) {
            let row = y(level as f32 * readings.settings.band_metres);
            tape.line([rect.left() + 42.0, rect.right()].map(|x| pos2(x, row)), 1.0, theme::ACCENT);
            tape.text(
                pos2(rect.right() - 5.0, row - 1.0),
                Align2::RIGHT_BOTTOM,
                format!("z {}", level + 2),
                10.0,
                theme::ACCENT,
            );
        }
        self.painter.rect_stroke(
            self.area(rect),
            4.0 * self.scale,
            (1.5 * self.scale, theme::LINE),
            StrokeKind::Middle,
        );

        let window = Rect::from_center_size(rect.center() + vec2(4.0, 0.0), vec2(rect.width() - 16.0, 26.0));
        self.painter.rect(
            self.area(window),
            3.0 * self.scale,
            theme::PANEL,
            (self.scale, theme::FLIGHT),
            StrokeKind::Middle,
        );
        let pointer = [vec2(-9.0, 0.0), vec2(0.0, -6.0), vec2(0.0, 6.0)];
        self.triangle(pointer.map(|step| window.left_center() + step), theme::FLIGHT);
        self.text(window.center(), Align2::CENTER_CENTER, format!("{metres:.0} m"), 17.0, theme::TEXT_STRONG);

        let aviation = &readings.settings.aviation;
        let fastest = aviation.gas_climb.max(aviation.repulsor_climb) as f32;
        let foot = rect.right_center() + vec2(10.0, 0.0);
        self.line([-4.0, 4.0].map(|x| foot + vec2(x, 0.0)), 1.0, theme::TEXT_WEAK);
        if climb.abs() > 0.05 {
            let tip = foot - vec2(0.0, remap_clamp(climb, -fastest..=fastest, -40.0..=40.0));
            self.line([foot, tip], 3.0, theme::ACCENT);
            self.triangle(
                [tip - vec2(0.0, 8.0f32.copysign(climb)), tip + vec2(5.0, 0.0), tip - vec2(5.0, 0.0)],
                theme::ACCENT,
            );
        }
        self.name(rect.center().x, "Altitude");
        self.speak(rect, "Altitude", format!("Altitude {metres:.0} m, z-level {}", readings.z_level));
    }

    /// A store, with the seconds that are left of it, if it can run out, and those that it began with.
    fn gauge(&self, rect: Rect, (icon, name, colour): (Icon, &str, Color32), left: Option<f64>, full: f64) {
        const CELLS: u8 = 12;
        let share = left.map_or(1.0, |left| left / full.max(left).max(1e-9));
        let colour = if share < LOW { theme::WARNING } else { colour };
        let reading = left.map_or("no limit".into(), |left| {
            let seconds = left.ceil() as u64;
            format!("{}:{:02}", seconds / 60, seconds % 60)
        });
        let row = rect.top() + 9.0;
        self.icon(pos2(rect.left() + 7.0, row), icon, colour);
        self.text(pos2(rect.left() + 20.0, row), Align2::LEFT_CENTER, name, 12.0, theme::TEXT);
        self.text(pos2(rect.right(), row), Align2::RIGHT_CENTER, &reading, 13.0, theme::TEXT_STRONG);
        for cell in 0..CELLS {
            let x = |cell: u8| remap(cell.into(), 0.0..=CELLS.into(), rect.left()..=rect.right() + 2.0);
            let bar = Rect::from_x_y_ranges(x(cell)..=x(cell + 1) - 2.0, rect.bottom() - 13.0..=rect.bottom());
            self.fill(bar, 2.0, if f64::from(cell) < share * f64::from(CELLS) { colour } else { theme::CONTROL });
        }
        self.speak(rect, name, format!("{name} {reading}"));
    }

    /// What the vessel is doing, and whether it could land.
    fn header(&self, Readings { object, craft, site, .. }: &Readings) {
        let doing = match (craft.condition, craft.order) {
            (Condition::Landed, _) => "on the ground",
            _ if !craft.has_power() => "coming down",
            (_, Order::Helm(_)) => "at the helm",
            (_, Order::Land(_)) => "landing",
            _ => "on autopilot",
        };
        let row = HEADER / 2.0 + 1.0;
        let (icon, verdict, colour) = match site.map(|site| (site.objection(), footprint::colour_of(site))) {
            Some((None, colour)) => (Icon::CircleCheck, "Clear to land".into(), colour),
            Some((Some(obstacle), colour)) => (Icon::TriangleAlert, format!("Cannot land: {obstacle}"), colour),
            None if craft.has_power() => (Icon::PlaneTakeoff, "Climb to take off".into(), theme::TEXT),
            None => (Icon::ZapOff, "No power".to_owned(), theme::WARNING),
        };
        let font = FontId::proportional(13.0 * self.scale);
        let words = self.painter.text(self.at(pos2(SIZE.x - 14.0, row)), Align2::RIGHT_CENTER, &verdict, font, colour);
        let start = (words.left() - self.corner.x) / self.scale;
        self.icon(pos2(start - 12.0, row), icon, colour);
        let header = Rect::from_min_size(Pos2::ZERO, vec2(SIZE.x, HEADER));
        let title = Board { painter: self.painter.with_clip_rect(self.area(header.with_max_x(start - 26.0))), ..*self };
        title.icon(pos2(21.0, row), Icon::ShipWheel, theme::FLIGHT);
        title.text(
            pos2(34.0, row),
            Align2::LEFT_CENTER,
            format!("{}  ·  {doing}", object.name),
            13.0,
            theme::TEXT_STRONG,
        );
        self.line([10.0, SIZE.x - 10.0].map(|x| pos2(x, HEADER)), 1.0, theme::CONTROL);
        self.speak(header, "Verdict", format!("{} is {doing}. {verdict}", object.name));
    }
}

/// Draws the panel along the bottom of a picture. Returns where the pointer puts the throttle, if it holds that.
pub fn show(ui: &Ui, picture: Rect, readings: &Readings) -> Option<f64> {
    let scale = ((picture.width() - 2.0 * theme::GAP) / SIZE.x).min(picture.height() / 3.5 / SIZE.y).clamp(0.3, 1.0);
    let corner = picture.center_bottom() - vec2(SIZE.x / 2.0, SIZE.y + 12.0) * scale;
    let board = Board { ui, painter: ui.painter_at(picture), corner: corner.round(), scale };
    let whole = board.area(Rect::from_min_size(Pos2::ZERO, SIZE));
    let shadow = egui::Shadow { offset: [0, 3], blur: 14, spread: 0, color: Color32::from_black_alpha(110) };
    board.painter.add(shadow.as_shape(whole, 10));
    board.painter.rect(whole, 10, theme::PANEL, (1.0, theme::LINE), StrokeKind::Inside);

    let Readings { object, craft, settings, .. } = readings;
    let helm = levers(object, craft);
    board.header(readings);
    board.compass(pos2(66.0, MIDDLE), craft.heading, helm.rudder as f32);
    let speeds = [object.speed, object.speed * settings.aviation.boost].map(|speed| speed as f32);
    board.speedometer(pos2(180.0, MIDDLE), craft.velocity.length() as f32, speeds);
    board.altimeter(Rect::from_center_size(pos2(346.0, MIDDLE), vec2(84.0, 2.0 * DIAL)), readings);
    let store = |top: f32| Rect::from_min_size(pos2(422.0, top), vec2(142.0, 36.0));
    board.gauge(store(44.0), (Icon::Zap, "Charge", theme::FLIGHT), craft.charge, object.charge.unwrap_or(0.0));
    let burning = if craft.is_boosting { theme::WARNING } else { theme::SKY };
    board.gauge(store(96.0), (Icon::Flame, "Gas", burning), Some(craft.gas), object.gas);
    board.throttle(267.0, helm.throttle as f32)
}

//! The ground that a vessel would land on, marked over the picture.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, vec2};
use glam::DVec2;

use crate::runtime::LandingSite;
use crate::ui::theme;

/// The share of the shorter side that each corner's bracket takes.
const BRACKET: f32 = 0.28;
/// What is drawn behind each line, so that it shows on pale ground.
const OUTLINE: Color32 = Color32::from_black_alpha(170);

/// Green if the site will do, and orange if it will not.
pub fn colour_of(site: &LandingSite) -> Color32 {
    if site.objection().is_none() { theme::SKY } else { theme::WARNING }
}

/// `corner` is where the site's north-west corner is on screen, and `scale` is points to a tile.
pub fn draw(painter: &Painter, site: &LandingSite, corner: Pos2, scale: f32) {
    let on_screen = |point: DVec2| {
        let way = (point - site.area.min.corner()).as_vec2() * scale;
        corner + vec2(way.x, way.y)
    };
    let rect = Rect::from_min_max(corner, on_screen(site.area.max.corner()));
    let colour = colour_of(site);
    // The hull often lies over these tiles. A wash of colour would look like a stain on it.
    for stroke in [Stroke::new(3.0, OUTLINE), Stroke::new(1.5, theme::WARNING)] {
        for (at, _) in &site.obstacles {
            let tile = Rect::from_min_size(on_screen(at.corner()), egui::Vec2::splat(scale));
            painter.line_segment([tile.left_bottom(), tile.right_top()], stroke);
        }
    }
    painter.rect(rect, 0, colour.gamma_multiply(0.08), (1.0, colour.gamma_multiply(0.8)), StrokeKind::Middle);

    let arm = rect.size().min_elem() * BRACKET;
    for stroke in [Stroke::new(5.5, OUTLINE), Stroke::new(3.0, colour)] {
        for point in [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()] {
            let inward = rect.center() - point;
            let ends = [vec2(arm.copysign(inward.x), 0.0), vec2(0.0, arm.copysign(inward.y))];
            painter.line(vec![point + ends[0], point, point + ends[1]], stroke);
        }
    }
    // The vessel is in the middle of the picture, and may have some way to go.
    let vessel = painter.clip_rect().center();
    if !rect.contains(vessel) {
        painter.extend(Shape::dashed_line(&[vessel, rect.clamp(vessel)], Stroke::new(2.0, colour), 7.0, 6.0));
    }
}

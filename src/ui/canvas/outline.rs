//! The outline that the canvas draws round things.

use egui::{Color32, Painter, Rect, Stroke, StrokeKind};

/// Outlines a rectangle, with a dark edge that keeps it visible on any terrain.
pub(super) fn outline(painter: &Painter, rect: Rect, width: f32, colour: Color32) {
    painter.rect_stroke(
        rect,
        0,
        Stroke::new(width + 2.0, Color32::from_black_alpha(colour.a() / 3)),
        StrokeKind::Middle,
    );
    painter.rect_stroke(rect, 0, Stroke::new(width, colour), StrokeKind::Middle);
}

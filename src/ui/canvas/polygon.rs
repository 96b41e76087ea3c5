//! Drawing polygons, which may be concave or cross themselves.

use egui::{Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, pos2};

use crate::ui::theme;

/// Points. The side of a square handle.
const HANDLE: f32 = 7.0;

/// Fills what is inside by the even-odd rule, as the runtime tests it. egui's own polygons must be convex.
pub(super) fn fill(painter: &Painter, points: &[Pos2], colour: Color32) {
    let edges = Vec::from_iter(points.iter().copied().zip(points.iter().copied().cycle().skip(1)));
    let mut levels = Vec::from_iter(points.iter().map(|point| point.y));
    // A band must also end wherever two edges cross, so that each keeps its order from left to right.
    for (index, &(start, end)) in edges.iter().enumerate() {
        levels.extend(edges[..index].iter().filter_map(|&(from, to)| {
            let across = |step: Vec2| step.x * (to.y - from.y) - step.y * (to.x - from.x);
            let along = across(from - start) / across(end - start);
            let y = start.y + along * (end.y - start.y);
            (0.0 < along && along < 1.0 && from.y.min(to.y) < y && y < from.y.max(to.y)).then_some(y)
        }));
    }
    levels.retain(|&y| painter.clip_rect().y_range().contains(y));
    levels.extend([painter.clip_rect().top(), painter.clip_rect().bottom()]);
    levels.sort_by(f32::total_cmp);
    levels.dedup();
    let mut mesh = Mesh::default();
    for band in levels.windows(2) {
        let middle = band[0].midpoint(band[1]);
        let crossing = edges.iter().filter(|(from, to)| (from.y <= middle) != (to.y <= middle));
        let ends = |(from, to): &(Pos2, Pos2)| {
            [band[0], band[1]].map(|y| pos2(from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y), y))
        };
        let mut sides = Vec::from_iter(crossing.map(ends));
        sides.sort_by(|a, b| (a[0].x + a[1].x).total_cmp(&(b[0].x + b[1].x)));
        for pair in sides.chunks_exact(2) {
            let first = mesh.vertices.len() as u32;
            pair.as_flattened().iter().for_each(|&corner| mesh.colored_vertex(corner, colour));
            mesh.add_triangle(first, first + 1, first + 2);
            mesh.add_triangle(first + 1, first + 2, first + 3);
        }
    }
    painter.add(mesh);
}

/// Outlines a polygon, with a dark edge that keeps it visible on any terrain.
pub(super) fn outline(painter: &Painter, points: &[Pos2], width: f32, colour: Color32) {
    for stroke in [Stroke::new(width + 2.0, Color32::from_black_alpha(colour.a() / 3)), Stroke::new(width, colour)] {
        // Each edge alone, because the join of a very sharp corner would be a long spike.
        let edges = points.iter().zip(points.iter().cycle().skip(1));
        painter.extend(edges.map(|(&from, &to)| Shape::line_segment([from, to], stroke)));
    }
}

/// The square by which a point is dragged.
pub(super) fn handle(painter: &Painter, at: Pos2) {
    let square = Rect::from_center_size(at, Vec2::splat(HANDLE));
    painter.rect(square, 1, theme::TEXT_STRONG, (1.0, theme::BACKDROP), StrokeKind::Outside);
}

//! Marks as a picture: the parts of a cell, coloured by their terrain.

use egui::{Color32, Painter, Pos2, Rect, vec2};

use crate::scene::AROUND;
use crate::world::Matches;

/// The index of a cell's middle, after those of its eight marks.
pub const MIDDLE: usize = 8;

/// The parts of a cell that count, each with its index.
pub fn parts(matches: Matches, cell: Rect) -> impl Iterator<Item = (usize, Rect)> {
    let steps = AROUND.into_iter().chain([(0, 0)]).enumerate();
    let counted =
        steps.filter(move |&(at, _)| if at == MIDDLE { matches != Matches::Corners } else { matches.reads(at) });
    counted.map(move |(index, (dx, dy))| {
        let size = cell.size() / if matches == Matches::Corners { 2.0 } else { 3.0 };
        let centre = cell.center() + vec2(dx as f32, dy as f32) * (cell.size() - size) / 2.0;
        (index, Rect::from_center_size(centre, size))
    })
}

/// The part of a cell that is nearest to a point.
pub fn part_at(matches: Matches, cell: Rect, at: Pos2) -> Option<(usize, Rect)> {
    parts(matches, cell).min_by(|(_, a), (_, b)| a.center().distance_sq(at).total_cmp(&b.center().distance_sq(at)))
}

/// Fills each part of a cell that has a colour.
pub fn paint(painter: &Painter, matches: Matches, cell: Rect, colour: impl Fn(usize) -> Option<Color32>) {
    // A mesh has no feathered edges, which would show as lines between the parts.
    let mut mesh = egui::Mesh::default();
    for (index, part) in parts(matches, cell) {
        colour(index).into_iter().for_each(|colour| mesh.add_colored_rect(part, colour));
    }
    painter.add(mesh);
}

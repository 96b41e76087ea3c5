//! The steps that line buildings and entities up, or space them evenly.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::group::{self, Member};
use crate::edit::outcome::{Outcome, refuse};
use crate::world::World;

/// A direction on the canvas.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Axis {
    Horizontal,
    Vertical,
}

/// The side of their common bounds that things are lined up on, or its middle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Edge {
    Left,
    /// Halfway between left and right.
    Centre,
    Right,
    Top,
    /// Halfway between top and bottom.
    Middle,
    Bottom,
}

/// Where a member starts and ends along an axis.
#[derive(Clone, Copy)]
struct Span {
    start: f64,
    end: f64,
}

impl Span {
    fn length(self) -> f64 {
        self.end - self.start
    }
}

fn spans(world: &World, members: &[Member], axis: Axis) -> Vec<Span> {
    let along = |point: DVec2| point[axis as usize];
    let rects = group::rects(world, members).into_iter().zip(members);
    let spans = rects.map(|(rect, member)| Span {
        start: along(rect.min.corner() + member.offset()),
        end: along(rect.max.corner() + member.offset()),
    });
    spans.collect()
}

fn extent(spans: &[Span]) -> Span {
    let starts = spans.iter().map(|span| span.start);
    let ends = spans.iter().map(|span| span.end);
    Span { start: starts.fold(f64::INFINITY, f64::min), end: ends.fold(f64::NEG_INFINITY, f64::max) }
}

/// Things that were all on the grid stay on it.
fn steps_to(starts: Vec<f64>, spans: &[Span], axis: Axis) -> Vec<DVec2> {
    let is_on_grid = spans.iter().all(|span| span.start.fract() == 0.0);
    let step = |(start, span): (f64, &Span)| if is_on_grid { (start + 0.5).floor() } else { start } - span.start;
    starts.into_iter().zip(spans).map(step).map(|step| DVec2::AXES[axis as usize] * step).collect()
}

pub fn aligning(world: &World, members: &[Member], edge: Edge) -> Vec<DVec2> {
    let (axis, share) = match edge {
        Edge::Left => (Axis::Horizontal, 0.0),
        Edge::Centre => (Axis::Horizontal, 0.5),
        Edge::Right => (Axis::Horizontal, 1.0),
        Edge::Top => (Axis::Vertical, 0.0),
        Edge::Middle => (Axis::Vertical, 0.5),
        Edge::Bottom => (Axis::Vertical, 1.0),
    };
    let spans = spans(world, members, axis);
    let all = extent(&spans);
    steps_to(spans.iter().map(|span| all.start + (all.length() - span.length()) * share).collect(), &spans, axis)
}

/// Without a gap, they fill the room that they take up now.
pub fn spacing(world: &World, members: &[Member], axis: Axis, gap: Option<u16>) -> Outcome<Vec<DVec2>> {
    if members.len() < 3 && gap.is_none() {
        return refuse("Spacing out evenly takes at least three things");
    }
    let spans = spans(world, members, axis);
    let all = extent(&spans);
    let free = all.length() - spans.iter().map(|span| span.length()).sum::<f64>();
    let gap = gap.map_or(free / (spans.len() as f64 - 1.0), f64::from);
    let mut order = Vec::from_iter(0..spans.len());
    order.sort_by(|&a, &b| (spans[a].start + spans[a].end).total_cmp(&(spans[b].start + spans[b].end)));
    let mut starts = vec![0.0; spans.len()];
    let mut next = all.start;
    for index in order {
        starts[index] = next;
        next += spans[index].length() + gap;
    }
    Ok(steps_to(starts, &spans, axis))
}

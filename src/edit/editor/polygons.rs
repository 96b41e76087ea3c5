//! Taking hold of the points of the selected polygon, to move, add and delete them.

use glam::DVec2;

use super::pointer::Pointer;
use super::selection;
use super::state::Editor;
use crate::edit::command::shape::Point;
use crate::edit::commands;
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::entities::EntityRef;
use crate::world::{PlacedEntity, TilePos, polygon};

/// An edge has a handle in its middle once it is this many times the pointer's reach.
const LEAST_EDGE: f64 = 5.0;

/// A handle of a polygon.
#[derive(Clone, Copy, PartialEq)]
pub struct Grip {
    /// The index that its point has, or will have.
    pub index: usize,
    /// Whether it is the middle of an edge, which becomes a point when it is taken.
    pub is_new: bool,
    pub at: DVec2,
}

/// The selection, if it is one polygon, on the same side of the seam as the pointer.
pub fn selected(editor: &Editor, pointer: Pointer) -> Option<PlacedEntity> {
    let [mut zone] = <[_; 1]>::try_from(editor.selected_entities()).ok().filter(|_| !editor.has_group())?;
    zone.entity.at = pointer.tile() + editor.world().size().delta(pointer.tile(), zone.entity.at);
    (!zone.entity.polygon.is_empty()).then_some(zone)
}

/// Points that were clicked, on the same side of the seam as the pointer, since the canvas may have panned across it.
pub fn near(editor: &Editor, points: &[DVec2], pointer: Pointer) -> Vec<DVec2> {
    let Some(last) = points.last().copied().map(TilePos::under) else { return Vec::new() };
    let lap = pointer.tile() + editor.world().size().delta(pointer.tile(), last) - last;
    points.iter().map(|&point| point + lap.corner()).collect()
}

/// The handles of a polygon, when the pointer catches what is within `reach` tiles.
pub fn grips(outline: &[DVec2], reach: f64) -> Vec<Grip> {
    let points = outline.iter().enumerate().map(|(index, &at)| Grip { index, is_new: false, at });
    let edges = polygon::edges(outline).zip(1..).filter(|((from, to), _)| from.distance(*to) >= LEAST_EDGE * reach);
    points.chain(edges.map(|((from, to), index)| Grip { index, is_new: true, at: from.midpoint(to) })).collect()
}

/// The handle of a polygon that is under the pointer.
pub fn grip_on(outline: &[DVec2], pointer: Pointer) -> Option<Grip> {
    let distance = |grip: &Grip| grip.at.distance(pointer.at);
    let near = grips(outline, pointer.reach).into_iter();
    near.filter(|grip| distance(grip) <= pointer.reach).min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

/// The same for the selected polygon.
pub fn grip_at(editor: &Editor, pointer: Pointer) -> Option<Grip> {
    grip_on(&selected(editor, pointer)?.entity.outline(), pointer)
}

/// A polygon's points with a handle moved.
pub fn with_grip_at(mut points: Vec<DVec2>, grip: Grip, to: DVec2) -> Vec<DVec2> {
    let start = grip.index.min(points.len());
    let end = (start + usize::from(!grip.is_new)).min(points.len());
    points.splice(start..end, [to]);
    points
}

/// Gives a zone other points, as a step that is named with a verb such as "Move a point of".
pub fn reshape(editor: &mut Editor, verb: &str, zone: &PlacedEntity, points: Vec<DVec2>) -> Outcome {
    let polygon = Some(points.into_iter().map(Point).collect());
    let command = commands::EditEntity { entity: (&EntityRef::of(zone)).into(), polygon, ..Default::default() };
    selection::run_and_select(editor, &selection::entity_label(editor, verb), command)
}

/// Deletes the point of the selected polygon that is under the pointer. None if no point is there.
pub fn delete_point(editor: &mut Editor, pointer: Pointer) -> Option<Outcome> {
    let grip = grip_at(editor, pointer).filter(|grip| !grip.is_new)?;
    let zone = selected(editor, pointer)?;
    let mut points = zone.entity.outline();
    points.remove(grip.index);
    Some(match points.len() {
        ..3 => refuse("A polygon keeps at least 3 points"),
        _ => reshape(editor, "Delete a point of", &zone, points),
    })
}

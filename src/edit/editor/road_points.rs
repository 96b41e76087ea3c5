//! Taking hold of the selected road, to move it or to move, add and delete its points.

use glam::DVec2;

use super::picking;
use super::pointer::Pointer;
use super::polygons::Grip;
use super::road_snapping::{Snapped, Snapper, describe, fine};
use super::state::Editor;
use crate::edit::command::batch::Batch;
use crate::edit::command::shape::RoadPoint;
use crate::edit::commands::EditRoad;
use crate::edit::generators::district;
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::roads::{can_join, roads_through};
use crate::world::{CentreLine, PlacedRoad, TilePos, TileRect, World};

/// A span has a handle in its middle once it is this many times the pointer's reach.
const LEAST_SPAN: f64 = 6.0;

/// The selected road, on the same side of the seam as a point.
pub fn selected(editor: &Editor, near: DVec2) -> Option<PlacedRoad> {
    let road = editor.selected_road()?;
    let bounds = road.bounds();
    Some(road.moved(editor.world().size().near(bounds, TilePos::under(near)).min - bounds.min))
}

/// A place on a road's line that would become a point.
fn new_grip(line: &CentreLine, along: f64) -> Grip {
    let index = line.corners().partition_point(|&vertex| line.distances()[vertex] <= along);
    Grip { index: index.clamp(1, line.corners().len() - 1), is_new: true, at: fine(line.point_at(along)) }
}

/// The handles of a road: its points, its junctions, and the middles of its spans. `reach` is the pointer's.
pub fn grips(world: &World, road: &PlacedRoad, within: TileRect, reach: f64) -> Vec<Grip> {
    let line = &road.line;
    let points = road.points();
    let distinct = &points[..points.len() - usize::from(line.is_closed())];
    let mut grips = Vec::from_iter(distinct.iter().enumerate().map(|(index, &at)| Grip { index, is_new: false, at }));
    if road.has_island() {
        return grips;
    }
    let mut others = world.roads_in(road.bounds().intersection(within));
    others.retain(|other| other.id != road.id && can_join(road.style.purpose, other.style.purpose));
    let junctions = others.iter().flat_map(|other| line.meetings(&other.line)).map(|(along, _)| (along, 1.0));
    let spans = line.corners().windows(2).map(|ends| [ends[0], ends[1]].map(|vertex| line.distances()[vertex]));
    let middles = spans.map(|[from, to]| (from.midpoint(to), LEAST_SPAN * reach / 2.0));
    for (along, room) in junctions.chain(middles) {
        let grip = new_grip(line, along);
        if grips.iter().all(|other| other.at.distance(grip.at) >= room) {
            grips.push(grip);
        }
    }
    grips
}

/// The handle of the selected road that is under the pointer. Any place on its centre line is one.
pub fn grip_at(editor: &Editor, pointer: Pointer) -> Option<Grip> {
    let road = selected(editor, pointer.at)?;
    let nearest = Some(road.line.nearest(pointer.at)).filter(|nearest| nearest.distance <= pointer.reach)?;
    let distance = |grip: &Grip| grip.at.distance(pointer.at);
    let within = TileRect::single(pointer.tile()).grown(pointer.reach.ceil() as i32);
    let near = grips(editor.world(), &road, within, pointer.reach).into_iter();
    let shown = near.filter(|grip| distance(grip) <= pointer.reach).min_by(|a, b| distance(a).total_cmp(&distance(b)));
    let is_on_line = nearest.distance <= pointer.reach / 2.0 && !road.has_island();
    shown.or(is_on_line.then(|| new_grip(&road.line, nearest.along)))
}

fn with_points(road: &PlacedRoad, points: Vec<DVec2>) -> EditRoad {
    let points = Some(points.into_iter().map(RoadPoint).collect());
    EditRoad { road: road.id.into(), points, no_snap: true, ..EditRoad::default() }
}

/// A road's points with one more, at a place on its line.
fn with_point_at(road: &PlacedRoad, at: DVec2) -> Vec<DVec2> {
    let mut points = road.points();
    points.insert(new_grip(&road.line, road.line.nearest(at).along).index, at);
    points
}

/// A drag of the selected road, or of one of its handles.
pub struct RoadDrag {
    /// As it was before the drag.
    road: PlacedRoad,
    /// With none, the whole road moves.
    grip: Option<Grip>,
    from: Pointer,
    /// Where the handle or the road has been moved to, and whether Ctrl was held.
    drafted: Option<(DVec2, bool)>,
    /// What to say beside the pointer.
    pub caption: Option<String>,
}

impl RoadDrag {
    /// Takes hold of the selected road's handle under the pointer.
    pub fn of_handle(editor: &Editor, pointer: Pointer) -> Option<Self> {
        let grip = Some(grip_at(editor, pointer)?);
        Some(Self { road: selected(editor, pointer.at)?, grip, from: pointer, drafted: None, caption: None })
    }

    /// Takes hold of the selected road, if it is the one under the pointer, or that is on its island.
    pub fn of_body(editor: &Editor, pointer: Pointer) -> Option<Self> {
        let road = selected(editor, pointer.at)?;
        let is_on_island = road.has_island() && road.line.bounds().contains(pointer.tile());
        let is_held = picking::road_at(editor, pointer).map_or(is_on_island, |under| under.id == road.id);
        is_held.then_some(Self { road, grip: None, from: pointer, drafted: None, caption: None })
    }

    fn label(&self) -> String {
        let verb = match self.grip {
            None => "Move",
            Some(_) if self.road.has_island() => "Resize",
            Some(grip) if grip.is_new => "Add a point to",
            Some(_) => "Move a point of",
        };
        format!("{verb} {}", self.road.road.name)
    }

    /// The point that a dragged one is measured from.
    fn neighbour(&self, grip: Grip) -> DVec2 {
        self.road.points()[grip.index.checked_sub(1).unwrap_or(1)]
    }

    fn place(&self, world: &World, grip: Grip, pointer: Pointer) -> Snapped {
        let is_end =
            !grip.is_new && grip.index.is_multiple_of(self.road.road.points.len() - 1) && !self.road.line.is_closed();
        let follows = |other: &PlacedRoad| match other.island_centre() {
            Some(centre) => world.size().point_delta(centre, grip.at).length() <= CentreLine::TOUCHING,
            None => other.has_point_at(grip.at),
        };
        let may_join = |other: &PlacedRoad| is_end && other.id != self.road.id && !follows(other);
        let snapper =
            Snapper { world, purpose: self.road.style.purpose, width: self.road.width(), may_join: &may_join };
        let snapped = snapper.place(Some(self.neighbour(grip)), pointer);
        // Only an end joins a painted road.
        if is_end || snapped.joins.is_none() {
            snapped
        } else {
            Snapped { at: snapper.on_grid(pointer.at), joins: None }
        }
    }

    /// The commands that move a handle, with the roads that meet there unless it is to go `alone`.
    fn moving(&self, world: &World, grip: Grip, to: &Snapped, alone: bool) -> Batch {
        let mut batch = Batch::default();
        let mut others = roads_through(world, grip.at);
        others.retain(|other| other.id != self.road.id && can_join(self.road.style.purpose, other.style.purpose));
        // A roundabout keeps its shape, and an end that stays on a road slides along it.
        let alone = alone || others.iter().any(PlacedRoad::has_island);
        for other in others.iter().filter(|other| !alone && to.joins.is_none() && !other.has_point_at(grip.at)) {
            batch.push(with_points(other, with_point_at(other, grip.at)));
        }
        let mut points = self.road.points();
        if grip.is_new {
            points.insert(grip.index, grip.at);
            batch.push(EditRoad { alone, ..with_points(&self.road, points.clone()) });
        }
        points[grip.index] = to.at;
        if self.road.line.is_closed() {
            points.pop();
            points.push(points[0]);
        }
        batch.then(EditRoad { alone, ..with_points(&self.road, points) })
    }

    /// Drafts the road as the pointer would leave it.
    pub fn move_to(&mut self, editor: &mut Editor, pointer: Pointer) -> Outcome {
        if self.drafted.is_none() && !pointer.has_left(self.from) {
            return Ok(());
        }
        let (to, caption, batch) = self.dragged(editor.history.committed(), pointer);
        if self.drafted.replace((to, pointer.ctrl)) == Some((to, pointer.ctrl)) {
            return Ok(());
        }
        self.caption = Some(caption);
        // Each move starts from the road as it was, so passing over another road leaves no trace.
        editor.history.cancel();
        editor.draft(&self.label(), Batch { is_rough: true, ..batch }).map(drop)
    }

    /// Where the pointer takes it, what to say there, and the commands that do so.
    fn dragged(&self, world: &World, pointer: Pointer) -> (DVec2, String, Batch) {
        let points = self.road.points();
        match (self.grip, self.road.island_centre()) {
            (None, _) => {
                let step = pointer.step_from(self.from);
                let moved = points.iter().map(|&point| point + step.corner()).collect();
                let command = EditRoad { alone: pointer.ctrl, ..with_points(&self.road, moved) };
                (step.corner(), step.to_string(), command.into())
            }
            (Some(grip), Some(centre)) => {
                let radius = centre.distance(pointer.at).round().max(self.road.half_width().ceil().max(2.0));
                let scaled = points.iter().map(|&point| centre + (point - centre) * radius / centre.distance(grip.at));
                (DVec2::splat(radius), format!("Radius {radius}"), with_points(&self.road, scaled.collect()).into())
            }
            (Some(grip), None) => {
                let to = self.place(world, grip, pointer);
                let joins = to.joins.as_ref().map(|name| format!("\nJoins {name}")).unwrap_or_default();
                let caption = describe(to.at - self.neighbour(grip)) + &joins;
                (to.at, caption, self.moving(world, grip, &to, pointer.ctrl))
            }
        }
    }

    /// Ends the drag, and makes it one step. Only now do the blocks beside the road follow it.
    pub fn finish(mut self, editor: &mut Editor, pointer: Pointer) -> Outcome {
        self.move_to(editor, pointer)?;
        if self.drafted.is_none() || !district::is_disturbed(editor.world(), editor.history.committed()) {
            return Ok(());
        }
        editor.history.cancel();
        let (_, _, batch) = self.dragged(editor.world(), pointer);
        editor.run_slowly(&self.label(), batch).map(drop)
    }
}

/// Deletes the point of the selected road that is under the pointer. None if no point is there.
pub fn delete_point(editor: &mut Editor, pointer: Pointer) -> Option<Outcome> {
    let grip = grip_at(editor, pointer).filter(|grip| !grip.is_new)?;
    let road = selected(editor, pointer.at)?;
    let is_closed = road.line.is_closed();
    let mut points = road.points();
    points.truncate(points.len() - usize::from(is_closed));
    points.remove(grip.index);
    Some(match points.len() {
        ..2 => refuse("A road keeps at least 2 points. The Delete key removes all of it"),
        ..3 if is_closed => refuse("A closed road keeps at least 3 points"),
        _ => {
            points.extend(is_closed.then_some(points[0]));
            editor.run(&format!("Delete a point of {}", road.road.name), with_points(&road, points)).map(drop)
        }
    })
}

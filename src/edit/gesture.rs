//! A press, a drag and a release, turned into one step of history. Drag state exists only during a drag.

use std::sync::Arc;

use glam::DVec2;

use super::outcome::Outcome;
use super::primitives::locate::Located;
use super::primitives::{paths, shapes};
use super::selection::Handle;
use super::{Editor, Tool};
use crate::world::{CHUNK, Stamp, TilePos, TileRect};

#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    /// In tiles. It does not wrap during a drag, so shapes cross the seam.
    pub at: DVec2,
    /// Tiles within which it catches an edge or a point.
    pub reach: f64,
    pub shift: bool,
    pub ctrl: bool,
}

impl Pointer {
    pub fn tile(self) -> TilePos {
        TilePos::under(self.at)
    }

    pub(super) fn cell(self, side: i32) -> TilePos {
        TilePos::under(self.at / f64::from(side))
    }
}

pub(super) enum Gesture {
    Stroke {
        last: TilePos,
        label: String,
    },
    /// A line, a rectangle or a footprint, which takes effect on release.
    Span {
        from: Pointer,
    },
    Move {
        copy: Located,
        from: DVec2,
    },
    Resize {
        poi: Located,
        handle: Handle,
    },
    ResizeZone {
        handle: Handle,
    },
    /// An overmap object, or one stop of its route.
    SkyPoint {
        from: Pointer,
        stop: Option<usize>,
        label: &'static str,
    },
    Marquee {
        from: Pointer,
    },
    MoveTiles {
        from: Pointer,
        picture: Option<Arc<Stamp>>,
    },
    MoveEntities {
        from: Pointer,
    },
    /// With the corner of each copy put down so far.
    Stamping {
        done: Vec<TilePos>,
    },
    Waypoint {
        index: usize,
        label: &'static str,
    },
}

/// Cells as the tiles that they stand for.
pub(super) fn in_tiles(cells: TileRect, side: i32) -> TileRect {
    TileRect { min: cells.min.scaled(side), max: cells.max.scaled(side) }
}

impl Editor {
    pub fn is_dragging(&self) -> bool {
        self.gesture.is_some()
    }

    pub(super) fn cancel_gesture(&mut self) {
        if self.gesture.take().is_some() {
            self.history.cancel();
        }
    }

    /// Starts a stroke of the eraser without putting the tool down.
    pub fn press_to_erase(&mut self, pointer: Pointer) -> Outcome {
        self.history.commit();
        (self.origin, self.is_erasing) = (pointer.cell(self.ink.cell_side()), true);
        self.gesture = Some(Gesture::Stroke { last: self.origin, label: self.paint_label(pointer) });
        self.drag(pointer)
    }

    pub fn press(&mut self, pointer: Pointer) -> Outcome {
        self.history.commit();
        self.is_erasing = false;
        let cell = pointer.cell(self.ink.cell_side());
        self.origin = cell;
        match self.tool {
            Tool::Select => {
                if !self.grab_object(pointer) {
                    self.grab(pointer)
                }
            }
            Tool::Object => return self.press_object_tool(pointer),
            Tool::Brush | Tool::Eraser => {
                let last = self.line_start(pointer).unwrap_or(cell);
                self.gesture = Some(Gesture::Stroke { last, label: self.paint_label(pointer) });
                return self.drag(pointer);
            }
            Tool::Fill => return self.fill(pointer),
            Tool::Picker => return self.pick(pointer),
            Tool::Wand | Tool::SameTile => {
                return self.select_tiles(&self.alike(pointer.tile(), self.tool == Tool::Wand)?, pointer.combine());
            }
            Tool::Stamp => {
                (self.origin, self.gesture) = (pointer.tile(), Some(Gesture::Stamping { done: Vec::new() }));
                return self.drag(pointer);
            }
            Tool::Path => return self.grab_waypoint(pointer),
            _ => self.gesture = Some(Gesture::Span { from: pointer }),
        }
        Ok(())
    }

    pub fn drag(&mut self, pointer: Pointer) -> Outcome {
        let (cell, stamped) = (pointer.cell(self.ink.cell_side()), self.stamp_rect(self.origin, pointer.tile()));
        match &mut self.gesture {
            Some(Gesture::Stamping { done }) => {
                let Some(at) = stamped.map(|rect| rect.min).filter(|at| !done.contains(at)) else { return Ok(()) };
                done.push(at);
                self.put_stamp(at)
            }
            Some(Gesture::Stroke { last, label }) => {
                let (from, label) = (std::mem::replace(last, cell), label.clone());
                let is_new = from != cell || self.history.world().is_same(self.history.committed());
                if is_new { self.lay(&label, &self.stroke_cells(from, cell), cell) } else { Ok(()) }
            }
            &mut Some(Gesture::SkyPoint { from, stop, label }) if pointer.has_left(from) => {
                self.move_sky_point(label, stop, pointer.at)
            }
            &mut Some(Gesture::Waypoint { index, label }) => {
                let Some(id) = self.path else { return Ok(()) };
                let moved = paths::point(self.world(), pointer.at, 0.0);
                self.history.draft(label, |world| {
                    paths::change(world, id, |path| (path.points[index].0, path.points[index].1) = (moved.0, moved.1))
                })
            }
            _ => Ok(()),
        }
    }

    pub fn release(&mut self, pointer: Pointer) -> Outcome {
        let outcome = match self.gesture.take() {
            Some(Gesture::Stroke { last, .. }) => {
                self.last_cell = Some(last);
                Ok(())
            }
            Some(Gesture::Span { from }) if !self.tool.paints() => self.place(from, pointer),
            Some(Gesture::Marquee { from }) => self.end_marquee(from, pointer),
            Some(Gesture::MoveTiles { from, .. }) if !pointer.has_left(from) => self.end_marquee(from, pointer),
            Some(Gesture::MoveTiles { from, .. } | Gesture::MoveEntities { from }) => {
                self.shift_selection(pointer.step_from(from))
            }
            Some(Gesture::Span { from }) => {
                self.lay(&self.paint_label(from), &self.shape(from, pointer), pointer.cell(self.ink.cell_side()))
            }
            Some(Gesture::Move { copy, from }) => match self.moved(&copy, from, pointer) {
                rect if rect == copy.rect_near(self.world(), TilePos::under(from)) => Ok(()),
                rect => self.move_copy(&copy, rect),
            },
            Some(Gesture::Resize { poi, handle }) => self.resize_poi(&poi, self.resized(handle, pointer)),
            Some(Gesture::ResizeZone { handle }) => self.resize_zone(self.resized(handle, pointer)),
            Some(Gesture::Waypoint { .. } | Gesture::Stamping { .. } | Gesture::SkyPoint { .. }) | None => Ok(()),
        };
        self.history.commit();
        outcome
    }

    /// Where a line drawn with Shift starts, on the lap of the world nearest to the pointer.
    pub(super) fn line_start(&self, pointer: Pointer) -> Option<TilePos> {
        let (side, last) = (self.ink.cell_side(), self.last_cell.filter(|_| pointer.shift)?);
        let step = self.world().size().point_delta(pointer.at, last.centre() * f64::from(side));
        Some(Pointer { at: pointer.at + step, ..pointer }.cell(side))
    }

    pub(super) fn stroke_cells(&self, from: TilePos, to: TilePos) -> Vec<TileRect> {
        shapes::stroke(from, to, self.brush_size, self.is_brush_square)
    }

    /// The cells of a line, a rectangle or an ellipse. Shift keeps a line straight and the others even.
    pub(super) fn shape(&self, from: Pointer, to: Pointer) -> Vec<TileRect> {
        let (first, last) = (from.cell(self.ink.cell_side()), to.cell(self.ink.cell_side()));
        let span = last - first;
        let longest = span.x.abs().max(span.y.abs());
        match (self.tool, to.shift) {
            (Tool::Line, false) => self.stroke_cells(first, last),
            (Tool::Line, true) => self.stroke_cells(
                first,
                if span.x.abs() == longest { first.offset(span.x, 0) } else { first.offset(0, span.y) },
            ),
            (_, is_square) => {
                let along = |step: i32| if step < 0 { -longest } else { longest };
                let rect = TileRect::spanning(
                    first,
                    if is_square { first.offset(along(span.x), along(span.y)) } else { last },
                );
                match (self.tool == Tool::Ellipse, self.fills_shapes) {
                    (true, true) => shapes::ellipse(rect),
                    (true, false) => shapes::ring(rect),
                    (false, true) => vec![rect],
                    (false, false) => shapes::outline(rect),
                }
            }
        }
    }

    pub(super) fn moved(&self, copy: &Located, from: DVec2, to: Pointer) -> TileRect {
        let grid = if copy.is_poi() { f64::from(CHUNK) } else { 1.0 };
        // A click that slips by a pixel or two moves nothing.
        let step =
            if to.at.distance(from) < to.reach / 2.0 { DVec2::ZERO } else { ((to.at - from) / grid).round() * grid };
        copy.rect_near(self.world(), TilePos::under(from)).moved(TilePos::under(step))
    }

    pub(super) fn resized(&self, handle: Handle, to: Pointer) -> TileRect {
        let (rect, grid) = (
            self.world().size().near(self.resizable().unwrap_or_default(), to.tile()),
            if self.selected().is_some() { CHUNK } else { 1 },
        );
        let edge = TilePos::under((to.at / f64::from(grid)).round() * f64::from(grid));
        let along = |side: i32, edge: i32, min: i32, max: i32| match side {
            ..0 => (edge.min(max - grid), max),
            0 => (min, max),
            _ => (min, edge.max(min + grid)),
        };
        let (x, y) = (along(handle.x, edge.x, rect.min.x, rect.max.x), along(handle.y, edge.y, rect.min.y, rect.max.y));
        TileRect { min: TilePos::new(x.0, y.0), max: TilePos::new(x.1, y.1) }
    }

    /// The point of the current flight path that is under the pointer.
    pub fn waypoint_at(&self, pointer: Pointer) -> Option<usize> {
        let points = &paths::get(self.world(), self.path?)?.points;
        points
            .iter()
            .rposition(|point| self.world().size().point_delta(pointer.at, point.position()).length() <= pointer.reach)
    }

    pub fn remove_waypoint(&mut self, index: usize) -> Outcome {
        let Some(id) = self.path else { return Ok(()) };
        self.cancel_gesture();
        self.history
            .apply("Remove flight point", |world| paths::change(world, id, |path| _ = path.points.remove(index)))
    }

    /// Takes hold of a point of the current flight path, or adds one, starting a path if there is none.
    fn grab_waypoint(&mut self, pointer: Pointer) -> Outcome {
        if let Some(index) = self.waypoint_at(pointer) {
            self.gesture = Some(Gesture::Waypoint { index, label: "Move flight point" });
            return Ok(());
        }
        let label = "Add flight point";
        let (id, count) = self.history.draft(label, |world| {
            let id = self.path.filter(|&id| paths::get(world, id).is_some()).map_or_else(|| paths::add(world), Ok)?;
            let point = paths::point(world, pointer.at, self.path_altitude);
            paths::change(world, id, |path| path.points.push(point))?;
            Ok((id, paths::get(world, id).map_or(1, |path| path.points.len())))
        })?;
        (self.path, self.gesture) = (Some(id), Some(Gesture::Waypoint { index: count - 1, label }));
        Ok(())
    }
}

/// The whole cells of some side that a drag spans, in tiles.
pub(super) fn footprint(from: Pointer, to: Pointer, side: i32) -> TileRect {
    in_tiles(TileRect::spanning(from.cell(side), to.cell(side)), side)
}

//! A block's ground, and what lies between its buildings: squares, car parks, allotments and greens.

use std::collections::VecDeque;

use super::raster::{Mask, Raster};
use super::site::{STREET, Site};
use crate::edit::primitives::shapes;
use crate::world::{Court, Entity, Orientation, TilePos, TileRect, TileSize};

/// The shortest and the longest side of a court among buildings.
const COURT_SIDES: (i32, i32) = (6, 15);

/// Where a bed can lie, from the middle of a square. The ways to the middle run between the beds.
const BEDS: TileRect = TileRect::new(TilePos::new(3, 3), TileSize::new(8, 8));

/// Land is level with the nearest street for this many tiles. Beyond them, it slowly returns to its own height.
const TERRACE: i32 = 14;

impl Site<'_> {
    /// Levels the land to its streets, and covers it.
    pub(super) fn prepare_ground(&mut self) {
        let mut nearest = Raster::from_fn(self.block.rect(), |_| None);
        let street_beside = |pos: TilePos| pos.neighbours().into_iter().find(|&near| self.survey.is_street(near));
        let edge = self.block.tiles().filter_map(|pos| Some((pos, self.survey.height(street_beside(pos)?), 0)));
        let mut waiting = VecDeque::from_iter(edge);
        while let Some((pos, height, distance)) = waiting.pop_front() {
            if self.block.has(pos) && nearest.get(pos) == Some(None) {
                nearest.set(pos, Some((height, distance)));
                let next = pos.neighbours().into_iter().filter(|&near| nearest.get(near) == Some(None));
                waiting.extend(next.map(|near| (near, height, distance + 1)));
            }
        }
        for pos in self.block.rect().tiles() {
            if let Some((height, distance)) = nearest.get(pos).flatten() {
                let slack = (distance - TERRACE).max(0) / 4;
                let level = self.survey.height(pos).clamp(height - slack, height + slack);
                self.level(pos, level);
            }
        }
        let ground = self.pick(&self.theme.ground);
        self.cover(Vec::from_iter(self.area.tiles()), ground);
    }

    /// Finds a use for the land that has no building.
    pub(super) fn use_leftovers(&mut self) {
        let courts = &self.theme.courts;
        let mut unused = self.free.clone();
        while let Some(area) = unused.largest_rect(COURT_SIDES.0, COURT_SIDES.1).filter(|_| !courts.is_empty()) {
            unused.fill(area.grown(2), false);
            // One in every few stays green.
            if let Some(court) = courts.get(self.rng.u32(..=courts.len() as u32) as usize) {
                self.lay_court(area, court);
            }
        }
        for pos in Vec::from_iter(self.free.tiles()) {
            if pos.neighbours().into_iter().any(|near| self.survey.is_street(near)) && self.rng.u8(..14) == 0 {
                let thing = self.pick(&self.theme.furniture);
                self.stand(pos, thing, 2);
            }
        }
        self.plant(Vec::from_iter(self.free.tiles()), &self.theme.green);
    }

    /// Leaves the whole block open, with the first of the style's courts.
    pub(super) fn lay_square(&mut self, court: &Court) {
        let depths = self.free.depths();
        let depth = |pos: TilePos| depths.get(pos).unwrap_or(0.0);
        let deepest = self.free.tiles().map(depth).fold(0.0, f32::max);
        let ridge = Vec::from_iter(self.free.tiles().filter(|&pos| depth(pos) > deepest - 0.5));
        let Some(&middle) = ridge.get(ridge.len() / 2) else { return };
        self.furnish_middle(middle, court);
        self.line_with_border(&self.free.only(|pos| depth(pos) >= 2.0).contour(), court);
        // Four like beds, which are square to the map as the paving is, and so have straight edges.
        let mirrored =
            |step: TilePos| [(1, 1), (-1, 1), (-1, -1), (1, -1)].map(|(x, y)| middle.offset(step.x * x, step.y * y));
        let quarter = Mask::from_fn(BEDS, |step| mirrored(step).into_iter().all(|pos| depth(pos) >= 2.5));
        if let Some(bed) = quarter.largest_rect(3, BEDS.size().width) {
            self.plant(bed.tiles().flat_map(mirrored), &self.theme.green);
        }
        self.plant(Vec::from_iter(self.free.tiles()), &court.planting);
    }

    pub(super) fn lay_court(&mut self, area: TileRect, court: &Court) {
        let inner = area.grown(-1);
        let gate = TilePos::new(area.centre().x, area.last().y);
        self.cover(
            area.border().filter(|&pos| pos != gate && self.free.has(pos)).collect::<Vec<_>>(),
            court.fence.as_ref(),
        );
        self.furnish_middle(area.centre(), court);
        let corners = [
            inner.min,
            TilePos::new(inner.last().x, inner.min.y),
            inner.last(),
            TilePos::new(inner.min.x, inner.last().y),
        ];
        for (corner, thing) in corners.into_iter().zip(court.border.iter().cycle()) {
            self.stand(corner, Some(thing), 1);
        }
        if let Some(thing) = &court.rows {
            // Its art may be larger than its tile.
            let extent = self.world.catalog().large_extent(self.world.catalog().tile_id(thing.as_str()));
            let extent = extent.unwrap_or(TileRect::single(TilePos::ZERO));
            let apart = TilePos::new(extent.size().width.max(2), extent.size().height + 1);
            let first = area.min - extent.min;
            let is_spot = |pos: TilePos| (pos.x - first.x) % apart.x == 0 && (pos.y - first.y) % apart.y == 0;
            for pos in area.tiles().filter(|&pos| is_spot(pos) && area.encloses(extent.moved(pos))) {
                if self.rng.f32() < 0.8 {
                    self.stand(pos, Some(thing), 0);
                }
            }
        }
        if court.bay.is_some() {
            self.lay_bays(area, court);
        }
        self.plant(area.tiles(), &court.planting);
    }

    fn furnish_middle(&mut self, middle: TilePos, court: &Court) {
        self.stand(middle, court.centre.as_ref(), 1);
        for step in TilePos::STEPS {
            let pos = middle + step.scaled(3);
            if let Some(seat) = court.seat.as_ref().filter(|_| self.has_room(pos, 0) && self.free.has(pos + step)) {
                self.work_area.put_turned(STREET, pos, seat.as_str(), shapes::facing(step));
            }
        }
    }

    fn line_with_border(&mut self, edge: &[TilePos], court: &Court) {
        for (&pos, thing) in edge.iter().step_by(5).zip(court.border.iter().cycle()) {
            self.stand(pos, Some(thing), 1);
        }
    }

    fn lay_bays(&mut self, area: TileRect, court: &Court) {
        let bays = TileRect::new(area.min.offset(1, (area.size().height - 5) / 2), (area.size().width - 2, 5).into());
        for x in (bays.min.x..bays.last().x).step_by(3) {
            for (y, bay) in (bays.min.y..bays.max.y).zip(court.bay.iter().cycle()) {
                self.work_area.put_turned(STREET, TilePos::new(x, y), bay.as_str(), Orientation::UPRIGHT);
            }
            if let Some(vehicle) = self.pick(&self.theme.vehicles).filter(|_| self.rng.f32() < 0.75) {
                self.work_area.add_entity(STREET, Entity::new(vehicle.clone(), TilePos::new(x + 1, bays.centre().y)));
            }
        }
    }
}

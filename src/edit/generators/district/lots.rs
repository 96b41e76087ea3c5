//! Cutting a block into lots along its streets, each with a building that faces the street and a yard behind.
//!
//! Buildings are square to the map. Along a slanting or curved street, they step back one after another.

use std::sync::Arc;

use glam::DVec2;

use super::designs::doors_towards;
use super::raster::Mask;
use super::site::{STREET, Site};
use super::survey::Use;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::store::random_bits;
use crate::world::{Height, PlacementId, Role, TilePos, TileRect};

/// A block that ends further than this from a street does not face it.
const FURTHEST_STREET: i32 = 10;
/// How far along and back from the street a lot is measured.
const SIGHT: i32 = 72;
const DEEPEST_YARD: i32 = 6;
const ALLEY_WIDTH: i32 = 2;
/// The least length of street from one alley to the next.
const ALLEYS_APART: i32 = 26;

/// One of `TilePos::STEPS`, towards a street.
#[derive(Clone, Copy)]
struct Facing(u8);

impl Facing {
    fn out(self) -> TilePos {
        TilePos::STEPS[usize::from(self.0)]
    }

    fn along(self) -> TilePos {
        TilePos::STEPS[usize::from(self.0 + 1) % 4]
    }

    /// The tile that is some way along the street from another, and some way back.
    fn tile(self, pos: TilePos, along: i32, back: i32) -> TilePos {
        pos + self.along().scaled(along) - self.out().scaled(back)
    }
}

/// The free tiles that run back from one tile of frontage, counted from the first tile of a lot.
#[derive(Clone, Copy)]
struct Strip {
    start: i32,
    end: i32,
}

/// A building that has been placed.
struct Lot {
    facing: Facing,
    /// From the street to the building's back wall.
    land: TileRect,
    /// The last row of that land.
    back: TileRect,
    /// Whether a tile of open ground runs round the building, so that the last row lies behind its wall.
    has_margin: bool,
}

impl Site<'_> {
    /// The street that lies straight out from a tile at the block's edge.
    fn street_from(&self, pos: TilePos, out: TilePos) -> Option<TilePos> {
        let way = (1..=FURTHEST_STREET).map(|count| pos + out.scaled(count));
        let found = way.take_while(|&near| !self.block.has(near)).find(|&near| self.survey.use_of(near) != Use::Open);
        found.filter(|&near| self.survey.is_street(near))
    }

    /// The free tiles beside a street that runs more across a way than along it.
    fn frontage(&self, facing: Facing) -> Mask {
        self.free.only(|pos| {
            self.street_from(pos, facing.out()).is_some() && {
                let outside = TileRect::single(pos).grown(4).tiles().filter(|&near| !self.block.has(near));
                let outward: DVec2 = outside.map(|near| (near - pos).corner()).sum();
                outward.normalize_or_zero().dot(facing.out().corner()) >= 0.45
            }
        })
    }

    /// The strips of the frontage that runs on from a tile.
    fn strips(&self, first: TilePos, facing: Facing, frontage: &Mask) -> Vec<Strip> {
        let mut strips = Vec::new();
        let mut last = 0;
        for along in 0..SIGHT {
            let is_head =
                |&back: &i32| [frontage, &self.free].iter().all(|mask| mask.has(facing.tile(first, along, back)));
            let Some(start) = [0, 1, -1, 2, -2].into_iter().map(|step| last + step).find(is_head) else { break };
            let depth = (0..SIGHT).take_while(|back| self.free.has(facing.tile(first, along, start + back))).count();
            strips.push(Strip { start, end: start + depth as i32 });
            last = start;
        }
        strips
    }

    /// Lines the block's streets with buildings, and says whether any fitted. With `may_leave_gaps`, some lots stay
    /// vacant, and there are alleys.
    pub(super) fn build_lots(&mut self, may_leave_gaps: bool) -> Outcome<bool> {
        let mut sides = Vec::from_iter((0..4).map(|side| (Facing(side), self.frontage(Facing(side)))));
        // The long sides come first, and the short ones take what they leave.
        sides.sort_by_cached_key(|(_, frontage)| std::cmp::Reverse(frontage.tiles().count()));
        let mut lots = Vec::new();
        for (facing, frontage) in &sides {
            self.build_side(*facing, frontage, may_leave_gaps, &mut lots)?;
        }
        self.lay_yards(&lots);
        Ok(!lots.is_empty())
    }

    fn build_side(&mut self, facing: Facing, frontage: &Mask, may_leave_gaps: bool, lots: &mut Vec<Lot>) -> Outcome {
        let sparseness = if may_leave_gaps { 1.0 - f64::from(self.plan.density) } else { 0.0 };
        let mut heads = Vec::from_iter(frontage.tiles());
        heads.sort_by_key(|pos| pos.x * facing.along().x + pos.y * facing.along().y);
        let mut waiting = frontage.clone();
        let mut since_alley = 0;
        let mut last = None;
        for head in heads {
            if !waiting.has(head) || !self.free.has(head) {
                continue;
            }
            let strips = self.strips(head, facing, frontage);
            let mut pass_over = |range: std::ops::Range<i32>| {
                let passed = (0..).zip(&strips).filter(|(along, _)| range.contains(along));
                passed.for_each(|(along, strip)| waiting.set(facing.tile(head, along, strip.start), false));
            };
            // A rounded corner would push the first house back out of its row.
            if strips
                .get(3..7)
                .is_some_and(|row| row.iter().all(|strip| strip.start == row[0].start && strip.start < 0))
            {
                continue;
            }
            let Some((design, front)) = self.choose(head, facing, &strips, last) else { continue };
            if since_alley >= ALLEYS_APART && strips.len() >= 16 && may_leave_gaps && self.theme.alley.is_some() {
                self.lay_alley(head, facing, &strips);
                since_alley = 0;
            } else if !lots.is_empty() && self.rng.f64() < sparseness * 0.4 {
                pass_over(0..self.rng.i32(7..=11));
            } else {
                let width = self.designs.all[design].size.width;
                lots.push(self.build(head, facing, &strips, design, front)?);
                pass_over(width..width + (self.rng.f64() * sparseness * 6.0).round() as i32);
                since_alley += width + self.rng.i32(0..6);
                last = Some(design);
            }
        }
        Ok(())
    }

    fn wanted_storeys(&mut self, pos: TilePos) -> f64 {
        let (least, most) = self.plan.storeys;
        let skyline = self.skyline;
        let nearness = (1.0 - pos.centre().distance(skyline.centre) / skyline.radius.max(1.0)).max(0.0);
        let share = self.rng.f64() * (1.0 - skyline.falloff) + (nearness * nearness * 1.35).min(1.0) * skyline.falloff;
        f64::from(least) + f64::from(most - least) * share
    }

    /// The design that suits a lot best, and how far back from the lot's first tile its front stands.
    fn choose(&mut self, head: TilePos, facing: Facing, strips: &[Strip], last: Option<usize>) -> Option<(usize, i32)> {
        let setback = (f64::from(self.theme.setback) * (1.25 - f64::from(self.plan.density)).min(1.0)) as i32;
        let place = |index: usize| {
            let design = &self.designs.all[index];
            let margin = i32::from(!design.is_generated());
            let under = strips.get(..(design.size.width + 2 * margin) as usize)?;
            let [nearest, furthest] =
                [i32::min, i32::max].map(|pick| under.iter().map(|strip| strip.start).fold(under[0].start, pick));
            let spare = under.iter().map(|strip| strip.end).min()? - furthest - design.size.height - margin;
            (spare >= 0 && furthest - nearest <= 12).then_some((furthest + setback.min(spare), furthest - nearest))
        };
        let places = Vec::from_iter((0..self.designs.all.len()).map(place));
        let fitting = Vec::from_iter((0..places.len()).filter(|&index| places[index].is_some()));
        let group = self.designs.pick_group(&fitting, &mut self.rng)?;
        let wanted = self.wanted_storeys(head);
        let across = (0..SIGHT)
            .take_while(|&back| self.block.has(facing.tile(head, 3, back + strips[0].start.max(3))))
            .count() as i32
            + 3;
        let mut scored = Vec::new();
        for index in fitting.into_iter().filter(|&index| self.designs.all[index].group == group) {
            let design = &self.designs.all[index];
            let (front, stagger) = places[index]?;
            let left = strips.len() as i32 - design.size.width;
            let faults = [
                (f64::from(design.storeys) - wanted).abs() * (0.5 + 1.5 * self.skyline.falloff),
                f64::from(stagger) * 0.45,
                // A scrap of frontage at the end of the row, and depth that the far side of the block needs.
                if left < self.theme.frontage.0 { f64::from(left) * 0.7 - 1.5 } else { 0.0 },
                if across >= 15 { f64::from((setback + design.size.height - across / 2).max(0)) * 0.8 } else { 0.0 },
                if last == Some(index) { 4.0 } else { 0.0 },
                if design.uses == 0 { -2.5 } else { f64::from(design.uses) * 0.04 },
                self.rng.f64() * 2.5,
            ];
            scored.push((faults.iter().sum::<f64>(), index, front));
        }
        scored.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, index, front)| (index, front))
    }

    /// Places a design on some tiles, and paves the way from its doors for as far as `reach` goes.
    pub(super) fn place(&mut self, design: usize, rect: TileRect, side: u8, reach: TileRect) -> Outcome {
        let id = self.designs.prefab(self.world, design)?;
        let orientation = self.designs.all[design].turned_to(side, &mut self.rng);
        let prefab = self.world.prefab(id)?.clone();
        let mut placement = prefab.placed(prefab.at_origin(id), rect.min, orientation);
        placement.base = Some(Height::clamped(self.height(rect.centre())));
        let out = Facing(side).out();
        for door in doors_towards(self.world.catalog(), &prefab, orientation.inverse().apply(out)) {
            let door = prefab.transform(&placement).tile(door);
            let way =
                Vec::from_iter((1..).map(|count| door + out.scaled(count)).take_while(|&pos| reach.contains(pos)));
            way.iter().for_each(|&pos| self.free.set(pos, false));
            self.cover(way, self.theme.path.as_ref());
        }
        self.free.fill(rect, false);
        let placements = &mut self.work_area.content.floors.entry(STREET).or_default().placements;
        Arc::make_mut(placements).insert(PlacementId::from_bits(random_bits()), placement);
        Ok(())
    }

    fn build(&mut self, head: TilePos, facing: Facing, strips: &[Strip], design: usize, front: i32) -> Outcome<Lot> {
        let size = self.designs.all[design].size;
        let margin = i32::from(!self.designs.all[design].is_generated());
        let width = size.width + 2 * margin;
        let nearest = strips.iter().take(width as usize).map(|strip| strip.start).min().unwrap_or(0);
        let rear = front + size.height - 1;
        let span = |(along, back), (far_along, far_back)| {
            TileRect::spanning(facing.tile(head, along, back), facing.tile(head, far_along, far_back))
        };
        let land = span((0, nearest), (width - 1, rear + margin));
        let building = span((margin, front), (margin + size.width - 1, rear));
        let middle = facing.tile(head, width / 2, strips[width as usize / 2].start);
        if let Some(street) = self.street_from(middle, facing.out()) {
            let height = self.survey.height(street);
            land.tiles().for_each(|pos| self.level(pos, height));
        }
        self.cover(
            land.tiles().filter(|&pos| self.free.has(pos)).collect::<Vec<_>>(),
            self.theme.front.ground.as_ref(),
        );
        self.place(design, building, facing.0, land)?;
        // Nothing grows hard against a wall, where it could block a door.
        self.free.fill(building.grown(margin).intersection(land), false);
        let garden = Vec::from_iter(land.tiles().filter(|&pos| self.free.has(pos)));
        self.plant(garden, &self.theme.front);
        Ok(Lot { facing, land, back: span((0, rear + margin), (width - 1, rear + margin)), has_margin: margin > 0 })
    }

    /// It runs back from the street for as far as the land is free.
    fn lay_alley(&mut self, head: TilePos, facing: Facing, strips: &[Strip]) {
        let ways = (0..ALLEY_WIDTH).zip(strips);
        let tiles =
            ways.flat_map(|(along, strip)| (strip.start..strip.end).map(move |back| facing.tile(head, along, back)));
        tiles.clone().for_each(|pos| self.free.set(pos, false));
        self.cover(tiles, self.theme.alley.as_ref());
    }

    /// All yards grow a row at a time, so that those which back onto each other share the land between.
    fn lay_yards(&mut self, lots: &[Lot]) {
        let mut unclaimed = self.free.clone();
        let mut depths = vec![0; lots.len()];
        let row = |lot: &Lot, back: i32| lot.back.moved(lot.facing.out().scaled(-back));
        for back in 1..=DEEPEST_YARD {
            for (lot, depth) in lots.iter().zip(&mut depths) {
                if *depth == back - 1 && unclaimed.has_all(row(lot, back)) {
                    unclaimed.fill(row(lot, back), false);
                    *depth = back;
                }
            }
        }
        for (lot, depth) in lots.iter().zip(depths) {
            let yard = row(lot, depth.min(1)).union(row(lot, depth));
            self.lots.push(lot.land.union(yard));
            if depth >= 3 {
                self.fence(lot, yard, row(lot, depth));
            }
            self.plant(yard.tiles(), &self.theme.yard);
        }
    }

    /// Fences a yard from the building's back corners round its end, apart from a gate. Neighbours share the fence
    /// between them.
    fn fence(&mut self, lot: &Lot, yard: TileRect, end: TileRect) {
        let (out, along) = (lot.facing.out(), lot.facing.along());
        let yard = if lot.has_margin { yard.union(lot.back) } else { yard };
        let is_bare = |pos: TilePos| self.work_area.tile(STREET, Role::Wall, pos).is_none();
        let needs_fence = |&pos: &TilePos| {
            let mut beyond = [along, along.scaled(-1), out.scaled(-1)].into_iter().map(|step| pos + step);
            pos != end.centre() && beyond.any(|near| !yard.contains(near) && is_bare(near))
        };
        let beside_corners = [lot.back.min + out, lot.back.last() + out].into_iter().filter(|_| lot.has_margin);
        let tiles = Vec::from_iter(yard.border().filter(needs_fence).chain(beside_corners));
        let fence = self.pick(&self.theme.fences);
        self.cover(tiles, fence);
    }
}

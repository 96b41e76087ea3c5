//! What a map says of walking and its own tiles cannot, as marks on hidden layers.
//!
//! There they can be painted and erased like any other tiles.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::{Result, ensure};
use glam::IVec2;

use super::collision::Blocking;
use super::draft::Draft;
use super::marks::{Mark, MarkSheet};
use super::outline::Outline;
use super::raster;
use super::sides::Sides;
use crate::import::model;
use crate::world::{Cell, Floor, Grid, Key, Layer, Prefab, Role, TilePos, TileRect, World};

/// The most cells that the outlines of one map's objects may run along.
const MAX_LENGTH: f64 = (1 << 24) as f64;

pub struct Blockers {
    inside: TileRect,
    /// False where a cell was solid until something over it opened it.
    solid: BTreeMap<Floor, Grid<bool>>,
    /// The cells with closed sides of their own.
    sides: BTreeMap<Floor, Grid<Mark>>,
    /// For each cell with a list of open sides, the index of the uppermost filled layer that has one. Objects lie over all.
    pub listed: BTreeMap<Floor, Grid<usize>>,
    /// Pairs of neighbouring cells.
    barred: Vec<(Floor, [TilePos; 2])>,
    length: f64,
    /// How many cells the objects cover, those that overlap counted again.
    cells: i64,
}

/// Each run of equal cells of a grid.
fn runs<T: Clone + Eq>(grid: &Grid<T>) -> impl Iterator<Item = (TileRect, &T)> {
    grid.runs().into_iter().flat_map(|(y, runs)| {
        runs.into_iter().map(move |(x, length, value)| (TileRect::new(TilePos::new(x, y), (length, 1).into()), value))
    })
}

fn fill<T: Clone + Eq>(grid: &mut Grid<T>, run: TileRect, value: Option<T>) {
    grid.set_run(run.min, run.size().width, value);
}

impl Blockers {
    /// What a draft's tiles say. Those overhead cannot block by themselves, so marks do it for them.
    pub fn of_tiles(draft: &Draft) -> Self {
        let inside = draft.map.bounds.size().rect();
        let (solid, sides, listed, barred) = Default::default();
        let mut blockers = Self { inside, solid, sides, listed, barred, length: 0.0, cells: 0 };
        let (art, targets) = (&draft.art, draft.art.targets());
        for (level, &(floor, ref layer, role)) in draft.filled.iter().enumerate() {
            let Some(grid) = draft.grid(floor, layer).filter(|_| !draft.map.is_own_export) else { continue };
            let is_overhead = role == Role::Overhead;
            let meaningful = |cell: &Cell| {
                let tile = art.tilesets.described_by(&targets, cell.key()?)?;
                let blocks = tile.solid || tile.closes_sides();
                (is_overhead && blocks || art.collision.lists_open_sides(tile)).then_some(tile)
            };
            if !grid.samples().any(|(_, cell)| meaningful(cell).is_some()) {
                continue;
            }
            for (run, cell) in runs(grid) {
                let (Some(tile), Cell::Tile { orientation, .. }) = (meaningful(cell), cell) else { continue };
                if art.collision.lists_open_sides(tile) {
                    blockers.open(floor, run, level);
                }
                if is_overhead {
                    blockers.bar(floor, run, Sides::of(tile).turned(*orientation));
                    let cells = tile.blocked_cells().iter().map(|&cell| run.moved(orientation.apply(cell)));
                    for run in cells.map(|run| run.intersection(inside)).filter(|run| !run.is_empty()) {
                        fill(blockers.solid.entry(floor).or_default(), run, Some(true));
                    }
                }
            }
        }
        blockers
    }

    /// Forgets what has blocked a run so far, because something at a level lists its open sides.
    fn open(&mut self, floor: Floor, run: TileRect, level: usize) {
        fill(self.listed.entry(floor).or_default(), run, Some(level));
        fill(self.sides.entry(floor).or_default(), run, None);
        let solid = self.solid.entry(floor).or_default();
        for at in run.tiles() {
            solid.set(at, solid.get(at).map(|_| false));
        }
    }

    fn bar(&mut self, floor: Floor, run: TileRect, sides: Sides) {
        if sides != Sides::OPEN {
            fill(self.sides.entry(floor).or_default(), run, Some(Mark::Sides(sides)));
        }
    }

    /// Blocks the cells whose middles an outline covers, and bars the steps that cross it.
    pub fn add(&mut self, floor: Floor, outline: &Outline, blocking: &Blocking) -> Result<()> {
        let Outline { points, is_closed } = outline;
        let sides = points.iter().zip(points.iter().cycle().skip(1));
        self.length += sides.map(|(from, to)| (*to - *from).abs().element_sum()).sum::<f64>();
        let runs =
            if *is_closed && self.length <= MAX_LENGTH { raster::covered(points, self.inside) } else { Vec::new() };
        self.cells += runs.iter().map(|run| i64::from(run.size().width)).sum::<i64>();
        model::Map::check_cell_count(self.cells)?;
        if matches!(blocking, Blocking::Sides(_)) {
            self.length += runs.iter().map(|run| 4.0 * f64::from(run.size().width)).sum::<f64>();
        }
        ensure!(self.length <= MAX_LENGTH, "its collision objects run along more than the limit of {MAX_LENGTH} cells");
        match blocking {
            Blocking::Nothing => {}
            Blocking::Solid => {
                let solid = self.solid.entry(floor).or_default();
                runs.into_iter().for_each(|run| fill(solid, run, Some(true)));
                self.barred
                    .extend(raster::crossed(points, *is_closed, self.inside).into_iter().map(|pair| (floor, pair)));
            }
            Blocking::Sides(sides) => {
                for run in runs {
                    self.open(floor, run, usize::MAX);
                    self.bar(floor, run, *sides);
                }
            }
        }
        Ok(())
    }

    fn marks(&self) -> BTreeMap<Floor, Grid<Mark>> {
        let mut marks = self.sides.clone();
        for (&floor, solid) in &self.solid {
            for (run, _) in runs(solid).filter(|&(_, &is_solid)| is_solid) {
                fill(marks.entry(floor).or_default(), run, Some(Mark::Solid));
            }
        }
        for &(floor, [a, b]) in &self.barred {
            let [at, other] = if self.inside.contains(a) { [a, b] } else { [b, a] };
            // The outline of a solid shape adds nothing to its cells.
            if self.solid.get(&floor).is_none_or(|solid| solid.get(at).or(solid.get(other)).is_none()) {
                let grid = marks.entry(floor).or_default();
                let held = if let Some(&Mark::Sides(sides)) = grid.get(at) { sides } else { Sides::OPEN };
                grid.set(at, Some(Mark::Sides(held.with_barrier(other - at))));
            }
        }
        marks
    }

    /// The street's cells that the map leaves open, and that would have no ground because the project generates none.
    fn bare_cells(&self, world: &World, draft: &mut Draft) -> Grid<Mark> {
        let mut bare = Grid::default();
        let mut grounds = world.catalog().kinds().flat_map(|(.., kind)| &kind.ground);
        let filled = Vec::from_iter(draft.filled.iter().filter(|(floor, ..)| *floor == Floor::STREET));
        let is_off_the_street = filled.is_empty() && !draft.filled.is_empty();
        if is_off_the_street || draft.map.is_own_export || grounds.any(|(key, _)| key.as_str() != Key::NO_TILE) {
            return bare;
        }
        let ground = filled.into_iter().filter(|(.., role)| *role == Role::Ground);
        let ground = Vec::from_iter(ground.filter_map(|(floor, layer, _)| draft.grid(*floor, layer)).cloned());
        let size = self.inside.size();
        if size.longest_side() > Prefab::MAX_SIDE {
            let cells = |grid: &Grid<Cell>| runs(grid).map(|(run, _)| i64::from(run.size().width)).sum::<i64>();
            if ground.iter().all(|grid| cells(grid) < i64::from(size.width) * i64::from(size.height)) {
                let reason = "Maps too large for a prefab can be walked on only where they have a ground tile";
                draft.notes.add(reason, format!("{size} tiles"));
            }
            return bare;
        }
        (0..size.height).for_each(|y| bare.set_run(TilePos::new(0, y), size.width, Some(Mark::Walkable)));
        ground.iter().flat_map(runs).for_each(|(run, _)| fill(&mut bare, run, None));
        let solid = self.solid.get(&Floor::STREET).into_iter().flat_map(runs);
        solid.filter(|&(_, &is_solid)| is_solid).for_each(|(run, _)| fill(&mut bare, run, None));
        bare
    }

    pub fn put(self, world: &World, draft: &mut Draft) -> Result<()> {
        let side = draft.art.side();
        let bare = (Floor::STREET, ("Walkable", Role::Ground), self.bare_cells(world, draft));
        let blocked = self.marks().into_iter().map(|(floor, marks)| (floor, ("Blocked", Role::Object), marks));
        for (floor, (name, role), marks) in [bare].into_iter().chain(blocked).filter(|(.., marks)| !marks.is_empty()) {
            let tilesets = &mut *draft.art.tilesets;
            let mut needed = BTreeSet::from_iter(marks.samples().map(|(_, &mark)| mark));
            needed.extend(Mark::plain_blockers().filter(|_| role != Role::Ground));
            let mut cells = HashMap::new();
            for sheet in [MarkSheet::Plain, MarkSheet::OneWay] {
                let own = Vec::from_iter(needed.iter().copied().filter(|mark| mark.sheet() == sheet));
                if own.is_empty() {
                    continue;
                }
                let source = sheet.tileset(world, side as u32)?;
                let (target, _) = tilesets.open(world, &source, IVec2::splat(side), &mut draft.notes)?;
                for mark in own {
                    let art = tilesets.target(target).sheet.tiles[&mark.id()].min;
                    let key = match tilesets.get(target, mark.id(), "") {
                        Some(known) => known.key.clone(),
                        None => tilesets.put(world, target, mark.id(), "", mark.tile(world, art), false)?,
                    };
                    cells.insert(mark, Cell::tile(key));
                }
            }
            let mut grid = Grid::default();
            runs(&marks).for_each(|(run, mark)| fill(&mut grid, run, cells.get(mark).cloned()));
            draft.put_layer(floor, Layer { hidden: true, ..Layer::new(Key::built_in("new"), name, role) }, grid)?;
            if let Some((_, layer, _)) = draft.filled.last() {
                cells.values().filter_map(Cell::key).for_each(|key| draft.art.tilesets.count(key, layer, 1));
            }
        }
        Ok(())
    }
}

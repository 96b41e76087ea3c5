//! What a map says of walking and its own tiles cannot, as marks on hidden layers.
//!
//! There they can be painted and erased like any other tiles.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Result, ensure};
use glam::{IVec2, UVec2};
use image::{Rgba, RgbaImage};

use super::collision::Blocking;
use super::draft::Draft;
use super::outline::Outline;
use super::raster;
use crate::import::model::{self, Image};
use crate::render::encode_png;
use crate::world::{Cell, Colour, Floor, Grid, Key, Layer, Prefab, Role, TileDef, TilePos, TileRect, World};

const NAME: &str = "Blocked";
const SHEET_NAME: &str = "Walking marks";
const COLUMNS: u32 = 6;
const COLOUR: Colour = Colour([0xe0, 0x40, 0x40]);
/// A mark has a bit for each barred side, in the order of [`TilePos::STEPS`]. This one is a solid cell.
const SOLID: u8 = 0;
/// The mark that stands in for the ground.
const WALKABLE: u8 = 16;
const WALKABLE_NAME: &str = "Walkable";
const WALKABLE_COLOUR: Colour = Colour([0x40, 0xc0, 0x70]);
/// The most cells that the outlines of one map's objects may run along.
const MAX_LENGTH: f64 = (1 << 24) as f64;

pub struct Blockers {
    inside: TileRect,
    /// False where a cell was solid until something over it opened it.
    solid: BTreeMap<Floor, Grid<bool>>,
    /// The marks of cells with barred sides of their own.
    sides: BTreeMap<Floor, Grid<u8>>,
    /// For each cell with a list of open sides, the index of the uppermost filled layer that has one. Objects lie over all.
    pub listed: BTreeMap<Floor, Grid<usize>>,
    /// Pairs of neighbouring cells.
    barred: Vec<(Floor, [TilePos; 2])>,
    length: f64,
    /// How many cells the objects cover, those that overlap counted again.
    cells: i64,
}

fn colour(mark: u8) -> Colour {
    if mark == WALKABLE { WALKABLE_COLOUR } else { COLOUR }
}

/// A crossed square, a bar along each set of sides, and a plain square. Gaps keep the bars of neighbours apart.
fn sheet(side: u32) -> Result<model::Tileset> {
    let (bar, spacing) = (side.div_ceil(6), side / 2);
    let step = side + spacing;
    let pixel = |x: u32, y: u32| {
        let (mark, x, y) = ((y / step * COLUMNS + x / step) as u8, x % step, y % step);
        let is_on_side = [y < bar, x >= side - bar, y >= side - bar, x < bar];
        let alpha = match mark {
            _ if x.max(y) >= side => return Rgba([0; 4]),
            SOLID if x == y || x + y == side - 1 => 200,
            SOLID | WALKABLE => 110,
            _ if mark < WALKABLE && (0..4).any(|bit| mark >> bit & 1 == 1 && is_on_side[bit]) => 220,
            _ => return Rgba([0; 4]),
        };
        let Colour([red, green, blue]) = colour(mark);
        Rgba([red, green, blue, alpha])
    };
    let [width, height] = [COLUMNS, u32::from(WALKABLE) / COLUMNS + 1].map(|count| count * step - spacing);
    let sheet = Some(Image::embedded(encode_png(&RgbaImage::from_fn(width, height, pixel))?));
    Ok(model::Tileset {
        name: SHEET_NAME.into(),
        sheet,
        spacing,
        tile_size: UVec2::splat(side),
        ..model::Tileset::default()
    })
}

fn tile(world: &World, mark: u8, art: TilePos) -> TileDef {
    let barred = || (0..4).filter(|bit| mark >> bit & 1 == 1);
    let sides = Vec::from_iter(barred().map(|bit| ["north", "east", "south", "west"][bit]));
    let catalog = world.catalog();
    TileDef {
        name: match mark {
            SOLID => NAME.into(),
            WALKABLE => WALKABLE_NAME.into(),
            _ => format!("Barrier {}", sides.join(", ")),
        },
        group: SHEET_NAME.into(),
        layer: catalog.layers()[catalog.ground_layer()].id.clone(),
        colour: colour(mark),
        art: vec![(art.x as u32, art.y as u32)],
        upright: false,
        solid: mark == SOLID,
        barriers: barred().map(|bit| TilePos::STEPS[bit]).collect(),
        ..TileDef::unknown()
    }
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
                let blocks = tile.solid || !tile.barriers.is_empty();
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
                    blockers.bar(floor, run, tile.barriers.iter().map(|&side| orientation.apply(side)));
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

    fn bar(&mut self, floor: Floor, run: TileRect, sides: impl Iterator<Item = TilePos>) {
        let bits = sides.filter_map(|side| TilePos::STEPS.iter().position(|&step| step == side));
        let mark = bits.fold(0_u8, |mark, bit| mark | 1 << bit);
        if mark != 0 {
            fill(self.sides.entry(floor).or_default(), run, Some(mark));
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
        if matches!(blocking, Blocking::Sides { .. }) {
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
            Blocking::Sides { barred, .. } => {
                for run in runs {
                    self.open(floor, run, usize::MAX);
                    self.bar(floor, run, barred.iter().copied());
                }
            }
        }
        Ok(())
    }

    fn marks(&self) -> BTreeMap<Floor, Grid<u8>> {
        let mut marks = self.sides.clone();
        for (&floor, solid) in &self.solid {
            for (run, _) in runs(solid).filter(|&(_, &is_solid)| is_solid) {
                fill(marks.entry(floor).or_default(), run, Some(SOLID));
            }
        }
        for &(floor, [a, b]) in &self.barred {
            let [at, other] = if self.inside.contains(a) { [a, b] } else { [b, a] };
            // The outline of a solid shape adds nothing to its cells.
            if self.solid.get(&floor).is_none_or(|solid| solid.get(at).or(solid.get(other)).is_none()) {
                let grid = marks.entry(floor).or_default();
                let bit = TilePos::STEPS.iter().position(|&side| at + side == other).unwrap_or_default();
                grid.set(at, Some(grid.get(at).copied().unwrap_or_default() | 1 << bit));
            }
        }
        marks
    }

    /// The street's cells that the map leaves open, and that would have no ground because the project generates none.
    fn bare_cells(&self, world: &World, draft: &mut Draft) -> Grid<u8> {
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
        (0..size.height).for_each(|y| bare.set_run(TilePos::new(0, y), size.width, Some(WALKABLE)));
        ground.iter().flat_map(runs).for_each(|(run, _)| fill(&mut bare, run, None));
        let solid = self.solid.get(&Floor::STREET).into_iter().flat_map(runs);
        solid.filter(|&(_, &is_solid)| is_solid).for_each(|(run, _)| fill(&mut bare, run, None));
        bare
    }

    pub fn put(self, world: &World, draft: &mut Draft) -> Result<()> {
        let side = draft.art.side();
        let bare = (Floor::STREET, (WALKABLE_NAME, Role::Ground), self.bare_cells(world, draft));
        let blocked = self.marks().into_iter().map(|(floor, marks)| (floor, (NAME, Role::Object), marks));
        for (floor, (name, role), marks) in [bare].into_iter().chain(blocked).filter(|(.., marks)| !marks.is_empty()) {
            let tilesets = &mut *draft.art.tilesets;
            let (target, _) = tilesets.open(world, &sheet(side as u32)?, IVec2::splat(side), &mut draft.notes)?;
            let mut cells = HashMap::new();
            // The palette gets every mark that suits the layer, and not only those that the map needs.
            for mark in if role == Role::Ground { WALKABLE..=WALKABLE } else { SOLID..=WALKABLE - 1 } {
                let art = tilesets.target(target).sheet.tiles[&u32::from(mark)].min;
                let key = match tilesets.get(target, mark.into(), "") {
                    Some(known) => known.key.clone(),
                    None => tilesets.put(world, target, mark.into(), "", tile(world, mark, art), false)?,
                };
                cells.insert(mark, Cell::tile(key));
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

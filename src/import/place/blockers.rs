//! What a map's objects block, as tiles on a hidden layer. There they can be painted and erased like any others.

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
use crate::world::{Cell, Colour, Floor, Grid, Key, Layer, Role, TileDef, TilePos, TileRect, World};

const NAME: &str = "Blocked";
const COLOUR: Colour = Colour([0xe0, 0x40, 0x40]);
/// A mark has a bit for each barred side, in the order of [`TilePos::STEPS`]. This one is a solid cell.
const SOLID: u8 = 0;
/// The most cells that the outlines of one map's objects may run along.
const MAX_LENGTH: f64 = (1 << 24) as f64;

pub struct Blockers {
    inside: TileRect,
    solid: BTreeMap<Floor, Grid<bool>>,
    /// Pairs of neighbouring cells.
    barred: Vec<(Floor, [TilePos; 2])>,
    length: f64,
    /// How many cells the objects cover, those that overlap counted again.
    cells: i64,
}

/// A row of 16 marks: a crossed square, and then a bar along each set of sides.
fn sheet(side: u32) -> Result<model::Tileset> {
    let [red, green, blue] = COLOUR.0;
    let bar = side.div_ceil(6);
    let pixel = |x: u32, y: u32| {
        let (mark, x) = ((x / side) as u8, x % side);
        let is_on_side = [y < bar, x >= side - bar, y >= side - bar, x < bar];
        let alpha = match mark {
            SOLID if x == y || x + y == side - 1 => 200,
            SOLID => 110,
            _ if (0..4).any(|bit| mark >> bit & 1 == 1 && is_on_side[bit]) => 220,
            _ => return Rgba([0; 4]),
        };
        Rgba([red, green, blue, alpha])
    };
    let sheet = Some(Image::embedded(encode_png(&RgbaImage::from_fn(16 * side, side, pixel))?));
    Ok(model::Tileset { name: NAME.into(), sheet, tile_size: UVec2::splat(side), ..model::Tileset::default() })
}

fn tile(world: &World, mark: u8, side: u32) -> TileDef {
    let barred = || (0..4).filter(|bit| mark >> bit & 1 == 1);
    let sides = Vec::from_iter(barred().map(|bit| ["north", "east", "south", "west"][bit]));
    let catalog = world.catalog();
    TileDef {
        name: if mark == SOLID { NAME.into() } else { format!("Barrier {}", sides.join(", ")) },
        group: NAME.into(),
        layer: catalog.layers()[catalog.ground_layer()].id.clone(),
        colour: COLOUR,
        art: vec![(u32::from(mark) * side, 0)],
        upright: false,
        solid: mark == SOLID,
        barriers: barred().map(|bit| TilePos::STEPS[bit]).collect(),
        ..TileDef::unknown()
    }
}

impl Blockers {
    pub fn new(inside: TileRect) -> Self {
        Self { inside, solid: BTreeMap::new(), barred: Vec::new(), length: 0.0, cells: 0 }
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
                runs.into_iter().for_each(|run| solid.set_run(run.min, run.size().width, Some(true)));
                self.barred
                    .extend(raster::crossed(points, *is_closed, self.inside).into_iter().map(|pair| (floor, pair)));
            }
            Blocking::Sides { barred, .. } => {
                let cells = runs.into_iter().flat_map(TileRect::tiles);
                self.barred.extend(cells.flat_map(|at| barred.iter().map(move |&side| (floor, [at, at + side]))));
            }
        }
        Ok(())
    }

    fn marks(self) -> BTreeMap<Floor, Grid<u8>> {
        let mut marks = BTreeMap::<Floor, Grid<u8>>::new();
        for (&floor, solid) in &self.solid {
            for (y, runs) in solid.runs() {
                let grid = marks.entry(floor).or_default();
                runs.into_iter().for_each(|(x, length, _)| grid.set_run(TilePos::new(x, y), length, Some(SOLID)));
            }
        }
        for (floor, [a, b]) in self.barred {
            let grid = marks.entry(floor).or_default();
            let [at, other] = if self.inside.contains(a) { [a, b] } else { [b, a] };
            if [at, other].iter().all(|&cell| grid.get(cell) != Some(&SOLID)) {
                let bit = TilePos::STEPS.iter().position(|&side| at + side == other).unwrap_or_default();
                grid.set(at, Some(grid.get(at).copied().unwrap_or_default() | 1 << bit));
            }
        }
        marks
    }

    pub fn put(self, world: &World, draft: &mut Draft) -> Result<()> {
        let side = draft.art.side();
        for (floor, marks) in self.marks().into_iter().filter(|(_, marks)| !marks.is_empty()) {
            let tilesets = &mut *draft.art.tilesets;
            let (target, _) = tilesets.open(world, &sheet(side as u32)?, IVec2::splat(side), &mut draft.notes)?;
            let mut cells = HashMap::new();
            for mark in std::collections::BTreeSet::from_iter(marks.samples().map(|(_, &mark)| mark)) {
                let key = match tilesets.get(target, mark.into(), "") {
                    Some(known) => known.key.clone(),
                    None => tilesets.put(world, target, mark.into(), "", tile(world, mark, side as u32), false)?,
                };
                cells.insert(mark, Cell::tile(key));
            }
            let mut grid = Grid::default();
            for (y, runs) in marks.runs() {
                for (x, length, mark) in runs {
                    grid.set_run(TilePos::new(x, y), length, cells.get(mark).cloned());
                }
            }
            draft.put_layer(
                floor,
                Layer { hidden: true, ..Layer::new(Key::built_in("new"), NAME, Role::Object) },
                grid,
            )?;
        }
        Ok(())
    }
}

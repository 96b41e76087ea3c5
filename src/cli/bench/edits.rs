//! Single edits, each with the time to compose and bake the visible chunks that it changes.

use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use super::materials::MATERIALS;
use super::measure::quantile;
use super::report::Figure;
use super::{decorated, workloads};
use crate::edit::command::shape::RoadPoint;
use crate::edit::command::things::Thing;
use crate::edit::editor::brush::Ink;
use crate::edit::editor::pointer::Pointer;
use crate::edit::editor::selection;
use crate::edit::history::History;
use crate::edit::primitives::{paint, pois};
use crate::edit::tools::{BrushTool, SelectTool};
use crate::edit::{Editor, commands};
use crate::project::template;
use crate::render::{Gpu, Patience, PlanView, Renderer, Target};
use crate::world::{CHUNK, DocumentKey, Floor, FloorSet, Key, TilePos, World};

const STROKE: i32 = 5000;

struct Rig {
    editor: Editor,
    gpu: Gpu,
    renderer: Renderer,
    target: Target,
}

fn pointer(tile: TilePos) -> Pointer {
    Pointer { at: tile.centre(), reach: 0.5, shift: false, ctrl: false }
}

impl Rig {
    fn new(gpu: &Gpu, world: &World) -> Result<Self> {
        let renderer = Renderer::new(gpu, world)?;
        let mut editor = Editor::new(world.clone());
        editor.choose_tool(BrushTool::ID);
        // The first is what lies at the sample's start already, where a dab of it would paint nothing.
        editor.choose_ink(Ink::Tile(MATERIALS.brushes[1].clone()));
        editor.brush.size = 3;
        Ok(Self { editor, gpu: gpu.clone(), renderer, target: Target::new(gpu, [1000, 800])? })
    }

    /// Milliseconds for the edit alone, and for everything up to the GPU drawing it.
    fn time(&mut self, near: TilePos, edit: impl FnOnce(&mut Editor) -> Result<()>) -> Result<[f64; 2]> {
        let view = PlanView { centre: near.centre(), scale: 16.0, floor: None, hidden: FloorSet::NONE };
        let mut draw = |world: &World| {
            self.renderer.set_world(world);
            self.renderer.draw_plan(&view, &self.target, Patience::Wait);
        };
        draw(self.editor.world());
        self.gpu.finish()?;
        let started = Instant::now();
        edit(&mut self.editor)?;
        let alone = started.elapsed();
        draw(self.editor.world());
        Ok([alone, started.elapsed()].map(|time| time.as_secs_f64() * 1000.0))
    }
}

fn compared(key: &'static str, work: &str, times: &[Vec<[f64; 2]>; 2]) -> Figure {
    let median =
        |case: usize, part: usize| quantile(&mut Vec::from_iter(times[case].iter().map(|time| time[part])), 0.5);
    let what = format!(
        "{work}: {:.2} ms against {:.2} ms, of which the edit itself takes {:.3} and {:.3}",
        median(1, 1),
        median(0, 1),
        median(1, 0),
        median(0, 0)
    );
    Figure::at_most(1.2, key, median(1, 1) / median(0, 1), what)
}

/// A brush stroke back and forth over level pavement, so that its first and last dabs can be compared.
fn long_stroke(gpu: &Gpu, city: &World) -> Result<Figure> {
    let mut world = city.clone();
    paint::overmap(&mut world, &[crate::world::TileSize::new(16, 16).rect()], Some(&MATERIALS.paved))?;
    let at = |dab: i32| {
        TilePos::new(if dab / 100 % 2 == 0 { dab % 100 } else { 99 - dab % 100 }, dab / 100 * 4).offset(74, 74)
    };
    let mut rigs = [Rig::new(gpu, &world)?, Rig::new(gpu, &world)?];
    rigs.iter_mut().try_for_each(|rig| rig.editor.press(pointer(at(0))))?;
    // The timed dabs, on rows 2 and 50 of the stroke, lie at the same position within their chunks.
    (1..=STROKE).try_for_each(|dab| rigs[1].editor.drag(pointer(at(dab))))?;
    (1..=200).try_for_each(|dab| rigs[0].editor.drag(pointer(at(dab))))?;
    let mut times = [Vec::new(), Vec::new()];
    for dab in 1..100 {
        for (case, tile) in [at(200 + dab), at(STROKE + dab)].into_iter().enumerate() {
            times[case].push(rigs[case].time(tile, |editor| Ok(editor.drag(pointer(tile))?))?);
        }
    }
    Ok(compared("late_dab", "The 5,000th dab of a stroke, against an early one", &times))
}

/// Dabs along a chunk's diagonal count equally, because one near its edge also changes its neighbours.
pub fn with_rules(folder: &Path, rounds: u32) -> Result<Vec<Figure>> {
    const PLACES: i32 = 8;
    let gpu = Gpu::headless()?;
    let [plain, decorated] = decorated::worlds(folder)?;
    let mut rigs = [Rig::new(&gpu, &plain)?, Rig::new(&gpu, &decorated)?];
    rigs.iter_mut().for_each(|rig| rig.editor.choose_ink(Ink::Tile(Key::built_in(decorated::WATER))));
    let mut means = [0.0; 2];
    for place in 0..PLACES {
        let mut tile = TilePos::new(1, 1).scaled(CHUNK + place * CHUNK / PLACES);
        // A dab inside a lake would change nothing.
        while plain
            .chunk(tile.chunk())?
            .tile(Floor::STREET, "ground", tile.local())
            .is_some_and(|ground| ground.key.as_str() == decorated::WATER)
        {
            tile.x += 1;
        }
        let mut times = [Vec::new(), Vec::new()];
        for case in (0..rounds.div_ceil(3) as usize * 2).map(|turn| turn % 2) {
            let dab =
                |editor: &mut Editor| Ok(editor.press(pointer(tile)).and_then(|()| editor.release(pointer(tile)))?);
            times[case].push(rigs[case].time(tile, dab)?[1]);
            rigs[case].editor.travel(History::undo);
        }
        means.iter_mut().zip(&mut times).for_each(|(mean, times)| *mean += quantile(times, 0.5) / f64::from(PLACES));
    }
    let what = format!("A dab with a 47-piece terrain and twenty rules: {:.2} ms against {:.2} ms", means[1], means[0]);
    Ok(vec![Figure::at_most(2.0, "decorated_dab", means[1] / means[0], what)])
}

/// Drags the middle point of a curved street that runs through the start of a city and on past the view, a tile at a
/// time. Returns the median milliseconds of one move and of one dab at the same places.
fn drag_and_dab(gpu: &Gpu, city: &World, rounds: u32) -> Result<[f64; 2]> {
    let start = city.header().start;
    let mut rig = Rig::new(gpu, city)?;
    let point = |step: i32| RoadPoint(start.offset(24 * step, 8 * (step % 2).abs()).centre());
    let road = commands::RoadPath { points: (-8..=8).map(point).collect(), curved: true, ..Default::default() };
    selection::run_and_select(&mut rig.editor, "Lay a road", road)?;
    let places = (0..rounds as i32).map(|round| start.offset(0, -1 - (round % 8 - 4).abs()));
    let mut times = [Vec::new(), Vec::new()];
    for tile in places {
        rig.editor.press_with(SelectTool::ID, pointer(start))?;
        // The first moves of a drag also compose the land under the road, which the rest use again.
        rig.editor.drag(pointer(tile.offset(0, -2)))?;
        rig.time(start, |editor| Ok(editor.drag(pointer(tile.offset(0, -1)))?))?;
        times[0].push(rig.time(start, |editor| Ok(editor.drag(pointer(tile))?))?[1]);
        ensure!(!rig.editor.world().is_same(rig.editor.history.committed()), "the road did not move");
        rig.editor.cancel_drag();
        let dab = |editor: &mut Editor| Ok(editor.press(pointer(tile)).and_then(|()| editor.release(pointer(tile)))?);
        let before = rig.editor.world().clone();
        times[1].push(rig.time(start, dab)?[1]);
        let is_road = |key: &DocumentKey| matches!(key, DocumentKey::Road(_));
        ensure!(!rig.editor.world().changes_since(&before).iter().all(is_road), "the dab painted nothing");
        rig.editor.travel(History::undo);
    }
    Ok(times.map(|mut times| quantile(&mut times, 0.5)))
}

pub fn with_roads(rounds: u32) -> Result<Vec<Figure>> {
    let city = template::sample_city()?;
    let gpu = Gpu::headless()?;
    let figure = |key, place: &str, world: &World| {
        let [drag, dab] = drag_and_dab(&gpu, world, rounds)?;
        let what = format!("Dragging a road's point {place}, against a dab: {drag:.2} ms against {dab:.2} ms");
        anyhow::Ok(Figure::at_most(3.0, key, drag / dab, what))
    };
    Ok(vec![
        figure("road_drag", "in the sample city", &city)?,
        figure("road_drag_tenfold", "on ten times the area and buildings", &workloads::tenfold(&city)?)?,
    ])
}

pub fn run(rounds: u32) -> Result<Vec<Figure>> {
    let city = template::sample_city()?;
    let gpu = Gpu::headless()?;
    let mut rigs = [Rig::new(&gpu, &city)?, Rig::new(&gpu, &workloads::tenfold(&city)?)?];
    let start = city.header().start;
    let aside = TilePos::new(-CHUNK, 0);
    let movable = city.pois().find(|(id, poi)| pois::check(&city, poi.rect().moved(aside), Some(*id)).is_ok());
    let (id, poi) = movable.context("no POI of the sample city has room to move")?;
    let [mut dabs, mut undos, mut moves]: [[Vec<_>; 2]; 3] = Default::default();
    let undo = |editor: &mut Editor| {
        editor.travel(History::undo);
        Ok(())
    };
    for case in (0..rounds as usize * 2).map(|turn| turn % 2) {
        let rig = &mut rigs[case];
        dabs[case].push(
            rig.time(start, |editor| {
                Ok(editor.press(pointer(start)).and_then(|()| editor.release(pointer(start)))?)
            })?,
        );
        undos[case].push(rig.time(start, undo)?);
        let shift = commands::Move::by(Thing::Instance(vec![id]), aside);
        moves[case].push(rig.time(poi.rect().centre(), |editor| Ok(editor.run("Move", shift).map(drop)?))?);
        undo(&mut rig.editor)?;
    }
    Ok(vec![
        compared("dab", "A dab on ten times the area and buildings", &dabs),
        compared("undo", "Undoing it", &undos),
        compared("move_poi", "Moving a POI", &moves),
        long_stroke(&gpu, &city)?,
    ])
}

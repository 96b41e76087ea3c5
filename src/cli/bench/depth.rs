//! The depth view's frame time, compared with drawing one plain layer of tiles.

use std::time::Instant;

use anyhow::Result;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::measure::quantile;
use super::report::Report;
use crate::cli::output;
use crate::edit::primitives::store;
use crate::project::template;
use crate::render::{Baseline, Gpu, Patience, Renderer, Target};
use crate::scene::{Fog, Massing, TimeOfDay, View};
use crate::world::{Chunk, Effects, Floor, LoadError, TilePos, TileRect, World};

const SIZE: [u32; 2] = [1920, 1080];
/// Whole altitudes in every mode, and the slowest ones between them: take-off, and each fade.
pub const ALTITUDES: [f32; 19] =
    [0.0, 0.05, 1.0, 2.0, 2.9, 3.0, 4.0, 5.0, 5.9, 6.0, 7.0, 8.0, 9.0, 10.0, 11.5, 14.0, 20.0, 28.0, 35.0];
/// Dragging the time of day may cost this many times as much as flying, which allows for noise.
const MOST_FOR_DRAGGING: f64 = 1.1;
/// It must be this many times faster than eleven blended floors.
const LEAST_SPEED_UP: f64 = 3.0;
/// About what the screen shows halfway to the ceiling, in tiles.
const WINDOW: (i32, i32) = (48, 28);

/// The centre of the screen-sized area that holds the most storeys of buildings.
fn densest_spot(world: &World) -> Result<TilePos, LoadError> {
    let city = world.pois().map(|(_, poi)| poi.rect()).reduce(TileRect::union).unwrap_or_default();
    let volumes = city.chunks().collect::<Vec<_>>().into_par_iter().map(|pos| {
        let massing = Massing::of(&world.chunk(pos)?);
        let storeys = |local| {
            (0..massing.highest().number()).filter(|&floor| massing.is_solid(Floor::level(floor), local)).count()
        };
        Ok(Chunk::TILES
            .tiles()
            .map(|local| (pos.origin() + local, storeys(local)))
            .filter(|&(_, storeys)| storeys > 0)
            .collect())
    });
    let volumes = volumes.collect::<Result<Vec<Vec<_>>, LoadError>>()?.concat();
    let windows =
        city.tiles().filter(|pos| pos.x % 8 == 0 && pos.y % 8 == 0).map(|pos| TileRect::new(pos, WINDOW.into()));
    let volume = |window: &TileRect| {
        volumes.iter().filter(|(pos, _)| window.contains(*pos)).map(|(_, storeys)| storeys).sum::<usize>()
    };
    Ok(windows.max_by_key(volume).map_or(world.header().start, TileRect::centre))
}

/// What a frame is drawn with, and how many full-screen tile passes it may then cost.
struct Conditions {
    name: &'static str,
    has_effects: bool,
    time: TimeOfDay,
    fog: Fog,
    most_passes: f64,
}

const CONDITIONS: [Conditions; 4] = [
    Conditions { name: "effects off", has_effects: false, time: TimeOfDay::NOON, fog: Fog::Off, most_passes: 1.5 },
    Conditions { name: "day", has_effects: true, time: TimeOfDay::NOON, fog: Fog::Off, most_passes: 2.0 },
    Conditions {
        name: "night",
        has_effects: true,
        time: TimeOfDay::from_minutes(23 * 60),
        fog: Fog::Off,
        most_passes: 2.5,
    },
    Conditions { name: "fog", has_effects: true, time: TimeOfDay::NOON, fog: Fog::Visibility, most_passes: 2.5 },
];

struct Bench {
    gpu: Gpu,
    target: Target,
    renderer: Renderer,
    baseline: Baseline,
    rounds: u32,
}

/// Draws one frame, given its round.
type DrawRound<'a> = &'a dyn Fn(&mut Bench, u32);

impl Bench {
    /// The median milliseconds of two kinds of frame. They take turns, so that a busy moment on the
    /// machine slows both. A first round warms the caches.
    fn compare(&mut self, frames: [DrawRound; 2]) -> Result<[f64; 2]> {
        let mut times = [Vec::new(), Vec::new()];
        for round in 0..=self.rounds {
            for (draw, times) in frames.iter().zip(&mut times) {
                let started = Instant::now();
                draw(self, round);
                self.gpu.finish()?;
                times.extend((round > 0).then(|| started.elapsed().as_secs_f64() * 1000.0));
            }
        }
        Ok(times.map(|mut times| quantile(&mut times, 0.5)))
    }

    fn one_pass(&mut self, _: u32) {
        self.baseline.draw_one_pass(&self.target);
    }

    fn draw(&mut self, view: &View) {
        self.renderer.draw(view, &self.target, Patience::Wait);
    }
}

pub fn run(rounds: u32, altitudes: &[f32]) -> Result<Report> {
    let mut world = template::sample_city()?;
    let gpu = Gpu::headless()?;
    let spot = densest_spot(&world)?;
    let renderer = Renderer::new(&gpu, &world)?;
    let mut bench =
        Bench { target: Target::new(&gpu, SIZE)?, baseline: Baseline::new(&renderer), renderer, gpu, rounds };
    let [one_pass, eleven_floors] =
        bench.compare([&Bench::one_pass, &|bench, _| bench.baseline.draw_eleven_floors(&bench.target)])?;

    let bar = output::progress(CONDITIONS.len() * altitudes.len());
    let mut columns = Vec::new();
    for &Conditions { has_effects, time, fog, most_passes, .. } in &CONDITIONS {
        let effects = if has_effects { Effects::default() } else { Effects::NONE };
        store::change_header(&mut world, |header| header.settings.effects = effects)?;
        bench.renderer.set_world(&world);
        let mut frames = Vec::new();
        for altitude in bar.wrap_iter(altitudes.iter().copied()) {
            let view = View { time, fog, ..View::new(spot.centre(), altitude) };
            let [pass, ms] = bench.compare([&Bench::one_pass, &|bench, _| bench.draw(&view)])?;
            let passes = ms / pass;
            let speed_up = eleven_floors / one_pass / passes;
            let is_met = passes <= most_passes && speed_up >= LEAST_SPEED_UP;
            let altitude = crate::qa::tidy(altitude);
            frames.push(json!({"altitude": altitude, "frame_ms": ms, "one_pass_ms": pass, "tile_passes": passes, "speed_up": speed_up, "meets_target": is_met}));
        }
        columns.push(frames);
    }
    let hovering = View::new(spot.centre(), 5.0);
    let [flying, dragging] = bench.compare([
        &|bench, round| {
            bench.draw(&View { position: hovering.position + f64::from(round % 32) * 0.25, ..hovering.clone() })
        },
        &|bench, round| {
            bench.draw(&View { time: TimeOfDay::from_minutes(420 + (round % 32) as u16 * 21), ..hovering.clone() })
        },
    ])?;

    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let adapter = bench.gpu.adapter_name();
    let missed = |is_met: bool| if is_met { "" } else { " missed" };
    let cell = |frame: &Value| {
        let [ms, passes] = ["frame_ms", "tile_passes"].map(|key| frame[key].as_f64().unwrap_or_default());
        format!("{ms:8.2} ms {passes:5.2}×{:7}", missed(frame["meets_target"] == true))
    };
    let headings = CONDITIONS
        .iter()
        .map(|conditions| format!("{:>18}       ", format!("{} (≤ {})", conditions.name, conditions.most_passes)));
    let mut lines = vec![
        format!(
            "{adapter}, {threads} threads, {}×{} over {spot} of the sample city, median of {rounds}",
            SIZE[0], SIZE[1]
        ),
        format!("One full-screen tile pass   {one_pass:7.2} ms"),
        format!("Eleven blended floors       {eleven_floors:7.2} ms\n"),
        format!("altitude{}", String::from_iter(headings)),
    ];
    lines.extend(altitudes.iter().enumerate().map(|(row, altitude)| {
        format!("{altitude:8.2}{}", String::from_iter(columns.iter().map(|frames| cell(&frames[row]))))
    }));
    lines.push(format!(
        "\nDragging the time of day: {dragging:.2} ms, which is {:.2}× flying (≤ {MOST_FOR_DRAGGING}){}",
        dragging / flying,
        missed(dragging / flying <= MOST_FOR_DRAGGING)
    ));
    let [without_effects, by_day, at_night, in_fog] = [0, 1, 2, 3].map(|column| &columns[column]);
    let figures = json!({
        "adapter": adapter, "threads": threads, "size": SIZE, "at": [spot.x, spot.y],
        "one_pass_ms": one_pass, "eleven_floors_ms": eleven_floors, "flying_ms": flying, "dragging_time_ms": dragging,
        "frames": by_day, "frames_without_effects": without_effects, "frames_at_night": at_night, "frames_in_fog": in_fog,
    });
    Ok(Report { figures, lines })
}

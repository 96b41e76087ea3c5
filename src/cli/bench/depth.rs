//! The depth view's frame time, compared with drawing one plain layer of tiles.

use std::time::Instant;

use anyhow::Result;
use rayon::prelude::*;
use serde_json::json;

use super::report::Report;
use crate::cli::output;
use crate::project::template;
use crate::render::{Baseline, Gpu, Patience, Renderer, Target};
use crate::scene::{Massing, View};
use crate::world::{Chunk, Floor, LoadError, TilePos, TileRect, World};

const SIZE: [u32; 2] = [1920, 1080];
/// Every whole altitude, and the slowest ones between them: take-off, and each tier's cross-fade.
const ALTITUDES: [f32; 14] = [0.0, 0.05, 1.0, 2.0, 2.9, 3.0, 4.0, 5.0, 5.9, 6.0, 7.0, 8.0, 9.0, 10.0];
/// A frame may cost this many times one full-screen tile pass.
const MOST_PASSES: f64 = 2.0;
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

pub fn run(rounds: u32) -> Result<Report> {
    let world = template::sample_city()?;
    let gpu = Gpu::headless()?;
    let spot = densest_spot(&world)?;
    let target = Target::new(&gpu, SIZE)?;
    let mut renderer = Renderer::new(&gpu, &world)?;
    let baseline = Baseline::new(&renderer);

    // Every round times every case, so that a busy moment on the machine slows them all equally.
    let mut times = vec![Vec::new(); ALTITUDES.len() + 2];
    let bar = output::progress(rounds as usize);
    for _ in bar.wrap_iter(0..rounds) {
        for (case, times) in times.iter_mut().enumerate() {
            let mut draw = || {
                let started = Instant::now();
                match case {
                    0 => baseline.draw_one_pass(&target),
                    1 => baseline.draw_eleven_floors(&target),
                    _ => _ = renderer.draw(&View::new(spot.centre(), ALTITUDES[case - 2]), &target, Patience::Wait),
                }
                gpu.finish().map(|()| started.elapsed().as_secs_f64() * 1000.0)
            };
            // The first of the two warms the caches.
            times.push(draw().and_then(|_| draw())?);
        }
    }
    let medians: Vec<f64> = times.iter_mut().map(|times| super::measure::quantile(times, 0.5)).collect();
    let one_pass = medians[0];
    let eleven_floors = medians[1];
    let rows: Vec<_> = ALTITUDES
        .iter()
        .zip(&medians[2..])
        .map(|(&altitude, &ms)| (altitude, ms, ms / one_pass, eleven_floors / ms))
        .collect();
    let is_met = |passes: f64, speed_up: f64| passes <= MOST_PASSES && speed_up >= LEAST_SPEED_UP;
    let threads = std::thread::available_parallelism().map_or(1, usize::from);

    let frames = rows.iter().map(|&(altitude, ms, passes, speed_up)| {
            json!({"altitude": crate::qa::tidy(altitude), "frame_ms": ms, "tile_passes": passes, "speed_up": speed_up, "meets_target": is_met(passes, speed_up)})
        });
    let figures = json!({
            "adapter": gpu.adapter_name(), "threads": threads, "size": SIZE, "at": [spot.x, spot.y],
            "one_pass_ms": one_pass, "eleven_floors_ms": eleven_floors, "frames": frames.collect::<Vec<_>>(), });
    let mut lines = vec![
        format!(
            "{}, {threads} threads, {}×{} over {spot} of the sample city, median of {}",
            gpu.adapter_name(),
            SIZE[0],
            SIZE[1],
            rounds
        ),
        format!("One full-screen tile pass   {one_pass:7.2} ms"),
        format!("Eleven blended floors       {eleven_floors:7.2} ms\n"),
        format!("altitude        ms   tile passes (≤ {MOST_PASSES})   faster than eleven (≥ {LEAST_SPEED_UP})"),
    ];
    lines.extend(rows.iter().map(|&(altitude, ms, passes, speed_up)| {
        format!(
            "{altitude:8.2} {ms:9.2} {passes:20.2}× {speed_up:25.2}×{}",
            if is_met(passes, speed_up) { "" } else { "  missed" }
        )
    }));
    Ok(Report { figures, lines })
}

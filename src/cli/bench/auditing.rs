//! Auditing the sample city, against drawing frames of it, and against ten such cities.

use std::path::Path;
use std::time::Instant;

use anyhow::{Result, ensure};

use super::materials::MATERIALS;
use super::measure::medians;
use super::report::Figure;
use super::{process, workloads};
use crate::audit::Auditor;
use crate::edit::history::transcript::Syntax;
use crate::progress::Progress;
use crate::project::{Project, template};
use crate::render::{Gpu, Patience, Renderer, Target};
use crate::scene::View;
use crate::script;
use crate::world::World;

/// An audit should take less time than drawing this many frames.
const FRAMES: f64 = 2000.0;
const ALTITUDES: [f32; 5] = [1.0, 3.0, 5.0, 7.0, 10.0];
const MOST_MEGABYTES: f64 = 600.0;

/// The milliseconds of a frame at 1280×720 with warm caches, averaged over some altitudes.
fn frame_ms(gpu: &Gpu, world: &World, rounds: u32) -> Result<f64> {
    let target = Target::new(gpu, [1280, 720])?;
    let mut renderer = Renderer::new(gpu, world)?;
    let mut total = 0.0;
    for view in ALTITUDES.map(|altitude| View::new(world.header().start.centre(), altitude)) {
        let mut draw = || {
            renderer.draw(&view, &target, Patience::Wait);
            Ok(gpu.finish()?)
        };
        draw()?;
        total += medians(rounds, &mut [&mut draw])?[0];
    }
    Ok(total / ALTITUDES.len() as f64)
}

/// What the window's audit redoes after a dab of paint.
fn after_a_dab(gpu: &Gpu, world: &World) -> Result<Figure> {
    let mut auditor = Auditor::new(None);
    auditor.run(world, gpu, &Progress::default())?;
    let edit = format!(r#"[Paint(tile: "{}", shape: Cells([({})]))]"#, MATERIALS.lawn, world.header().start);
    let options = script::Options { file: "edit", syntax: Syntax::Ron, lists_made: false };
    let edited = script::apply(world, edit.as_bytes(), &options, |_, _| {})?.world;
    let started = Instant::now();
    let audit = auditor.run(&edited, gpu, &Progress::default())?;
    let ms = started.elapsed().as_secs_f64() * 1000.0;
    ensure!(audit.views_redone > 0, "the dab changed nothing");
    let what =
        format!("Milliseconds to follow a dab, which redoes {} of {} views", audit.views_redone, audit.heat.views());
    Ok(Figure::at_least(0.0, "dab_ms", ms, what))
}

pub fn run(folder: &Path, rounds: u32) -> Result<Vec<Figure>> {
    let city = template::sample_city()?;
    Project::create(&folder.join("city"), &city)?;
    Project::create(&folder.join("tenfold"), &workloads::tenfold(&city)?)?;
    // The copies stand on other terrain, so they may have findings.
    let audit =
        |name| process::ours(folder, rounds.min(3), |_| Ok(format!("audit {name} --out {name}-audit --report-only")));
    let small = audit("city")?;
    let large = audit("tenfold")?;
    let gpu = Gpu::headless()?;
    let frames = FRAMES * frame_ms(&gpu, &city, rounds)? / 1000.0;
    let against_frames = format!(
        "Auditing the sample city, against {FRAMES} frames at 1280×720: {:.1} s against {frames:.1} s",
        small.seconds
    );
    let against_one = format!("Auditing ten times the city: {:.1} s against {:.1} s", large.seconds, small.seconds);
    let memory = large.usage.map(|(mebibytes, _)| mebibytes * f64::from(1 << 20) / 1e6);
    let figures = [
        Some(Figure::at_most(1.0, "time", small.seconds / frames, against_frames)),
        Some(Figure::at_most(12.0, "tenfold", large.seconds / small.seconds, against_one)),
        memory.map(|megabytes| Figure::at_most(MOST_MEGABYTES, "memory", megabytes, "Its peak memory, in MB".into())),
        Some(after_a_dab(&gpu, &city)?),
    ];
    Ok(figures.into_iter().flatten().collect())
}

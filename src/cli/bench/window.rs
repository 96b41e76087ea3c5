//! The real window without a screen: its start, its frames under load, its idling and its memory.

use std::path::Path;

use anyhow::Result;
use glam::DVec2;

use super::activities::{Activity, CLOSE, FRAMES, FrameTimes, fly, take_brush};
use super::measure::{mebibytes_in_use, quantile};
use super::report::Figure;
use super::{scale, workloads};
use crate::cli::output;
use crate::edit::editor::pointer::Pointer;
use crate::project::{Project, template};
use crate::ui::Headless;
use crate::world::{TileRect, hash};

const MEGABYTES_IN_A_MEBIBYTE: f64 = 1.048_576;

fn frames(window: &mut Headless, start: DVec2) -> Result<Vec<Figure>> {
    let measure = |activity: Activity| {
        let (key, doing) = activity.names();
        let FrameTimes { median, tail } = activity.time(window, start, || Ok(()))?;
        let what = format!("99th percentile of a frame's milliseconds while {doing}; the median is {median:.2}");
        Ok(Figure::at_most(4.0, key, tail, what))
    };
    Activity::ALL.into_iter().map(measure).collect()
}

pub fn speed(folder: &Path, rounds: u32) -> Result<Vec<Figure>> {
    let city = template::sample_city()?;
    let device = Headless::device()?;
    let recovery = folder.join("recovery");
    let projects = [folder.join("city"), folder.join("tenfold")];
    Project::create(&projects[0], &city)?;
    Project::create(&projects[1], &workloads::tenfold(&city)?)?;
    let mut times = [Vec::new(), Vec::new()];
    for case in (0..rounds.min(3) as usize * 2).map(|turn| turn % 2) {
        let started = std::time::Instant::now();
        let mut window = Headless::open(&Headless::device()?, &projects[case], &recovery)?;
        window.frame(Vec::new())?;
        times[case].push(started.elapsed().as_secs_f64() * 1000.0);
        window.settle()?;
    }
    let [small, large] = times.map(|mut times| quantile(&mut times, 0.5));
    let what = format!("Start to first frame on ten times the world: {large:.0} ms against {small:.0} ms");
    let mut figures = vec![Figure::at_most(1.5, "start", large / small, what)];

    let mut window = Headless::open(&device, &projects[0], &recovery)?;
    window.settle()?;
    figures.extend(frames(&mut window, city.header().start.centre())?);
    window.settle()?;
    // Wait for the last notice to disappear, because the window is not idle until then.
    (0..FRAMES).try_for_each(|_| window.frame(Vec::new()).map(drop))?;
    let repaints =
        (0..FRAMES).map(|_| window.frame(Vec::new()).map(|_| f64::from(window.wants_repaint))).sum::<Result<f64>>()?;
    figures.push(Figure::at_most(
        0.0,
        "idle_repaints",
        repaints,
        format!("Of {FRAMES} frames at rest, those that ask for another"),
    ));
    Ok(figures)
}

/// Simulates ten minutes of flight at five frames a second, with edits spread among the frames.
pub fn memory(folder: &Path) -> Result<Vec<Figure>> {
    const STEPS: usize = 3000;
    const EDITS: usize = 10_000;
    let city = template::sample_city()?;
    let device = Headless::device()?;
    Project::create(&folder.join("city"), &city)?;
    let mut window = Headless::open(&device, &folder.join("city"), &folder.join("recovery"))?;
    let start = city.header().start.centre();
    window.show(start, CLOSE);
    window.settle()?;
    let at_first = mebibytes_in_use()?;
    let mut peaks = [0.0f64; 2];
    let bar = output::progress(STEPS);
    for step in bar.wrap_iter(0..STEPS) {
        fly(&mut window, start, step as f64 / 5.0, 100.0 + (step / 300) as f64 * 150.0);
        for edit in step * EDITS / STEPS..(step + 1) * EDITS / STEPS {
            let spread = DVec2::from_array([0, 1].map(|axis| hash::unit(hash::mix(2 * edit as u64 + axis)) - 0.5));
            let at = Pointer { at: start + spread * 300.0, reach: 0.5, shift: false, ctrl: false };
            take_brush(&mut window, edit);
            window.editor().press(at)?;
            window.editor().release(at)?;
        }
        window.paced_frame(Vec::new())?;
        peaks[step * 2 / STEPS] = peaks[step * 2 / STEPS].max(mebibytes_in_use()?);
    }
    let in_megabytes = |mebibytes: f64| mebibytes * MEGABYTES_IN_A_MEBIBYTE;
    let what = format!(
        "Peak megabytes over ten minutes of flying and {EDITS} edits; {:.0} at the start, and {:.0} by halfway",
        in_megabytes(at_first),
        in_megabytes(peaks[0])
    );
    Ok(vec![Figure::at_most(450.0, "peak_mb", in_megabytes(peaks[0].max(peaks[1])), what)])
}

/// Every activity in the middle of the metropolis with the Outline and the Library open, and then on the sample city.
pub fn metropolis(folder: &Path, blocks: usize) -> Result<Vec<Figure>> {
    // Another process builds it, so that none of that memory is counted.
    scale::build(folder, blocks)?;
    let device = Headless::device()?;
    let recovery = folder.join("recovery");
    let mut window = Headless::open(&device, &folder.join(scale::CITIES[1]), &recovery)?;
    let city = window.editor().world().pois().map(|(_, poi)| poi.rect()).reduce(TileRect::union).unwrap_or_default();
    let middle = city.centre().centre();
    window.open_lists();
    window.settle()?;
    let at_first = mebibytes_in_use()?;
    let mut peak = at_first;
    let mut sample_memory = || mebibytes_in_use().map(|now| peak = peak.max(now));
    let mut large = Vec::new();
    for activity in Activity::ALL {
        large.push(activity.time(&mut window, middle, &mut sample_memory)?);
    }
    // Once round the whole city, at five frames a second, fills the caches.
    let radius = f64::from(city.size().longest_side()) / 3.0;
    for step in 0..FRAMES {
        fly(&mut window, middle + DVec2::X * radius, step as f64 / 5.0, radius);
        window.paced_frame(Vec::new())?;
        sample_memory()?;
    }
    drop(window);
    let what = format!(
        "Peak megabytes while opening, searching, editing and flying the metropolis; {:.0} once it is open",
        at_first * MEGABYTES_IN_A_MEBIBYTE
    );
    let mut figures = vec![Figure::at_most(600.0, "peak_mb", peak * MEGABYTES_IN_A_MEBIBYTE, what)];

    let sample = template::sample_city()?;
    Project::create(&folder.join("city"), &sample)?;
    let mut window = Headless::open(&device, &folder.join("city"), &recovery)?;
    for (activity, large) in Activity::ALL.into_iter().zip(large) {
        let (key, doing) = activity.names();
        let small = activity.time(&mut window, sample.header().start.centre(), || Ok(()))?;
        let what = format!(
            "99th percentile of a frame while {doing}, against the sample: {:.2} ms against {:.2}; medians {:.2} and {:.2}",
            large.tail, small.tail, large.median, small.median
        );
        figures.push(Figure::at_most(1.5, key.trim_end_matches("_ms"), large.tail / small.tail, what));
    }
    Ok(figures)
}

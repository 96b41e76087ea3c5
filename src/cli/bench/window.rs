//! The real window without a screen: its start, its frames under load, its idling and its memory.

use std::path::Path;

use anyhow::Result;
use egui::{Event, Modifiers, PointerButton};
use glam::DVec2;

use super::measure::{mebibytes_in_use, quantile};
use super::report::Figure;
use super::workloads;
use crate::cli::output;
use crate::edit::editor::brush::Ink;
use crate::edit::editor::pointer::Pointer;
use crate::edit::tools::BrushTool;
use crate::project::{Project, template};
use crate::ui::Headless;
use crate::world::{Key, hash};

const FRAMES: usize = 600;
/// The key of the baseline figure: frames in which the pointer only moves. It has no target.
const BASELINE: &str = "pointing_ms";
/// The canvas's zoom while painting, in points per tile.
const CLOSE: f64 = 16.0;
/// Tiles a second, about what holding Shift gives at the ceiling.
const FAST: f64 = 60.0;

fn button(window: &Headless, at: DVec2, pressed: bool) -> Vec<Event> {
    let pos = window.canvas_point(at);
    vec![
        Event::PointerMoved(pos),
        Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE },
    ]
}

fn take_brush(window: &mut Headless, turn: usize) {
    let editor = window.editor();
    editor.choose_tool(BrushTool::ID);
    editor.choose_ink(Ink::Tile(Key::built_in(["cobbles", "gravel", "lawn"][turn % 3])));
    editor.brush.size = 3;
}

fn dab(window: &mut Headless, turn: usize, at: DVec2) -> Vec<Event> {
    take_brush(window, turn);
    [button(window, at, true), button(window, at, false)].concat()
}

/// Moves the camera along a flight that leaves the city and returns, and passes through every LOD tier.
fn fly(window: &mut Headless, start: DVec2, seconds: f64, radius: f64) {
    let point = start + (DVec2::from_angle(seconds * FAST / radius) - DVec2::X) * radius;
    window.fly_to(point, 5.5 - 4.5 * (seconds / 1.5).cos() as f32);
}

type Activity<'a> = &'a dyn Fn(&mut Headless, usize) -> Vec<Event>;

fn frames(window: &mut Headless, start: DVec2) -> Result<Vec<Figure>> {
    let round = |frame: usize| start + DVec2::from_angle(frame as f64 / 20.0) * (6.0 + frame as f64 / 50.0);
    let hover = |window: &Headless, frame| vec![Event::PointerMoved(window.canvas_point(round(frame)))];
    let activities: [(&str, &str, Activity); 6] = [
        (BASELINE, "only pointing, for comparison", &|window, frame| hover(window, frame)),
        ("painting_ms", "painting", &|window, frame| match frame % 60 {
            0 => {
                take_brush(window, frame / 60);
                button(window, round(frame), true)
            }
            59 => button(window, round(frame), false),
            _ => hover(window, frame),
        }),
        ("zooming_ms", "zooming between the world and a tile", &|window, frame| {
            window.show(start, 0.12 * (9.0 * (1.0 - (frame % 300) as f64 / 150.0).abs()).exp2());
            Vec::new()
        }),
        ("flying_ms", "flying fast", &|window, frame| {
            fly(window, start, frame as f64 * Headless::FRAME.as_secs_f64(), 96.0);
            Vec::new()
        }),
        ("saving_ms", "saving twice a second", &|window, frame| {
            (frame % 30 == 2).then(|| window.save());
            if frame % 30 == 0 { dab(window, frame / 30, round(frame)) } else { hover(window, frame) }
        }),
        ("checking_ms", "checking", &|window, frame| {
            if frame % 30 == 0 { dab(window, frame / 30 + 1, round(frame)) } else { hover(window, frame) }
        }),
    ];
    let measure = |(key, doing, activity): (&'static str, &str, Activity)| {
        window.show(start, CLOSE);
        window.fly_to(start, 2.5);
        window.settle()?;
        let frame = |frame| {
            let events = activity(window, frame);
            Ok(window.paced_frame(events)?.as_secs_f64() * 1000.0)
        };
        let mut times = (0..FRAMES).map(frame).collect::<Result<Vec<_>>>()?;
        let what = format!(
            "99th percentile of a frame's milliseconds while {doing}; the median is {:.2}",
            quantile(&mut times, 0.5)
        );
        let tail = quantile(&mut times, 0.99);
        Ok(if key == BASELINE { Figure::at_least(0.0, key, tail, what) } else { Figure::at_most(4.0, key, tail, what) })
    };
    activities.into_iter().map(measure).collect()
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
    let in_megabytes = |mebibytes: f64| mebibytes * 1.048_576;
    let what = format!(
        "Peak megabytes over ten minutes of flying and {EDITS} edits; {:.0} at the start, and {:.0} by halfway",
        in_megabytes(at_first),
        in_megabytes(peaks[0])
    );
    Ok(vec![Figure::at_most(400.0, "peak_mb", in_megabytes(peaks[0].max(peaks[1])), what)])
}

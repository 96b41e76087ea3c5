//! `skywright bench`

mod depth;
mod edits;
mod process;
mod runtime;
mod size;
mod window;
mod workloads;

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use serde_json::{Map, Value, json};

use super::output;

#[derive(clap::Args)]
pub struct Arguments {
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Rounds timed for each figure, of which the median is reported
    #[arg(long, value_name = "N", default_value_t = 31, value_parser = clap::value_parser!(u32).range(1..=1000))]
    frames: u32,
    /// Run one part alone
    #[arg(long, value_enum)]
    only: Option<Part>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    /// A fully painted world, beside Tiled if that is installed. It needs no graphics adapter
    Size,
    /// check and export on ten times the buildings. It needs no graphics adapter
    Commands,
    /// Single edits on ten times the world
    Edits,
    /// The window's start, its frames and its idling
    Window,
    /// The window's memory after long use
    Memory,
    /// Frames of the depth view
    Depth,
    /// Streaming, composing and routes. It needs no graphics adapter
    Runtime,
}

/// What a part measured, as JSON keys and as text.
struct Report {
    figures: Value,
    lines: Vec<String>,
}

/// One measurement against its target.
struct Figure {
    key: &'static str,
    what: String,
    value: f64,
    target: std::ops::RangeInclusive<f64>,
}

impl Figure {
    fn at_most(most: f64, key: &'static str, value: f64, what: String) -> Self {
        Self { key, what, value, target: 0.0..=most }
    }

    fn at_least(least: f64, key: &'static str, value: f64, what: String) -> Self {
        Self { key, what, value, target: least..=f64::INFINITY }
    }
}

fn mebibytes_in_use() -> Result<f64> {
    let memory = memory_stats::memory_stats().context("this system does not say how much memory is in use")?;
    Ok(memory.physical_mem as f64 / f64::from(1 << 20))
}

/// The value at or below which `share` of the values lie.
fn quantile(values: &mut [f64], share: f64) -> f64 {
    *values.select_nth_unstable_by(((values.len() as f64 * share) as usize).min(values.len() - 1), f64::total_cmp).1
}

impl Report {
    fn of(part: &str, figures: Vec<Figure>) -> Self {
        let line = |Figure { what, value, target, .. }: &Figure| {
            let goal = match (*target.start(), *target.end()) {
                (0.0, f64::INFINITY) => String::new(),
                (least, f64::INFINITY) => format!("≥ {least}"),
                (_, most) => format!("≤ {most}"),
            };
            format!("{value:9.2}  {goal:7}{}  {what}", if target.contains(value) { "       " } else { " missed" })
        };
        let entry = |figure: &Figure| {
            (
                figure.key.into(),
                json!({"value": figure.value, "meets_target": figure.target.contains(&figure.value), "what": figure.what}),
            )
        };
        Self {
            lines: figures.iter().map(line).collect(),
            figures: json!({part: Map::from_iter(figures.iter().map(entry))}),
        }
    }
}

/// The median milliseconds of each case. Every round times every case, so that a busy moment slows all equally.
fn medians(rounds: u32, cases: &mut [&mut dyn FnMut() -> Result<()>]) -> Result<Vec<f64>> {
    let mut times = vec![Vec::new(); cases.len()];
    for _ in 0..rounds {
        for (case, times) in cases.iter_mut().zip(&mut times) {
            let started = Instant::now();
            case()?;
            times.push(started.elapsed().as_secs_f64() * 1000.0);
        }
    }
    Ok(times.iter_mut().map(|times| quantile(times, 0.5)).collect())
}

/// Each part gets a process of its own, so that none measures the memory or the threads that another left.
fn run_all(arguments: &Arguments) -> Result<()> {
    let mut figures = Map::new();
    for name in Part::value_variants().iter().filter_map(Part::to_possible_value) {
        let mut command = std::process::Command::new(std::env::current_exe()?);
        command.args(["bench", "--only", name.get_name(), "--frames", &arguments.frames.to_string()]);
        let done = command.args(arguments.json.then_some("--json")).stderr(std::process::Stdio::inherit()).output()?;
        ensure!(done.status.success(), "the part {} failed", name.get_name());
        if arguments.json {
            figures.append(&mut serde_json::from_slice(&done.stdout)?);
        } else {
            output::print(format!("{}\n{}", name.get_name(), String::from_utf8_lossy(&done.stdout)))?;
        }
    }
    if arguments.json { output::print(Value::from(figures)) } else { Ok(()) }
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Some(part) = arguments.only else { return run_all(&arguments) };
    let scratch = tempfile::tempdir()?;
    let rounds = arguments.frames;
    let report = match part {
        Part::Size => Report::of("size", size::painted_world(scratch.path(), rounds)?),
        Part::Commands => Report::of("commands", size::commands(scratch.path(), rounds)?),
        Part::Edits => Report::of("edits", edits::run(rounds)?),
        Part::Window => Report::of("window", window::speed(scratch.path(), rounds)?),
        Part::Memory => Report::of("memory", window::memory(scratch.path())?),
        Part::Depth => depth::run(rounds)?,
        Part::Runtime => runtime::run(rounds)?,
    };
    output::print(if arguments.json { report.figures.to_string() } else { report.lines.join("\n") })
}

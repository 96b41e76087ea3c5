//! `skywright bench`

mod activities;
mod auditing;
mod checks;
mod decorated;
mod depth;
mod districts;
mod edits;
mod importing;
mod materials;
mod measure;
mod metropolis;
mod process;
mod report;
mod runtime;
mod scale;
mod size;
mod window;
mod workloads;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use serde_json::{Map, Value};

use self::report::Report;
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
    /// Build the part's projects in this new or empty folder, and leave them there
    #[arg(long, value_name = "DIR", requires = "only")]
    keep: Option<PathBuf>,
    /// The size of the metropolis, in blocks of ten buildings
    #[arg(long, value_name = "N", default_value_t = metropolis::BLOCKS, value_parser = clap::value_parser!(u16).range(50..=9000))]
    blocks: u16,
    /// The altitudes at which the depth view is timed, separated by commas
    #[arg(long, value_name = "FLOORS", value_delimiter = ',', default_values_t = depth::ALTITUDES, hide_default_value = true,
        value_parser = |text: &str| crate::qa::parse::number(text, 0.0..=400.0).map(|altitude| altitude as f32))]
    altitudes: Vec<f32>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    /// A fully painted world, beside Tiled if that is installed. It needs no graphics adapter
    Size,
    /// check and export on ten times the buildings. It needs no graphics adapter
    Commands,
    /// Scripts and pictures on a city of 20,000 buildings, and on a tenth of it. It needs no graphics adapter
    Metropolis,
    /// check, and Problems after one edit, on the same two cities. It needs no graphics adapter
    Checks,
    /// Single edits on ten times the world
    Edits,
    /// A dab with a 47-piece terrain and twenty decoration rules, against a plain one
    Rules,
    /// Dragging a point of a road, against a dab
    Roads,
    /// Importing and updating 200 maps, against 20. It needs no graphics adapter
    Import,
    /// A 256×256 district in each pattern, against a painted grid. It needs no graphics adapter
    Districts,
    /// The window's start, its frames and its idling
    Window,
    /// The window's memory after long use
    Memory,
    /// The window's frames and memory on the metropolis, against its frames on the sample city
    MetropolisWindow,
    /// Frames of the depth view
    Depth,
    /// An audit of the sample city, against drawing frames and against ten times the city
    Audit,
    /// Streaming, composing and routes. It needs no graphics adapter
    Runtime,
}

/// Each part gets a process of its own, so that none measures the memory or the threads that another left.
fn run_all(arguments: &Arguments) -> Result<()> {
    let mut figures = Map::new();
    for name in Part::value_variants().iter().filter_map(Part::to_possible_value) {
        let mut command = std::process::Command::new(std::env::current_exe()?);
        command.args(["bench", "--only", name.get_name(), "--frames", &arguments.frames.to_string()]);
        command.args(["--blocks", &arguments.blocks.to_string()]);
        command.args(arguments.altitudes.iter().map(|altitude| format!("--altitudes={altitude}")));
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
    let folder = arguments.keep.as_deref().unwrap_or(scratch.path());
    std::fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    ensure!(folder.read_dir()?.next().is_none(), "{} is not empty: choose a new or empty folder", folder.display());
    let rounds = arguments.frames;
    let report = match part {
        Part::Size => Report::of("size", size::painted_world(folder, rounds)?),
        Part::Commands => Report::of("commands", size::commands(folder, rounds)?),
        Part::Metropolis => Report::of("metropolis", scale::run(folder, rounds, arguments.blocks.into())?),
        Part::Checks => Report::of("checks", checks::run(folder, rounds, arguments.blocks.into())?),
        Part::Edits => Report::of("edits", edits::run(rounds)?),
        Part::Rules => Report::of("rules", edits::with_rules(folder, rounds)?),
        Part::Roads => Report::of("roads", edits::with_roads(rounds)?),
        Part::Import => Report::of("import", importing::run(folder, rounds)?),
        Part::Districts => Report::of("districts", districts::run(rounds)?),
        Part::Window => Report::of("window", window::speed(folder, rounds)?),
        Part::Memory => Report::of("memory", window::memory(folder)?),
        Part::MetropolisWindow => Report::of("metropolis-window", window::metropolis(folder, arguments.blocks.into())?),
        Part::Depth => depth::run(rounds, &arguments.altitudes)?,
        Part::Audit => Report::of("audit", auditing::run(folder, rounds)?),
        Part::Runtime => runtime::run(rounds)?,
    };
    output::print(if arguments.json { report.figures.to_string() } else { report.lines.join("\n") })
}

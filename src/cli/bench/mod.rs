//! `skywright bench`

mod depth;
mod runtime;

use std::time::Instant;

use anyhow::Result;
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

impl Report {
    fn of(part: &str, figures: Vec<Figure>) -> Self {
        let line = |Figure { what, value, target, .. }: &Figure| {
            let goal = if target.end().is_finite() {
                format!("≤ {}", target.end())
            } else {
                format!("≥ {}", target.start())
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

/// The median milliseconds of each case. Every round times every case, so that a busy moment weighs on all alike.
fn medians(rounds: u32, cases: &mut [&mut dyn FnMut() -> Result<()>]) -> Result<Vec<f64>> {
    let mut times = vec![Vec::new(); cases.len()];
    for _ in 0..rounds {
        for (case, times) in cases.iter_mut().zip(&mut times) {
            let started = Instant::now();
            case()?;
            times.push(started.elapsed().as_secs_f64() * 1000.0);
        }
    }
    Ok(times.iter_mut().map(|times| *times.select_nth_unstable_by(rounds as usize / 2, f64::total_cmp).1).collect())
}

pub fn run(arguments: Arguments) -> Result<()> {
    // The runtime goes first, so that its memory is measured without a graphics driver's.
    let (mut figures, mut text) = (Map::new(), Vec::new());
    for part in [Part::Runtime, Part::Depth].into_iter().filter(|&part| arguments.only.is_none_or(|only| only == part))
    {
        let report =
            if part == Part::Runtime { runtime::run(arguments.frames)? } else { depth::run(arguments.frames)? };
        figures.extend(report.figures.as_object().cloned().unwrap_or_default());
        text.push(report.lines.join("\n"));
    }
    output::print(if arguments.json { Value::from(figures).to_string() } else { text.join("\n\n") })
}

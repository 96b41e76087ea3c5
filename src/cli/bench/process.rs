//! Timing a whole process, from its start to its exit.

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};

use super::measure::quantile;

/// Memory and load come from GNU time, and without it are unknown.
#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    /// Its peak in MiB, and the cores that it kept busy.
    pub usage: Option<(f64, f64)>,
}

impl Cost {
    /// The time of all its threads together, or without GNU time how long it ran.
    pub fn cpu_seconds(self) -> f64 {
        // GNU time counts in hundredths of a second, and a ratio must not divide by zero.
        self.usage.map_or(self.seconds, |(_, cores)| (self.seconds * cores).max(0.01))
    }
}

fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.env("QT_QPA_PLATFORM", "offscreen");
    command
}

pub fn is_installed(program: &str) -> bool {
    command(program).arg("--version").output().is_ok_and(|done| done.status.success())
}

pub fn once(folder: &Path, program: impl AsRef<OsStr>, arguments: &str) -> Result<Cost> {
    let has_time = is_installed("time");
    let mut run = command(&program);
    if has_time {
        run = command("time");
        run.args(["--output", "usage.txt", "--format", "%M %U %S"]).arg(&program);
    }
    let started = Instant::now();
    let done = run.args(arguments.split(' ')).current_dir(folder).output()?;
    let seconds = started.elapsed().as_secs_f64();
    let said = String::from_utf8_lossy(&done.stderr) + String::from_utf8_lossy(&done.stdout);
    ensure!(done.status.success(), "{} {arguments} failed: {said}", program.as_ref().display());
    let usage = has_time.then(|| std::fs::read_to_string(folder.join("usage.txt"))).transpose()?.unwrap_or_default();
    let usage = usage.split_whitespace().map(str::parse).collect::<Result<Vec<f64>, _>>()?;
    Ok(Cost {
        seconds,
        usage: <[f64; 3]>::try_from(usage)
            .ok()
            .map(|[kibibytes, user, system]| (kibibytes / 1024.0, (user + system) / seconds)),
    })
}

/// Runs Skywright up to five times, and returns the median run. `prepare` gives each run its arguments.
pub fn ours(folder: &Path, rounds: u32, mut prepare: impl FnMut(u32) -> Result<String>) -> Result<Cost> {
    let costs = (0..rounds.min(5))
        .map(|round| once(folder, std::env::current_exe()?, &prepare(round)?))
        .collect::<Result<Vec<_>>>()?;
    let median = quantile(&mut Vec::from_iter(costs.iter().map(|cost| cost.seconds)), 0.5);
    Ok(costs.iter().copied().find(|cost| cost.seconds == median).unwrap_or(costs[0]))
}

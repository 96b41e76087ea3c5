//! Measuring time and memory.

use std::time::Instant;

use anyhow::{Context, Result};

pub fn mebibytes_in_use() -> Result<f64> {
    let memory = memory_stats::memory_stats().context("this system does not say how much memory is in use")?;
    Ok(memory.physical_mem as f64 / f64::from(1 << 20))
}

/// The value at or below which `share` of the values lie.
pub fn quantile(values: &mut [f64], share: f64) -> f64 {
    *values.select_nth_unstable_by(((values.len() as f64 * share) as usize).min(values.len() - 1), f64::total_cmp).1
}

/// The median milliseconds of each case. Every round times every case, so that a busy moment slows all equally.
pub fn medians(rounds: u32, cases: &mut [&mut dyn FnMut() -> Result<()>]) -> Result<Vec<f64>> {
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

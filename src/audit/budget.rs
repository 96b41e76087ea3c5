//! Views that are over budget.

use std::collections::BTreeMap;

use super::finding::{Finding, object_at, view_over};
use super::survey::Surveys;
use super::sweep::{Overrun, Place, Sweep, neighbourhoods, night_view, square_of};
use crate::check::audited::OVER_BUDGET;
use crate::qa::estimate::{Lens, blame};
use crate::qa::thousandths;
use crate::world::{LoadError, TilePos, World};

/// Looks closely at one view. It is shown by day, unless only the lamps put it over.
fn explain(
    world: &World,
    sweep: &Sweep,
    surveys: &Surveys,
    target: usize,
    (at, overrun): (TilePos, &Overrun),
) -> Result<Finding, LoadError> {
    let (name, target) = &sweep.targets[target];
    let altitude = sweep.altitudes[overrun.altitude];
    let figures = surveys.figures_in(sweep.seen_from(at.chunk()));
    let [by_day, by_night] = [view_over(at, altitude), night_view(at, altitude)].map(|view| {
        let lens = Lens::new(world.settings(), &view, *target);
        (lens.estimate(at.centre(), |pos| surveys.get(pos).map(|survey| &survey.counts), &figures), lens, view)
    });
    let when = if by_day.0.is_over() { "" } else { " at night" };
    let (estimate, lens, view) = if by_day.0.is_over() { by_day } else { by_night };
    let blamed = blame(world, &lens, at.centre(), &figures)?;
    let on = if world.settings().targets.is_empty() { String::new() } else { format!(" on {name}") };
    let most = blamed.first().map_or(String::new(), |first| {
        format!(". The dearest thing in it is {}: {} cost {:.2} ms", first.what, first.count, first.ms)
    });
    let message = format!(
        "A view costs {:.2} ms{on}{when}, and the limit leaves {} ms{most}",
        estimate.ms(),
        thousandths((estimate.limit_ms - estimate.other_ms).max(0.0))
    );
    Ok(Finding {
        screen: target.screen.into(),
        estimate_ms: Some(estimate.ms()),
        blame: blamed,
        ..Finding::new(OVER_BUDGET, object_at(&format!("{name}/{}", overrun.cause), at), message, view)
    })
}

/// One finding for each target and each group of neighbouring places with the same dearest cause, the dearest first.
pub fn findings(world: &World, sweep: &Sweep, surveys: &Surveys, places: &[&Place]) -> Result<Vec<Finding>, LoadError> {
    let mut findings = Vec::new();
    for target in 0..sweep.targets.len() {
        let overruns = places.iter().filter_map(|place| Some((place.at, place.overruns[target].as_ref()?)));
        let overruns = BTreeMap::from_iter(overruns);
        for group in neighbourhoods(overruns.iter().map(|(&at, overrun)| (overrun.cause, at)), world.size()) {
            let members = group.iter().map(|&(_, at)| (at, overruns[&at]));
            let Some((at, worst)) = members.max_by(|a, b| a.1.ms.total_cmp(&b.1.ms)) else { continue };
            if worst.finding.get().is_none() {
                _ = worst.finding.set(explain(world, sweep, surveys, target, (at, worst))?);
            }
            let areas = group.iter().map(|&(_, at)| square_of(at)).collect();
            findings.extend(worst.finding.get().map(|finding| Finding { areas, ..finding.clone() }));
        }
    }
    findings.sort_by(|a, b| b.estimate_ms.unwrap_or(0.0).total_cmp(&a.estimate_ms.unwrap_or(0.0)));
    Ok(findings)
}

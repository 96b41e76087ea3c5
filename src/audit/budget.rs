//! Views that are over budget.

use std::collections::BTreeMap;

use super::finding::{Finding, object_at, view_over};
use super::survey::Surveys;
use super::sweep::{NIGHT, Overrun, Place, Sweep, neighbourhoods, night_view, square_of};
use crate::check::audited::OVER_BUDGET;
use crate::qa::estimate::{Lens, blame};
use crate::qa::thousandths;
use crate::scene::View;
use crate::world::{LoadError, World};

/// Looks closely at one view. It is shown by day, unless only the lamps put it over.
///
/// The dearest altitude is often just under a tier's boundary, where what is to blame has all but faded. The view is then
/// from where the fade begins if that is over budget too, and otherwise has that as its second view.
fn explain(
    world: &World,
    sweep: &Sweep,
    surveys: &Surveys,
    target: usize,
    overrun: &Overrun,
) -> Result<Finding, LoadError> {
    let (name, target) = &sweep.targets[target];
    let at = overrun.at;
    let altitude = sweep.altitudes[overrun.altitude];
    let mut fades = sweep.crossings.iter().map(|crossing| crossing.altitudes);
    let before_fade = fades.find(|&[start, end]| start < altitude && altitude < end).map(|[start, _]| start);
    let figures = surveys.figures_in(sweep.seen_from(at.chunk()));
    let look = |view: View| {
        let lens = Lens::new(world.settings(), &view, *target);
        (lens.estimate(at.centre(), |pos| surveys.get(pos).map(|survey| &survey.counts), &figures), lens, view)
    };
    let views = before_fade
        .into_iter()
        .chain([altitude])
        .flat_map(|at_height| [view_over(at, at_height), night_view(at, at_height)]);
    let (estimate, lens, view) =
        views.map(look).find(|(estimate, ..)| estimate.is_over()).unwrap_or_else(|| look(night_view(at, altitude)));
    let when = if view.time == NIGHT { " at night" } else { "" };
    let second_view =
        before_fade.filter(|_| view.altitude == altitude).map(|lower| View { time: view.time, ..view_over(at, lower) });
    let higher = match view.altitude == altitude {
        true => String::new(),
        false => format!(". At altitude {} it reaches {:.2} ms", thousandths(altitude), overrun.ms),
    };
    let blamed = blame(world, &lens, at.centre(), &figures)?;
    let on = if world.settings().targets.is_empty() { String::new() } else { format!(" on {name}") };
    let most = blamed.first().map_or(String::new(), |first| {
        format!(". The dearest thing in it is {}: {} cost {:.2} ms", first.what, first.count, first.ms)
    });
    let message = format!(
        "A view costs {:.2} ms{on}{when}, and the limit leaves {} ms{most}{higher}",
        estimate.ms(),
        thousandths((estimate.limit_ms - estimate.other_ms).max(0.0))
    );
    Ok(Finding {
        screen: target.screen.into(),
        estimate_ms: Some(estimate.ms()),
        blame: blamed,
        second_view,
        ..Finding::new(OVER_BUDGET, object_at(&format!("{name}/{}", overrun.cause), at), message, view)
    })
}

/// One finding for each target and each group of neighbouring places with the same dearest cause, the dearest first.
pub fn findings(world: &World, sweep: &Sweep, surveys: &Surveys, places: &[&Place]) -> Result<Vec<Finding>, LoadError> {
    let mut findings = Vec::new();
    for target in 0..sweep.targets.len() {
        let overruns = places.iter().filter_map(|place| Some((place.at, place.overruns[target].as_ref()?)));
        let overruns = BTreeMap::from_iter(overruns);
        for group in neighbourhoods(overruns.iter().map(|(&at, overrun)| (overrun.cause.as_str(), at)), world.size()) {
            let members = group.iter().map(|(_, at)| overruns[at]);
            let Some(worst) = members.max_by(|a, b| a.ms.total_cmp(&b.ms)) else { continue };
            if worst.finding.get().is_none() {
                _ = worst.finding.set(explain(world, sweep, surveys, target, worst)?);
            }
            let areas = group.iter().map(|&(_, at)| square_of(at)).collect();
            findings.extend(worst.finding.get().map(|finding| Finding { areas, ..finding.clone() }));
        }
    }
    findings.sort_by(|a, b| b.estimate_ms.unwrap_or(0.0).total_cmp(&a.estimate_ms.unwrap_or(0.0)));
    Ok(findings)
}

//! The machines that a project's views must fit.

use crate::qa::names;
use crate::world::{BudgetTarget, Settings};

/// The project's targets in order of name. One that names none has a single usual screen, with the budget's limit.
pub fn targets(settings: &Settings) -> Vec<(String, BudgetTarget)> {
    if settings.targets.is_empty() {
        let usual = BudgetTarget { screen: BudgetTarget::USUAL_SCREEN, limit_ms: settings.budget.limit_ms };
        return vec![("default".into(), usual)];
    }
    settings.targets.clone().into_iter().collect()
}

pub fn target_named(settings: &Settings, name: &str) -> anyhow::Result<BudgetTarget> {
    let all = targets(settings);
    let candidates = all.iter().map(|(name, target)| (name, name.as_str(), *target));
    names::find("target", name, candidates.collect()).map_err(anyhow::Error::msg)
}

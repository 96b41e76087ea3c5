//! What one frame of a flight would cost a game.

use anyhow::Result;
use serde_json::{Value, json};

use crate::qa::estimate::Estimate;
use crate::qa::{Camera, thousandths, tidy};
use crate::scene::{DepthRules, View};
use crate::world::{BudgetTarget, Settings};

pub struct Costs {
    /// The fixed model's, if that is over the project's limit.
    model_overrun_ms: Option<f32>,
    /// For each target, whatever the size of the frames.
    pub estimates: Vec<(String, Estimate)>,
}

impl Costs {
    pub fn of(
        camera: &mut Camera,
        settings: &Settings,
        view: &View,
        targets: &[(String, BudgetTarget)],
    ) -> Result<Self> {
        let plan = DepthRules(settings).plan(view);
        let estimates = targets.iter().map(|(name, target)| Ok((name.clone(), camera.estimate(view, *target)?)));
        Ok(Self {
            model_overrun_ms: plan.over_budget.then_some(plan.budget_ms),
            estimates: estimates.collect::<Result<_>>()?,
        })
    }

    /// Why it is over budget, if it is.
    pub fn overrun(&self) -> Option<String> {
        let over = self.estimates.iter().filter(|(_, estimate)| estimate.is_over());
        let estimated = over.map(|(name, estimate)| {
            format!("the estimate for {name} is {:.2} ms ({})", estimate.ms(), estimate.causes_in_words(2))
        });
        let modelled = self.model_overrun_ms.map(|ms| format!("the budget model gives {ms:.2} ms"));
        estimated.chain(modelled).reduce(|reasons, next| format!("{reasons}, and {next}"))
    }

    pub fn to_json(&self) -> Value {
        Value::from_iter(self.estimates.iter().map(|(name, estimate)| {
            json!({
                "name": name, "estimate_ms": tidy(estimate.ms()), "limit_ms": thousandths(estimate.limit_ms),
                "over_budget": estimate.is_over(),
            })
        }))
    }
}

//! The commands that need the checks: waiving a warning, and applying a quick fix.

use serde::{Deserialize, Serialize};

use super::problem::{Problem, Rule, Severity};
use super::rules::all_rules;
use super::waivers::Waivers;
use super::{audited, run};
use crate::edit::command::context::Context;
use crate::edit::command::cursor::Cursor;
use crate::edit::command::interface::Command;
use crate::qa::names::suggest;

use crate::edit::outcome::{Outcome, Refusal, refuse};
use crate::edit::primitives::store;
use crate::world::text::is_default;
use crate::world::{Document, DocumentKey, PlacementId, Waiver, WaiverId, World, hash};

fn rule_named(name: &str) -> Outcome<Rule> {
    let known = || all_rules().chain(audited::SWEPT);
    known()
        .find(|rule| rule.name() == name)
        .ok_or_else(|| Refusal(format!("there is no rule {name}{}", suggest(name, known().map(Rule::name)))))
}

/// The problems of a rule whose messages hold some text.
fn problems(world: &World, rule: Rule, about: &str) -> Outcome<Vec<Problem>> {
    if audited::SWEPT.contains(&rule) {
        let name = rule.name();
        return refuse(format!(
            "only an audit finds {name}: to waive a finding, give the `object` that its report names"
        ));
    }
    let mut found = run::of_rule(world, rule);
    found.retain(|problem| problem.message.contains(about));
    if found.is_empty() {
        return refuse(format!("no problem of the rule {} mentions {about:?}", rule.name()));
    }
    Ok(found)
}

/// Accepts warnings.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Waive {
    pub rule: String,
    /// Every warning of the rule whose message holds this text is waived.
    #[serde(default, skip_serializing_if = "is_default")]
    pub about: Option<String>,
    /// Or else the one about this object, as the JSON of `skywright check` or `skywright audit` names it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub object: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub reason: String,
}

impl Waive {
    pub fn problem(problem: &Problem) -> Self {
        Self::object(problem.rule, &problem.object)
    }

    pub fn object(rule: Rule, object: &str) -> Self {
        Self { rule: rule.name().into(), about: None, object: Some(object.into()), reason: String::new() }
    }
}

impl Command for Waive {
    fn run(&self, context: &mut Context) -> Outcome {
        let world = &mut context.world;
        let rule = rule_named(&self.rule)?;
        let objects = match (&self.about, &self.object) {
            (Some(about), None) => problems(world, rule, about)?.into_iter().map(|problem| problem.object).collect(),
            (None, Some(object)) => vec![object.clone()],
            _ => return refuse("give either `about` or `object`"),
        };
        if rule.severity() == Severity::Error {
            return refuse(format!("{} is an error, and only a warning can be waived", rule.name()));
        }
        let waivers = Waivers::of(world);
        for object in objects {
            // The file is named after what it waives, so that two branches that both waive it agree.
            let bits =
                format!("{} {object}", self.rule).bytes().fold(0, |bits, byte| hash::mix(bits ^ u64::from(byte)));
            let id = waivers.find(rule, &object).unwrap_or(WaiverId::from_bits(bits));
            let waiver = Waiver { rule: self.rule.clone(), object, reason: self.reason.clone() };
            store::put(world, DocumentKey::Waiver(id), Document::Waiver(waiver.into()))?;
        }
        Ok(())
    }
}

/// Applies the quick fix of each problem of a rule whose message holds some text.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ApplyFix {
    pub rule: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub about: String,
    /// The label of the fix, where a problem has several.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fix: Option<String>,
}

impl Command for ApplyFix {
    fn run(&self, context: &mut Context) -> Outcome {
        let mut fixing = Context::new(context.world.planet(), Cursor::default());
        let found = problems(&fixing.world, rule_named(&self.rule)?, &self.about)?;
        for problem in found.iter().filter(|problem| problem.waiver.is_none()) {
            let offered: Vec<_> =
                problem.fixes.iter().filter(|fix| self.fix.as_ref().is_none_or(|label| label == fix.label)).collect();
            let labels = || problem.fixes.iter().map(|fix| format!("{:?}", fix.label)).collect::<Vec<_>>().join(" or ");
            let batch = match offered[..] {
                [only] => only.commands(&fixing.world)?,
                _ if problem.fixes.is_empty() => {
                    return refuse(format!("this problem has no quick fix: {}", problem.message));
                }
                _ => return refuse(format!("give `fix` as {} for this problem: {}", labels(), problem.message)),
            };
            fixing.cursor = batch.cursor.unwrap_or_default();
            batch.commands.iter().try_for_each(|command| command.execute(&mut fixing))?;
        }
        context.world = match context.world.shown_vessel() {
            Some(vessel) => fixing.world.only_vessel(PlacementId::default(), vessel)?,
            None => fixing.world,
        };
        Ok(())
    }
}

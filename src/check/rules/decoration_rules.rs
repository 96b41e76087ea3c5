//! Decoration rules that are switched on but can never put a tile.

use crate::check::interface::{Check, Each, Found};
use crate::check::problem::{Problem, Rule};
use crate::check::survey::Survey;
use crate::world::{Document, DocumentKey};

const RULE_CANNOT_WORK: Rule = Rule::warning("rule-cannot-work");

pub const CHECK: Check = Check { rules: &[RULE_CANNOT_WORK], passes: &[Each::Document(check)] };

fn check(survey: &Survey, key: &DocumentKey, document: &Document) -> Found {
    let (DocumentKey::Rule(id), Document::Rule(rule)) = (key, document) else { return Ok(Vec::new()) };
    let problem = |fault| {
        Problem::new(RULE_CANNOT_WORK, format!("rule:{id}"), format!("The rule {:?} does nothing. {fault}", rule.name))
    };
    Ok(rule.fault(survey.catalog()).filter(|_| !rule.off).map(problem).into_iter().collect())
}

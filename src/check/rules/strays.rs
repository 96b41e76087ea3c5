//! A `.ron` file that is left out of the world because of its name.

use crate::check::interface::{Check, Each, Found};
use crate::check::problem::{Problem, Rule};
use crate::check::survey::Survey;
use crate::edit::commands::RenameStray;
use crate::edit::primitives::strays::{self, Verdict};
use crate::world::{Document, DocumentKey};

const STRAY_FILE: Rule = Rule::warning("stray-file");

pub const CHECK: Check = Check { rules: &[STRAY_FILE], passes: &[Each::Document(check)] };

fn check(survey: &Survey, key: &DocumentKey, document: &Document) -> Found {
    let (DocumentKey::Stray(path), Document::Stray(stray)) = (key, document) else { return Ok(Vec::new()) };
    if path.is_set_aside() {
        return Ok(Vec::new());
    }
    let is_taken = |key: &DocumentKey| survey.has(key.clone());
    let (advice, label) = match strays::identify(path, stray, is_taken) {
        Verdict::Holds(key, _) => (format!("It should be {key}"), "Rename it"),
        Verdict::CopyOf(key) => (format!("It is another version of {key}"), "Set it aside"),
        Verdict::Unusable(cause) => (cause, "Set it aside"),
    };
    let message = format!("{key} is left out of the world because of its name. {advice}");
    let rename = RenameStray(key.path());
    Ok(vec![Problem::new(STRAY_FILE, format!("file:{key}"), message).with_fix(label, move |_| Ok(rename.clone()))])
}

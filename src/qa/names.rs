//! Finding things by the names that people type, and suggesting what a mistyped name may have meant.

use std::collections::BTreeSet;

/// The most names or ids that a message offers.
const MOST_OFFERED: usize = 5;
/// Up to this many names are listed in full when none is near.
const FEW: usize = 10;
/// The least likeness, from 0 to 1, at which a name is offered.
const NEAR: f64 = 0.5;
/// A name is offered only if its likeness is within this of the best one's.
const NEARLY_BEST: f64 = 0.2;
/// Comparing two names costs the product of their lengths, so only their starts are compared.
const LETTERS_COMPARED: usize = 64;

/// Finds the one candidate whose name or id is `wanted`. Each is an id, a name and the value to return.
pub fn find<T>(what: &str, wanted: &str, candidates: Vec<(impl ToString, &str, T)>) -> Result<T, String> {
    let (mut found, others): (Vec<_>, Vec<_>) =
        candidates.into_iter().partition(|(id, name, _)| *name == wanted || id.to_string() == wanted);
    match found.len() {
        1 => Ok(found.remove(0).2),
        0 if others.is_empty() => Err(format!("no {what} is named {wanted:?}: this world has none")),
        0 => Err(format!("no {what} is named {wanted:?}{}", suggest(wanted, others.iter().map(|(_, name, _)| name)))),
        count => {
            let ids = Vec::from_iter(found.iter().take(MOST_OFFERED).map(|(id, ..)| id.to_string())).join(", ");
            let rest = if count > MOST_OFFERED { format!(" and {} more", count - MOST_OFFERED) } else { String::new() };
            Err(format!("more than one {what} is named {wanted:?}: give one of the ids {ids}{rest}"))
        }
    }
}

/// The end of a message about a name that is not among `known`, such as `. Did you mean "Hut" or "Hut 2"?`.
///
/// If no name is near, it lists them all when they are few, and is empty otherwise.
pub fn suggest(wanted: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let known = Vec::from_iter(known);
    let known: BTreeSet<&str> = known.iter().map(AsRef::as_ref).filter(|name| !name.is_empty()).collect();
    let wanted = comparable(wanted);
    let mut ranked = Vec::from_iter(known.iter().map(|&name| (likeness(&wanted, &comparable(name)), name)));
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let least = ranked.first().map_or(NEAR, |(best, _)| NEAR.max(best - NEARLY_BEST));
    let near = ranked.iter().take(MOST_OFFERED).filter(|(likeness, _)| *likeness >= least);
    match &Vec::from_iter(near.map(|(_, name)| format!("{name:?}")))[..] {
        [] if known.is_empty() || known.len() > FEW => String::new(),
        [] => format!(". The names are {}", Vec::from_iter(known.iter().map(|name| format!("{name:?}"))).join(", ")),
        [only] => format!(". Did you mean {only}?"),
        [first @ .., last] => format!(". Did you mean {} or {last}?", first.join(", ")),
    }
}

/// Whether one name is the other with a slip of one letter. Numbering, as in `route2`, is not a slip.
pub fn is_slip(typed: &str, known: &str) -> bool {
    let [typed, known] = [typed, known].map(comparable);
    known.chars().count() >= 4
        && !typed.ends_with(|letter: char| letter.is_ascii_digit())
        && strsim::damerau_levenshtein(&typed, &known) <= 1
}

fn comparable(name: &str) -> String {
    name.trim().chars().take(LETTERS_COMPARED).flat_map(char::to_lowercase).collect()
}

/// From 0 to 1. A name that is part of the other counts as near, however much longer the other is.
fn likeness(a: &str, b: &str) -> f64 {
    let by_edits = strsim::normalized_damerau_levenshtein(a, b);
    let is_part = a.len().min(b.len()) >= 3 && (a.contains(b) || b.contains(a));
    if is_part { NEAR + (1.0 - NEAR) * by_edits } else { by_edits }
}

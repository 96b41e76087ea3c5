//! Giving something that spans many chunks, such as a pipe network, to the task of just one of them.

use std::collections::BTreeSet;

use crate::edit::outcome::Outcome;

/// Everything that is joined to `first`, if `first` is the least of it.
///
/// The search tries the least first, and stops at anything less than `first`. So it is short for all the others.
pub fn led_by<T: Copy + Ord>(first: T, joined_to: impl Fn(T) -> Outcome<Vec<T>>) -> Outcome<Option<BTreeSet<T>>> {
    let mut found = BTreeSet::from([first]);
    let mut waiting = found.clone();
    while let Some(next) = waiting.pop_first() {
        if next < first {
            return Ok(None);
        }
        waiting.extend(joined_to(next)?.into_iter().filter(|&other| found.insert(other)));
    }
    Ok(Some(found))
}

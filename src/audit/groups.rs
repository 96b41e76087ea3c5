//! Gathering neighbours into groups.

use std::collections::BTreeSet;

/// Splits things into the groups that `beside` joins. It may name things that are not among them.
pub fn groups<T: Copy + Ord, I: IntoIterator<Item = T>>(
    things: impl IntoIterator<Item = T>,
    beside: impl Fn(T) -> I,
) -> Vec<Vec<T>> {
    let mut left = BTreeSet::from_iter(things);
    let mut found = Vec::new();
    while let Some(first) = left.pop_first() {
        let mut group = vec![first];
        let mut done = 0;
        while let Some(&next) = group.get(done) {
            group.extend(beside(next).into_iter().filter(|near| left.remove(near)));
            done += 1;
        }
        found.push(group);
    }
    found
}

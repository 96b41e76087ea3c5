//! Listing changes as text or JSON, with like ones grouped.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::changes::{Changed, Fate};
use crate::merge::{Change, Difference};
use crate::world::TileRect;

/// Fewer like changes than this are listed one by one.
const GROUP: usize = 4;
/// How many files of a group are named.
const NAMED: usize = 3;

/// Gathers the things that have the same key, where the first of them stands. One without a key stays alone.
fn grouped<'a, T, K: Ord>(things: &'a [T], key: impl Fn(&'a T) -> Option<K>) -> Vec<Vec<&'a T>> {
    let mut by_key = BTreeMap::<K, Vec<&T>>::new();
    for (key, thing) in things.iter().filter_map(|thing| Some((key(thing)?, thing))) {
        by_key.entry(key).or_default().push(thing);
    }
    let group = |thing: &'a T| match key(thing).and_then(|key| by_key.get(&key)).filter(|all| all.len() >= GROUP) {
        Some(all) => std::ptr::eq(all[0], thing).then(|| all.clone()),
        None => Some(vec![thing]),
    };
    things.iter().filter_map(group).collect()
}

fn fate_of(change: &Change) -> Fate {
    if let Change::OnlyIn(side) = change { side.of(Fate::Removed, Fate::Added) } else { Fate::Changed }
}

fn name(fate: Fate) -> &'static str {
    ["added", "removed", "changed"][fate as usize]
}

fn verb(fate: Fate, count: usize) -> String {
    let auxiliary = if count == 1 { "was" } else { "were" };
    if fate == Fate::Changed { name(fate).into() } else { format!("{auxiliary} {}", name(fate)) }
}

/// One difference, or several of one sort.
struct Line<'a>(Vec<&'a Difference>);

impl Line<'_> {
    fn all_of(file: &Changed, groups: bool) -> Vec<Line<'_>> {
        let found = grouped(&file.differences, |difference| {
            let is_a_thing = difference.change.cell_count().is_none();
            (groups && is_a_thing).then(|| (difference.sort.as_str(), fate_of(&difference.change)))
        });
        found.into_iter().map(Line).collect()
    }

    fn area(&self) -> Option<TileRect> {
        self.0.iter().filter_map(|difference| difference.area).reduce(TileRect::union)
    }

    /// The old value and the new, if all have the same.
    fn values(&self) -> Option<[String; 2]> {
        let change = &self.0[0].change;
        change
            .in_words()
            .filter(|_| fate_of(change) == Fate::Changed && self.0.iter().all(|other| other.change == *change))
    }

    fn in_words(&self) -> String {
        let Difference { what, sort, change, .. } = self.0[0];
        let fate = fate_of(change);
        let at = self.area().map_or(String::new(), |area| format!(" at {}", area.min));
        let within = self.area().map_or(String::new(), |area| format!(" in {}{at}", area.size()));
        let values = self.values().map(|[old, new]| format!("{old} → {new}"));
        match (self.0.len(), values, change.cell_count()) {
            (1, Some(values), Some(count)) => {
                format!("{what}: {count} cell{}{within}, {values}", if count == 1 { "" } else { "s" })
            }
            (1, Some(values), None) => format!("{what}: {values}"),
            (1, ..) if fate == Fate::Changed => format!("{} changed", if what.is_empty() { "it" } else { what }),
            (1, ..) => format!("{what}{at} {}", verb(fate, 1)),
            (count, values, _) => {
                let values = values.map_or(String::new(), |values| format!(", {values}"));
                format!("{sort}: {count} {}{within}{values}", verb(fate, count))
            }
        }
    }

    fn to_json(&self) -> Value {
        let first = self.0[0];
        let (old, new) = self.values().map(<(String, String)>::from).unzip();
        json!({
            "what": if self.0.len() == 1 { &first.what } else { &first.sort }, "change": name(fate_of(&first.change)),
            "count": first.change.cell_count().unwrap_or(self.0.len()), "floor": first.floor,
            "area": self.area().map(|area| [area.min.x, area.min.y, area.size().width, area.size().height]),
            "old": old, "new": new, "text": self.in_words(),
        })
    }
}

/// A heading for each file, with its changes under it. The files that one folder gains or loses are grouped too.
pub fn in_words(files: &[Changed], groups: bool) -> String {
    fn folder(file: &Changed) -> &str {
        file.path.rsplit_once('/').map_or("", |(folder, _)| folder)
    }
    let mut lines = Vec::new();
    for group in grouped(files, |file| (groups && file.fate != Fate::Changed).then(|| (folder(file), file.fate))) {
        let first = group[0];
        let verb = verb(first.fate, group.len());
        if group.len() == 1 {
            lines.push(format!("{} {verb} ({})", first.title, first.path));
            lines.extend(Line::all_of(first, groups).iter().map(|line| format!("  {}", line.in_words())));
        } else {
            let named = Vec::from_iter(group.iter().take(NAMED).map(|file| file.title.as_str())).join(", ");
            lines.push(format!("{named} and {} more {verb} ({}/)", group.len() - NAMED, folder(first)));
        }
    }
    lines.join("\n")
}

/// It lists every file.
pub fn to_json(files: &[Changed], groups: bool) -> Value {
    let listed = files.iter().map(|file| {
        let changes = Vec::from_iter(Line::all_of(file, groups).iter().map(Line::to_json));
        json!({"path": file.path, "title": file.title, "change": name(file.fate), "changes": changes})
    });
    json!({"differs": !files.is_empty(), "files": Vec::from_iter(listed)})
}

//! Walking three versions of a value together, and asking which side to take wherever both changed it.
//!
//! Without a base every difference is asked about, so the same walk also lists and settles them.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::Serialize;

use super::difference::{Change, Difference, Side};
use crate::world::geometry::{Floor, Grid, GridValue, TilePos, TileRect};
use crate::world::ids::PrefabId;

const LONGEST_VALUE: usize = 60;

/// One part of the path to a value inside a document, such as a field or a floor.
#[derive(Default)]
pub struct Step {
    pub id: String,
    pub words: String,
    /// What it has in common with others of its sort, where its words name one in particular.
    pub sort: Option<String>,
    pub floor: Option<Floor>,
    pub area: Option<TileRect>,
}

impl Step {
    pub fn named(name: impl ToString) -> Self {
        Self { id: name.to_string(), words: name.to_string(), ..Self::default() }
    }

    /// Keeps the step in the id of a difference, but leaves it out of the description.
    pub fn unnamed(self) -> Self {
        Self { words: String::new(), ..self }
    }
}

/// The common ancestor of a value, if there is one, and the two versions that were made from it.
pub struct Versions<'a, T> {
    pub base: Option<&'a T>,
    pub ours: &'a T,
    pub theirs: &'a T,
}

impl<T> Clone for Versions<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Versions<'_, T> {}

impl<'a, T> Versions<'a, T> {
    pub fn map<U>(self, part: impl Fn(&'a T) -> &'a U) -> Versions<'a, U> {
        Versions { base: self.base.map(&part), ours: part(self.ours), theirs: part(self.theirs) }
    }

    /// Computes a value from each version, and calls `walk` with the three results.
    pub fn with<U, R>(self, derive: impl Fn(&'a T) -> U, walk: impl FnOnce(Versions<U>) -> R) -> R {
        walk(Versions { base: self.base.map(&derive).as_ref(), ours: &derive(self.ours), theirs: &derive(self.theirs) })
    }

    /// The side to take, unless both changed it differently.
    pub fn uncontested_side(self) -> Option<Side>
    where
        T: PartialEq,
    {
        if self.base == Some(self.theirs) || self.ours == self.theirs {
            Some(Side::Ours)
        } else {
            (self.base == Some(self.ours)).then_some(Side::Theirs)
        }
    }
}

/// How to treat a key that one version of a map lacks.
pub enum Absent<'a, V> {
    /// The entry does not exist. If both sides add it, they have no common ancestor.
    Nothing,
    /// The entry does not exist. If both sides add it, this value is their common ancestor.
    StartsFrom(&'a V),
    /// A missing entry means this value.
    Empty(&'a V),
}

/// The state of a merge: where in the document it is, and who decides conflicts.
pub struct Walk<'a> {
    trail: Vec<Step>,
    choose: &'a mut dyn FnMut(Difference) -> Side,
    pub name_of: &'a dyn Fn(PrefabId) -> String,
}

fn in_words(value: &impl Serialize) -> String {
    let text = ron::to_string(value).unwrap_or_default();
    let text = text.strip_prefix("Some(").and_then(|text| text.strip_suffix(')')).unwrap_or(&text);
    text.char_indices().nth(LONGEST_VALUE).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]))
}

impl<'a> Walk<'a> {
    pub fn new(choose: &'a mut dyn FnMut(Difference) -> Side, name_of: &'a dyn Fn(PrefabId) -> String) -> Self {
        Self { trail: Vec::new(), choose, name_of }
    }

    pub fn within<R>(&mut self, step: Step, walk: impl FnOnce(&mut Self) -> R) -> R {
        self.trail.push(step);
        let result = walk(self);
        self.trail.pop();
        result
    }

    fn ask(&mut self, change: Change) -> Side {
        let joined = |part: fn(&Step) -> &str, between| {
            self.trail.iter().map(part).filter(|part| !part.is_empty()).collect::<Vec<_>>().join(between)
        };
        (self.choose)(Difference {
            id: joined(|step| &step.id, "/"),
            what: joined(|step| &step.words, ", "),
            sort: joined(|step| step.sort.as_ref().unwrap_or(&step.words), ", "),
            floor: self.trail.iter().find_map(|step| step.floor),
            area: self.trail.iter().find_map(|step| step.area),
            change,
        })
    }

    /// Merges one part of a value. `merge` is called only if both sides changed it.
    pub fn part<T: Clone + PartialEq>(
        &mut self,
        step: Step,
        versions: Versions<T>,
        merge: impl FnOnce(&mut Self, Versions<T>) -> T,
    ) -> T {
        match versions.uncontested_side() {
            Some(side) => side.of(versions.ours, versions.theirs).clone(),
            None => self.within(step, |walk| merge(walk, versions)),
        }
    }

    /// Takes one side's value whole, and shows both values in the difference.
    pub fn value<T: Clone + Serialize>(&mut self, versions: Versions<T>) -> T {
        self.value_shown_as(versions, |value| value)
    }

    /// Like [`Self::value`], but the difference shows only a part of each value.
    pub fn value_shown_as<T: Clone, U: Serialize>(&mut self, versions: Versions<T>, shown: fn(&T) -> &U) -> T {
        let values = [versions.ours, versions.theirs].map(shown).map(in_words);
        self.ask(Change::Value(values)).of(versions.ours, versions.theirs).clone()
    }

    /// Takes one side's value whole, for a value that is too large to show.
    pub fn whole<T: Clone>(&mut self, versions: Versions<T>) -> T {
        self.ask(Change::Whole).of(versions.ours, versions.theirs).clone()
    }

    /// Merges a map entry by entry.
    pub fn entries<K: Ord + Clone, V: Clone + PartialEq>(
        &mut self,
        versions: Versions<BTreeMap<K, V>>,
        absent: Absent<V>,
        step: impl Fn(&K, &V) -> Step,
        merge: impl Fn(&mut Self, Versions<V>) -> V,
    ) -> BTreeMap<K, V> {
        let (empty, start) = match absent {
            Absent::Nothing => (None, None),
            Absent::StartsFrom(start) => (None, Some(start)),
            Absent::Empty(empty) => (Some(empty), None),
        };
        let mut merged = BTreeMap::new();
        for (key, either) in versions.theirs.iter().chain(versions.ours).collect::<BTreeMap<_, _>>() {
            let base = versions.base.map(|base| base.get(key).or(empty));
            let [ours, theirs] = [versions.ours, versions.theirs].map(|side| side.get(key).or(empty));
            let value = match (
                Versions { base: base.as_ref(), ours: &ours, theirs: &theirs }.uncontested_side(),
                ours.zip(theirs),
            ) {
                (Some(side), _) => side.of(ours, theirs).cloned(),
                (None, Some((ours, theirs))) => {
                    let base = base.and_then(|base| base.or(start));
                    Some(self.within(step(key, either), |walk| merge(walk, Versions { base, ours, theirs })))
                }
                (None, None) => {
                    let change = Change::OnlyIn(if ours.is_some() { Side::Ours } else { Side::Theirs });
                    self.within(step(key, either), |walk| walk.ask(change)).of(ours, theirs).cloned()
                }
            };
            merged.extend(value.filter(|value| Some(value) != empty).map(|value| (key.clone(), value)));
        }
        merged
    }

    /// Merges a map whose values are each taken whole.
    pub fn values<K: Ord + Clone + fmt::Display, V: Clone + PartialEq + Serialize>(
        &mut self,
        versions: Versions<BTreeMap<K, V>>,
    ) -> BTreeMap<K, V> {
        let keys: BTreeSet<_> = versions.ours.keys().chain(versions.theirs.keys()).collect();
        let value = |key: &K| {
            let value = versions
                .with(|map| map.get(key).cloned(), |versions| self.part(Step::named(key), versions, Self::value));
            Some((key.clone(), value?))
        };
        keys.into_iter().filter_map(value).collect()
    }

    /// Merges a list by its items' keys. An item that one side added stays after the item that it followed there.
    pub fn list<K: Ord + Clone + fmt::Display + Serialize, V: Clone + PartialEq>(
        &mut self,
        versions: Versions<Vec<V>>,
        key: impl Fn(&V) -> &K,
        merge: impl Fn(&mut Self, Versions<V>) -> V,
    ) -> Vec<V> {
        let by_key =
            |list: &Vec<V>| list.iter().map(|item| (key(item).clone(), item.clone())).collect::<BTreeMap<_, _>>();
        let (mut items, common) = versions.with(by_key, |maps| {
            let is_common =
                |key: &&K| maps.theirs.contains_key(key) && maps.base.is_none_or(|base| base.contains_key(key));
            let common: BTreeSet<_> = maps.ours.keys().filter(is_common).cloned().collect();
            let step = |key: &K, _: &V| Step { sort: Some(String::new()), ..Step::named(key) };
            (self.entries(maps, Absent::Nothing, step, merge), common)
        });
        let order =
            |list: &Vec<V>| list.iter().map(&key).filter(|key| common.contains(key)).cloned().collect::<Vec<_>>();
        let mut order = versions.with(order, |orders| self.part(Step::named("order"), orders, Self::value));
        let mut placed = common;
        for list in [versions.theirs, versions.ours] {
            for (index, item) in list.iter().enumerate().filter(|(_, item)| placed.insert(key(item).clone())) {
                let before =
                    index.checked_sub(1).and_then(|before| order.iter().rposition(|held| held == key(&list[before])));
                order.insert(before.map_or(0, |before| before + 1), key(item).clone());
            }
        }
        order.iter().filter_map(|key| items.remove(key)).collect()
    }

    /// Merges a grid cell by cell. One cell is `scale` tiles across.
    pub fn grid<T: GridValue>(&mut self, versions: Versions<Grid<T>>, scale: i32) -> Grid<T> {
        let mut merged = versions.ours.clone();
        for bounds in versions.ours.differences(versions.theirs) {
            let mut conflicting = Vec::new();
            let mut pairs = BTreeMap::new();
            for pos in bounds.tiles() {
                match versions.with(|grid| grid.get(pos), |cells| cells.uncontested_side()) {
                    Some(side) => merged.set(pos, side.of(versions.ours, versions.theirs).get(pos).cloned()),
                    None => {
                        conflicting.push(pos);
                        *pairs.entry([versions.ours, versions.theirs].map(|grid| grid.get(pos))).or_default() += 1;
                    }
                }
            }
            let tiles = |&pos: &TilePos| TileRect::new(pos.scaled(scale), (scale, scale).into());
            let Some(area) = conflicting.iter().map(tiles).reduce(TileRect::union) else { continue };
            let words = |pair: [Option<&T>; 2]| pair.map(|cell| cell.map_or("nothing".into(), T::to_text));
            let change = Change::Cells(pairs.into_iter().map(|(pair, count)| (words(pair), count)).collect());
            let step = Step { id: bounds.min.chunk().to_string(), area: Some(area), ..Step::default() };
            if self.within(step, |walk| walk.ask(change)) == Side::Theirs {
                conflicting.into_iter().for_each(|pos| merged.set(pos, versions.theirs.get(pos).cloned()));
            }
        }
        merged
    }
}

//! Walking three versions of a value together, and asking which side to take wherever both changed it.
//!
//! Without a base every difference is asked about, so the same walk also lists and settles them.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::Serialize;

use crate::world::{Floor, Grid, GridValue, PrefabId, TilePos, TileRect};

const LONGEST_VALUE: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Ours,
    Theirs,
}

impl Side {
    pub fn of<T>(self, ours: T, theirs: T) -> T {
        if self == Self::Ours { ours } else { theirs }
    }
}

/// Each pair is ours, then theirs.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Value([String; 2]),
    OnlyIn(Side),
    /// How many cells hold each pair of values.
    Cells(BTreeMap<[String; 2], usize>),
    /// Too much to put in a line.
    Whole,
}

impl Change {
    /// Takes in the cells of another block.
    pub fn add(&mut self, other: &Self) {
        if let (Self::Cells(ours), Self::Cells(theirs)) = (self, other) {
            theirs.iter().for_each(|(pair, count)| *ours.entry(pair.clone()).or_default() += count);
        }
    }

    /// What each side has. Of cells, that is the commonest values.
    pub fn in_words(&self) -> Option<[String; 2]> {
        let commonest = |pairs: &BTreeMap<[String; 2], usize>, side: usize| {
            let mut counts = BTreeMap::<_, usize>::new();
            pairs.iter().for_each(|(pair, count)| *counts.entry(pair[side].as_str()).or_default() += count);
            let mut values = Vec::from_iter(counts.keys().copied());
            values.sort_by_key(|value| std::cmp::Reverse(counts[value]));
            values[..values.len().min(2)].join(", ") + if values.len() > 2 { "…" } else { "" }
        };
        match self {
            Self::Value(values) => Some(values.clone()),
            Self::OnlyIn(side) => Some(
                [Side::Ours, Side::Theirs].map(|each| if each == *side { "keeps it" } else { "deletes it" }.into()),
            ),
            Self::Cells(pairs) => Some([0, 1].map(|side| commonest(pairs, side))),
            Self::Whole => None,
        }
    }

    pub fn cell_count(&self) -> Option<usize> {
        if let Self::Cells(pairs) = self { Some(pairs.values().sum()) } else { None }
    }
}

/// One place in which two versions differ.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    /// The layers of one 32×32 block of a floor share it, so that they are settled together.
    pub id: String,
    /// In words, from the outside in.
    pub what: String,
    /// In the document's own floors and tiles.
    pub floor: Option<Floor>,
    pub area: Option<TileRect>,
    pub change: Change,
}

impl Difference {
    /// Each side's position, if this is where a copy or an entity stands.
    pub fn positions(&self) -> Option<[TilePos; 2]> {
        let Change::Value([ours, theirs]) = &self.change else { return None };
        self.id.ends_with("/at").then(|| Some([ron::from_str(ours).ok()?, ron::from_str(theirs).ok()?]))?
    }

    /// The same in the world's tiles, for a region whose corner is given.
    pub fn moved(self, by: TilePos) -> Self {
        let change = self.positions().map(|positions| Change::Value(positions.map(|at| format!("({})", at + by))));
        Self { area: self.area.map(|area| area.moved(by)), change: change.unwrap_or(self.change), ..self }
    }
}

/// One step into a document.
#[derive(Default)]
pub struct Step {
    pub id: String,
    pub words: String,
    pub floor: Option<Floor>,
    pub area: Option<TileRect>,
}

impl Step {
    pub fn named(name: impl ToString) -> Self {
        Self { id: name.to_string(), words: name.to_string(), ..Self::default() }
    }
}

pub struct Trio<'a, T> {
    pub base: Option<&'a T>,
    pub ours: &'a T,
    pub theirs: &'a T,
}

impl<T> Clone for Trio<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Trio<'_, T> {}

impl<'a, T> Trio<'a, T> {
    pub fn map<U>(self, part: impl Fn(&'a T) -> &'a U) -> Trio<'a, U> {
        Trio { base: self.base.map(&part), ours: part(self.ours), theirs: part(self.theirs) }
    }

    /// Lends a walk versions that have to be worked out.
    pub fn with<U, R>(self, derive: impl Fn(&'a T) -> U, walk: impl FnOnce(Trio<U>) -> R) -> R {
        walk(Trio { base: self.base.map(&derive).as_ref(), ours: &derive(self.ours), theirs: &derive(self.theirs) })
    }

    /// The side to take, unless both changed it differently.
    pub fn plain_choice(self) -> Option<Side>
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

/// What it means that a map has no entry.
pub enum Absent<'a, V> {
    /// There is no such thing. Two that were added under one key have nothing in common.
    Nothing,
    /// There is no such thing, but one that is added starts from this.
    Unmade(&'a V),
    /// It is the same as this.
    Empty(&'a V),
}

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
            floor: self.trail.iter().find_map(|step| step.floor),
            area: self.trail.iter().find_map(|step| step.area),
            change,
        })
    }

    pub fn part<T: Clone + PartialEq>(
        &mut self,
        step: Step,
        trio: Trio<T>,
        blend: impl FnOnce(&mut Self, Trio<T>) -> T,
    ) -> T {
        match trio.plain_choice() {
            Some(side) => side.of(trio.ours, trio.theirs).clone(),
            None => self.within(step, |walk| blend(walk, trio)),
        }
    }

    /// A value that is one side's or the other's.
    pub fn value<T: Clone + Serialize>(&mut self, trio: Trio<T>) -> T {
        self.ask(Change::Value([trio.ours, trio.theirs].map(in_words))).of(trio.ours, trio.theirs).clone()
    }

    pub fn whole<T: Clone>(&mut self, trio: Trio<T>) -> T {
        self.ask(Change::Whole).of(trio.ours, trio.theirs).clone()
    }

    pub fn entries<K: Ord + Clone, V: Clone + PartialEq>(
        &mut self,
        trio: Trio<BTreeMap<K, V>>,
        absent: Absent<V>,
        step: impl Fn(&K, &V) -> Step,
        blend: impl Fn(&mut Self, Trio<V>) -> V,
    ) -> BTreeMap<K, V> {
        let (empty, unmade) = match absent {
            Absent::Nothing => (None, None),
            Absent::Unmade(start) => (None, Some(start)),
            Absent::Empty(empty) => (Some(empty), None),
        };
        let mut merged = BTreeMap::new();
        for (key, either) in trio.theirs.iter().chain(trio.ours).collect::<BTreeMap<_, _>>() {
            let (base, [ours, theirs]) = (
                trio.base.map(|base| base.get(key).or(empty)),
                [trio.ours, trio.theirs].map(|side| side.get(key).or(empty)),
            );
            let value =
                match (Trio { base: base.as_ref(), ours: &ours, theirs: &theirs }.plain_choice(), ours.zip(theirs)) {
                    (Some(side), _) => side.of(ours, theirs).cloned(),
                    (None, Some((ours, theirs))) => {
                        let base = base.and_then(|base| base.or(unmade));
                        Some(self.within(step(key, either), |walk| blend(walk, Trio { base, ours, theirs })))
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

    /// A map of plain values.
    pub fn values<K: Ord + Clone + fmt::Display, V: Clone + PartialEq + Serialize>(
        &mut self,
        trio: Trio<BTreeMap<K, V>>,
    ) -> BTreeMap<K, V> {
        let keys: BTreeSet<_> = trio.ours.keys().chain(trio.theirs.keys()).collect();
        let value = |key: &K| {
            let value = trio.with(|map| map.get(key).cloned(), |trio| self.part(Step::named(key), trio, Self::value));
            Some((key.clone(), value?))
        };
        keys.into_iter().filter_map(value).collect()
    }

    /// A list whose items have keys. Each item that only some versions hold stays after the one that it followed.
    pub fn list<K: Ord + Clone + fmt::Display + Serialize, V: Clone + PartialEq>(
        &mut self,
        trio: Trio<Vec<V>>,
        key: impl Fn(&V) -> &K,
        blend: impl Fn(&mut Self, Trio<V>) -> V,
    ) -> Vec<V> {
        let by_key =
            |list: &Vec<V>| list.iter().map(|item| (key(item).clone(), item.clone())).collect::<BTreeMap<_, _>>();
        let (mut items, common) = trio.with(by_key, |maps| {
            let is_common =
                |key: &&K| maps.theirs.contains_key(key) && maps.base.is_none_or(|base| base.contains_key(key));
            let common: BTreeSet<_> = maps.ours.keys().filter(is_common).cloned().collect();
            (self.entries(maps, Absent::Nothing, |key, _| Step::named(key), blend), common)
        });
        let order =
            |list: &Vec<V>| list.iter().map(&key).filter(|key| common.contains(key)).cloned().collect::<Vec<_>>();
        let mut order = trio.with(order, |orders| self.part(Step::named("order"), orders, Self::value));
        let mut placed = common;
        for list in [trio.theirs, trio.ours] {
            for (index, item) in list.iter().enumerate().filter(|(_, item)| placed.insert(key(item).clone())) {
                let before =
                    index.checked_sub(1).and_then(|before| order.iter().rposition(|held| held == key(&list[before])));
                order.insert(before.map_or(0, |before| before + 1), key(item).clone());
            }
        }
        order.iter().filter_map(|key| items.remove(key)).collect()
    }

    /// Cell by cell, where a cell is `scale` tiles across.
    pub fn grid<T: GridValue>(&mut self, trio: Trio<Grid<T>>, scale: i32) -> Grid<T> {
        let mut merged = trio.ours.clone();
        for bounds in trio.ours.differences(trio.theirs) {
            let (mut disputed, mut pairs) = (Vec::new(), BTreeMap::new());
            for pos in bounds.tiles() {
                match trio.with(|grid| grid.get(pos), |cells| cells.plain_choice()) {
                    Some(side) => merged.set(pos, side.of(trio.ours, trio.theirs).get(pos).cloned()),
                    None => {
                        disputed.push(pos);
                        *pairs.entry([trio.ours, trio.theirs].map(|grid| grid.get(pos))).or_default() += 1;
                    }
                }
            }
            let tiles = |&pos: &TilePos| TileRect::new(pos.scaled(scale), (scale, scale).into());
            let Some(area) = disputed.iter().map(tiles).reduce(TileRect::union) else { continue };
            let words = |pair: [Option<&T>; 2]| pair.map(|cell| cell.map_or("nothing".into(), T::to_text));
            let change = Change::Cells(pairs.into_iter().map(|(pair, count)| (words(pair), count)).collect());
            let step = Step { id: bounds.min.chunk().to_string(), area: Some(area), ..Step::default() };
            if self.within(step, |walk| walk.ask(change)) == Side::Theirs {
                disputed.into_iter().for_each(|pos| merged.set(pos, trio.theirs.get(pos).cloned()));
            }
        }
        merged
    }
}

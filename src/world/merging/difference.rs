//! How two versions of a document differ in one place.

use std::collections::BTreeMap;

use crate::world::geometry::{Floor, TilePos, TileRect};

/// One of the two versions that are merged or compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Side {
    /// The version in this working copy.
    Ours,
    /// The version that is merged in.
    Theirs,
}

impl Side {
    /// Picks this side's value.
    pub fn of<T>(self, ours: T, theirs: T) -> T {
        if self == Self::Ours { ours } else { theirs }
    }
}

/// What differs. Each pair holds our value, then theirs.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// One value differs. Both are given as text.
    Value([String; 2]),
    /// Only one side has the entry.
    OnlyIn(Side),
    /// How many cells hold each pair of values.
    Cells(BTreeMap<[String; 2], usize>),
    /// The difference is too large to describe in one line.
    Whole,
}

impl Change {
    /// Adds the cell counts of another block to this one.
    pub fn add(&mut self, other: &Self) {
        if let (Self::Cells(ours), Self::Cells(theirs)) = (self, other) {
            theirs.iter().for_each(|(pair, count)| *ours.entry(pair.clone()).or_default() += count);
        }
    }

    /// Describes each side's value. For cells, it names the two most common values.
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

    /// How many cells differ, if the difference is in a grid.
    pub fn cell_count(&self) -> Option<usize> {
        if let Self::Cells(pairs) = self { Some(pairs.values().sum()) } else { None }
    }
}

/// One place in which two versions differ.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    /// Identifies the place. All layers of one 32×32 block of a floor share an id, so they are resolved together.
    pub id: String,
    /// The place in words, from the outermost part to the innermost.
    pub what: String,
    /// The same without the names of single things, so that like differences have the same words.
    pub sort: String,
    /// The floor, as the document numbers it.
    pub floor: Option<Floor>,
    /// The tiles, in the document's own coordinates.
    pub area: Option<TileRect>,
    /// What differs there.
    pub change: Change,
}

impl Difference {
    /// Each side's position, if the difference is in the position of an instance or an entity.
    pub fn positions(&self) -> Option<[TilePos; 2]> {
        let Change::Value([ours, theirs]) = &self.change else { return None };
        self.id.ends_with("/at").then(|| Some([ron::from_str(ours).ok()?, ron::from_str(theirs).ok()?]))?
    }

    /// Converts a difference in a region to world coordinates, given the region's north-west corner.
    pub fn moved(self, by: TilePos) -> Self {
        let change = self.positions().map(|positions| Change::Value(positions.map(|at| format!("({})", at + by))));
        Self { area: self.area.map(|area| area.moved(by)), change: change.unwrap_or(self.change), ..self }
    }
}

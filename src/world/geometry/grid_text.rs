//! A grid as text: a legend, and rows of runs such as `"4*. 10*wb gr"`. A row that starts west of 0 begins as `"-4*."`.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::coords::{TilePos, TileSize};
use super::floor::Height;
use super::grid::Grid;
use crate::world::ids::Key;
use crate::world::text::{count_blocks, unique_map};

const NOTHING: &str = ".";
/// The longest side of a stored grid, in cells.
pub(crate) const MAX_GRID_SIDE: i32 = 1024;
/// The most 32×32 blocks that a prefab or a region may hold, over all its layers and floors.
pub(crate) const MAX_BLOCKS: usize = 60_000;

/// A value that a [`Grid`] can hold when it is stored. A stored grid has a legend, and rows of symbols from it.
pub trait GridValue: Clone + Ord {
    /// The value as the legend spells it.
    fn to_text(&self) -> String;
    /// Reads what [`Self::to_text`] wrote, or says what is wrong with the text.
    fn from_text(text: &str) -> Result<Self, String>;
    /// A short symbol that depends on the value alone, so that adding a value rewrites no other row.
    fn symbol(&self) -> String;
}

impl GridValue for Key {
    fn to_text(&self) -> String {
        self.to_string()
    }

    fn from_text(text: &str) -> Result<Self, String> {
        text.parse()
    }

    fn symbol(&self) -> String {
        let (kind, detail) = self.as_str().rsplit_once('_').unwrap_or(("", self.as_str()));
        let symbol: String =
            kind.chars().take(2).chain(detail.chars().take(if kind.is_empty() { 3 } else { 2 })).collect();
        if symbol.is_empty() { self.to_string() } else { symbol }
    }
}

impl GridValue for Height {
    fn to_text(&self) -> String {
        self.steps().to_string()
    }

    fn from_text(text: &str) -> Result<Self, String> {
        text.trim().parse::<i32>().map_err(|_| format!("{text:?} is not a height from 0 to 5"))?.try_into()
    }

    fn symbol(&self) -> String {
        format!("h{}", self.steps())
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Grid", default, deny_unknown_fields)]
struct GridText {
    #[serde(deserialize_with = "unique_map")]
    legend: BTreeMap<String, String>,
    #[serde(deserialize_with = "unique_map")]
    rows: BTreeMap<i32, String>,
}

fn push_run(row: &mut String, length: i32, symbol: &str) {
    if !row.is_empty() {
        row.push(' ');
    }
    if length != 1 {
        _ = write!(row, "{length}*");
    }
    row.push_str(symbol);
}

impl<T: GridValue> Serialize for Grid<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let runs = self.runs();
        let mut text = GridText::default();
        let mut symbols = BTreeMap::new();
        for value in runs.values().flatten().map(|&(_, _, value)| value).collect::<BTreeSet<_>>() {
            let stem = value.symbol();
            let mut symbol = stem.clone();
            let mut rival = 1;
            while text.legend.contains_key(&symbol) {
                rival += 1;
                symbol = format!("{stem}~{rival}");
            }
            text.legend.insert(symbol.clone(), value.to_text());
            symbols.insert(value, symbol);
        }
        for (y, runs) in runs {
            let mut row = String::new();
            let mut x = 0;
            for (start, length, value) in runs {
                if start != x {
                    push_run(&mut row, start - x, NOTHING);
                }
                push_run(&mut row, length, &symbols[value]);
                x = start + length;
            }
            text.rows.insert(y, row);
        }
        text.serialize(serializer)
    }
}

impl<T: GridValue> Grid<T> {
    /// Says what is wrong if it has cells outside the largest prefab, counted from the north-west corner.
    pub(crate) fn validate(&self) -> Result<(), String> {
        let bounds = TileSize::new(MAX_GRID_SIDE, MAX_GRID_SIDE).rect();
        if self.blocks().all(|block| bounds.contains(block.origin())) {
            return Ok(());
        }
        Err(format!(
            "a grid has cells outside its {MAX_GRID_SIDE} rows and columns, which start at the north-west corner"
        ))
    }
}

fn read_row<T: GridValue>(grid: &mut Grid<T>, legend: &BTreeMap<&str, T>, y: i32, row: &str) -> Result<(), String> {
    let limit = MAX_GRID_SIDE;
    // A prefab's edges can move by one whole side from where they began.
    let stored = -limit..2 * limit;
    if !stored.contains(&y) {
        return Err(format!("it is outside the limit of {limit} rows"));
    }
    let mut x = 0;
    for (index, run) in row.split_whitespace().enumerate() {
        let (count, symbol) = run.split_once('*').unwrap_or(("1", run));
        let is_allowed = |&length: &i64| length >= 0 || index == 0 && symbol == NOTHING;
        let length = count.parse().ok().filter(is_allowed);
        let length = length.ok_or_else(|| format!("{run:?} is not a run like \"4*{symbol}\""))?;
        let length = i32::try_from(length).ok().filter(|length| (stored.start - x..=stored.end - x).contains(length));
        let length = length.ok_or_else(|| format!("it is longer than the limit of {limit} tiles"))?;
        if symbol != NOTHING {
            let value = legend.get(symbol).ok_or_else(|| format!("{symbol:?} is not in the legend"))?;
            grid.set_run(TilePos::new(x, y), length, Some(value.clone()));
        }
        x += length;
    }
    Ok(())
}

impl<'de, T: GridValue> Deserialize<'de> for Grid<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = GridText::deserialize(deserializer)?;
        let legend = text.legend.iter().map(|(symbol, value)| Ok((symbol.as_str(), T::from_text(value)?)));
        let legend = legend.collect::<Result<_, String>>().map_err(D::Error::custom)?;
        let mut grid = Self::default();
        for (&y, row) in &text.rows {
            read_row(&mut grid, &legend, y, row)
                .map_err(|cause| D::Error::custom(format!("row {y} of this grid: {cause}")))?;
        }
        // The limit is doubled because a file with a merge conflict holds two versions. 1024 blocks are for heights.
        if count_blocks(grid.block_count()) > 2 * (MAX_BLOCKS + 1024) {
            return Err(D::Error::custom(format!(
                "it paints more than the limit of {MAX_BLOCKS} blocks of 32×32 cells"
            )));
        }
        Ok(grid)
    }
}

//! The numbers that earlier exports into a folder gave to art. Keeping them keeps a game's own maps right.
//!
//! Entries are never removed, so a number is not given to other art after its tile is deleted.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::folder::Folder;

const FILE: &str = "tile_numbers.json";
/// Far more than any project has. It stops a damaged file from filling the memory.
const MAX_CELLS: u32 = 1 << 20;
/// Godot reads a cell's source as a signed 16-bit number, and a picture needs eight numbers, for the ways that it can be turned.
pub const SLOTS: u32 = 4096;

#[derive(Default, Serialize, Deserialize)]
pub struct Numbers {
    /// The cells of a page follow from it, so no number outlives a change to it.
    tile_size: u32,
    /// For each page and each picture of large art.
    slots: BTreeMap<String, u32>,
    /// By sheet and then by piece of art: its first cell in the sheet, and how many it has for its frames.
    cells: BTreeMap<String, BTreeMap<String, (u32, u32)>>,
    #[serde(skip)]
    taken: BTreeSet<u32>,
}

impl Numbers {
    pub fn read(folder: &Folder, tile_size: u32) -> Result<Self> {
        let cause = || format!("{} is damaged: restore it, or delete it to number the tiles afresh", folder.show(FILE));
        let earlier = folder.earlier(FILE)?.map(|bytes| Self::parse(&bytes).with_context(cause)).transpose()?;
        Ok(earlier.filter(|earlier| earlier.tile_size == tile_size).unwrap_or(Self { tile_size, ..Self::default() }))
    }

    fn parse(bytes: &[u8]) -> Result<Self> {
        let mut numbers: Self = serde_json::from_slice(bytes)?;
        numbers.taken = numbers.slots.values().copied().collect();
        ensure!(numbers.taken.len() == numbers.slots.len(), "two pictures have one slot");
        ensure!(numbers.taken.iter().all(|slot| (1..MAX_CELLS).contains(slot)), "a slot is out of range");
        for (sheet, pieces) in &numbers.cells {
            let mut runs = Vec::from_iter(pieces.values().copied());
            runs.sort_unstable();
            let mut end = 0;
            for (first, count) in runs {
                ensure!(first >= end, "two pieces of art in {sheet:?} have the cell {first}");
                end = first.saturating_add(count);
                ensure!(end <= MAX_CELLS, "the cell {first} of {sheet:?} is out of range");
            }
        }
        Ok(numbers)
    }

    pub fn write(&self, folder: &Folder) -> Result<()> {
        // One piece to a line, so that it diffs and merges well.
        folder.put(FILE, serde_json::to_string(self)?.replace("],\"", "],\n\"").replace(":{\"", ":{\n\"") + "\n")
    }

    /// A number above 0 for a page or a picture. It starts from a hash, so that it is the same in a new folder too.
    pub fn slot(&mut self, name: &str) -> u32 {
        if let Some(&slot) = self.slots.get(name) {
            return slot;
        }
        let wanted = 1 + crc32fast::hash(name.as_bytes()) % (SLOTS - 1);
        let slot = (wanted..SLOTS).chain(1..u32::MAX).find(|slot| !self.taken.contains(slot)).unwrap_or(u32::MAX);
        self.taken.insert(slot);
        self.slots.insert(name.into(), slot);
        slot
    }

    /// The first cell of a sheet after all that have been given out.
    pub fn end_of(&self, sheet: &str) -> u32 {
        let runs = self.cells.get(sheet).into_iter().flat_map(BTreeMap::values);
        runs.map(|(first, count)| first + count).max().unwrap_or(0)
    }

    pub fn cells_of(&self, sheet: &str, piece: &str) -> Option<Range<u32>> {
        self.cells.get(sheet)?.get(piece).map(|&(first, count)| first..first + count)
    }

    pub fn give(&mut self, sheet: &str, piece: String, cells: Range<u32>) {
        self.cells.entry(sheet.into()).or_default().insert(piece, (cells.start, cells.len() as u32));
    }
}

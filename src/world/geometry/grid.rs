//! A sparse grid whose clones share every block that they have not changed.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::coords::{CHUNK, ChunkPos, TilePos, TileRect};

const CELLS: usize = (CHUNK * CHUNK) as usize;

/// A sparse grid that holds a value on some tiles. Clones are cheap, because they share their unchanged blocks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T: Eq> {
    blocks: Arc<BTreeMap<ChunkPos, Arc<Block<T>>>>,
}

#[derive(Clone, Debug, Eq)]
struct Block<T: Eq> {
    /// Each value with the number of cells that hold it. Unused entries are recycled.
    palette: Vec<(T, u16)>,
    /// One more than an index into the palette, or 0 for nothing.
    cells: [u16; CELLS],
}

fn cell_index(pos: TilePos) -> usize {
    let local = pos.local();
    (local.y * CHUNK + local.x) as usize
}

impl<T: Eq> Block<T> {
    fn get(&self, index: usize) -> Option<&T> {
        Some(&self.palette[usize::from(self.cells[index].checked_sub(1)?)].0)
    }

    fn set(&mut self, cells: std::ops::Range<usize>, value: Option<T>) {
        for &old in self.cells[cells.clone()].iter().filter(|&&old| old != 0) {
            self.palette[usize::from(old) - 1].1 -= 1;
        }
        let entry = value.map_or(0, |value| {
            let known = self.palette.iter().position(|(held, _)| *held == value);
            let slot = known.unwrap_or_else(|| {
                if let Some(unused) = self.palette.iter().position(|&(_, uses)| uses == 0) {
                    self.palette[unused].0 = value;
                    return unused;
                }
                self.palette.push((value, 0));
                self.palette.len() - 1
            });
            self.palette[slot].1 += cells.len() as u16;
            slot as u16 + 1
        });
        self.cells[cells].fill(entry);
    }
}

impl<T: Eq> PartialEq for Block<T> {
    fn eq(&self, other: &Self) -> bool {
        (0..CELLS).all(|index| self.get(index) == other.get(index))
    }
}

impl<T: Eq> Default for Grid<T> {
    fn default() -> Self {
        Self { blocks: Arc::default() }
    }
}

impl<T: Clone + Eq> Grid<T> {
    /// Whether no tile holds a value.
    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    pub(crate) fn block_count(&self) -> usize {
        self.blocks.len()
    }

    /// Whether every cell of a block holds a value that passes a test.
    pub(crate) fn is_full_of(&self, block: ChunkPos, test: impl Fn(&T) -> bool) -> bool {
        let passing =
            self.blocks.get(&block).into_iter().flat_map(|block| &block.palette).filter(|(value, _)| test(value));
        passing.map(|&(_, uses)| usize::from(uses)).sum::<usize>() == CELLS
    }

    /// The 32×32 blocks that hold anything.
    pub(crate) fn blocks(&self) -> impl Iterator<Item = ChunkPos> {
        self.blocks.keys().copied()
    }

    /// The value on a tile, if any.
    pub fn get(&self, pos: TilePos) -> Option<&T> {
        self.blocks.get(&pos.chunk())?.get(cell_index(pos))
    }

    /// Sets the value on a tile, or removes it.
    pub fn set(&mut self, pos: TilePos, value: Option<T>) {
        if self.get(pos) != value.as_ref() {
            self.set_run(pos, 1, value);
        }
    }

    /// Sets `length` tiles eastward from `start`.
    pub(crate) fn set_run(&mut self, mut start: TilePos, length: i32, value: Option<T>) {
        let blocks = Arc::make_mut(&mut self.blocks);
        let end = start.x + length;
        while start.x < end {
            let count = (CHUNK - start.local().x).min(end - start.x);
            let empty = || Arc::new(Block { palette: Vec::new(), cells: [0; CELLS] });
            let block = Arc::make_mut(blocks.entry(start.chunk()).or_insert_with(empty));
            let first = cell_index(start);
            block.set(first..first + count as usize, value.clone());
            if block.palette.iter().all(|&(_, uses)| uses == 0) {
                blocks.remove(&start.chunk());
            }
            start.x += count;
        }
    }

    /// Every stored value with its tile.
    pub fn iter(&self) -> impl Iterator<Item = (TilePos, &T)> {
        self.blocks.iter().flat_map(|(pos, block)| {
            pos.rect().tiles().enumerate().filter_map(|(index, tile)| Some((tile, block.get(index)?)))
        })
    }

    /// Every distinct value of each block, with the first tile that holds it.
    pub(crate) fn samples(&self) -> impl Iterator<Item = (TilePos, &T)> {
        self.blocks.iter().flat_map(|(pos, block)| {
            (1..).zip(&block.palette).filter_map(|(entry, (value, _))| {
                let index = block.cells.iter().position(|&held| held == entry)? as i32;
                Some((pos.origin().offset(index % CHUNK, index / CHUNK), value))
            })
        })
    }

    /// A copy with each value changed, or dropped, and moved to another tile.
    pub(crate) fn mapped(&self, change: impl Fn(TilePos, &T) -> Option<(TilePos, T)>) -> Self {
        let mut mapped = Self::default();
        self.iter().filter_map(|(pos, value)| change(pos, value)).for_each(|(pos, value)| mapped.set(pos, Some(value)));
        mapped
    }

    /// Visits the stored tiles of `area`. `resolve` runs once for each distinct value of a block.
    pub(crate) fn visit<R: Copy>(&self, area: TileRect, resolve: impl Fn(&T) -> R, mut visit: impl FnMut(TilePos, R)) {
        for pos in area.chunks() {
            let Some(block) = self.blocks.get(&pos) else { continue };
            let resolved: Vec<R> = block.palette.iter().map(|(value, _)| resolve(value)).collect();
            let part = area.intersection(pos.rect());
            for y in part.min.y..part.max.y {
                for x in part.min.x..part.max.x {
                    let tile = TilePos::new(x, y);
                    if let Some(entry) = block.cells[cell_index(tile)].checked_sub(1) {
                        visit(tile, resolved[usize::from(entry)]);
                    }
                }
            }
        }
    }

    /// Each row's runs of equal values, from west to east, as (first column, length, value).
    pub(crate) fn runs(&self) -> BTreeMap<i32, Vec<(i32, i32, &T)>> {
        let mut rows = BTreeMap::<i32, Vec<(i32, i32, &T)>>::new();
        for (pos, block) in self.blocks.iter() {
            for (y, cells) in (pos.origin().y..).zip(block.cells.chunks(CHUNK as usize)) {
                let mut x = pos.origin().x;
                for run in cells.chunk_by(|a, b| a == b) {
                    let length = run.len() as i32;
                    if let Some(entry) = run[0].checked_sub(1) {
                        let value = &block.palette[usize::from(entry)].0;
                        let row = rows.entry(y).or_default();
                        match row.last_mut() {
                            Some((start, count, last)) if *start + *count == x && *last == value => *count += length,
                            _ => row.push((x, length, value)),
                        }
                    }
                    x += length;
                }
            }
        }
        rows
    }

    /// For each block in which the grids differ, the bounds of the difference.
    pub(crate) fn differences(&self, other: &Self) -> Vec<TileRect> {
        if Arc::ptr_eq(&self.blocks, &other.blocks) {
            return Vec::new();
        }
        let positions: BTreeSet<_> = self.blocks.keys().chain(other.blocks.keys()).collect();
        let differing = |pos: &ChunkPos| {
            let (ours, theirs) = (self.blocks.get(pos), other.blocks.get(pos));
            if ours.zip(theirs).is_some_and(|(ours, theirs)| Arc::ptr_eq(ours, theirs)) {
                return None;
            }
            let changed = |&(index, _): &(usize, TilePos)| {
                ours.and_then(|block| block.get(index)) != theirs.and_then(|block| block.get(index))
            };
            let tiles = pos.rect().tiles().enumerate().filter(changed);
            tiles.map(|(_, tile)| TileRect::single(tile)).reduce(TileRect::union)
        };
        positions.into_iter().filter_map(differing).collect()
    }

    /// The same values, moved.
    pub(crate) fn shifted(&self, by: TilePos) -> Self {
        let mut shifted = Self::default();
        for (y, runs) in self.runs() {
            for (x, length, value) in runs {
                shifted.set_run(TilePos::new(x, y) + by, length, Some(value.clone()));
            }
        }
        shifted
    }

    /// The part inside `area`.
    pub(crate) fn cropped(&self, area: TileRect) -> Self {
        self.mapped(|pos, value| area.contains(pos).then(|| (pos, value.clone())))
    }
}

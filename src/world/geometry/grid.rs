//! A sparse grid whose clones share every block that they have not changed.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::coords::{CHUNK, ChunkPos, TilePos, TileRect};
use super::palette_indices::PaletteIndices;

const CELLS: usize = (CHUNK * CHUNK) as usize;

/// A sparse grid that holds a value on some tiles. Clones are cheap, because they share their unchanged blocks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T: Eq> {
    blocks: Arc<BTreeMap<ChunkPos, Arc<Block<T>>>>,
}

#[derive(Clone, Debug)]
struct Block<T: Eq> {
    /// Each value with the number of cells that hold it. Unused entries are recycled.
    palette: Vec<(T, u16)>,
    /// One more than an index into the palette, or 0 for nothing.
    cells: PaletteIndices,
}

fn cell_index(pos: TilePos) -> usize {
    let local = pos.local();
    (local.y * CHUNK + local.x) as usize
}

impl<T: Eq> Block<T> {
    fn empty() -> Self {
        Self { palette: Vec::new(), cells: PaletteIndices::default() }
    }

    fn get(&self, index: usize) -> Option<&T> {
        Some(&self.palette[usize::from(self.cells.get(index).checked_sub(1)?)].0)
    }

    /// The cells that hold another value in `other`. An edited copy keeps its palette's order, so most of its rows
    /// can be passed over by their indices alone.
    fn differing_cells<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = usize> {
        let mut entries = self.palette.iter().zip(&other.palette);
        let palettes_agree = entries.all(|(ours, theirs)| ours.1 == 0 || theirs.1 == 0 || ours.0 == theirs.0);
        let rows = (0..CELLS).step_by(CHUNK as usize).map(|first| first..first + CHUNK as usize);
        let suspects =
            rows.filter(move |row| !(palettes_agree && self.cells.is_stored_like(&other.cells, row.clone())));
        suspects.flatten().filter(|&cell| self.get(cell) != other.get(cell))
    }

    fn set(&mut self, cells: std::ops::Range<usize>, value: Option<T>) {
        for old in cells.clone().map(|cell| self.cells.get(cell)).filter(|&old| old != 0) {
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
        self.cells.fill(cells, entry);
    }
}

impl<T: Eq> PartialEq for Block<T> {
    fn eq(&self, other: &Self) -> bool {
        self.differing_cells(other).next().is_none()
    }
}

impl<T: Eq> Eq for Block<T> {}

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

    /// Whether any tile of an area holds a value that passes a test.
    pub(crate) fn any_in(&self, area: TileRect, test: impl Fn(&T) -> bool) -> bool {
        area.chunks().filter_map(|pos| Some((pos, self.blocks.get(&pos)?))).any(|(pos, block)| {
            block.palette.iter().any(|(value, uses)| *uses > 0 && test(value))
                && area.intersection(pos.rect()).tiles().any(|tile| block.get(cell_index(tile)).is_some_and(&test))
        })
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
            let block = Arc::make_mut(blocks.entry(start.chunk()).or_insert_with(|| Block::empty().into()));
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
                let index = (0..CELLS).position(|cell| block.cells.get(cell) == entry)? as i32;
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
                    if let Some(entry) = block.cells.get(cell_index(tile)).checked_sub(1) {
                        visit(tile, resolved[usize::from(entry)]);
                    }
                }
            }
        }
    }

    /// Like [`Self::visit`], for values that are rare: it skips each block in which `resolve` finds none.
    pub(crate) fn visit_some<R: Copy>(
        &self,
        area: TileRect,
        resolve: impl Fn(&T) -> Option<R>,
        mut visit: impl FnMut(TilePos, R),
    ) {
        let has_any = |block: &Block<T>| block.palette.iter().any(|(value, _)| resolve(value).is_some());
        for pos in area.chunks().filter(|pos| self.blocks.get(pos).is_some_and(|block| has_any(block))) {
            self.visit(area.intersection(pos.rect()), &resolve, |tile, found| {
                found.into_iter().for_each(|found| visit(tile, found))
            });
        }
    }

    /// Each row's runs of equal values, from west to east, as (first column, length, value).
    pub(crate) fn runs(&self) -> BTreeMap<i32, Vec<(i32, i32, &T)>> {
        let mut rows = BTreeMap::<i32, Vec<(i32, i32, &T)>>::new();
        for (pos, block) in self.blocks.iter() {
            let cells: [u16; CELLS] = std::array::from_fn(|cell| block.cells.get(cell));
            for (y, cells) in (pos.origin().y..).zip(cells.chunks(CHUNK as usize)) {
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
        let is_shared = |pos, ours| other.blocks.get(pos).is_some_and(|theirs| Arc::ptr_eq(ours, theirs));
        let unshared = self.blocks.iter().filter(|&(pos, ours)| !is_shared(pos, ours)).map(|(pos, _)| pos);
        let added = other.blocks.keys().filter(|pos| !self.blocks.contains_key(pos));
        let positions: BTreeSet<_> = unshared.chain(added).collect();
        let empty = Block::empty();
        let differing = |pos: &ChunkPos| {
            let [ours, theirs] = [self, other].map(|grid| grid.blocks.get(pos).map_or(&empty, |block| &**block));
            let tile = |cell: usize| TileRect::single(pos.origin().offset(cell as i32 % CHUNK, cell as i32 / CHUNK));
            ours.differing_cells(theirs).map(tile).reduce(TileRect::union)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::geometry::hash;

    #[test]
    fn a_difference_is_found_however_the_palette_was_filled_and_recycled() {
        let block = ChunkPos::new(0, 0).rect();
        for (seed, values) in [(0, 3), (1, 3), (2, 40), (3, 2000)] {
            let mut grid = Grid::default();
            for step in 0..400 {
                let [x, y, length, value] =
                    [0, 1, 2, 3].map(|part| hash::mix(seed << 32 | (4 * step + part)) % (1 << 20));
                let start = TilePos::new(x as i32 % CHUNK, y as i32 % if values == 3 { 2 } else { CHUNK });
                let length = if values == 2000 { 1 } else { (1 + length as i32 % CHUNK).min(CHUNK - start.x) };
                let before = grid.clone();
                grid.set_run(start, length, Some(value % values).filter(|&value| value != 0));
                let changed = block.tiles().filter(|&pos| grid.get(pos) != before.get(pos));
                let wanted = Vec::from_iter(changed.map(TileRect::single).reduce(TileRect::union));
                let rebuilt = before.mapped(|pos, &value| Some((pos, value)));
                assert_eq!([grid.differences(&before), grid.differences(&rebuilt)], [wanted.clone(), wanted.clone()]);
                assert_eq!([grid == before, grid == rebuilt], [wanted.is_empty(); 2]);
            }
        }
    }
}

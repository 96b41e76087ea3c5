//! The cells of one block of a grid, as compact numbers. They are most of the memory that a city takes.

use std::ops::Range;

/// Storage grows by this many cells at a time: eight rows of a block.
const STEP: usize = 256;

/// A number for each cell, which starts as 0.
///
/// Low and high bytes are kept apart, and each list stops soon after the last byte that was set to anything but 0. So
/// a block with fewer than 256 values has no high bytes, and a small building has only its own rows.
#[derive(Clone, Debug, Default)]
pub(super) struct PaletteIndices {
    low: Vec<u8>,
    high: Vec<u8>,
}

impl PaletteIndices {
    pub fn get(&self, cell: usize) -> u16 {
        let byte = |bytes: &[u8]| bytes.get(cell).copied().unwrap_or(0);
        u16::from_le_bytes([byte(&self.low), byte(&self.high)])
    }

    /// A quick test of whether one row of a block is the same in both. It may say no of two rows that are all 0.
    pub fn is_stored_like(&self, other: &Self, cells: Range<usize>) -> bool {
        self.low.get(cells.clone()) == other.low.get(cells.clone())
            && self.high.get(cells.clone()) == other.high.get(cells)
    }

    pub fn fill(&mut self, cells: Range<usize>, index: u16) {
        for (bytes, byte) in [&mut self.low, &mut self.high].into_iter().zip(index.to_le_bytes()) {
            if byte != 0 && bytes.len() < cells.end {
                let length = cells.end.next_multiple_of(STEP);
                bytes.reserve_exact(length - bytes.len());
                bytes.resize(length, 0);
            }
            let end = cells.end.min(bytes.len());
            bytes[cells.start.min(end)..end].fill(byte);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::geometry::hash;

    #[test]
    fn it_reads_back_like_an_array() {
        for seed in 0..20 {
            let mut indices = PaletteIndices::default();
            let mut model = [0; 1024];
            for step in seed * 100..seed * 100 + 30 {
                let [start, length, pick] = [0, 1, 2].map(|part| hash::mix(3 * step + part) as usize);
                let cells = start % 1024..(start % 1024 + length % 300).min(1024);
                let index = [0, 1, 255, 256, 257, 1024][pick % 6];
                indices.fill(cells.clone(), index);
                model[cells].fill(index);
                assert!((0..1024).map(|cell| indices.get(cell)).eq(model), "step {step}");
            }
        }
    }
}

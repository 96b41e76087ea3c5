//! Running the decoration rules over a chunk.
//!
//! Rules read only the tiles that were generated, painted or placed, and never each other's. So a decoration depends on
//! nothing further away than its pattern reaches, and every chunk that holds its cell agrees on it.

use super::chunk::{APRON, Chunk, ChunkFloor, Decoration, MARGIN, Plane, Tile, index, index_with_margin};
use crate::world::definitions::TileId;
use crate::world::geometry::{CHUNK, TilePos, WorldSize};
use crate::world::rule_book::{LayerSets, RuleBook, Term};

/// The tiles between the first row or column of a [`CellSet`] and the chunk's own.
const BORDER: i32 = APRON + MARGIN;
const SIDE: usize = (CHUNK + 2 * BORDER) as usize;

/// Some cells of a chunk, its apron and its margin: a number for each row, and a bit for each cell.
#[derive(Clone, Copy)]
struct CellSet([u64; SIDE]);

impl CellSet {
    const NONE: Self = Self([0; SIDE]);
    const WITH_APRON: Self = {
        let mut rows = [0; SIDE];
        let mut row = MARGIN as usize;
        while row < SIDE - MARGIN as usize {
            rows[row] = ((1 << (CHUNK + 2 * APRON)) - 1) << MARGIN;
            row += 1;
        }
        Self(rows)
    };

    fn insert(&mut self, local: TilePos) {
        self.0[(local.y + BORDER) as usize] |= 1 << (local.x + BORDER);
    }

    fn without(mut self, other: &Self) -> Self {
        self.0.iter_mut().zip(&other.0).for_each(|(row, other)| *row &= !other);
        self
    }

    /// The cells that pass every term, if any do.
    fn passing(mut self, terms: &[Term], sets: &[Self]) -> Option<Self> {
        for term in terms {
            let inversion = if term.is_negated { u64::MAX } else { 0 };
            let tested = &sets[term.set].0[(MARGIN + term.step.y) as usize..];
            let mut left = 0;
            for (row, tested) in self.0[MARGIN as usize..SIDE - MARGIN as usize].iter_mut().zip(tested) {
                *row &= ((tested << MARGIN) >> (MARGIN + term.step.x)) ^ inversion;
                left |= *row;
            }
            if left == 0 {
                return None;
            }
        }
        Some(self)
    }

    fn for_each(&self, mut visit: impl FnMut(TilePos)) {
        for (y, mut row) in (-BORDER..).zip(self.0) {
            while row != 0 {
                visit(TilePos::new(row.trailing_zeros() as i32 - BORDER, y));
                row &= row - 1;
            }
        }
    }
}

/// Adds the cells of a layer to its sets, a run of equal tiles at a time.
fn sort_into_sets(plane: &Plane<Tile>, layer: &LayerSets, sets: &mut [CellSet]) {
    for (row, y) in (0..SIDE).zip(-BORDER..) {
        let tiles: [TileId; SIDE] = std::array::from_fn(|column| {
            index_with_margin(TilePos::new(column as i32 - BORDER, y)).map_or(TileId::NONE, |cell| plane.get(cell).id)
        });
        let mut column = 0;
        for run in tiles.chunk_by(|a, b| a == b) {
            let bits = ((1 << run.len()) - 1) << column;
            column += run.len();
            if run[0] != TileId::NONE {
                sets[layer.taken].0[row] |= bits;
            }
            if run[0] != TileId::NONE && run[0] != TileId::OPEN {
                sets[layer.filled].0[row] |= bits;
                layer.by_tile.get(&run[0]).into_iter().flatten().for_each(|&set| sets[set].0[row] |= bits);
            }
        }
    }
}

fn decorate_floor(tiles: &mut ChunkFloor, book: &RuleBook, corner: TilePos, size: WorldSize) {
    let mut sets = vec![CellSet::NONE; book.set_count];
    for (&layer, layer_sets) in &book.layers {
        let plane = &mut tiles.layers[layer];
        if !plane.is_unused() {
            sort_into_sets(plane, layer_sets, &mut sets);
            // The marks of erased cells have done their job.
            let erased = sets[layer_sets.taken].without(&sets[layer_sets.filled]);
            erased.for_each(|local| index(local).into_iter().for_each(|cell| plane.set(cell, Tile::default())));
        }
    }
    tiles.drop_margin();

    let mut stopped = vec![CellSet::NONE; book.group_count];
    for rule in &book.rules {
        let taken = book.layers[&rule.layer].taken;
        for arrangement in &rule.arrangements {
            let free = CellSet::WITH_APRON.without(&sets[taken]).without(&stopped[rule.group]);
            let Some(matches) = free.passing(&arrangement.terms, &sets) else { continue };
            matches.for_each(|local| {
                let picked = rule.pick(arrangement, size.wrap(corner + local));
                let Some(((id, orientation), cell)) = picked.zip(index(local)) else { return };
                tiles.layers[rule.layer].set(cell, Tile { id, orientation, pin: None });
                tiles.decorations.push(Decoration { layer: rule.layer, local, rule: rule.id });
                sets[taken].insert(local);
                if rule.stops {
                    stopped[rule.group].insert(local);
                }
            });
        }
    }
    tiles.decorations.sort_unstable_by_key(|decoration| (decoration.layer, decoration.local));
}

/// Adds the decorations of every floor, and drops the margin that only the rules needed.
pub(super) fn decorate(chunk: &mut Chunk) {
    if !chunk.rules.rules.is_empty() {
        for tiles in chunk.floors.values_mut().map(std::sync::Arc::make_mut) {
            decorate_floor(tiles, &chunk.rules, chunk.pos.origin(), chunk.world_size);
        }
    }
}

//! Finding the piece of an auto-tile for what lies round a cell, or the nearest that the set has.

use std::sync::{PoisonError, RwLock};

use rustc_hash::FxHashMap;

use super::auto_tile::{AutoTile, Mark, Marks, Matches};
use super::tileset::{Origin, TileDef};
use crate::world::geometry::hash;

/// Picks an index below `count`. A weight that is left out is 1, and equal weights pick as no weights do.
pub(crate) fn pick_by_weight(count: usize, weights: &[f32], pick: u64) -> usize {
    let weight = |index: usize| f64::from(weights.get(index).copied().unwrap_or(1.0));
    if weights.is_empty() || (1..count).all(|index| weight(index) == weight(0)) {
        return (pick % count.max(1) as u64) as usize;
    }
    let mut left = hash::unit(pick) * (0..count).map(weight).sum::<f64>();
    let is_reached = |&index: &usize| {
        left -= weight(index);
        left < 0.0
    };
    (0..count).find(is_reached).unwrap_or_default()
}

/// The pieces that have the same marks.
#[derive(Debug)]
pub(crate) struct Alike {
    pub marks: Marks,
    pub origins: Vec<Origin>,
    weights: Vec<f32>,
}

impl Alike {
    pub fn pick(&self, pick: u64) -> Origin {
        self.origins[pick_by_weight(self.origins.len(), &self.weights, pick)]
    }
}

#[derive(Debug)]
pub(crate) struct PieceTable {
    pub matches: Matches,
    /// Whether a cell with the tile all round it shows the tile's variants, and not a piece.
    pub fills_with_variants: bool,
    pub groups: Vec<Alike>,
    exact: FxHashMap<Marks, usize>,
    /// The answers for marks that no piece has. Several terrains make too many to list beforehand.
    nearest: RwLock<FxHashMap<Marks, [usize; 4]>>,
}

impl PieceTable {
    pub const FULL: Marks = [Mark::OWN; 8];

    pub fn new(tile: &TileDef, auto_tile: &AutoTile) -> Self {
        let matches = auto_tile.matches;
        let mut table = Self {
            matches,
            fills_with_variants: tile.fills_with_variants(),
            groups: Vec::new(),
            exact: FxHashMap::default(),
            nearest: RwLock::default(),
        };
        // The plain art is what the inner quarters of an edge are cut from.
        let plain = tile.art.first().filter(|_| table.fills_with_variants).map(|&at| (Self::FULL, at, 1.0));
        let pieces = auto_tile.pieces.iter().map(|piece| (matches.reduce(piece.marks), piece.at, piece.weight));
        for (marks, origin, weight) in plain.into_iter().chain(pieces) {
            let group = *table.exact.entry(marks).or_insert(table.groups.len());
            if group == table.groups.len() {
                table.groups.push(Alike { marks, origins: Vec::new(), weights: Vec::new() });
            }
            table.groups[group].origins.push(origin);
            table.groups[group].weights.push(weight);
        }
        table
    }

    /// The group that each quarter is cut from, clockwise from north-east. `marks` must be reduced.
    pub fn find(&self, marks: Marks) -> [usize; 4] {
        if let Some(&group) = self.exact.get(&marks) {
            return [group; 4];
        }
        if let Some(&known) = self.nearest.read().unwrap_or_else(PoisonError::into_inner).get(&marks) {
            return known;
        }
        let nearest = std::array::from_fn(|quarter| {
            let cost = |&group: &usize| self.distance(marks, self.groups[group].marks, quarter);
            (0..self.groups.len()).min_by_key(cost).unwrap_or_default()
        });
        self.nearest.write().unwrap_or_else(PoisonError::into_inner).insert(marks, nearest);
        nearest
    }

    /// How badly a piece stands in for a quarter: by the marks that touch the quarter, and then by all of them.
    fn distance(&self, wanted: Marks, held: Marks, quarter: usize) -> (u32, u32) {
        // The wrong terrain across an edge matters less than an edge in the wrong place.
        let fault = |index: usize| match (wanted[index % 8], held[index % 8]) {
            (wanted, held) if wanted == held => 0,
            (Mark::OWN, _) | (_, Mark::OWN) => 16,
            _ => 1,
        };
        let corner = 2 * quarter + 1;
        let touching = match self.matches {
            Matches::Corners => 64 * fault(corner) + fault(corner + 2) + fault(corner + 6),
            Matches::Sides | Matches::Mixed => fault(corner) + 3 * (fault(corner + 1) + fault(corner + 7)),
        };
        (touching, (0..8).map(fault).sum())
    }
}

//! The sides of a cell that are closed to walking, in one direction or in both.

use crate::world::{Orientation, TileDef, TilePos};

/// Each has a bit for each of [`TilePos::STEPS`]. A side that is in both is a barrier.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Sides {
    pub no_entry: u8,
    pub no_exit: u8,
}

fn bits(steps: impl IntoIterator<Item = TilePos>) -> u8 {
    let bit = |step| TilePos::STEPS.iter().position(|&side| side == step);
    steps.into_iter().filter_map(bit).fold(0, |bits, bit| bits | 1 << bit)
}

/// Those of four things, clockwise from north, whose bits are set.
fn chosen<T>(bits: u8, all: [T; 4]) -> Vec<T> {
    all.into_iter().zip(0..).filter(|&(_, bit)| bits >> bit & 1 == 1).map(|(item, _)| item).collect()
}

impl Sides {
    pub const OPEN: Self = Self { no_entry: 0, no_exit: 0 };
    pub const ALL: u8 = 0b1111;

    pub fn of(tile: &TileDef) -> Self {
        let [no_entry, no_exit] =
            [&tile.no_entry, &tile.no_exit].map(|own| bits(own.iter().chain(&tile.barriers).copied()));
        Self { no_entry, no_exit }
    }

    pub fn barriers(bits: u8) -> Self {
        Self { no_entry: bits, no_exit: bits }
    }

    pub fn with_barrier(self, step: TilePos) -> Self {
        let bit = bits([step]);
        Self { no_entry: self.no_entry | bit, no_exit: self.no_exit | bit }
    }

    pub fn turned(self, turn: Orientation) -> Self {
        let turned = |own| bits(chosen(own, TilePos::STEPS).into_iter().map(|side| turn.apply(side)));
        Self { no_entry: turned(self.no_entry), no_exit: turned(self.no_exit) }
    }

    pub fn is_one_way(self) -> bool {
        self.no_entry != self.no_exit
    }

    /// The barriers, the other sides with no entry, and the other sides with no exit.
    fn parts(self) -> [u8; 3] {
        [self.no_entry & self.no_exit, self.no_entry & !self.no_exit, self.no_exit & !self.no_entry]
    }

    pub fn give_to(self, tile: &mut TileDef) {
        [tile.barriers, tile.no_entry, tile.no_exit] = self.parts().map(|bits| chosen(bits, TilePos::STEPS));
    }

    /// For a key, such as `ns` for two barriers.
    pub fn code(self) -> String {
        if self.is_one_way() {
            return format!("{:x}{:x}", self.no_entry, self.no_exit);
        }
        String::from_iter(chosen(self.no_entry, ['n', 'e', 's', 'w']))
    }

    /// Such as `Barrier east, west; no exit north`.
    pub fn label(self) -> String {
        let parts = ["Barrier", "No entry", "No exit"].into_iter().zip(self.parts()).filter(|&(_, bits)| bits != 0);
        let parts = parts.enumerate().map(|(index, (what, bits))| {
            let what = if index == 0 { what.into() } else { what.to_lowercase() };
            format!("{what} {}", chosen(bits, ["north", "east", "south", "west"]).join(", "))
        });
        Vec::from_iter(parts).join("; ")
    }
}

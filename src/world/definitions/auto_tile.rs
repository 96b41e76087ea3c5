//! Art that follows a tile's neighbours, stored as Tiled stores a terrain set: each piece says what lies round it.

use serde::{Deserialize, Serialize};

use crate::world::error::in_range;
use crate::world::ids::Key;
use crate::world::text::is_default;

/// The pieces of art that a tile shows beside other tiles.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct AutoTile {
    /// Which marks of a piece count.
    pub matches: Matches,
    /// The other terrains that its art shows, from the lowest up. They need no pieces of their own for the border.
    #[serde(default, skip_serializing_if = "is_default")]
    pub meets: Vec<Key>,
    /// It joins the other tiles of this group as it joins itself.
    #[serde(default, skip_serializing_if = "is_default")]
    pub group: Option<Key>,
    /// What shows through its pieces.
    #[serde(default, skip_serializing_if = "is_default")]
    pub behind: Behind,
    /// Of two grounds with see-through edges, the one of higher rank lies on top. With equal ranks, the later tile does.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rank: u8,
    /// Its pieces, each one cell of the tile's sheet.
    pub pieces: Vec<MarkedPiece>,
}

/// Which marks of a piece count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Matches {
    /// The four corners. Each piece is drawn centred on the point where four cells meet.
    Corners,
    /// The four sides, as for a wall or a path.
    Sides,
    /// Both, as in a 47-piece blob.
    #[default]
    Mixed,
}

/// What shows through the pieces of an auto-tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Behind {
    /// Only the layers below.
    #[default]
    Nothing,
    /// On the ground layer, the ground next to it.
    Neighbour,
    /// The tile's own art, so that the pieces are only a rim.
    Itself,
}

/// The terrain at one side or corner of a piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Mark(pub u8);

impl Mark {
    /// Any tile that the auto-tile does not name, or none.
    pub const OTHER: Self = Self(0);
    /// The auto-tile itself.
    pub const OWN: Self = Self(1);

    /// The terrain at an index of [`AutoTile::meets`].
    pub fn meeting(index: usize) -> Self {
        Self(index as u8 + 2)
    }

    /// The index in [`AutoTile::meets`] that it stands for, if any.
    pub fn met(self) -> Option<usize> {
        usize::from(self.0).checked_sub(2)
    }
}

/// The marks of a piece, clockwise from north: sides at even indices, and corners at odd ones.
pub type Marks = [Mark; 8];

/// One piece of an auto-tile.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct MarkedPiece {
    /// Its top-left pixel in the sheet.
    pub at: (u32, u32),
    /// What lies round it.
    pub marks: Marks,
    /// How often it is picked among the pieces with the same marks.
    #[serde(default = "usual_weight", skip_serializing_if = "is_usual_weight")]
    pub weight: f32,
}

fn usual_weight() -> f32 {
    1.0
}

fn is_usual_weight(weight: &f32) -> bool {
    *weight == usual_weight()
}

/// Refuses a weight that no choice can be made with.
pub(super) fn validate_weight(weight: f32) -> Result<(), String> {
    in_range("a weight", weight, 0.0..=1e6)
}

impl Matches {
    /// Whether the mark at an index counts.
    pub(crate) fn reads(self, index: usize) -> bool {
        self == Self::Mixed || index.is_multiple_of(2) == (self == Self::Sides)
    }

    /// The one form of all the marks that mean the same. A mark that does not count is the tile's own. In a mixed set, a
    /// corner has the lowest terrain that touches it, so the four cells round it agree.
    pub(crate) fn reduce(self, marks: Marks) -> Marks {
        std::array::from_fn(|index| match self {
            Self::Mixed if index % 2 == 1 => {
                let touching = [marks[index - 1], marks[index], marks[(index + 1) % 8]];
                touching.into_iter().filter(|&mark| mark != Mark::OWN).min().unwrap_or(Mark::OWN)
            }
            _ if self.reads(index) => marks[index],
            _ => Mark::OWN,
        })
    }

    /// Every arrangement of a tile and one other terrain that needs a piece: 47 mixed, 16 of sides or 15 of corners.
    #[cfg(feature = "editor")]
    pub(crate) fn arrangements(self, outside: Mark) -> std::collections::BTreeSet<Marks> {
        let all = (0..=u8::MAX).map(|bits| self.reduce(marks_of(bits, outside)));
        all.filter(|marks| self != Self::Corners || (1..8).step_by(2).any(|at| marks[at] == Mark::OWN)).collect()
    }
}

/// Marks from one bit each, with north as 1, north-east as 2 and so on. A set bit is the tile's own.
pub(crate) fn marks_of(bits: u8, outside: Mark) -> Marks {
    std::array::from_fn(|index| if bits >> index & 1 == 1 { Mark::OWN } else { outside })
}

impl AutoTile {
    /// The most terrains that it can meet.
    pub const MAX_MEETS: usize = 253;

    pub(super) fn validate(&self, own: &Key) -> Result<(), String> {
        in_range("the number of terrains that it meets", self.meets.len(), 0..=Self::MAX_MEETS)?;
        in_range("the number of its pieces", self.pieces.len(), 0..=4096)?;
        if let Some((_, key)) = self.meets.iter().enumerate().find(|&(at, key)| self.meets[..at].contains(key)) {
            return Err(format!("it meets {key} twice"));
        }
        if self.meets.contains(own) {
            return Err("it cannot meet itself".into());
        }
        self.pieces.iter().try_for_each(|piece| {
            piece.marks.iter().try_for_each(|mark| in_range("a mark", mark.0, 0..=self.meets.len() as u8 + 1))?;
            validate_weight(piece.weight)
        })
    }

    /// Makes other marks count. Those that did not count before follow from those that did.
    #[cfg(feature = "editor")]
    pub(crate) fn rematch(&mut self, matches: Matches) {
        for MarkedPiece { marks, .. } in &mut self.pieces {
            let old = self.matches.reduce(*marks);
            let mixed = std::array::from_fn(|index| {
                let corners = [old[(index + 7) % 8], old[(index + 1) % 8]];
                let is_between_others = self.matches == Matches::Corners && !corners.contains(&Mark::OWN);
                if index.is_multiple_of(2) && is_between_others { corners[0].max(corners[1]) } else { old[index] }
            });
            *marks = matches.reduce(Matches::Mixed.reduce(mixed));
        }
        self.matches = matches;
    }

    /// Changes the terrains that it meets. A piece that shows one which is left out is dropped.
    #[cfg(feature = "editor")]
    pub(crate) fn change_meets(&mut self, own: &Key, mut change: impl FnMut(&Key) -> Option<Key>) {
        let old = std::mem::take(&mut self.meets);
        let new: Vec<_> =
            old.iter().map(|key| change(key).filter(|key| key != own).map(|key| self.meet(key))).collect();
        self.pieces.retain_mut(|piece| {
            let mut marks = piece.marks.iter_mut();
            marks.all(|mark| mark.met().is_none_or(|index| new[index].map(|new| *mark = new).is_some()))
        });
    }

    /// The mark of a terrain, which is added if it is new.
    #[cfg(feature = "editor")]
    pub(crate) fn meet(&mut self, key: Key) -> Mark {
        let index = self.meets.iter().position(|held| *held == key).unwrap_or(self.meets.len());
        if index == self.meets.len() {
            self.meets.push(key);
        }
        Mark::meeting(index.min(Self::MAX_MEETS))
    }
}

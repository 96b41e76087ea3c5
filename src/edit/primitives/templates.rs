//! The usual ways in which artists lay out a set of auto-tiles.

use serde::{Deserialize, Serialize};

use crate::world::Matches;

/// A layout of auto-tile pieces on a sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Template {
    Block,
    BlockWithCorners,
    InnerCorners,
    Sides,
    NumberedSides,
    Corners,
    Blob,
    SquareBlob,
    RpgMaker,
}

/// A cell that is no part of its template.
const GAP: u16 = 256;

impl Template {
    /// The bits of a piece that has the tile all round it.
    pub const FULL: u8 = u8::MAX;

    pub fn name(self) -> &'static str {
        match self {
            Self::Block => "3×3",
            Self::BlockWithCorners => "3×3 with inner corners",
            Self::InnerCorners => "Inner corners",
            Self::Sides => "16 sides",
            Self::NumberedSides => "16 sides in order",
            Self::Corners => "16 corners",
            Self::Blob => "47-piece blob",
            Self::SquareBlob => "47-piece blob, 7×7",
            Self::RpgMaker => "RPG Maker 2×3",
        }
    }

    pub fn matches(self) -> Matches {
        match self {
            Self::Sides | Self::NumberedSides => Matches::Sides,
            Self::Corners => Matches::Corners,
            _ => Matches::Mixed,
        }
    }

    /// Each number is the sum of the directions in which the tile carries on: north 1, north-east 2, east 4, and so on.
    fn rows(self) -> &'static [&'static [u16]] {
        match self {
            Self::Block => &[&[28, 124, 112], &[31, 255, 241], &[7, 199, 193]],
            Self::BlockWithCorners => &[&[28, 124, 112, 247, 223], &[31, 255, 241, 253, 127], &[7, 199, 193, GAP, GAP]],
            Self::InnerCorners => &[&[247, 223], &[253, 127]],
            Self::Sides => &[&[16, 20, 84, 80], &[17, 21, 85, 81], &[1, 5, 69, 65], &[0, 4, 68, 64]],
            Self::NumberedSides => &[&[0, 1, 4, 5], &[16, 17, 20, 21], &[64, 65, 68, 69], &[80, 81, 84, 85]],
            Self::Corners => &[&[32, 10, 168, 40], &[136, 42, 255, 162], &[2, 130, 138, 160], &[GAP, 8, 34, 128]],
            Self::Blob => &[
                &[16, 20, 84, 80, 213, 92, 116, 87, 28, 125, 124, 112],
                &[17, 21, 85, 81, 29, 127, 253, 113, 31, 119, GAP, 245],
                &[1, 5, 69, 65, 23, 223, 247, 209, 95, 255, 221, 241],
                &[0, 4, 68, 64, 117, 71, 197, 93, 7, 199, 215, 193],
            ],
            Self::SquareBlob => &[
                &[0, 4, 92, 124, 116, 80, GAP],
                &[16, 20, 87, 223, 241, 21, 64],
                &[29, 117, 85, 71, 221, 125, 112],
                &[31, 253, 113, 28, 127, 247, 209],
                &[23, 199, 213, 95, 255, 245, 81],
                &[5, 84, 93, 119, 215, 193, 17],
                &[GAP, 1, 7, 197, 69, 68, 65],
            ],
            // Every other piece, the middle included, is put together from the quarters of these.
            Self::RpgMaker => &[&[0, 85], &[28, 112], &[7, 193]],
        }
    }

    /// Its columns and rows.
    pub fn size(self) -> (u32, u32) {
        (self.rows()[0].len() as u32, self.rows().len() as u32)
    }

    /// The column, the row and the bits of each piece.
    pub fn cells(self) -> impl Iterator<Item = ((u32, u32), u8)> {
        self.rows().iter().zip(0..).flat_map(|(row, y)| {
            row.iter().zip(0..).filter_map(move |(&bits, x)| Some(((x, y), u8::try_from(bits).ok()?)))
        })
    }

    /// The bits of the piece that stands for the tile in the palette.
    pub fn icon(self) -> u8 {
        match self {
            Self::Sides | Self::NumberedSides => 68,
            Self::RpgMaker => 0,
            _ => Self::FULL,
        }
    }
}

//! Quarter turns and mirroring, and the map from a prefab's tiles to the tiles it is placed on.

use std::fmt;
use std::str::FromStr;

use glam::DVec2;

use super::coords::{TilePos, TileRect, TileSize};
use crate::world::text::stored_as_text;

/// A rotation and a flip: optionally mirrored east to west, and then turned clockwise by quarter turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Orientation(u8);

impl Orientation {
    /// Neither turned nor mirrored.
    pub const UPRIGHT: Self = Self(0);
    /// A quarter turn clockwise.
    pub const CLOCKWISE: Self = Self::new(1, false);
    /// Mirrored east to west.
    pub const FLIP_X: Self = Self::new(0, true);
    /// Mirrored north to south.
    pub const FLIP_Y: Self = Self::new(2, true);

    /// Mirrors first if `mirrored` is set, and then makes `turns` quarter turns clockwise.
    pub const fn new(turns: u8, mirrored: bool) -> Self {
        Self((turns & 3) | (mirrored as u8) << 2)
    }

    /// Quarter turns clockwise, from 0 to 3.
    pub const fn turns(self) -> u8 {
        self.0 & 3
    }

    /// Whether it mirrors east to west before it turns.
    pub const fn mirrored(self) -> bool {
        self.0 & 4 != 0
    }

    /// This orientation followed by another.
    pub const fn then(self, next: Self) -> Self {
        let turns = if next.mirrored() { 4 - self.turns() } else { self.turns() };
        Self::new(turns + next.turns(), self.mirrored() != next.mirrored())
    }

    /// The orientation that undoes this one.
    pub const fn inverse(self) -> Self {
        if self.mirrored() { self } else { Self::new(4 - self.turns(), false) }
    }

    /// Mirrors and turns an offset about the origin.
    pub const fn apply(self, step: TilePos) -> TilePos {
        let (x, y) = (if self.mirrored() { -step.x } else { step.x }, step.y);
        match self.turns() {
            0 => TilePos::new(x, y),
            1 => TilePos::new(-y, x),
            2 => TilePos::new(-x, -y),
            _ => TilePos::new(y, -x),
        }
    }

    /// The same as [`Self::apply`], for an offset that need not be whole tiles.
    pub fn step(self, step: DVec2) -> DVec2 {
        let [east, south] = [TilePos::new(1, 0), TilePos::new(0, 1)].map(|axis| self.apply(axis).corner());
        // Adding zero turns −0.0 into 0.0.
        east * step.x + south * step.y + 0.0
    }

    /// The size of a rectangle after it is turned.
    pub const fn size(self, size: TileSize) -> TileSize {
        if self.turns().is_multiple_of(2) { size } else { TileSize::new(size.height, size.width) }
    }

    /// The diagonal, horizontal and vertical flip flags, as Tiled stores them.
    pub const fn flips(self) -> [bool; 3] {
        let step = self.apply(TilePos::new(1, 2));
        [step.x.abs() == 2, step.x < 0, step.y < 0]
    }

    /// The orientation that has these [`Self::flips`].
    pub fn from_flips(flips: [bool; 3]) -> Self {
        (0..8).map(Self).find(|orientation| orientation.flips() == flips).unwrap_or_default()
    }

    /// Orients a heading, in degrees clockwise from north.
    pub fn heading(self, degrees: f32) -> f32 {
        let degrees = if self.mirrored() { -degrees } else { degrees };
        (degrees + 90.0 * f32::from(self.turns())).rem_euclid(360.0)
    }
}

impl fmt::Display for Orientation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.mirrored() { 'm' } else { 'r' }, 90 * u32::from(self.turns()))
    }
}

impl FromStr for Orientation {
    type Err = String;
    fn from_str(text: &str) -> Result<Self, String> {
        (0..8).map(Self).find(|orientation| orientation.to_string() == text).ok_or_else(|| {
            format!("{text:?} is not an orientation: use r0, r90, r180, r270, or m0 to m270 when mirrored")
        })
    }
}

stored_as_text!(Orientation);

/// An orientation and an offset, which convert a prefab's tile positions to those of whatever it is placed in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Transform {
    /// The rotation and the flip, which are applied before the offset.
    pub orientation: Orientation,
    shift: TilePos,
}

impl Transform {
    /// A transform that only moves.
    pub const fn shifting(shift: TilePos) -> Self {
        Self { orientation: Orientation::UPRIGHT, shift }
    }

    /// Orients a rectangle of `size` and puts the result's north-west tile on `at`.
    pub fn placing(size: TileSize, orientation: Orientation, at: TilePos) -> Self {
        let turned = Self { orientation, shift: TilePos::ZERO }.rect(size.rect());
        Self { orientation, shift: at - turned.min }
    }

    /// Where a tile ends up.
    pub fn tile(self, pos: TilePos) -> TilePos {
        self.orientation.apply(pos) + self.shift
    }

    /// Where a point ends up. The middle of a tile goes to the middle of that tile's new place.
    pub fn point(self, point: DVec2) -> DVec2 {
        self.orientation.step(point - 0.5) + self.shift.centre()
    }

    /// Where a rectangle ends up.
    pub fn rect(self, rect: TileRect) -> TileRect {
        TileRect::spanning(self.tile(rect.min), self.tile(rect.last()))
    }

    /// This transform followed by another.
    pub fn then(self, next: Self) -> Self {
        Self { orientation: self.orientation.then(next.orientation), shift: next.tile(self.shift) }
    }

    /// The transform that undoes this one.
    pub fn inverse(self) -> Self {
        let orientation = self.orientation.inverse();
        Self { orientation, shift: orientation.apply(TilePos::ZERO - self.shift) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn transforms_compose_and_invert_in_every_orientation() {
        let all = || (0..8).map(|bits| Transform::placing(TileSize::new(5, 3), Orientation(bits), TilePos::new(7, -2)));
        let pos = TilePos::new(4, 1);
        for first in all() {
            assert_eq!(first.inverse().tile(first.tile(pos)), pos);
            assert_eq!(first.rect(TileSize::new(5, 3).rect()).min, TilePos::new(7, -2));
            for second in all() {
                assert_eq!(first.then(second).tile(pos), second.tile(first.tile(pos)));
            }
        }
    }
}

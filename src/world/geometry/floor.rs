//! The vertical: floors, and the heights of the ground.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A storey, from −8 to 60. Floor 0 is the street; the roof of floor 60 lies on 61.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "i32", into = "i32")]
pub struct Floor(i8);

impl Floor {
    pub const LOWEST: Self = Self(-8);
    pub const STREET: Self = Self(0);
    pub const HIGHEST: Self = Self(60);
    /// The height of a storey.
    pub const METRES: f32 = 2.5;

    pub fn new(number: i32) -> Option<Self> {
        (Self::LOWEST.number()..=Self::HIGHEST.number()).contains(&number).then_some(Self(number as i8))
    }

    pub const fn number(self) -> i32 {
        self.0 as i32
    }

    pub fn offset(self, floors: i32) -> Option<Self> {
        Self::new(self.number().saturating_add(floors))
    }

    /// Where this floor's roof lies.
    pub const fn above(self) -> Self {
        Self(self.0.saturating_add(1))
    }

    /// A floor or the roof of the highest, refusing any other number.
    #[cfg(feature = "editor")]
    pub(crate) fn of_level(number: i32) -> Result<Self, String> {
        if Self::level(number).number() == number { Ok(Self::level(number)) } else { number.try_into() }
    }

    /// A floor, or the roof of the highest.
    pub(crate) fn level(number: i32) -> Self {
        Self(number.clamp(Self::LOWEST.number(), Self::HIGHEST.number() + 1) as i8)
    }
}

impl TryFrom<i32> for Floor {
    type Error = String;
    fn try_from(number: i32) -> Result<Self, String> {
        Self::new(number).ok_or_else(|| format!("floors run from -8 to 60, not {number}"))
    }
}

impl From<Floor> for i32 {
    fn from(floor: Floor) -> Self {
        floor.number()
    }
}

impl fmt::Display for Floor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Some floors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FloorSet(u128);

impl FloorSet {
    pub const NONE: Self = Self(0);

    pub const fn only(floor: Floor) -> Self {
        Self(1 << (floor.number() - Floor::LOWEST.number()))
    }

    pub const fn all_but(floor: Floor) -> Self {
        Self(!Self::only(floor).0)
    }

    pub const fn contains(self, floor: Floor) -> bool {
        self.0 & Self::only(floor).0 != 0
    }

    pub fn toggle(&mut self, floor: Floor) {
        self.0 ^= Self::only(floor).0;
    }
}

/// Relief of the ground, from 0 to 5. It belongs to floor 0 and is not a floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "i32", into = "i32")]
pub struct Height(u8);

impl Height {
    pub const MAX: Self = Self(5);

    pub fn clamped(steps: i32) -> Self {
        Self(steps.clamp(0, Self::MAX.steps()) as u8)
    }

    pub const fn steps(self) -> i32 {
        self.0 as i32
    }
}

impl TryFrom<i32> for Height {
    type Error = String;
    fn try_from(steps: i32) -> Result<Self, String> {
        let height = Self::clamped(steps);
        if height.steps() == steps { Ok(height) } else { Err(format!("heights run from 0 to 5, not {steps}")) }
    }
}

impl From<Height> for i32 {
    fn from(height: Height) -> Self {
        height.steps()
    }
}

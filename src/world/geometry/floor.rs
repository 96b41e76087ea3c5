//! Floors, and the height of the ground.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A storey, from −8 to 60. Floor 0 is the street; the roof of floor 60 lies on 61.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "i32", into = "i32")]
pub struct Floor(i8);

impl Floor {
    /// The deepest basement.
    pub const LOWEST: Self = Self(-8);
    /// Floor 0, where the terrain is.
    pub const STREET: Self = Self(0);
    /// The highest floor that can be built on.
    pub const HIGHEST: Self = Self(60);
    /// The height of one floor, in metres.
    pub const METRES: f32 = 2.5;

    /// The floor with a number, or none if the number is not from −8 to 60.
    pub fn new(number: i32) -> Option<Self> {
        (Self::LOWEST.number()..=Self::HIGHEST.number()).contains(&number).then_some(Self(number as i8))
    }

    /// Its number: 0 for the street, and negative for basements.
    pub const fn number(self) -> i32 {
        self.0 as i32
    }

    /// The floor that many floors up, or down if negative. It is none if that is out of range.
    pub fn offset(self, floors: i32) -> Option<Self> {
        Self::new(self.number().saturating_add(floors))
    }

    /// The next floor up, which is where this floor's roof lies.
    pub const fn above(self) -> Self {
        Self(self.0.saturating_add(1))
    }

    /// Like [`Self::new`], but also accepts the level above the highest floor, where its roof lies.
    #[cfg(feature = "editor")]
    pub(crate) fn of_level(number: i32) -> Result<Self, String> {
        if Self::level(number).number() == number { Ok(Self::level(number)) } else { number.try_into() }
    }

    /// The nearest floor to a number, counting the level above the highest floor, where its roof lies.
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

/// A set of floors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FloorSet(u128);

impl FloorSet {
    /// The empty set.
    pub const NONE: Self = Self(0);

    /// The set of one floor.
    pub const fn only(floor: Floor) -> Self {
        Self(1 << (floor.number() - Floor::LOWEST.number()))
    }

    /// The set of every floor except one.
    pub const fn all_but(floor: Floor) -> Self {
        Self(!Self::only(floor).0)
    }

    /// Whether a floor is in the set.
    pub const fn contains(self, floor: Floor) -> bool {
        self.0 & Self::only(floor).0 != 0
    }

    /// Adds a floor if it is missing, and removes it otherwise.
    pub fn toggle(&mut self, floor: Floor) {
        self.0 ^= Self::only(floor).0;
    }
}

/// The height of the ground, in steps from 0 to 5. Hills and cliffs are all part of floor 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "i32", into = "i32")]
pub struct Height(u8);

impl Height {
    /// The highest ground.
    pub const MAX: Self = Self(5);

    /// The nearest height to a number of steps.
    pub fn clamped(steps: i32) -> Self {
        Self(steps.clamp(0, Self::MAX.steps()) as u8)
    }

    /// Steps above the lowest ground.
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

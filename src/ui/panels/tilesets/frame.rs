//! The places in a tile's definition that hold a piece of art.

use crate::world::{Origin, TileDef};

/// A slot for one piece of a tile's art.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Frame {
    Variant(usize),
    Facade,
}

impl Frame {
    pub fn of(self, tile: &mut TileDef) -> Option<&mut Origin> {
        match self {
            Self::Variant(index) => tile.art.get_mut(index),
            Self::Facade => tile.facade.as_mut(),
        }
    }

    pub fn set(self, tile: &mut TileDef, origin: Origin) {
        match self.of(tile) {
            Some(held) => *held = origin,
            None if matches!(self, Self::Variant(_)) => tile.art.push(origin),
            None => {}
        }
    }

    pub fn in_words(self) -> String {
        match self {
            Self::Variant(index) => format!("variant {}", index + 1),
            Self::Facade => "the wall seen from outside".into(),
        }
    }
}

//! The places in a tile's definition that hold a piece of art.

use crate::world::{Origin, TileDef, TilePos};

pub const SIDES: usize = 16;
pub const SIDES_AND_CORNERS: usize = 20;

/// A slot for one piece of a tile's art. In the sets that depend on neighbours, 0 to 15 are a bit mask of sides,
/// and 16 to 19 are the corners.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Frame {
    Variant(usize),
    AutoTile(usize),
    Transition(usize),
    Rim(usize),
    Facade,
}

impl Frame {
    pub fn of(self, tile: &mut TileDef) -> Option<&mut Origin> {
        match self {
            Self::Variant(index) => tile.art.get_mut(index),
            Self::AutoTile(mask) => tile.joins.as_mut()?.frames.get_mut(mask),
            Self::Transition(index) => {
                tile.spill.iter_mut().flat_map(|set| set.sides.iter_mut().chain(&mut set.corners)).nth(index)
            }
            Self::Rim(index) => {
                tile.rim.iter_mut().flat_map(|rim| rim.sides.iter_mut().chain(&mut rim.corners)).nth(index)
            }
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

    /// The slot to fill after this one, so that a whole set can be assigned by clicking its pieces in order.
    pub fn next(self) -> Option<Self> {
        match self {
            Self::AutoTile(mask) if mask + 1 < SIDES => Some(Self::AutoTile(mask + 1)),
            Self::Transition(index) if index + 1 < SIDES_AND_CORNERS => Some(Self::Transition(index + 1)),
            Self::Rim(index) if index + 1 < SIDES_AND_CORNERS => Some(Self::Rim(index + 1)),
            _ => None,
        }
    }

    /// The offsets of the neighbours that this slot is drawn for.
    pub fn neighbours(self) -> Vec<TilePos> {
        let (Self::AutoTile(index) | Self::Transition(index) | Self::Rim(index)) = self else { return Vec::new() };
        match index.checked_sub(SIDES) {
            Some(corner) => vec![TilePos::STEPS[corner] + TilePos::STEPS[(corner + 1) % 4]],
            None => (0..4).filter(|side| index >> side & 1 == 1).map(|side| TilePos::STEPS[side]).collect(),
        }
    }

    pub fn in_words(self) -> String {
        let name = |step: TilePos| {
            [["north", "", "south"][(step.y + 1) as usize], ["west", "", "east"][(step.x + 1) as usize]]
                .join("-")
                .trim_matches('-')
                .to_owned()
        };
        let sides = self
            .neighbours()
            .into_iter()
            .map(name)
            .reduce(|all, side| format!("{all}, {side}"))
            .unwrap_or("no side".into());
        match self {
            Self::Variant(index) => format!("variant {}", index + 1),
            Self::AutoTile(_) => format!("the piece joined to {sides}"),
            Self::Transition(_) => format!("the transition with this terrain to {sides}"),
            Self::Rim(_) => format!("the rim where the roof ends to {sides}"),
            Self::Facade => "the wall seen from outside".into(),
        }
    }
}

//! The places in a tile's definition that hold a piece of art.

use crate::world::{Origin, TileDef, TilePos};

pub const SIDES: usize = 16;
pub const SIDES_AND_CORNERS: usize = 20;

/// A place for one piece of a tile's art. Those that follow neighbours are numbered by a mask of sides, and then by corner.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Frame {
    Variant(usize),
    Join(usize),
    Fringe(usize),
    Rim(usize),
    Facade,
}

impl Frame {
    pub fn of(self, tile: &mut TileDef) -> Option<&mut Origin> {
        match self {
            Self::Variant(index) => tile.art.get_mut(index),
            Self::Join(mask) => tile.joins.as_mut()?.frames.get_mut(mask),
            Self::Fringe(index) => {
                tile.spill.iter_mut().flat_map(|spill| spill.sides.iter_mut().chain(&mut spill.corners)).nth(index)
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

    /// A set is filled by clicking its pieces in order.
    pub fn next(self) -> Option<Self> {
        match self {
            Self::Join(mask) if mask + 1 < SIDES => Some(Self::Join(mask + 1)),
            Self::Fringe(index) if index + 1 < SIDES_AND_CORNERS => Some(Self::Fringe(index + 1)),
            Self::Rim(index) if index + 1 < SIDES_AND_CORNERS => Some(Self::Rim(index + 1)),
            _ => None,
        }
    }

    /// The steps to the neighbours that it is for.
    pub fn neighbours(self) -> Vec<TilePos> {
        let (Self::Join(index) | Self::Fringe(index) | Self::Rim(index)) = self else { return Vec::new() };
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
            Self::Join(_) => format!("the piece joined to {sides}"),
            Self::Fringe(_) => format!("the fringe with this terrain to {sides}"),
            Self::Rim(_) => format!("the rim where the roof ends to {sides}"),
            Self::Facade => "the wall seen from outside".into(),
        }
    }
}

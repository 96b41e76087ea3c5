//! The choices that a building is generated from.

use serde::{Deserialize, Serialize};

use crate::edit::outcome::{Outcome, refuse};
use crate::world::{BuildingStyle, DistrictPlan, Footprint, Key, Orientation, TilePos, TileSize};

/// The smallest size with space for a room, stairs, and a row in front for awnings and balconies.
const SMALLEST: TileSize = TileSize::new(*BuildingStyle::WIDTHS.start(), *BuildingStyle::DEPTHS.start());

const LONGEST_SIDE: i32 = *BuildingStyle::WIDTHS.end();

/// The side of a building that has its door.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Front {
    #[default]
    South,
    West,
    North,
    East,
}

impl Front {
    /// Turns what faces south to face this way.
    pub fn turn(self) -> Orientation {
        Orientation::new(self as u8, false)
    }

    /// One step out of the door.
    pub fn step(self) -> TilePos {
        self.turn().apply(TilePos::new(0, 1))
    }
}

/// What to design.
#[derive(Clone, Debug)]
pub struct Brief {
    /// The key of a building style.
    pub style: Key,
    /// As it lies on the map, with the open row along its front.
    pub size: TileSize,
    pub storeys: i32,
    pub front: Front,
    /// Without one, the style picks among those of its own that fit.
    pub footprint: Option<Footprint>,
    pub seed: u64,
}

/// Refuses what cannot be built. The size is that of a building that faces south.
pub fn check_size(size: TileSize, storeys: i32) -> Outcome {
    if size.width < SMALLEST.width || size.height < SMALLEST.height || size.longest_side() > LONGEST_SIDE {
        return refuse(format!("A furnished building is {SMALLEST} to {LONGEST_SIDE}×{LONGEST_SIDE} tiles"));
    }
    if !DistrictPlan::STOREYS.contains(&storeys) {
        return refuse(format!("A building has 1 to {} storeys", DistrictPlan::STOREYS.end()));
    }
    Ok(())
}

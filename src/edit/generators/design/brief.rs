//! The choices that a building is generated from.

use crate::edit::outcome::{Outcome, refuse};
use crate::world::{DistrictPlan, DistrictStyle, TileSize};

/// The smallest size with space for a room, stairs, and a row in front for awnings and balconies.
pub const SMALLEST: TileSize = TileSize::new(6, 7);

const LONGEST_SIDE: i32 = 64;

/// What to design.
#[derive(Clone, Copy, Debug)]
pub struct Brief {
    pub style: DistrictStyle,
    pub size: TileSize,
    pub storeys: i32,
    pub seed: u64,
}

impl Brief {
    pub fn check(self) -> Outcome {
        if self.size.width < SMALLEST.width
            || self.size.height < SMALLEST.height
            || self.size.longest_side() > LONGEST_SIDE
        {
            return refuse(format!("A furnished building is {SMALLEST} to {LONGEST_SIDE}×{LONGEST_SIDE} tiles"));
        }
        if !DistrictPlan::STOREYS.contains(&self.storeys) {
            return refuse(format!("A building has 1 to {} storeys", DistrictPlan::STOREYS.end()));
        }
        Ok(())
    }
}

//! What the steps of laying a district share.

use fastrand::Rng;

use crate::edit::generators::land::Land;
use crate::edit::generators::roads::Materials;
use crate::edit::primitives::work_area::WorkArea;
use crate::world::{DistrictPlan, Floor, PrefabId, World};

pub const STREET: Floor = Floor::STREET;

/// Tiles round its area that a district may change, to join roads and grade the ground.
pub const MARGIN: i32 = 24;

/// A district as it is being laid.
pub struct Site<'a> {
    pub world: &'a mut World,
    pub land: &'a Land,
    pub materials: &'a Materials,
    pub work_area: WorkArea,
    pub plan: DistrictPlan,
    pub rng: Rng,
    pub designs: Vec<PrefabId>,
}

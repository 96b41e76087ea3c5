//! A floor that hangs in the air.

use super::plan::{Fault, Plan, Square, middle};
use crate::check::problem::Rule;
use crate::world::{Floor, Spot};

pub const UNSUPPORTED_FLOOR: Rule = Rule::warning("unsupported-floor");

pub fn check(plan: &Plan) -> Vec<Fault> {
    let is_slab = |square: Square| square.has_ground || square.is_walled;
    // A piece that continues into a neighbouring building, as a skybridge does, counts as supported.
    let is_held = |&spot: &Spot| plan.over(spot, -1).bears || !plan.get(spot).is_own || plan.is_on_edge(spot);
    let slabs =
        plan.groups(|spot, square| spot.floor > Floor::STREET && square.is_own && is_slab(square), false, is_slab);
    let fault = |slab: Vec<Spot>| Fault {
        rule: UNSUPPORTED_FLOOR,
        spot: middle(&slab),
        what: format!("part of floor {} has no wall or room beneath to stand on", slab[0].floor),
        repair: None,
    };
    slabs.into_iter().filter(|slab| !slab.iter().any(is_held)).map(fault).collect()
}

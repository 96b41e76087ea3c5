//! An interior that is open to the sky, from above or through a missing wall.

use std::collections::BTreeMap;

use super::plan::{Fault, Plan, Square};
use crate::check::problem::Rule;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::rooms::{self, matching};
use crate::edit::primitives::work_area::WorkArea;
use crate::world::{Floor, Part, Role, Spot, TilePos, TileRect};

pub const OPEN_INTERIOR: Rule = Rule::warning("open-interior");

fn build_walls(work_area: &mut WorkArea, floor: Floor, gaps: &[TilePos]) -> Outcome {
    let catalog = work_area.catalog.clone();
    let mut outward = (1..8).flat_map(|reach| TileRect::single(gaps[0]).grown(reach).border());
    let near = outward.find_map(|pos| work_area.tile(floor, Role::Wall, pos).filter(|wall| wall.facade.is_some()));
    let wall = near.and_then(|wall| matching(&catalog, wall, None)).map(|wall| wall.key.clone());
    let wall = wall.map_or_else(|| rooms::part(&catalog, Part::Wall), Ok)?;
    gaps.iter().for_each(|&pos| work_area.put(floor, pos, wall.as_str()));
    Ok(())
}

pub fn check(plan: &Plan) -> Vec<Fault> {
    let is_covered = |spot: Spot| {
        plan.floors()
            .filter(|&floor| floor > spot.floor)
            .map(|floor| plan.get(Spot { floor, ..spot }))
            .any(|over| over.has_ground || over.is_roof || over.bears)
    };
    let is_open = |square: Square| !square.is_indoor && !square.is_walled;
    // Below the street, what is not built is solid earth.
    let edges = plan.squares().filter(|&(spot, _)| plan.is_on_edge(spot) && spot.floor >= Floor::STREET);
    let outside = plan.flood(edges.map(|(spot, _)| spot), false, is_open);
    let leads_out = |near: Spot| {
        plan.window.contains(near.at) && (outside.contains(&near) || is_open(plan.get(near)) && !is_covered(near))
    };
    let (mut roofless, mut gaps) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new());
    for (spot, _) in plan.squares().filter(|&(_, square)| square.is_own && square.is_indoor && !square.is_walled) {
        if !is_covered(spot) {
            roofless.entry(spot.floor).or_default().push(spot.at);
        } else if spot.beside().into_iter().any(leads_out) {
            gaps.entry(spot.floor).or_default().push(spot.at);
        }
    }
    let roofless = roofless.into_iter().map(|(floor, cells)| Fault {
        rule: OPEN_INTERIOR,
        spot: Spot { at: cells[0], floor },
        what: format!("a room on floor {floor} is left without a roof"),
        repair: Some((
            "Put the roof back",
            Box::new(move |work_area: &mut WorkArea| {
                cells.iter().for_each(|&pos| work_area.remove(floor, pos, &[Role::Roof]));
                Ok(())
            }),
        )),
    });
    let gaps = gaps.into_iter().map(|(floor, cells)| Fault {
        rule: OPEN_INTERIOR,
        spot: Spot { at: cells[0], floor },
        what: format!("a room on floor {floor} is open to the sky where it has no wall"),
        repair: Some((
            "Build the wall",
            Box::new(move |work_area: &mut WorkArea| build_walls(work_area, floor, &cells)),
        )),
    });
    roofless.chain(gaps).collect()
}

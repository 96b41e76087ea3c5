//! Stairs or a lift that join no other floor.

use super::plan::{Fault, Plan, Repair};
use crate::check::problem::Rule;
use crate::edit::primitives::rooms::Reach;
use crate::edit::primitives::work_area::WorkArea;
use crate::world::{Feature, Orientation, Role, Spot};

pub const STAIRS_TO_NOWHERE: Rule = Rule::warning("stairs-to-nowhere");

pub fn check(plan: &Plan) -> Vec<Fault> {
    let stranded = plan.squares().filter_map(|(spot, square)| {
        let feature = square.shaft.filter(|_| square.is_own && !plan.is_on_edge(spot))?;
        let is_joined = [-1, 1]
            .iter()
            .any(|&step| plan.over(spot, step).shaft == square.shaft && plan.over(spot, step).is_walkable());
        (!is_joined || !square.is_walkable()).then_some((spot, feature))
    });
    let fault = |(spot, feature): (Spot, Feature)| {
        let way = [(1, Reach::Up), (-1, Reach::Down)].into_iter().find(|&(step, _)| {
            let other = plan.over(spot, step);
            other.is_own && other.is_walkable() && !other.is_walled
        });
        let repair: (_, Repair) = match way {
            Some((_, reach)) => (
                "Join the next floor",
                Box::new(move |work_area: &mut WorkArea| {
                    work_area.link(
                        &work_area.shaft(spot.floor, spot.at, reach)?,
                        spot.at,
                        feature,
                        Orientation::UPRIGHT,
                    )
                }),
            ),
            None => (
                "Remove them",
                Box::new(move |work_area: &mut WorkArea| {
                    work_area.remove(spot.floor, spot.at, &[Role::Object]);
                    Ok(())
                }),
            ),
        };
        let what = if feature == Feature::Lift { "a lift on floor {} leads" } else { "stairs on floor {} lead" };
        let what = format!("{} nowhere", what.replace("{}", &spot.floor.to_string()));
        Fault { rule: STAIRS_TO_NOWHERE, spot, what, repair: Some(repair) }
    };
    stranded.map(fault).collect()
}

//! POIs that overlap, as a merge can leave them.

use crate::check::problem::{Problem, Rule};
use crate::check::repair::nearest_step;
use crate::check::survey::{Check, Survey};
use crate::edit::command::things::Thing;
use crate::edit::commands;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::pois;
use crate::world::{CHUNK, Floor};

const POI_OVERLAP: Rule = Rule::error("poi-overlap");

pub const CHECK: Check = Check { rules: &[POI_OVERLAP], run: check };

fn check(survey: &Survey) -> Outcome<Vec<Problem>> {
    let world = survey.world;
    let mut problems = Vec::new();
    let all: Vec<_> = world.pois().collect();
    for (index, &(id, poi)) in all.iter().enumerate() {
        for (_, other) in &all[..index] {
            let Some(shift) = world.size().shifts(other.rect(), poi.rect()).next() else { continue };
            let rect = poi.rect();
            let message = format!("The POIs {} and {} overlap", world.poi_name(poi)?, world.poi_name(other)?);
            let problem = Problem::new(POI_OVERLAP, format!("placement:{id}"), message).about(&[id]);
            problems.push(problem.at(rect.intersection(other.rect().moved(shift)).centre(), Floor::STREET).with_fix(
                "Move it aside",
                move |world| {
                    let step = nearest_step(CHUNK, |step| pois::check(world, rect.moved(step), Some(id)).is_ok())?;
                    Ok(commands::Move::by(Thing::Instance(vec![id]), step))
                },
            ));
        }
    }
    Ok(problems)
}

//! A vessel that is missing or too large.

use crate::check::problem::{Problem, Rule};
use crate::check::survey::{Check, Survey};
use crate::edit::outcome::Outcome;

pub const CHECK: Check = Check { rules: &[Rule::UNREADABLE], run: check };

fn check(survey: &Survey) -> Outcome<Vec<Problem>> {
    let vessels = survey.world.objects().filter_map(|(_, object)| object.vessel);
    Ok(vessels
        .filter_map(|vessel| survey.world.only_vessel(Default::default(), vessel).err())
        .map(|error| Problem::unreadable(error.into()))
        .collect())
}

//! A link to an entity that is not there.

use std::collections::BTreeSet;

use crate::check::problem::{Problem, Rule};
use crate::check::survey::{Check, Survey};
use crate::edit::commands;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::entities::{self, EntityRef};
use crate::edit::primitives::locate::locate;
use crate::world::{Spot, Value};

const BROKEN_LINK: Rule = Rule::error("broken-link");

pub const CHECK: Check = Check { rules: &[BROKEN_LINK], run: check };

fn check(survey: &Survey) -> Outcome<Vec<Problem>> {
    let world = survey.world;
    let mut reported = BTreeSet::new();
    let mut problems = Vec::new();
    for placed in &survey.entities {
        for (name, link) in placed
            .entity
            .properties
            .iter()
            .filter(|(_, value)| matches!(value, Value::Link(..)) && **value != Value::NO_LINK)
        {
            let prefab = || locate(world, &placed.path).map(|instance| instance.placement.prefab);
            if entities::follow(world, &placed.path, link).is_some() || !reported.insert((prefab(), placed.id, name)) {
                continue;
            }
            let message = format!(
                "The {name} of {} links to an entity that no longer exists",
                entities::name(world, &placed.entity)
            );
            let spot = Spot { at: placed.entity.at, floor: placed.floor };
            let problem =
                Problem::new(BROKEN_LINK, format!("entity:{}", placed.id), message).within(Some((spot, &placed.path)));
            let entity = EntityRef::of(placed);
            let name = name.clone();
            problems.push(Problem { entity: Some(placed.id), ..problem }.with_fix("Clear the link", move |_| {
                Ok(commands::EditEntity { entity: (&entity).into(), reset: vec![name.clone()], ..Default::default() })
            }));
        }
    }
    Ok(problems)
}

//! A link to an entity that is not there.

use std::collections::BTreeSet;

use super::{Problem, Rule, Spot, Survey};
use crate::edit::Outcome;
use crate::edit::entities::{self, EntityRef};
use crate::edit::locate;
use crate::world::Value;

pub fn check(survey: &Survey) -> Outcome<Vec<Problem>> {
    let (world, mut reported, mut problems) = (survey.world, BTreeSet::new(), Vec::new());
    for placed in &survey.entities {
        for (name, link) in placed
            .entity
            .properties
            .iter()
            .filter(|(_, value)| matches!(value, Value::Link(..)) && **value != Value::NO_LINK)
        {
            let prefab = || locate(world, &placed.path).map(|copy| copy.placement.prefab);
            if entities::follow(world, &placed.path, link).is_some() || !reported.insert((prefab(), placed.id, name)) {
                continue;
            }
            let message = format!(
                "The {name} of {} links to an entity that no longer exists",
                entities::name(world, &placed.entity)
            );
            let spot = Spot { at: placed.entity.at, floor: placed.floor };
            let problem = Problem::new(Rule::BrokenLink, format!("entity:{}", placed.id), message)
                .within(Some((spot, &placed.path)));
            let (entity, name) = (EntityRef::of(placed), name.clone());
            problems.push(Problem { entity: Some(placed.id), ..problem }.mended_by("Clear the link", move |world| {
                entities::change(world, &entity, |entity| _ = entity.properties.remove(&name))
            }));
        }
    }
    Ok(problems)
}

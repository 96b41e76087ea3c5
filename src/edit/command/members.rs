//! How a command names several buildings and entities that it works on together.

use std::collections::BTreeSet;

use super::context::Context;
use super::things::{Name, Thing};
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::entities::{self, EntityRef};
use crate::edit::primitives::group::Member;
use crate::edit::primitives::locate::{Located, locate};
use crate::edit::primitives::notes;
use crate::world::World;

impl From<&Member> for Thing {
    fn from(member: &Member) -> Self {
        match member {
            Member::Building(building) => Self::Instance(building.path.clone()),
            Member::Entity(placed) => Self::Entity(EntityRef::of(placed)),
        }
    }
}

/// The POI, building or entity that a name means.
pub fn find(world: &World, name: &Name) -> Outcome<Member> {
    let thing = name.anything(world)?;
    let member = match &thing {
        Thing::Instance(path) => locate(world, path).map(Member::Building),
        Thing::Entity(entity) => entities::get(world, entity).map(Member::Entity),
        _ => None,
    };
    member.map_or_else(|| refuse(format!("{:?} is no building or entity: it is a {}", name.0, thing.noun())), Ok)
}

/// Each comes once. What a named building holds is left out, because it goes wherever that building goes.
fn find_all(world: &World, names: &[Name]) -> Outcome<Vec<Member>> {
    let mut members: Vec<_> = names.iter().map(|name| find(world, name)).collect::<Outcome<_>>()?;
    let mut paths = BTreeSet::new();
    for member in &members {
        match member {
            Member::Building(poi) if poi.is_poi() && !members.iter().all(Member::is_poi) => {
                return refuse(format!("{} is a POI, and can only go together with other POIs", poi.name()));
            }
            Member::Building(building) => _ = paths.insert(building.path.clone()),
            Member::Entity(_) => {}
        }
    }
    let mut seen = BTreeSet::new();
    members.retain(|member| {
        let outer = member.outer();
        (1..=outer.len()).all(|depth| !paths.contains(&outer[..depth])) && seen.insert(Thing::from(member).to_string())
    });
    if members.is_empty() { refuse("name at least one building or entity") } else { Ok(members) }
}

/// Finds the members, hands them to `change` with what is open, and reports the ones that it returns.
pub fn change(
    context: &mut Context,
    names: &[Name],
    change: impl FnOnce(&mut World, Option<&Located>, &[Member]) -> Outcome<Vec<Member>>,
) -> Outcome {
    let open = context.scope()?.open;
    let members = find_all(&context.world, names)?;
    let before = context.world.clone();
    let changed = change(&mut context.world, open.as_ref(), &members)?;
    notes::follow_buildings(&mut context.world, &before)?;
    context.effects.things.extend(changed.iter().map(Thing::from));
    Ok(())
}

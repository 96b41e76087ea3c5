//! One building or entity in two regions, as a merge leaves it when each side moved it over a different border.

use crate::check::interface::{Check, Each, Found};
use crate::check::problem::{Problem, Rule};
use crate::check::survey::Survey;
use crate::edit::command::batch::Batch;
use crate::edit::command::things::Thing;
use crate::edit::commands;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::entities::{self, EntityRef};
use crate::world::{Content, Document, DocumentKey, EntityId, PlacementId, RegionPos, Spot, TilePos};

const PLACED_TWICE: Rule = Rule::warning("placed-twice");

pub const CHECK: Check = Check { rules: &[PLACED_TWICE], passes: &[Each::Document(check)] };

/// The thing with an id in a region, with its name and its place in the world.
fn find(survey: &Survey, pos: RegionPos, content: &Content, id: u64) -> Outcome<Option<(Thing, String, Spot)>> {
    let spot = |at, floor| Spot { at: pos.rect().min + at, floor };
    for (&floor, storey) in &content.floors {
        if let Some(placement) = storey.placements.get(&PlacementId::from_bits(id)) {
            let prefab = survey.world_with_prefabs([placement.prefab]).prefab_or_placeholder(placement.prefab)?;
            let name = placement.name.as_ref().unwrap_or(&prefab.name).clone();
            let thing = Thing::Instance(vec![PlacementId::from_bits(id)]);
            return Ok(Some((thing, name, spot(prefab.footprint(placement).min, floor))));
        }
        if let Some(entity) = storey.entities.get(&EntityId::from_bits(id)) {
            let name = entities::name(survey.definitions(), entity).to_owned();
            let thing = Thing::Entity(EntityRef { path: Vec::new(), id: EntityId::from_bits(id) });
            return Ok(Some((thing, name, spot(entity.at, floor))));
        }
    }
    Ok(None)
}

/// A command that names the thing finds it in the first of the two regions, so that one reports it.
fn check(survey: &Survey, key: &DocumentKey, document: &Document) -> Found {
    let (&DocumentKey::Region(pos), Document::Region(region)) = (key, document) else { return Ok(Vec::new()) };
    let mut problems = Vec::new();
    for (id, other_pos) in survey.ids_shared_with_later_regions(pos, &region.content) {
        let Some(other) = survey.world_with(DocumentKey::Region(other_pos)).region(other_pos)? else { continue };
        let here = find(survey, pos, &region.content, id)?;
        let Some(((thing, name, here), (_, _, there))) = here.zip(find(survey, other_pos, &other.content, id)?) else {
            continue;
        };
        let sort = if matches!(thing, Thing::Entity(_)) { "entity" } else { "placement" };
        let message = format!("{name} is also at {}, as when both sides of a merge moved it", there.at);
        let step = survey.size().delta(here.at, there.at);
        let problem = Problem::new(PLACED_TWICE, format!("{sort}:{thing}"), message).at(here.at, here.floor);
        let delete = commands::Delete(thing.clone().into());
        // Moving this one onto the other replaces that, because they have one id.
        let moves = [step, TilePos::ZERO - step].map(|step| commands::Move::by(thing.clone(), step));
        let problem = problem.with_fix("Keep this one", move |_| Ok(Batch::from_iter(moves.clone())));
        problems.push(problem.with_fix("Keep the other", move |_| Ok(delete.clone())));
    }
    Ok(problems)
}

//! A link to an entity that is not there.

use crate::check::interface::{Check, Each, Found};
use crate::check::problem::{Problem, Rule};
use crate::check::survey::Survey;
use crate::edit::commands;
use crate::edit::primitives::entities::{self, EntityRef, links};
use crate::edit::primitives::locate::locate;
use crate::world::{
    Content, Document, DocumentKey, Floor, Instance, PlacedEntity, PlacementId, Prefab, RegionPos, Spot, TilePos,
    TileRect, Transform, Value,
};

const BROKEN_LINK: Rule = Rule::error("broken-link");

pub const CHECK: Check = Check { rules: &[BROKEN_LINK], passes: &[Each::Document(check)] };

/// Where the entities of a prefab or a region show.
struct Site {
    path: Vec<PlacementId>,
    transform: Transform,
    bounds: TileRect,
    floor: Floor,
}

impl From<Instance> for Site {
    fn from(instance: Instance) -> Self {
        Self { path: instance.path, transform: instance.transform, bounds: instance.rect, floor: instance.floor }
    }
}

fn report(survey: &Survey, placed: &PlacedEntity, name: &str, index: usize) -> Problem {
    let owner = entities::name(survey.definitions(), &placed.entity);
    let message = format!("The {name} of {owner} links to an entity that no longer exists");
    let spot = Spot { at: placed.entity.at, floor: placed.floor };
    let problem = Problem::new(BROKEN_LINK, format!("entity:{}", placed.id), message);
    let problem = Problem { entity: Some(placed.id), ..problem.within(Some((spot, placed.path.clone()))) };
    let entity = EntityRef::of(placed);
    let mut value = placed.entity.properties[name].clone();
    value.items_mut()[index] = Value::NO_LINK;
    let clear = commands::EditEntity::set(&entity, name, value);
    problem.with_fix("Clear the link", move |_| Ok(clear.clone()))
}

/// Sorts entities as `entities::all` lists them: those in POIs, then those of each region, each from the bottom up.
fn listing_order(survey: &Survey, placed: &PlacedEntity) -> impl Ord + use<> {
    let at = placed.entity.at;
    let poi = survey.pois_in(TileRect::single(at)).first().map(|&(id, _)| id);
    let near = TileRect::spanning(at - TilePos::new(1, 1).scaled(Prefab::MAX_LOOSE_SIDE), at);
    let regions = near.chunks().map(|pos| survey.size().wrap_chunk(pos).region());
    let region: Option<RegionPos> = regions.filter(|&pos| poi.is_none() && survey.has(DocumentKey::Region(pos))).min();
    let world = survey.world_in(TileRect::single(at));
    let outward = (1..=placed.path.len()).filter_map(|depth| locate(world, &placed.path[..depth]));
    let stacking: Vec<_> = outward.map(|holder| (!holder.is_poi(), holder.placement.order, holder.id())).collect();
    (region, poi, stacking)
}

/// Reports each broken link once, however many sites it is broken in.
fn broken_links(survey: &Survey, content: &Content, sites: &[Site]) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (floor, id, stored) in content.entities() {
        for (name, index, link) in links(stored) {
            let broken = sites.iter().filter(|site| !survey.has_target(&site.path, link)).filter_map(|site| {
                let entity = stored.transformed(site.transform);
                let floor = floor.offset(site.floor.number()).filter(|_| site.bounds.contains(entity.at))?;
                Some(PlacedEntity { path: site.path.clone(), id, floor, entity })
            });
            let first = broken.min_by_key(|placed| (sites.len() > 1).then(|| listing_order(survey, placed)));
            problems.extend(first.map(|placed| report(survey, &placed, name, index)));
        }
    }
    problems
}

fn check(survey: &Survey, key: &DocumentKey, document: &Document) -> Found {
    let has_links = |content: &Content| content.entities().any(|(_, _, entity)| links(entity).next().is_some());
    Ok(match (key, document) {
        (&DocumentKey::Prefab(id), Document::Prefab(prefab)) if has_links(&prefab.content) => {
            let sites: Vec<_> = survey.instances_of(id)?.into_iter().map(Site::from).collect();
            broken_links(survey, &prefab.content, &sites)
        }
        (DocumentKey::Region(pos), Document::Region(region)) => {
            let bounds = pos.rect().intersection(survey.size().tiles().rect());
            let transform = Transform::shifting(pos.rect().min);
            broken_links(survey, &region.content, &[Site { path: Vec::new(), transform, bounds, floor: Floor::STREET }])
        }
        _ => Vec::new(),
    })
}

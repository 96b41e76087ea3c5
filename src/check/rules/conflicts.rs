//! What a merge could not decide.

use std::collections::BTreeMap;

use crate::check::interface::{Check, Each, Found};
use crate::check::problem::{Problem, Rule};
use crate::check::survey::Survey;
use crate::edit::commands;
use crate::edit::primitives::districts;
use crate::edit::primitives::store::Holder;
use crate::merge::{self, Difference, Side};
use crate::world::{District, Document, DocumentKey, Floor, Slot, Spot, TilePos, TileRect, Transform, World};

pub const MERGE_CONFLICT: Rule = Rule::error("merge-conflict");

pub const CHECK: Check = Check { rules: &[MERGE_CONFLICT], passes: &[Each::Document(check)] };

/// The files that hold two sides, among those that have been read.
pub fn disputed(world: &World) -> Vec<DocumentKey> {
    world.slots().filter(|(_, slot)| slot.conflict().is_some()).map(|(key, _)| key.clone()).collect()
}

fn in_words(parts: &[Difference]) -> String {
    let part = |Difference { what, change, .. }: &Difference| {
        let count = change
            .cell_count()
            .map_or(String::new(), |count| format!(" on {count} cell{}", if count == 1 { "" } else { "s" }));
        change.in_words().map_or(format!("{what} changed on both sides"), |[ours, theirs]| {
            format!("{what}{count}: ours {ours}, theirs {theirs}")
        })
    };
    parts.iter().map(part).collect::<Vec<_>>().join("; ")
}

fn at_district(problem: Problem, world: &World, district: &District) -> Problem {
    let spot = districts::rect(world, district).map(|area| Spot::new(area.centre(), Floor::STREET));
    Problem { spot, ..problem }
}

/// The problem of a file that one side deleted. A POI's also stands for its prefab.
fn deletion(world: &World, key: &DocumentKey, document: &Document, deleter: Side) -> Option<Problem> {
    if merge::deleted_together(world, key)[0] != *key {
        return None;
    }
    let (deleted, changed) = deleter.of(("ours", "theirs"), ("theirs", "ours"));
    let message = format!("{}: {deleted} deletes it, {changed} changes it ({key})", merge::title(world, key, document));
    let mut problem = Problem::new(MERGE_CONFLICT, format!("file:{key}"), message);
    if let (&DocumentKey::Poi(id), Document::Poi(poi)) = (key, document) {
        problem = problem.at(poi.rect().centre(), Floor::STREET).about(&[id]);
    }
    if let Document::District(district) = document {
        problem = at_district(problem, world, district);
    }
    for (label, side) in [("Keep it", deleter.of(Side::Theirs, Side::Ours)), ("Delete it", deleter)] {
        let settle = commands::Settle { side, file: Some(key.path()), conflict: None };
        problem = problem.with_fix(label, move |_| Ok(settle.clone()));
    }
    Some(problem)
}

fn check(survey: &Survey, key: &DocumentKey, _: &Document) -> Found {
    if survey.world_with(key.clone()).slot(key).and_then(Slot::conflict).is_none() {
        return Ok(Vec::new());
    }
    // A conflict is described with the names of whatever it mentions.
    let world = survey.whole_world();
    let Some(sides) = merge::sides(world, key)? else { return Ok(Vec::new()) };
    let instance = match *key {
        DocumentKey::Prefab(id) => survey.instances_of(id).unwrap_or_default().into_iter().next(),
        _ => None,
    };
    let mut conflicts = BTreeMap::<_, Vec<_>>::new();
    let mut problems = Vec::from_iter(sides.deleted_by.and_then(|deleter| deletion(world, key, &sides.ours, deleter)));
    merge::differences(world, &sides)
        .into_iter()
        .for_each(|part| conflicts.entry(part.id.clone()).or_default().push(part));
    for (id, parts) in conflicts {
        let local = Spot::new(
            parts[0].area.map_or(TilePos::ZERO, |area| area.centre()),
            parts[0].floor.unwrap_or(Floor::STREET),
        );
        let (title, corner) = match key {
            DocumentKey::Region(pos) => (format!("At {}", pos.rect().min + local.at), pos.rect().min),
            _ => (merge::title(world, key, &sides.ours), TilePos::ZERO),
        };
        let extent = parts
            .iter()
            .filter_map(|part| part.area)
            .reduce(TileRect::union)
            .map(|area| area.moved(TilePos::ZERO - local.at));
        let parts = Vec::from_iter(parts.into_iter().map(|part| part.moved(corner)));
        let mut message = format!("{title}, {} ({})", in_words(&parts), key.path());
        if matches!((key, &parts[0].change), (DocumentKey::Region(_), merge::Change::OnlyIn(_))) {
            message += ". A move into another region or a POI also shows as a deletion";
        }
        let problem = Problem::new(MERGE_CONFLICT, format!("file:{}", key.path()), message);
        let turn = Transform::placing(
            (1, 1).into(),
            instance.as_ref().map(|instance| instance.transform.orientation).unwrap_or_default(),
            TilePos::ZERO,
        );
        let problem = Problem { extent: extent.map(|area| turn.rect(area)), ..problem };
        let mut problem = match (key, &sides.ours) {
            (&DocumentKey::Region(pos), _) => problem.within(survey.spot(Holder::Region(pos), local)),
            (&DocumentKey::Prefab(id), _) if world.objects().any(|(_, object)| object.vessel == Some(id)) => {
                Problem { vessel: Some(id), ..problem.at(local.at, local.floor) }
            }
            (&DocumentKey::Prefab(id), _) => problem.within(survey.spot(Holder::Prefab(id), local)),
            (&DocumentKey::Poi(id), Document::Poi(poi)) => problem.at(poi.rect().centre(), Floor::STREET).about(&[id]),
            (_, Document::District(district)) => at_district(problem, world, district),
            (_, Document::Object(object)) => problem.at(TilePos::under(object.at.position()), Floor::STREET),
            _ => problem,
        };
        for (label, side) in [("Take ours", Side::Ours), ("Take theirs", Side::Theirs)] {
            let settle = commands::Settle { side, file: Some(key.path()), conflict: Some(id.clone()) };
            problem = problem.with_fix(label, move |_| Ok(settle.clone()));
        }
        problems.push(problem);
    }
    Ok(problems)
}

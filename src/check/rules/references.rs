//! Tiles, layers, kinds, entity types, styles and prefabs that are used but not defined.

use std::collections::BTreeSet;

use crate::check::interface::{Check, Each, Found};
use crate::check::problem::{Problem, Rule};
use crate::check::survey::Survey;
use crate::edit::commands;
use crate::edit::primitives::store::Holder;
use crate::edit::primitives::used_tiles;
use crate::edit::primitives::uses::Subject;
use crate::world::{CHUNK, Content, Document, DocumentKey, Floor, Named, Spot, StyleKind};

const UNKNOWN_TILE: Rule = Rule::error("unknown-tile");
const UNKNOWN_DEFINITION: Rule = Rule::error("unknown-definition");

pub const CHECK: Check = Check { rules: &[UNKNOWN_TILE, UNKNOWN_DEFINITION], passes: &[Each::Document(check)] };

fn undefined_in(survey: &Survey, content: &Content) -> Vec<(Subject, Spot)> {
    let catalog = survey.catalog();
    let mut found = Vec::new();
    for (&floor, storey) in &content.floors {
        for (layer, grid) in storey.layers.iter().filter(|(layer, _)| catalog.layer_index(layer.as_str()).is_none()) {
            found.extend(grid.iter().next().map(|(at, _)| (Subject::Layer(layer.clone()), Spot { at, floor })));
        }
        let strays = storey.entities.values().filter(|entity| catalog.entity_type(entity.type_key.as_str()).is_none());
        found
            .extend(strays.map(|entity| (Subject::EntityType(entity.type_key.clone()), Spot { at: entity.at, floor })));
        let empty = storey.placements.values().filter(|placement| !survey.has(DocumentKey::Prefab(placement.prefab)));
        found.extend(empty.map(|placement| (Subject::Prefab(placement.prefab), Spot { at: placement.at, floor })));
    }
    found
}

/// The problem of a file that uses something missing. A clean merge can leave that, if the other branch deleted it.
fn missing(survey: &Survey, file: &str, subject: &Subject) -> Problem {
    let rule = if matches!(subject, Subject::Tile(_)) { UNKNOWN_TILE } else { UNKNOWN_DEFINITION };
    let (sort, name) = subject.in_words();
    let problem = |message| Problem::new(rule, format!("{sort}:{name}").replace(' ', "-"), message);
    if let &Subject::Prefab(id) = subject
        && let key = DocumentKey::Prefab(id)
        && let Some(Document::Prefab(prefab)) = survey.world_with(key.clone()).deleted_document(&key)
    {
        let message =
            format!("{file} uses the prefab {:?} ({id}), which was deleted in an earlier commit", prefab.name);
        let restore = commands::RestorePrefab { id, prefab };
        return problem(message).with_fix("Bring it back", move |_| Ok(restore.clone()));
    }
    problem(format!("{file} uses the {sort} {name}, which is missing from the project"))
}

fn check(survey: &Survey, key: &DocumentKey, document: &Document) -> Found {
    let catalog = survey.catalog();
    let unknown =
        used_tiles::tiles_of(document).into_iter().filter(|(tile, _)| catalog.tile_by_key(tile.as_str()).is_none());
    let mut found: Vec<_> =
        unknown.map(|(tile, at)| (Subject::Tile(tile.clone()), at.map(|(floor, at)| Spot { at, floor }))).collect();
    let undefined = document.style_references().into_iter().filter(|reference| match reference.named {
        Named::Style(kind) => !survey.has(kind.document_key(reference.key.clone())),
        _ => !survey.definitions().defines(reference),
    });
    let undefined: Vec<_> = undefined.collect();
    let can_erase = |subject: &Subject| undefined.iter().any(|held| *subject == held.clone().into());
    found.extend(undefined.iter().map(|reference| (reference.clone().into(), None)));
    let (holder, name, content) = match (key, document) {
        (&DocumentKey::Prefab(id), Document::Prefab(prefab)) => {
            (Some(Holder::Prefab(id)), format!("{} ({})", prefab.name, key.path()), Some(&prefab.content))
        }
        (&DocumentKey::Region(pos), Document::Region(region)) => {
            let strays = region.overmap.samples().filter(|(_, kind)| catalog.kind_id(kind.as_str()).is_none());
            found.extend(strays.map(|(cell, kind)| {
                (Subject::Kind(kind.clone()), Some(Spot { at: cell.scaled(CHUNK), floor: Floor::STREET }))
            }));
            (Some(Holder::Region(pos)), key.path(), Some(&region.content))
        }
        (_, Document::Tileset(tileset)) => {
            let homeless = tileset.tiles.iter().filter(|tile| catalog.layer_index(tile.layer.as_str()).is_none());
            found.extend(homeless.map(|tile| (Subject::Layer(tile.layer.clone()), None)));
            (None, key.path(), None)
        }
        (_, Document::Rule(rule)) => {
            let layers = [&rule.source, &rule.layer].into_iter();
            let missing = layers.filter(|layer| catalog.layer_index(layer.as_str()).is_none());
            found.extend(missing.map(|layer| (Subject::Layer(layer.clone()), None)));
            (None, format!("The rule {:?} ({})", rule.name, key.path()), None)
        }
        (&DocumentKey::Poi(id), Document::Poi(poi)) if !survey.has(DocumentKey::Prefab(poi.placement.prefab)) => {
            let problem = missing(survey, &key.path(), &Subject::Prefab(poi.placement.prefab));
            return Ok(vec![problem.at(poi.placement.at, Floor::STREET).about(&[id])]);
        }
        (_, Document::District(district)) => {
            let missing = district.style.clone().filter(|style| !survey.has(DocumentKey::DistrictTheme(style.clone())));
            found.extend(missing.map(|style| (Subject::Style(StyleKind::District, style), None)));
            (None, format!("The district {:?} ({})", district.name, key.path()), None)
        }
        (_, Document::Road(road)) => {
            let name = format!("The road {:?} ({})", road.name, key.path());
            if let Some(poi) = road.poi.filter(|&poi| !survey.has(DocumentKey::Poi(poi))) {
                let message = format!("{name} lies in the POI {poi}, which is missing from the project");
                return Ok(vec![Problem::new(UNKNOWN_DEFINITION, format!("poi:{poi}"), message)]);
            }
            if !survey.has(DocumentKey::RoadProfile(road.style.clone())) {
                found.push((Subject::Style(StyleKind::Road, road.style.clone()), None));
            }
            (None, name, None)
        }
        _ => (None, key.path(), None),
    };
    found.extend(
        content
            .into_iter()
            .flat_map(|content| undefined_in(survey, content))
            .map(|(subject, spot)| (subject, Some(spot))),
    );
    let mut problems = Vec::new();
    let mut reported = BTreeSet::new();
    for (subject, spot) in found {
        if reported.insert(subject.in_words()) {
            let problem = missing(survey, &name, &subject);
            let problem = problem.within(holder.zip(spot).and_then(|(holder, spot)| survey.spot(holder, spot)));
            problems.push(if spot.is_some() || can_erase(&subject) {
                problem.with_fix("Erase it everywhere", move |_| Ok(commands::EraseUses(subject.clone().into())))
            } else {
                problem
            });
        }
    }
    Ok(problems)
}

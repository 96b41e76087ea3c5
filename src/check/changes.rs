//! The inputs in which two versions of a world differ.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::input::Input;
use super::survey::with_nested;
use crate::edit::outcome::Outcome;
use crate::world::{
    Content, DirtyRegions, Document, DocumentKey, GRADE, Prefab, PrefabId, Storey, TileRect, UsedBy, World,
};

fn content_of(document: &Document) -> Option<&Content> {
    match document {
        Document::Prefab(prefab) => Some(&prefab.content),
        Document::Region(region) => Some(&region.content),
        _ => None,
    }
}

/// The entries of a map that another lacks, or holds with another value.
fn unmatched<'a, K: Ord, V: PartialEq>(
    ours: &'a Arc<BTreeMap<K, V>>,
    theirs: &'a Arc<BTreeMap<K, V>>,
) -> impl Iterator<Item = (&'a K, &'a V)> {
    let entries = (!Arc::ptr_eq(ours, theirs)).then(|| ours.iter()).into_iter().flatten();
    entries.filter(move |&(id, value)| theirs.get(id) != Some(value))
}

/// Whether two versions of a prefab differ in nothing but what lies on their floors.
fn has_same_frame(ours: &Prefab, theirs: &Prefab) -> bool {
    let frame = |prefab: &Prefab| Prefab { content: Content::default(), ..prefab.clone() };
    ours.content.floors.keys().eq(theirs.content.floors.keys()) && frame(ours) == frame(theirs)
}

/// Adds the inputs that a document gives in `world`, and that its version in `other` does not give in the same way.
fn add_document(inputs: &mut FxHashSet<Input>, world: &World, other: &World, key: &DocumentKey) -> Outcome {
    let Some(ours) = world.document(key)? else { return Ok(()) };
    let theirs = other.document(key)?;
    inputs.insert(Input::Document(key.clone()));
    inputs.extend(theirs.is_none().then(|| Input::Presence(key.clone())));
    let mut moved = BTreeSet::new();
    match (key, ours) {
        (&DocumentKey::Poi(id), Document::Poi(poi)) => {
            inputs.extend([Input::AllPois, Input::Placement(id)]);
            inputs.extend(poi.rect().chunks().map(|pos| Input::PoisIn(world.size().wrap_chunk(pos))));
            moved.insert(poi.placement.prefab);
        }
        (_, Document::Object(_)) => _ = inputs.insert(Input::AllObjects),
        (_, Document::FlightPath(_)) => _ = inputs.insert(Input::AllFlightPaths),
        (_, Document::Waiver(waiver)) => _ = inputs.insert(Input::Waivers(waiver.object.clone())),
        (&DocumentKey::Prefab(id), Document::Prefab(prefab)) if !matches!(theirs, Some(Document::Prefab(theirs)) if has_same_frame(prefab, theirs)) =>
        {
            moved.insert(id);
            // A missing prefab shows as a placeholder, so it has instances in both worlds.
            for world in [world, other] {
                let instances = world.placed_instances(id)?;
                instances.iter().for_each(|instance| add_area(inputs, world, instance.rect.grown(GRADE)));
            }
        }
        _ => {}
    }
    let no_storey = Storey::default();
    for (floor, ours) in content_of(ours).into_iter().flat_map(|content| &content.floors) {
        let theirs = theirs.and_then(content_of).and_then(|content| content.floors.get(floor)).unwrap_or(&no_storey);
        inputs.extend(unmatched(&ours.entities, &theirs.entities).map(|(&id, _)| Input::Entity(id)));
        for (&id, placement) in unmatched(&ours.placements, &theirs.placements) {
            inputs.insert(Input::Placement(id));
            moved.insert(placement.prefab);
        }
    }
    inputs.extend(with_nested(world, moved).into_iter().map(Input::Instances));
    Ok(())
}

/// Adds the chunks that a change in an area can alter: through their aprons, decorations or large art.
fn add_area(inputs: &mut FxHashSet<Input>, world: &World, area: TileRect) {
    let area = area.grown(world.catalog().influence() + world.decoration_reach());
    inputs.extend(area.chunks().map(|pos| Input::Chunk(world.size().wrap_chunk(pos))));
}

fn add_instances(inputs: &mut FxHashSet<Input>, world: &World, prefab: PrefabId, areas: &[TileRect]) -> Outcome {
    for instance in world.placed_instances(prefab)? {
        areas.iter().for_each(|&area| add_area(inputs, world, instance.transform.rect(area)));
    }
    Ok(())
}

/// The inputs that differ, given the documents that do. It is none if anything may differ: when a definition has
/// changed, or when a file that cannot be read hides how far the change reaches.
pub fn between(before: &World, after: &World, documents: &[DocumentKey]) -> Option<Vec<Input>> {
    let changes_everything = |key: &DocumentKey| match key {
        DocumentKey::Header => !before.header().looks_like(after.header()),
        _ => key.used_by() == UsedBy::Catalog,
    };
    if documents.iter().any(changes_everything) {
        return None;
    }
    let mut inputs = FxHashSet::from_iter([Input::Everything]);
    for key in documents {
        add_document(&mut inputs, before, after, key).ok()?;
        add_document(&mut inputs, after, before, key).ok()?;
    }
    let dirty = DirtyRegions::between(before, after);
    dirty.on_the_world().iter().for_each(|&area| add_area(&mut inputs, after, area));
    for (&prefab, areas) in dirty.in_prefabs().iter().filter(|(_, areas)| !areas.is_empty()) {
        add_instances(&mut inputs, after, prefab, areas).ok()?;
    }
    Some(inputs.into_iter().collect())
}

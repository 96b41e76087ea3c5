//! Reconciling the layers that two branches added, as they do when each imports a map of the same game.

use std::collections::{BTreeMap, BTreeSet};

use crate::world::{Document, Header, Key, Layer, Role};

/// Makes a layer that both sides added suit the maps of both.
fn combine(ours: &mut Layer, theirs: &mut Layer) {
    if ours.name.eq_ignore_ascii_case(&theirs.name) {
        ours.name = ours.name.clone().min(theirs.name.clone());
        theirs.name.clone_from(&ours.name);
    }
    // An import takes a flat layer for ground, unless it lies over objects.
    if matches!((ours.role, theirs.role), (Role::Ground, Role::Object) | (Role::Object, Role::Ground)) {
        (ours.role, theirs.role) = (Role::Object, Role::Object);
    }
    for (name, value) in ours.properties.clone().into_iter().chain(theirs.properties.clone()) {
        ours.properties.entry(name.clone()).or_insert_with(|| value.clone());
        theirs.properties.entry(name).or_insert(value);
    }
}

/// Numbers the second of two different new layers that have one name.
fn name_apart(sides: &mut [Vec<Layer>; 2], old: &BTreeSet<&Key>) {
    let mut names = BTreeSet::from_iter(sides.iter().flatten().map(|layer| layer.name.clone()));
    let new = sides.iter().flatten().filter(|layer| !old.contains(&layer.id));
    let mut seen = BTreeSet::new();
    for (id, name) in BTreeSet::from_iter(new.map(|layer| (layer.id.clone(), layer.name.clone()))) {
        if !seen.insert(name.clone()) {
            let numbered = (2..).map(|number| format!("{name} {number}")).find(|name| !names.contains(name));
            let numbered = numbered.unwrap_or_default();
            sides.iter_mut().flatten().filter(|layer| layer.id == id).for_each(|layer| layer.name = numbered.clone());
            names.insert(numbered);
        }
    }
}

/// Lifts each new layer over as many old ones as either side has beneath it, and with it the new ones above.
fn lift(sides: &mut [Vec<Layer>; 2], old: &BTreeSet<&Key>) {
    let mut levels = BTreeMap::<Key, usize>::new();
    loop {
        let before = levels.clone();
        for side in sides.iter() {
            let (mut beneath, mut level) = (0, 0);
            for layer in side {
                if old.contains(&layer.id) {
                    beneath += 1;
                } else {
                    let held = levels.entry(layer.id.clone()).or_default();
                    level = level.max(beneath).max(*held);
                    *held = level;
                }
            }
        }
        if levels == before {
            break;
        }
    }
    for side in sides {
        let own = side.iter().filter(|layer| old.contains(&layer.id));
        let places = BTreeMap::from_iter(own.map(|layer| layer.id.clone()).zip(1_usize..));
        side.sort_by_key(|layer| places.get(&layer.id).map_or_else(|| (levels[&layer.id], true), |&at| (at, false)));
    }
}

/// Both headers with new layers that can be merged, unless these are no headers.
pub fn agreed(base: &Document, sides: [&Document; 2]) -> Option<[Document; 2]> {
    let (Document::Header(base), [Document::Header(ours), Document::Header(theirs)]) = (base, sides) else {
        return None;
    };
    let old = BTreeSet::from_iter(base.layers.iter().map(|layer| &layer.id));
    let mut sides = [ours.layers.clone(), theirs.layers.clone()];
    let [first, second] = &mut sides;
    for layer in first.iter_mut().filter(|layer| !old.contains(&layer.id)) {
        if let Some(twin) = second.iter_mut().find(|twin| twin.id == layer.id) {
            combine(layer, twin);
        }
    }
    name_apart(&mut sides, &old);
    lift(&mut sides, &old);
    let [first, second] = sides;
    let header = |own: &Header, layers| Document::Header(Header { layers, ..own.clone() }.into());
    Some([header(ours, first), header(theirs, second)])
}

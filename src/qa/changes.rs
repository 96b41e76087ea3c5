//! What changed between two worlds, as differences and as places.

use std::collections::BTreeSet;

use rayon::prelude::*;

use crate::merge::{self, Difference};
use crate::world::{Document, DocumentKey, Floor, LoadError, PrefabId, Sides, TileRect, World};

/// An area that changed: in a prefab if one is given, and otherwise on the world.
#[derive(Clone, Copy, PartialEq)]
pub struct ChangedArea {
    pub prefab: Option<PrefabId>,
    /// None shows every floor, as seen from above.
    pub floor: Option<Floor>,
    pub area: TileRect,
}

/// What became of a file, or of a thing in one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    Added,
    Removed,
    Changed,
}

/// How one file changed.
pub struct Changed {
    pub title: String,
    pub path: String,
    pub fate: Fate,
    pub differences: Vec<Difference>,
    pub areas: Vec<ChangedArea>,
}

fn file(worlds: &[World; 2], key: &DocumentKey) -> Result<Option<Changed>, LoadError> {
    let empty = Document::Region(Default::default());
    let (region, prefab) = match *key {
        DocumentKey::Region(pos) => (Some(pos), None),
        DocumentKey::Prefab(id) => (None, Some(id)),
        _ => (None, None),
    };
    let [old, new] = [worlds[0].document(key)?, worlds[1].document(key)?].map(|held| held.or(region.map(|_| &empty)));
    let Some(document) = new.or(old).filter(|_| old != new) else { return Ok(None) };
    let world = &worlds[usize::from(new.is_some())];
    let title = merge::title(world, key, document);
    let fate = match (old, new) {
        (None, _) => Fate::Added,
        (_, None) => Fate::Removed,
        _ => Fate::Changed,
    };
    let mut differences: Vec<Difference> = Vec::new();
    let sides = old.zip(new).map(|(old, new)| Sides::new(old.clone(), new.clone()));
    let corner = region.unwrap_or_default().rect().min;
    let mut areas = Vec::new();
    for next in sides.iter().flat_map(|sides| merge::differences(world, sides)).map(|found| found.moved(corner)) {
        // A change on the world's floor 0 is drawn with every floor, so that the buildings there show whole.
        let floor = next.floor.filter(|&floor| prefab.is_some() || floor != Floor::STREET);
        let touched = next.area.into_iter().chain(next.positions().map(|[_, new]| TileRect::single(new)));
        areas.extend(touched.map(|area| ChangedArea { prefab, floor, area }));
        match differences.last_mut().filter(|last| last.what == next.what && last.change.cell_count().is_some()) {
            Some(last) => {
                last.change.add(&next.change);
                last.area = last.area.zip(next.area).map(|(known, more)| known.union(more));
            }
            None => differences.push(next),
        }
    }

    if let DocumentKey::Road(id) = *key {
        let placed = worlds.iter().filter_map(|world| world.road(id));
        areas = Vec::from_iter(placed.map(|road| ChangedArea { prefab, floor: None, area: road.bounds() }));
    }
    for document in [old, new].into_iter().flatten() {
        match document {
            Document::Poi(poi) => areas.push(ChangedArea { prefab, floor: None, area: poi.rect() }),
            Document::Prefab(held) if differences.iter().any(|found| found.area.is_none() && found.what != "name") => {
                areas.push(ChangedArea { prefab, floor: None, area: held.size.rect() })
            }
            _ => {}
        }
    }
    Ok(Some(Changed { title, path: key.path(), fate, differences, areas }))
}

/// Compares the old world with the new, file by file.
pub fn between(worlds: &[World; 2], with_designers_files: bool) -> Result<Vec<Changed>, LoadError> {
    let is_compared =
        |key: &&DocumentKey| **key != DocumentKey::Machines && (with_designers_files || !key.is_for_designers());
    let keys: BTreeSet<_> = worlds.iter().flat_map(World::document_keys).filter(is_compared).collect();
    let found: Vec<_> = keys.into_par_iter().map(|key| file(worlds, key)).collect();
    found.into_iter().filter_map(Result::transpose).collect()
}

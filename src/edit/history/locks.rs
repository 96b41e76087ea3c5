//! Floors and layers that a designer has locked against any change.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::edit::outcome::{Outcome, refuse};
use crate::world::{Cell, Document, DocumentKey, Floor, Grid, Key, PrefabId, Storey, StoreyId, World};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Lock {
    /// A building's floor, wherever it is moved in the stack.
    Storey(PrefabId, StoreyId),
    /// A floor of the world itself and of its POIs.
    Outdoors(Floor),
    /// A layer, on every floor of everything.
    Layer(Key),
}

/// What a region or a prefab has on a layer, by floor. A prefab's floors go by id, so reordering them is no change.
///
/// A region that does not exist is empty. A prefab that does not exist gives none, so whole ones can come and go.
fn cells_on<'a>(
    world: &'a World,
    key: &DocumentKey,
    layer: &Key,
) -> Option<BTreeMap<(StoreyId, Floor), &'a Grid<Cell>>> {
    let (content, is_prefab) = match (key, world.document(key).ok()?) {
        (_, Some(Document::Prefab(prefab))) => (&prefab.content, true),
        (_, Some(Document::Region(region))) => (&region.content, false),
        (DocumentKey::Region(_), _) => return Some(BTreeMap::new()),
        _ => return None,
    };
    let grids = content.floors.iter().filter_map(|(&floor, storey)| {
        Some(((storey.id, if is_prefab { Floor::STREET } else { floor }), storey.layers.get(layer)?))
    });
    Some(grids.collect())
}

impl Lock {
    fn storey<'a>(&self, world: &'a World, key: &DocumentKey) -> Option<(Floor, &'a Storey)> {
        let found = match (self, key, world.slot(key)?.peek()?) {
            (&Self::Storey(locked, id), DocumentKey::Prefab(held), Document::Prefab(prefab)) if locked == *held => {
                prefab.content.floors.iter().find(|(_, storey)| storey.id == id)
            }
            (&Self::Outdoors(floor), _, Document::Region(region)) => region.content.floors.get_key_value(&floor),
            (&Self::Outdoors(floor), DocumentKey::Prefab(id), Document::Prefab(prefab))
                if !world.pois_of(*id).is_empty() =>
            {
                prefab.content.floors.get_key_value(&floor)
            }
            _ => None,
        };
        found.map(|(&floor, storey)| (floor, storey))
    }

    pub fn check(&self, before: &World, after: &World) -> Outcome {
        for key in after.changes_since(before) {
            if let Self::Layer(id) = self
                && let Some(layer) = before.catalog().layer_index(id.as_str())
                && let [Some(old), Some(new)] = [before, after].map(|world| cells_on(world, &key, id))
                && old != new
            {
                let name = &before.catalog().layers()[layer].name;
                return refuse(format!("The layer {name} is locked. Unlock it in the Layers panel"));
            }
            let [old, new] = [before, after].map(|world| self.storey(world, &key));
            if let Some((floor, _)) = old.or(new).filter(|_| old.map(|held| held.1) != new.map(|held| held.1)) {
                return refuse(format!("Floor {floor} is locked. Unlock it in the Floors panel"));
            }
        }
        Ok(())
    }
}

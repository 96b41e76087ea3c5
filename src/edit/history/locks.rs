//! Floors that a designer has locked against any change.

use crate::edit::outcome::{Outcome, refuse};
use crate::world::{Document, DocumentKey, Floor, PrefabId, Storey, StoreyId, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lock {
    /// A building's floor, wherever it is moved in the stack.
    Storey(PrefabId, StoreyId),
    /// A floor of the world itself and of its POIs.
    Outdoors(Floor),
}

impl Lock {
    fn storey<'a>(self, world: &'a World, key: &DocumentKey) -> Option<(Floor, &'a Storey)> {
        let found = match (self, key, world.slot(key)?.peek()?) {
            (Self::Storey(locked, id), DocumentKey::Prefab(held), Document::Prefab(prefab)) if locked == *held => {
                prefab.content.floors.iter().find(|(_, storey)| storey.id == id)
            }
            (Self::Outdoors(floor), _, Document::Region(region)) => region.content.floors.get_key_value(&floor),
            (Self::Outdoors(floor), DocumentKey::Prefab(id), Document::Prefab(prefab))
                if !world.pois_of(*id).is_empty() =>
            {
                prefab.content.floors.get_key_value(&floor)
            }
            _ => None,
        };
        found.map(|(&floor, storey)| (floor, storey))
    }

    pub fn check(self, before: &World, after: &World) -> Outcome {
        for key in after.changes_since(before) {
            let [old, new] = [before, after].map(|world| self.storey(world, &key));
            if let Some((floor, _)) = old.or(new).filter(|_| old.map(|held| held.1) != new.map(|held| held.1)) {
                return refuse(format!("Floor {floor} is locked. Unlock it in the Floors panel"));
            }
        }
        Ok(())
    }
}

//! The prefabs that panels offer as vessels.

use crate::edit::loaded_prefabs;
use crate::world::{PrefabId, World};

/// The prefabs that are tagged as vessels, or that some object uses as one.
pub fn vessels(world: &World) -> Vec<(PrefabId, String)> {
    let is_used = |id| world.objects().any(|(_, object)| object.vessel == Some(id));
    let found =
        loaded_prefabs(world).filter(|&(id, prefab)| is_used(id) || prefab.tags.iter().any(|tag| tag == "vessel"));
    found.map(|(id, prefab)| (id, prefab.name.clone())).collect()
}

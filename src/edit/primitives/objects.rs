//! Placing and changing the overmap's objects.

use std::sync::Arc;

use glam::DVec2;

use super::store::{self, loaded_prefabs, random_bits};
use crate::edit::outcome::{Outcome, Refusal};
use crate::world::{CHUNK, Document, DocumentKey, ObjectId, OvermapObject, PrefabId, SkyPoint, World};

pub fn get(world: &World, id: ObjectId) -> Option<&Arc<OvermapObject>> {
    world.objects().find(|&(held, _)| held == id).map(|(_, object)| object)
}

/// The middle of the overmap tile under a point.
pub fn point(world: &World, position: DVec2, metres: f64) -> SkyPoint {
    let tile = (world.size().wrap_point(position) / f64::from(CHUNK)).floor() + 0.5;
    SkyPoint(tile.x, tile.y, metres)
}

fn put(world: &mut World, id: ObjectId, object: OvermapObject) -> Outcome {
    object.vessel.map(|vessel| world.only_vessel(Default::default(), vessel)).transpose()?;
    store::put(world, DocumentKey::Object(id), Document::Object(object.into()))
}

pub fn add(world: &mut World, at: SkyPoint, vessel: Option<PrefabId>) -> Outcome<ObjectId> {
    let name = store::unused_name(
        if vessel.is_some() { "Airship" } else { "Object" },
        world.objects().map(|(_, other)| other.name.as_str()),
    );
    let id = ObjectId::from_bits(random_bits());
    put(world, id, OvermapObject { vessel, ..OvermapObject::new(&name, at) })?;
    Ok(id)
}

pub fn change(world: &mut World, id: ObjectId, change: impl FnOnce(&mut OvermapObject)) -> Outcome {
    let mut object =
        OvermapObject::clone(get(world, id).ok_or_else(|| Refusal("That object no longer exists".into()))?);
    change(&mut object);
    put(world, id, object)
}

/// The prefabs that are tagged as vessels, or that some object uses as one.
pub fn vessels(world: &World) -> Vec<(PrefabId, String)> {
    let is_used = |id| world.objects().any(|(_, object)| object.vessel == Some(id));
    let found =
        loaded_prefabs(world).filter(|&(id, prefab)| is_used(id) || prefab.tags.iter().any(|tag| tag == "vessel"));
    found.map(|(id, prefab)| (id, prefab.name.clone())).collect()
}

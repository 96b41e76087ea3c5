//! The lists and counts that several panels share. Each is kept up to date only while something asks for it.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::edit::primitives::library;
use crate::ui::query::{Change, Query, QueryCache};
use crate::ui::widgets::fields;
use crate::world::{PlacementId, PrefabId, TileSize, World};

#[derive(Clone, PartialEq)]
struct InstanceCounts;

impl Query for InstanceCounts {
    type Answer = BTreeMap<PrefabId, u64>;
    const IGNORES: Change = Change::Entities;

    fn answer(&self, world: &World) -> Self::Answer {
        library::instance_counts(world).unwrap_or_default()
    }
}

pub struct NamedPoi {
    pub name: String,
    pub id: PlacementId,
    pub size: TileSize,
}

#[derive(Clone, PartialEq)]
struct PoisByName;

impl Query for PoisByName {
    type Answer = Vec<NamedPoi>;
    const IGNORES: Change = Change::Entities;

    fn answer(&self, world: &World) -> Self::Answer {
        let name = |poi| world.poi_name(poi).unwrap_or("Unreadable POI").into();
        let mut pois = Vec::from_iter(world.pois().map(|(id, poi)| NamedPoi { name: name(poi), id, size: poi.size }));
        pois.sort_by_cached_key(|poi| fields::sort_key(&poi.name));
        pois
    }
}

#[derive(Default)]
pub struct Totals {
    instances: QueryCache<InstanceCounts>,
    pois: QueryCache<PoisByName>,
}

impl Totals {
    pub fn update(&mut self) {
        self.instances.update();
        self.pois.update();
    }

    pub fn instances_of(&mut self, context: &egui::Context, world: &World, prefab: PrefabId) -> u64 {
        let counts = self.instances.get(context, world, &InstanceCounts);
        counts.and_then(|counts| counts.get(&prefab).copied()).unwrap_or(0)
    }

    pub fn pois(&mut self, context: &egui::Context, world: &World) -> Option<Arc<Vec<NamedPoi>>> {
        self.pois.get(context, world, &PoisByName)
    }

    pub fn is_settled(&self) -> bool {
        self.instances.is_settled() && self.pois.is_settled()
    }
}

//! Which chunks an edit touched, found by comparing the world before and after it.

use std::collections::{BTreeMap, BTreeSet};

use super::chunk::Chunk;
use super::instance::Instance;
use super::levelling::GRADE;
use super::roads;
use crate::world::content::{Content, GameOverlay, Region, Storey};
use crate::world::document_kind::UsedBy;
use crate::world::documents::{Document, DocumentKey, RoadId};
use crate::world::geometry::{CHUNK, Floor, Grid, TileRect};
use crate::world::ids::{Key, PrefabId};
use crate::world::state::World;

/// The areas in which two versions of a world differ.
#[derive(Default)]
pub struct DirtyRegions {
    everything: bool,
    world: Vec<TileRect>,
    prefabs: BTreeMap<PrefabId, Vec<TileRect>>,
    overmap: Vec<TileRect>,
    /// The floors that changed, as their prefab or region numbers them.
    floors: BTreeSet<Floor>,
    layers: BTreeSet<Key>,
    /// Whether anything but cells may have changed.
    is_more_than_paint: bool,
}

impl DirtyRegions {
    /// Compares two versions of one world. The cost follows the size of the change.
    pub fn between(before: &World, after: &World) -> Self {
        let (mut dirty, changed_roads) = Self::before_roads(before, after);
        if !dirty.everything && before.roads().chain(after.roads()).next().is_some() {
            dirty.add_roads([before, after], changed_roads);
        }
        dirty
    }

    /// [`Self::is_only_paint`] for two versions of a world, without the work of finding where roads change.
    #[cfg(feature = "frames")]
    pub(crate) fn is_only_paint_between(before: &World, after: &World) -> bool {
        Self::before_roads(before, after).0.is_only_paint()
    }

    /// Everything but the areas that change because of roads, and the roads that have changed.
    fn before_roads(before: &World, after: &World) -> (Self, BTreeSet<RoadId>) {
        let mut dirty = Self::default();
        let empty = Region::default();
        let mut changed_roads = BTreeSet::new();
        for key in after.changes_since(before) {
            let [old, new] = [before, after].map(|world| world.document(&key).ok().flatten());
            dirty.is_more_than_paint |= !matches!(
                (&key, old, new),
                (DocumentKey::Region(_) | DocumentKey::Road(_), ..) | (DocumentKey::Prefab(_), Some(_), Some(_))
            );
            match (&key, old, new) {
                (DocumentKey::Region(pos), ..) => {
                    let [old, new] = [old, new]
                        .map(|document| if let Some(Document::Region(region)) = document { region } else { &empty });
                    let areas = content_differences([(before, &old.content), (after, &new.content)], &mut dirty);
                    dirty.world.extend(areas.into_iter().map(|area| area.moved(pos.rect().min)));
                    for painted in old.overmap.differences(&new.overmap) {
                        let [first, last] =
                            [painted.min, painted.last()].map(|cell| pos.first_chunk().offset(cell.x, cell.y).rect());
                        dirty.overmap.push(first.union(last));
                        // A kind also affects the terrain under a road beside it, and that terrain blends half a chunk
                        // further.
                        dirty.world.push(first.union(last).grown(CHUNK + CHUNK / 2));
                    }
                }
                (DocumentKey::Road(id), ..) => _ = changed_roads.insert(*id),
                (DocumentKey::Poi(id), ..) => {
                    let held = before.roads().chain(after.roads()).filter(|placed| placed.road.poi == Some(*id));
                    changed_roads.extend(held.map(|placed| placed.id));
                    for document in [old, new].into_iter().flatten() {
                        if let Document::Poi(poi) = document {
                            dirty.world.push(poi.rect().grown(GRADE));
                        }
                    }
                }
                (DocumentKey::Prefab(id), Some(Document::Prefab(old)), Some(Document::Prefab(new))) => {
                    // A larger instance reaches chunks that did not list it before, so they cannot be found by prefab.
                    dirty.everything |= (old.size, old.grown) != (new.size, new.grown);
                    let whole = (old.roof != new.roof || old.name != new.name).then(|| new.size.rect());
                    let areas = content_differences([(before, &old.content), (after, &new.content)], &mut dirty);
                    dirty.prefabs.insert(*id, areas.into_iter().chain(whole).collect());
                }
                (_, Some(Document::Header(old)), Some(Document::Header(new))) => {
                    dirty.everything |= !old.looks_like(new)
                }
                // Adding or removing a prefab shows only through its placements, which are compared above.
                (DocumentKey::Prefab(_), ..) => {}
                _ if matches!(key.used_by(), UsedBy::Games | UsedBy::Designers) => {}
                _ => dirty.everything = true,
            }
        }
        dirty.add_game_overlays(before, after);
        (dirty, changed_roads)
    }

    /// Adds the roads that changed, and the parts of others that follow those or the land.
    fn add_roads(&mut self, worlds: [&World; 2], changed: BTreeSet<RoadId>) {
        let after = worlds[1];
        let mut land = self.world.clone();
        for (&id, areas) in &self.prefabs {
            let pois = after.pois_of(id).into_iter().filter_map(|poi| after.poi(poi));
            for transform in pois.filter_map(|poi| Some(after.prefab(id).ok()?.transform(&poi.placement))) {
                land.extend(areas.iter().map(|&area| transform.rect(area)));
            }
        }
        self.world.extend(roads::changed_by_land(worlds, &land));
        self.world.extend(changed.into_iter().flat_map(|id| roads::changed_by_road(worlds, id)));
    }

    fn add_game_overlays(&mut self, before: &World, after: &World) {
        let [old, new] = [before, after].map(World::overlay);
        if std::ptr::eq(old, new) {
            return;
        }
        self.is_more_than_paint = true;
        self.everything |= before.shown_vessel() != after.shown_vessel();
        let changed = content_differences([(before, &old.changes), (after, &new.changes)], self);
        self.world.extend(changed);
        for (ours, theirs) in [(old, new), (new, old)] {
            let moved = ours.vessels.iter().filter(|&(id, vessel)| theirs.vessels.get(id) != Some(vessel));
            self.world.extend(moved.map(|(_, vessel)| vessel.rect().grown(GRADE)));
        }
        let is_spawned =
            |overlay: &GameOverlay, id| overlay.spawned.as_ref().is_none_or(|spawned| spawned.contains(&id));
        let toggled = after.pois().filter(|&(id, poi)| poi.dynamic && is_spawned(old, id) != is_spawned(new, id));
        self.world.extend(toggled.map(|(_, poi)| poi.rect().grown(GRADE)));
    }

    /// Whether the change can affect every chunk, as a new seed or a changed tileset does.
    pub fn is_total(&self) -> bool {
        self.everything
    }

    /// Whether every instance and every entity is unchanged.
    pub fn is_only_paint(&self) -> bool {
        !self.everything && !self.is_more_than_paint
    }

    /// The changed areas of the world, but not those inside the instances of a changed prefab.
    pub fn on_the_world(&self) -> &[TileRect] {
        &self.world
    }

    /// The changed areas of each prefab, in its own tiles.
    pub fn in_prefabs(&self) -> &BTreeMap<PrefabId, Vec<TileRect>> {
        &self.prefabs
    }

    /// The areas in which overmap tiles changed kind.
    pub fn overmap(&self) -> &[TileRect] {
        &self.overmap
    }

    /// Whether the only tiles that changed are roofs.
    pub fn is_on_roofs(&self, world: &World) -> bool {
        self.layers.iter().eq([&world.catalog().layers()[world.catalog().roof_layer()].id])
    }

    /// The floor that changed, if only one did.
    pub fn floor(&self) -> Option<Floor> {
        self.floors.first().copied().filter(|_| self.floors.len() == 1)
    }

    /// The areas of the world in which the change shows. For a changed prefab, they are its instances in `near`, or
    /// else those in the first POI that has any.
    pub fn areas(&self, world: &World, near: TileRect) -> Vec<TileRect> {
        let in_instances = |searched: TileRect| {
            let instances = world.instances_in(searched).unwrap_or_default();
            let changed = |instance: &Instance| {
                self.prefabs
                    .get(&instance.prefab_id)
                    .into_iter()
                    .flatten()
                    .map(|&area| instance.transform.rect(area))
                    .collect::<Vec<_>>()
            };
            Some(instances.iter().flat_map(changed).collect::<Vec<_>>()).filter(|areas| !areas.is_empty())
        };
        let in_a_poi = || {
            let outer = world.with_outer_prefabs(self.prefabs.keys().copied()).ok()?;
            let pois = BTreeSet::from_iter(outer.into_iter().flat_map(|prefab| world.pois_of(prefab)));
            pois.into_iter().find_map(|id| in_instances(world.poi(id)?.rect()))
        };
        let in_prefabs =
            if self.prefabs.is_empty() { Vec::new() } else { in_instances(near).or_else(in_a_poi).unwrap_or_default() };
        [&self.world[..], &in_prefabs].concat()
    }

    /// Whether a chunk composed before the change may now be different.
    pub fn touches(&self, chunk: &Chunk) -> bool {
        let area = chunk.pos.rect().grown(chunk.catalog.influence() + chunk.rules.reach);
        let in_prefab = |instance: &Instance| {
            let mut areas = self.prefabs.get(&instance.prefab_id).into_iter().flatten();
            areas.any(|&changed| instance.transform.rect(changed).intersects(area))
        };
        self.everything
            || self.world.iter().any(|&changed| chunk.world_size.overlaps(changed, area))
            || chunk.instances.iter().chain(&chunk.far_instances).any(in_prefab)
    }
}

fn content_differences(
    [(before, old), (after, new)]: [(&World, &Content); 2],
    dirty: &mut DirtyRegions,
) -> Vec<TileRect> {
    let mut areas = old.heights.differences(&new.heights);
    let no_storey = Storey::default();
    let no_grid = Grid::default();
    for floor in old.floors.keys().chain(new.floors.keys()).collect::<BTreeSet<_>>() {
        let [old, new] = [old, new].map(|content| content.floors.get(floor).unwrap_or(&no_storey));
        let known = areas.len();
        for layer in old.layers.keys().chain(new.layers.keys()).collect::<BTreeSet<_>>() {
            let changed =
                old.layers.get(layer).unwrap_or(&no_grid).differences(new.layers.get(layer).unwrap_or(&no_grid));
            dirty.layers.extend((!changed.is_empty()).then(|| layer.clone()));
            areas.extend(changed);
        }
        dirty.is_more_than_paint |= !std::sync::Arc::ptr_eq(&old.placements, &new.placements)
            || !std::sync::Arc::ptr_eq(&old.entities, &new.entities);
        for (world, ours, theirs) in [(before, old, new), (after, new, old)] {
            if !std::sync::Arc::ptr_eq(&ours.placements, &theirs.placements) {
                let changed =
                    ours.placements.iter().filter(|&(id, placement)| theirs.placements.get(id) != Some(placement));
                areas.extend(changed.filter_map(|(_, placement)| {
                    Some(world.prefab_or_placeholder(placement.prefab).ok()?.footprint(placement).grown(GRADE))
                }));
            }
            if !std::sync::Arc::ptr_eq(&ours.entities, &theirs.entities) {
                let changed = ours.entities.iter().filter(|&(id, entity)| theirs.entities.get(id) != Some(entity));
                areas.extend(changed.map(|(_, entity)| TileRect::single(entity.at)));
            }
        }
        dirty.floors.extend((areas.len() > known).then_some(floor));
    }
    areas
}

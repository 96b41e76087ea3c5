//! Finding the prefab instances that touch an area.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::world::content::{Content, Placement, Poi, Prefab, Region};
use crate::world::definitions::{TileId, Value};
use crate::world::documents::DocumentKey;
use crate::world::error::LoadError;
use crate::world::geometry::{Floor, Height, RegionPos, TilePos, TileRect, Transform};
use crate::world::ids::{PlacementId, PrefabId};
use crate::world::index::{Holder, PlacementIndex};
use crate::world::state::World;

const MAX_DEPTH: usize = Prefab::MAX_DEPTH;
/// Nested instances count too, so that a few prefabs inside each other cannot expand to billions.
const MAX_INSTANCES: usize = 50_000;
const MAX_ENTITIES: usize = 1_000_000;

/// An instance of a prefab, positioned in the world by its own placement and those of its parents.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Instance {
    /// The placements that lead from the world to this instance, the outermost first.
    pub path: Vec<PlacementId>,
    /// The id of its prefab.
    pub prefab_id: PrefabId,
    /// Its prefab.
    pub prefab: Arc<Prefab>,
    /// Converts the prefab's tile positions to the world's. They are not wrapped, but lie near the area that was
    /// searched.
    pub transform: Transform,
    /// The world's tiles that it covers, clipped to its parent.
    pub rect: TileRect,
    /// The world's floor that the prefab's floor 0 lies on.
    pub floor: Floor,
    /// The height to which the ground under it is levelled, if it is.
    pub base: Option<Height>,
    /// Whether it is a POI, and not a building.
    pub is_poi: bool,
    /// The roof of its rooms.
    pub roof: TileId,
    pub(super) name: Option<String>,
    pub(super) properties: BTreeMap<String, Value>,
}

impl Instance {
    /// The instance's own name, or else its prefab's.
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.prefab.name)
    }

    /// Its own value of a property, or else its prefab's.
    pub fn value(&self, name: &str) -> Option<&Value> {
        self.properties.get(name).or_else(|| self.prefab.properties.get(name))
    }

    /// All its properties: its own values, over its prefab's.
    pub fn values(&self) -> BTreeMap<String, Value> {
        self.prefab.properties.clone().into_iter().chain(self.properties.clone()).collect()
    }
}

/// A region, positioned near the area that was searched, which may lie past the world's edge.
pub(super) struct NearRegion<'a> {
    pub region: &'a Region,
    pub origin: TilePos,
    /// The part of it that lies inside the world.
    pub rect: TileRect,
}

/// A placement, after where it is stored.
type Child<'a> = (Floor, PlacementId, &'a Placement);

fn is_crowded(content: &Content) -> bool {
    content.floors.values().map(|storey| storey.placements.len()).sum::<usize>() >= PlacementIndex::CROWDED
}

fn stored(content: &Content, entries: BTreeSet<(Floor, PlacementId)>) -> Vec<Child<'_>> {
    let find = |(floor, id)| Some((floor, id, content.floors.get(&floor)?.placements.get(&id)?));
    entries.into_iter().filter_map(find).collect()
}

struct Search<'a> {
    world: &'a World,
    area: TileRect,
    found: Vec<Instance>,
    entities: usize,
    /// If it is given, nested instances of other prefabs are left out.
    only: Option<&'a BTreeSet<PrefabId>>,
}

impl<'a> Search<'a> {
    fn new(world: &'a World, area: TileRect) -> Self {
        Self { world, area, found: Vec::new(), entities: 0, only: None }
    }

    /// The wanted placements of a prefab that touch an area of its own tiles, and perhaps others.
    fn children<'p>(&self, id: PrefabId, prefab: &'p Prefab, area: TileRect) -> Result<Vec<Child<'p>>, LoadError> {
        if !is_crowded(&prefab.content) {
            let is_wanted = |placement: &Placement| self.only.is_none_or(|only| only.contains(&placement.prefab));
            return Ok(prefab.content.placements().filter(|child| is_wanted(child.2)).collect());
        }
        let footprint = |child: &Placement| {
            Ok(self.world.prefab_or_placeholder(child.prefab)?.footprint(child).intersection(prefab.size.rect()))
        };
        let index = self.world.placement_indexes().get_or_make((Holder::Prefab(id), &prefab.content), footprint)?;
        Ok(stored(&prefab.content, self.only.map_or_else(|| index.near(area), |only| index.of(only))))
    }

    /// The buildings of a region that touch the area, and perhaps others.
    fn buildings<'r>(&self, near: &NearRegion<'r>) -> Result<Vec<Child<'r>>, LoadError> {
        let content = &near.region.content;
        if !is_crowded(content) {
            return Ok(content.placements().collect());
        }
        // One that cannot be read, or is too large, is reported wherever it might reach.
        let footprint = |child: &Placement| {
            let prefab = self.world.prefab_or_placeholder(child.prefab).ok();
            let prefab = prefab.filter(|prefab| prefab.size.longest_side() <= Prefab::MAX_LOOSE_SIDE);
            Ok(prefab
                .map_or(TileRect::single(child.at).grown(Prefab::MAX_LOOSE_SIDE), |prefab| prefab.footprint(child)))
        };
        let holder = Holder::Region(self.world.size().wrap(near.origin).chunk().region());
        let index = self.world.placement_indexes().get_or_make((holder, content), footprint)?;
        let searched = self.area.intersection(near.rect.grown(Prefab::MAX_LOOSE_SIDE));
        Ok(stored(content, index.near(searched.moved(TilePos::ZERO - near.origin))))
    }

    fn add_pois(&mut self) -> Result<(), LoadError> {
        let Self { world, area, .. } = *self;
        let overlay = world.overlay();
        let is_there = |&(id, poi): &(PlacementId, &Poi)| {
            !overlay.is_vessel_only
                && (!poi.dynamic || overlay.spawned.as_ref().is_none_or(|spawned| spawned.contains(&id)))
        };
        for (id, poi) in world.pois_in(area).filter(is_there) {
            for shift in world.size().shifts(poi.rect(), area) {
                self.add(
                    None,
                    (Floor::STREET, id, &poi.placement),
                    Transform::shifting(shift),
                    poi.rect().moved(shift),
                )?;
            }
        }
        Ok(())
    }

    /// Adds an instance and those inside it. `outer` converts the parent's tiles to the world's, and `bounds` clips it.
    fn add(
        &mut self,
        parent: Option<usize>,
        child: Child,
        outer: Transform,
        bounds: TileRect,
    ) -> Result<(), LoadError> {
        let (floor, id, placement) = child;
        let landed = self.world.overlay().vessels.get(&id).filter(|_| parent.is_none() && !self.world.is_vessel_only());
        let prefab =
            landed.map_or_else(|| self.world.prefab_or_placeholder(placement.prefab), |vessel| Ok(&vessel.hull))?;
        let transform = prefab.transform(placement).then(outer);
        let rect = transform.rect(prefab.size.rect()).intersection(bounds);
        let parent = parent.map(|index| &self.found[index]);
        let Some(floor) = floor.offset(parent.map_or(0, |parent| parent.floor.number())) else { return Ok(()) };
        if !rect.intersects(self.area) {
            return Ok(());
        }
        let path = [parent.map_or(&[][..], |parent| &parent.path), &[id]].concat();
        self.entities += prefab.content.floors.values().map(|storey| storey.entities.len()).sum::<usize>();
        if path.len() > MAX_DEPTH || self.found.len() >= MAX_INSTANCES || self.entities > MAX_ENTITIES {
            let cause = format!(
                "the prefab {:?} contains itself, or nesting passes the limit of {MAX_DEPTH} levels, or {MAX_INSTANCES} instances or {MAX_ENTITIES} entities in one place",
                prefab.name
            );
            return Err(self.world.invalid(&DocumentKey::Prefab(placement.prefab), cause));
        }
        let catalog = self.world.catalog();
        let inherited =
            || parent.map_or_else(|| catalog.tile_id(self.world.header().roof.as_str()), |parent| parent.roof);
        let instance = Instance {
            is_poi: parent.is_none() && self.world.slot(&DocumentKey::Poi(id)).is_some(),
            path,
            prefab_id: placement.prefab,
            prefab: prefab.clone(),
            transform,
            rect,
            floor,
            base: placement.base,
            roof: prefab.roof.as_ref().map_or_else(inherited, |key| catalog.tile_id(key.as_str())),
            name: placement.name.clone(),
            properties: placement.properties.clone(),
        };
        let index = self.found.len();
        self.found.push(instance);
        let searched = transform.inverse().rect(rect.intersection(self.area));
        let mut children = self.children(placement.prefab, prefab, searched)?;
        children.sort_by_key(|&(_, id, placement)| (placement.order, id));
        children.into_iter().try_for_each(|child| self.add(Some(index), child, transform, rect))
    }
}

impl World {
    /// The prefab instances that touch an area, from the bottom up. Dynamic POIs are included, except those that a
    /// running game has not spawned.
    pub fn instances_in(&self, area: TileRect) -> Result<Vec<Instance>, LoadError> {
        let mut search = Search::new(self, area);
        let overlay = self.overlay();
        search.add_pois()?;
        let reach = Prefab::MAX_LOOSE_SIDE;
        // A building holds the tile that it was placed at, and may have grown from there in any direction.
        let near = area.grown(reach - 1);
        let mut buildings = Vec::new();
        for region in self.regions_near(near)? {
            let found =
                search.buildings(&region)?.into_iter().filter(|child| near.contains(child.2.at + region.origin));
            buildings.extend(found.map(|child| (child, region.origin)));
        }
        buildings.sort_by_key(|&((_, id, placement), _)| (placement.order, id));
        for (child, origin) in buildings {
            let prefab = self.prefab_or_placeholder(child.2.prefab)?;
            if prefab.size.longest_side() > reach {
                let cause = format!(
                    "{:?} stands outside a POI, where a building is at most {reach} tiles on a side",
                    prefab.name
                );
                return Err(self.invalid(&DocumentKey::Prefab(child.2.prefab), cause));
            }
            search.add(
                None,
                child,
                Transform::shifting(origin),
                TileRect::single(child.2.at + origin).grown(reach - 1),
            )?;
        }
        for (&id, vessel) in &overlay.vessels {
            let rect = self.prefab(vessel.placement.prefab)?.footprint(&vessel.placement);
            for shift in self.size().shifts(rect, area) {
                search.add(
                    None,
                    (Floor::STREET, id, &vessel.placement),
                    Transform::shifting(shift),
                    rect.moved(shift),
                )?;
            }
        }
        Ok(search.found)
    }

    /// The POIs among [`Self::instances_in`].
    pub(super) fn poi_instances_in(&self, area: TileRect) -> Result<Vec<Instance>, LoadError> {
        let no_prefabs = BTreeSet::new();
        let mut search = Search { only: Some(&no_prefabs), ..Search::new(self, area) };
        search.add_pois()?;
        Ok(search.found)
    }

    /// A prefab alone with its corner on the origin, and the instances inside it that touch an area.
    pub(super) fn instances_of(&self, prefab: PrefabId, area: TileRect) -> Result<Vec<Instance>, LoadError> {
        let mut search = Search::new(self, area);
        let alone = self.prefab_or_placeholder(prefab)?;
        let child = (Floor::STREET, PlacementId::default(), &alone.at_origin(prefab));
        search.add(None, child, Transform::default(), alone.size.rect())?;
        Ok(search.found)
    }

    /// Every instance of a prefab on the planet, in order of path. Those in files that cannot be read are left out.
    pub(crate) fn placed_instances(&self, prefab: PrefabId) -> Result<Vec<Instance>, LoadError> {
        let (prefabs, regions) = self.readable_outer_holders(prefab);
        let everywhere = TileRect::default().grown(i32::MAX / 4);
        let search = || Search { only: Some(&prefabs), ..Search::new(self, everywhere) };
        let mut found = Vec::new();
        let mut keep = |search: Search| found.extend(search.found.into_iter().filter(|held| held.prefab_id == prefab));
        for (id, poi) in prefabs.iter().flat_map(|&id| self.pois_of(id)).filter_map(|id| Some((id, self.poi(id)?))) {
            let mut search = search();
            search.add(None, (Floor::STREET, id, &poi.placement), Transform::default(), poi.rect())?;
            keep(search);
        }
        for pos in regions {
            let mut search = search();
            let placements = self.region(pos)?.into_iter().flat_map(|region| region.content.placements());
            for child in placements.filter(|child| prefabs.contains(&child.2.prefab)) {
                search.add(None, child, Transform::shifting(pos.rect().min), everywhere)?;
            }
            keep(search);
        }
        found.sort_by(|a, b| a.path.cmp(&b.path));
        found.dedup_by(|a, b| a.path == b.path);
        Ok(found)
    }

    /// Refuses a prefab that contains itself, or expands past the limits.
    pub(crate) fn check_nesting(&self, prefab: PrefabId) -> Result<(), LoadError> {
        self.instances_of(prefab, self.prefab_or_placeholder(prefab)?.size.rect()).map(drop)
    }

    /// The stored regions that touch an area. In a small world one can touch it more than once.
    pub(super) fn regions_near(&self, area: TileRect) -> Result<Vec<NearRegion<'_>>, LoadError> {
        let size = self.size();
        let positions: BTreeSet<RegionPos> = area.chunks().map(|chunk| size.wrap_chunk(chunk).region()).collect();
        let mut found = Vec::new();
        for pos in positions.into_iter().filter(|_| !self.is_vessel_only()) {
            let Some(region) = self.region(pos)? else { continue };
            let rect = pos.rect().intersection(size.tiles().rect());
            found.extend(size.shifts(rect, area).map(|shift| NearRegion {
                region,
                origin: rect.min + shift,
                rect: rect.moved(shift),
            }));
        }
        Ok(found)
    }
}

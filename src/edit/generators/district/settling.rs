//! Making the world show one version of a district, after a merge has mixed in what another version laid.

use std::collections::BTreeMap;

use super::raster::Mask;
use super::record::{Record, copy};
use super::site::STREET;
use super::streets::is_as_laid;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::entities::{self, EntityRef};
use crate::edit::primitives::locate::locate;
use crate::edit::primitives::paint::Surface;
use crate::edit::primitives::work_area::{differing, layer_pairs};
use crate::edit::primitives::{buildings, districts, roads, store};
use crate::world::{Content, District, DistrictId, DocumentKey, LaidStreet, RoadId, Storey, TileRect, World};

/// Brings back a document that a merge deleted, if the project's history has it.
fn bring_back(world: &mut World, key: DocumentKey) -> Outcome {
    world.deleted_document(&key).map_or(Ok(()), |document| store::put(world, key, document))
}

/// Brings back the designs that a version has placed. Without them its buildings would count as edited.
fn bring_back_designs(world: &mut World, district: &District) -> Outcome {
    let mut placed = district.laid.placements().map(|(_, _, placement)| placement.prefab);
    placed.try_for_each(|id| bring_back(world, DocumentKey::Prefab(id)))
}

/// Takes away all that is left of a district that one side of a merge deleted.
pub fn finish_removing(world: &mut World, id: DistrictId) -> Outcome {
    let district = districts::require(world, id)?.clone();
    bring_back_designs(world, &district)?;
    super::whole::remove(world, id)
}

/// Puts back what a district's record lists, in place of what `loser` laid. Edits by hand stay.
pub fn impose(world: &mut World, id: DistrictId, loser: &District) -> Outcome {
    let district = districts::require(world, id)?.clone();
    [&*district, loser].into_iter().try_for_each(|version| bring_back_designs(world, version))?;
    let mut record = Record::find(world, id)?;
    let loser = Record::of(world, id, loser.clone())?;
    record.impose_tiles(world, &loser)?;
    record.impose_buildings(world, &loser)?;
    record.impose_entities(world, &loser)?;
    record.impose_roads(world, &loser)?;
    for (&design, &made) in &loser.district.designs {
        record.district.designs.entry(design).or_insert(made);
    }
    // The other side may have drawn a road of its own through a block.
    if let (Some(_), Ok(theme)) = (&record.district.layout, record.theme(world)) {
        record.relay_changed_blocks(world, &theme, |_| true)?;
    }
    record.store(world)
}

impl Record {
    fn street(&self) -> Storey {
        self.laid.floors.get(&STREET).cloned().unwrap_or_default()
    }

    fn roads(&self) -> BTreeMap<RoadId, LaidStreet> {
        let layouts = self.district.layout.iter();
        layouts.flat_map(|layout| layout.streets.clone().into_iter().chain(layout.paths.clone())).collect()
    }

    /// The tiles that it has laid, and under them what `other` found where it has laid none.
    fn tiles_over(&self, other: &Self) -> Content {
        let mut own = self.covered();
        self.laid.positions().for_each(|pos| own.set(pos, true));
        let mut tiles = other.beneath.clone();
        copy(&self.laid, &mut tiles, &own);
        tiles
    }

    fn impose_tiles(&self, world: &mut World, loser: &Self) -> Outcome {
        let [lost, won] = [loser.tiles_over(self), self.tiles_over(loser)];
        Surface::STREET.rework(world, &[self.reach().union(loser.reach())], |work_area| {
            for (floor, layer, [lost, won]) in layer_pairs(&lost, &won) {
                for pos in differing(&lost, &won) {
                    if work_area.cell(floor, layer, pos) == lost.get(pos) {
                        work_area.set(floor, layer, pos, won.get(pos).cloned());
                    }
                }
            }
            let heights = &mut work_area.content.heights;
            for pos in differing(&lost.heights, &won.heights) {
                if heights.get(pos) == lost.heights.get(pos) {
                    heights.set(pos, won.heights.get(pos).copied());
                }
            }
            Ok(())
        })
    }

    fn impose_buildings(&self, world: &mut World, loser: &Self) -> Outcome {
        let [won, lost] = [self, loser].map(|record| record.street().placements);
        for (instance, _) in loser.standing(world)?.into_iter().filter(|&(_, is_as_laid)| is_as_laid) {
            if let Some(located) = locate(world, &instance.path).filter(|located| !won.contains_key(&located.id())) {
                buildings::remove(world, &located)?;
            }
        }
        for (&id, placement) in won.iter().filter(|(id, _)| !lost.contains_key(id)) {
            if locate(world, &Vec::from_iter(self.district.poi.into_iter().chain([id]))).is_none() {
                let rect = world.prefab_or_placeholder(placement.prefab)?.footprint(placement);
                let site = buildings::Site { rect, floor: STREET, orientation: placement.orientation };
                buildings::insert_on(world, None, id, placement.clone(), site, placement.base)?;
            }
        }
        Ok(())
    }

    fn impose_entities(&self, world: &mut World, loser: &Self) -> Outcome {
        let [won, lost] = [self, loser].map(|record| record.street().entities);
        let mut missing = BTreeMap::from_iter(won.iter().filter(|(id, _)| !lost.contains_key(id)));
        for placed in world.entities_in(self.reach().union(loser.reach()))? {
            missing.remove(&placed.id);
            if lost.get(&placed.id) == Some(&placed.entity) && !won.contains_key(&placed.id) {
                entities::remove(world, &EntityRef::of(&placed))?;
            }
        }
        missing.into_iter().try_for_each(|(&id, entity)| entities::insert(world, Surface::STREET, id, entity).map(drop))
    }

    fn impose_roads(&mut self, world: &mut World, loser: &Self) -> Outcome {
        let [won, lost] = [&*self, loser].map(Self::roads);
        for &id in won.keys().filter(|id| !lost.contains_key(id)) {
            bring_back(world, DocumentKey::Road(id))?;
        }
        let mut is_reshaped = false;
        for (id, laid) in lost.into_iter().filter(|(id, laid)| won.get(id) != Some(laid)) {
            match self.district.layout.as_mut().and_then(|layout| layout.streets.get_mut(&id)) {
                _ if !is_as_laid(world, id, &laid) => {}
                // Unless it counts as unedited, it would be left as it is.
                Some(own) => (*own, is_reshaped) = (laid, true),
                None => roads::remove(world, id)?,
            }
        }
        if is_reshaped {
            let theme = self.theme(world)?;
            self.lay_streets(world, &theme, None)?;
        }
        Ok(())
    }
}

/// A test for whether two versions of a district differ in an area of the world.
pub fn contested(world: &World, [ours, theirs]: [&District; 2]) -> impl Fn(TileRect) -> bool + use<> {
    let frame = districts::contents_frame(ours, districts::frame(world, ours.poi).unwrap_or_default());
    let tiles = Mask::of(&Vec::from_iter(ours.laid_differently(theirs).into_iter().map(|pos| frame.tile(pos))));
    let size = world.size();
    move |area| size.shifts(area, tiles.rect()).any(|shift| tiles.has_any(area.moved(shift)))
}

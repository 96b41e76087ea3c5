//! Putting imported content onto the ground: into the POI under each cell, or else its region, as painting does.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::Notes;
use crate::edit::store::{self, Holder};
use crate::edit::{library, locate};
use crate::world::{
    ChunkPos, Content, Floor, Grid, Orientation, PlacementId, Prefab, TilePos, TileRect, Transform, Value, World,
};

/// What holds one chunk's hand work.
#[derive(Clone, Copy)]
struct Home {
    holder: Holder,
    /// From the world's tiles to the holder's.
    inward: Transform,
    poi: Option<PlacementId>,
}

struct Landing {
    corner: TilePos,
    homes: HashMap<ChunkPos, Home>,
    contents: BTreeMap<Holder, Content>,
}

impl Landing {
    /// Writes what `turned` makes of each value of a grid, given the orientation of its holder.
    fn copy<T: Clone + Eq>(
        &mut self,
        from: &Grid<T>,
        turned: impl Fn(&T, Orientation) -> Option<T>,
        to: impl Fn(&mut Content) -> &mut Grid<T>,
    ) {
        for (y, runs) in from.runs() {
            for (x, length, value) in runs {
                let whole = TileRect::new(self.corner.offset(x, y), (length, 1).into());
                for (pos, run) in whole.chunks().map(|pos| (pos, whole.intersection(pos.rect()))) {
                    let Home { holder, inward, .. } = self.homes[&pos];
                    let (grid, run) = (to(self.contents.entry(holder).or_default()), inward.rect(run));
                    for y in run.min.y..run.max.y {
                        grid.set_run(TilePos::new(run.min.x, y), run.size().width, turned(value, inward.orientation));
                    }
                }
            }
        }
    }
}

fn storey(content: &mut Content, floor: Floor) -> &mut crate::world::Storey {
    content.floors.entry(floor).or_default()
}

/// Returns the tiles that it now covers.
pub fn lay(world: &mut World, content: &Content, area: TileRect, notes: &mut Notes) -> Result<TileRect> {
    let (size, whole) = (area.size(), world.size().tiles());
    ensure!(size.width <= whole.width && size.height <= whole.height, "it is {size} tiles, and the world only {whole}");
    let area = TileRect::new(world.size().wrap(area.min), size);
    let mut landing = Landing { corner: area.min, homes: HashMap::new(), contents: BTreeMap::new() };
    for pos in area.chunks() {
        let (region, local) = store::in_region(world, pos.origin());
        let mut home = Home { holder: region, inward: Transform::shifting(local - pos.origin()), poi: None };
        let poi = world.poi_at(pos.origin()).and_then(|(id, _)| locate(world, &[id]));
        if let Some((poi, shift)) = poi.as_ref().and_then(|poi| Some((poi, poi.shift_to(world, pos.origin())?))) {
            let inward = poi.transform.then(Transform::shifting(shift)).inverse();
            home = Home { holder: Holder::Prefab(poi.placement.prefab), inward, poi: Some(poi.id()) };
        }
        if let Entry::Vacant(entry) = landing.contents.entry(home.holder) {
            entry.insert(store::content(world, home.holder)?.cloned().unwrap_or_default());
        }
        landing.homes.insert(pos, home);
    }

    landing.copy(&content.heights, |&height, _| Some(height), |content| &mut content.heights);
    let ground = world.catalog().layers()[world.catalog().ground_layer()].id.clone();
    for (&floor, from) in &content.floors {
        // New ground hides what was generated or lies beneath, so it takes away what was painted there too.
        if let Some(new) = from.layers.get(&ground) {
            let painted = landing
                .contents
                .values()
                .filter_map(|content| content.floors.get(&floor))
                .flat_map(|storey| storey.layers.keys());
            for layer in BTreeSet::from_iter(painted.filter(|&layer| *layer != ground).cloned()) {
                landing.copy(
                    new,
                    |_, _| None,
                    |content| storey(content, floor).layers.entry(layer.clone()).or_default(),
                );
            }
        }
        for (layer, grid) in &from.layers {
            landing.copy(
                grid,
                |cell, by| Some(cell.oriented(by)),
                |content| storey(content, floor).layers.entry(layer.clone()).or_default(),
            );
        }
    }
    let homes: HashMap<_, _> =
        content.entities().map(|(_, id, entity)| (id, landing.homes[&(area.min + entity.at).chunk()])).collect();
    for (floor, id, entity) in content.entities() {
        let home = homes[&id];
        let mut entity = entity.transformed(Transform::shifting(area.min).then(home.inward));
        for value in entity.properties.values_mut() {
            if let Value::Link(path, target) = value {
                *path = homes
                    .get(target)
                    .and_then(|other| other.poi)
                    .filter(|&poi| Some(poi) != home.poi)
                    .into_iter()
                    .collect();
            }
        }
        Arc::make_mut(&mut storey(landing.contents.entry(home.holder).or_default(), floor).entities).insert(id, entity);
    }

    for (holder, mut changed) in landing.contents {
        if matches!(holder, Holder::Prefab(_)) {
            let is_new = |storey: &crate::world::Storey| storey.id == Default::default();
            changed.floors.retain(|_, storey| {
                !is_new(storey)
                    || !storey.entities.is_empty()
                    || !storey.placements.is_empty()
                    || !storey.layers.values().all(Grid::is_empty)
            });
            changed
                .floors
                .values_mut()
                .filter(|storey| is_new(storey))
                .for_each(|storey| storey.id = store::new_storey().id);
        }
        store::change_content(world, holder, |content| *content = changed)?;
    }
    if !content.floors.is_empty() && size.longest_side() <= Prefab::MAX_SIDE {
        for building in world.instances_in(area)?.iter().filter(|copy| library::is_building(world, &copy.path)) {
            notes.add("Buildings that stood here still cover the ground", building.name());
        }
    }
    Ok(area)
}

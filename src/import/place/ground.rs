//! Putting imported content onto the ground: into the POI under each cell, or else its region, as painting does.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use anyhow::{Result, ensure};

use crate::edit::primitives::store::{self, Holder};
use crate::edit::primitives::{library, locate::locate};
use crate::import::report::Notes;
use crate::world::{
    ChunkPos, Content, Floor, Grid, Orientation, PlacementId, Prefab, TilePos, TileRect, Transform, Value, World,
};

/// The POI or region that stores what is painted on one chunk.
#[derive(Clone, Copy)]
struct Destination {
    holder: Holder,
    /// From the world's tiles to the holder's.
    to_holder: Transform,
    poi: Option<PlacementId>,
}

struct Painter {
    corner: TilePos,
    destinations: HashMap<ChunkPos, Destination>,
    contents: BTreeMap<Holder, Content>,
}

impl Painter {
    /// Copies a grid into the grid that `to` picks in each holder. `turned` adapts a value to a POI that is turned.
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
                    let Destination { holder, to_holder, .. } = self.destinations[&pos];
                    let grid = to(self.contents.entry(holder).or_default());
                    let run = to_holder.rect(run);
                    for y in run.min.y..run.max.y {
                        grid.set_run(
                            TilePos::new(run.min.x, y),
                            run.size().width,
                            turned(value, to_holder.orientation),
                        );
                    }
                }
            }
        }
    }
}

fn storey(content: &mut Content, floor: Floor) -> &mut crate::world::Storey {
    content.floors.entry(floor).or_default()
}

/// Paints content over an area, and returns that area with its corner wrapped into the world.
pub fn paint(world: &mut World, content: &Content, area: TileRect, notes: &mut Notes) -> Result<TileRect> {
    let size = area.size();
    let whole = world.size().tiles();
    ensure!(size.width <= whole.width && size.height <= whole.height, "it is {size} tiles, and the world only {whole}");
    let area = TileRect::new(world.size().wrap(area.min), size);
    let mut painter = Painter { corner: area.min, destinations: HashMap::new(), contents: BTreeMap::new() };
    for pos in area.chunks() {
        let (region, local) = store::in_region(world, pos.origin());
        let mut destination =
            Destination { holder: region, to_holder: Transform::shifting(local - pos.origin()), poi: None };
        let poi = world.poi_at(pos.origin()).and_then(|(id, _)| locate(world, &[id]));
        if let Some((poi, shift)) = poi.as_ref().and_then(|poi| Some((poi, poi.shift_to(world, pos.origin())?))) {
            let to_holder = poi.transform.then(Transform::shifting(shift)).inverse();
            destination = Destination { holder: Holder::Prefab(poi.placement.prefab), to_holder, poi: Some(poi.id()) };
        }
        if let Entry::Vacant(entry) = painter.contents.entry(destination.holder) {
            entry.insert(store::content(world, destination.holder)?.cloned().unwrap_or_default());
        }
        painter.destinations.insert(pos, destination);
    }

    painter.copy(&content.heights, |&height, _| Some(height), |content| &mut content.heights);
    let ground = world.catalog().layers()[world.catalog().ground_layer()].id.clone();
    for (&floor, from) in &content.floors {
        // A ground tile hides generated scenery on its cell, so it clears what was painted on the other layers too.
        if let Some(new) = from.layers.get(&ground) {
            let painted = painter
                .contents
                .values()
                .filter_map(|content| content.floors.get(&floor))
                .flat_map(|storey| storey.layers.keys());
            for layer in BTreeSet::from_iter(painted.filter(|&layer| *layer != ground).cloned()) {
                painter.copy(
                    new,
                    |_, _| None,
                    |content| storey(content, floor).layers.entry(layer.clone()).or_default(),
                );
            }
        }
        for (layer, grid) in &from.layers {
            painter.copy(
                grid,
                |cell, by| Some(cell.oriented(by)),
                |content| storey(content, floor).layers.entry(layer.clone()).or_default(),
            );
        }
    }
    let destinations: HashMap<_, _> =
        content.entities().map(|(_, id, entity)| (id, painter.destinations[&(area.min + entity.at).chunk()])).collect();
    for (floor, id, entity) in content.entities() {
        let destination = destinations[&id];
        let mut entity = entity.transformed(Transform::shifting(area.min).then(destination.to_holder));
        for value in entity.properties.values_mut().flat_map(Value::items_mut) {
            if let Value::Link(path, target) = value {
                *path = destinations
                    .get(target)
                    .and_then(|other| other.poi)
                    .filter(|&poi| Some(poi) != destination.poi)
                    .into_iter()
                    .collect();
            }
        }
        Arc::make_mut(&mut storey(painter.contents.entry(destination.holder).or_default(), floor).entities)
            .insert(id, entity);
    }

    for (holder, mut changed) in painter.contents {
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
        for building in world.instances_in(area)?.iter().filter(|placed| library::is_building(world, &placed.path)) {
            notes.add("Buildings that stood here still cover the ground", building.name());
        }
    }
    Ok(area)
}

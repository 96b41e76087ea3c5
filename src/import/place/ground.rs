//! Putting imported content onto the ground: into the POI under each cell, or else its region, as painting does.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::update::KEPT;
use crate::edit::primitives::locate::locate;
use crate::edit::primitives::store::{self, Holder};
use crate::import::report::Notes;
use crate::world::merging::Walk;
use crate::world::{
    ChunkPos, Content, Entity, EntityId, Floor, Grid, Orientation, PlacementId, Prefab, Storey, TilePos, TileRect,
    Transform, Value, World,
};

/// The POI or region that stores what is painted on one chunk.
#[derive(Clone, Copy)]
struct Destination {
    holder: Holder,
    /// From the world's tiles to the holder's.
    to_holder: Transform,
    poi: Option<PlacementId>,
}

/// An entity, with the floor that stores it.
type Stored = ((Holder, Floor), Entity);

struct Painter {
    corner: TilePos,
    destinations: HashMap<ChunkPos, Destination>,
    contents: BTreeMap<Holder, Content>,
}

impl Painter {
    /// It paints from the area's corner, wrapped into the world.
    fn new(world: &World, area: TileRect) -> Result<Self> {
        let size = area.size();
        let whole = world.size().tiles();
        ensure!(
            size.width <= whole.width && size.height <= whole.height,
            "it is {size} tiles, and the world only {whole}"
        );
        let area = TileRect::new(world.size().wrap(area.min), size);
        let mut painter = Painter { corner: area.min, destinations: HashMap::new(), contents: BTreeMap::new() };
        for pos in area.chunks() {
            let (region, local) = store::in_region(world, pos.origin());
            let mut destination =
                Destination { holder: region, to_holder: Transform::shifting(local - pos.origin()), poi: None };
            let poi = world.poi_at(pos.origin()).and_then(|(id, _)| locate(world, &[id]));
            if let Some((poi, shift)) = poi.as_ref().and_then(|poi| Some((poi, poi.shift_to(world, pos.origin())?))) {
                let to_holder = poi.transform.then(Transform::shifting(shift)).inverse();
                destination =
                    Destination { holder: Holder::Prefab(poi.placement.prefab), to_holder, poi: Some(poi.id()) };
            }
            if let Entry::Vacant(entry) = painter.contents.entry(destination.holder) {
                entry.insert(store::content(world, destination.holder)?.cloned().unwrap_or_default());
            }
            painter.destinations.insert(pos, destination);
        }
        Ok(painter)
    }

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

    /// Changes the cells in which two grids differ, where they still hold the first. Returns those that hold neither.
    fn change<T: Clone + Eq>(
        &mut self,
        [old, new]: [&Grid<T>; 2],
        turned: impl Fn(&T, Orientation) -> T,
        to: impl Fn(&mut Content) -> &mut Grid<T>,
    ) -> Vec<TilePos> {
        let mut kept = Vec::new();
        for pos in
            old.differences(new).into_iter().flat_map(TileRect::tiles).filter(|&pos| old.get(pos) != new.get(pos))
        {
            let Some(&Destination { holder, to_holder, .. }) = self.destinations.get(&(self.corner + pos).chunk())
            else {
                continue;
            };
            let [old, new] = [old, new].map(|grid| grid.get(pos).map(|value| turned(value, to_holder.orientation)));
            let (grid, at) = (to(self.contents.entry(holder).or_default()), to_holder.tile(self.corner + pos));
            if grid.get(at) == old.as_ref() {
                grid.set(at, new);
            } else if grid.get(at) != new.as_ref() {
                kept.push(self.corner + pos);
            }
        }
        kept
    }

    /// Each entity of some content as its holder stores it.
    fn entities(&self, content: &Content) -> BTreeMap<EntityId, Stored> {
        let destination = |entity: &Entity| self.destinations.get(&(self.corner + entity.at).chunk()).copied();
        let destinations: HashMap<_, _> =
            content.entities().filter_map(|(_, id, entity)| Some((id, destination(entity)?))).collect();
        let stored = |(floor, id, entity): (Floor, EntityId, &Entity)| {
            let destination = destinations.get(&id)?;
            let mut entity = entity.transformed(Transform::shifting(self.corner).then(destination.to_holder));
            for value in entity.properties.values_mut().flat_map(Value::items_mut) {
                if let Value::Link(path, target) = value
                    && let Some(other) = destinations.get(target)
                {
                    *path = other.poi.filter(|&poi| Some(poi) != destination.poi).into_iter().collect();
                }
            }
            Some((id, ((destination.holder, floor), entity)))
        };
        content.entities().filter_map(stored).collect()
    }

    fn entities_of(&mut self, (holder, floor): (Holder, Floor)) -> &mut BTreeMap<EntityId, Entity> {
        Arc::make_mut(&mut storey(self.contents.entry(holder).or_default(), floor).entities)
    }

    fn store(self, world: &mut World) -> Result<()> {
        for (holder, mut changed) in self.contents {
            if matches!(holder, Holder::Prefab(_)) {
                let is_new = |storey: &Storey| storey.id == Default::default();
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
        Ok(())
    }
}

fn storey(content: &mut Content, floor: Floor) -> &mut Storey {
    content.floors.entry(floor).or_default()
}

/// Paints content over an area, and returns that area with its corner wrapped into the world.
pub fn paint(world: &mut World, content: &Content, area: TileRect) -> Result<TileRect> {
    let mut painter = Painter::new(world, area)?;
    let area = TileRect::new(painter.corner, area.size());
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
    for (id, (place, entity)) in painter.entities(content) {
        painter.entities_of(place).insert(id, entity);
    }
    painter.store(world)?;
    Ok(area)
}

/// Paints only what differs between two versions of a map, and leaves what has been changed on the ground since.
fn repaint(world: &mut World, [old, new]: [&Content; 2], area: TileRect, notes: &mut Notes) -> Result<()> {
    let mut painter = Painter::new(world, area)?;
    let mut kept = painter.change([&old.heights, &new.heights], |&height, _| height, |content| &mut content.heights);
    let grids = [old, new].into_iter().flat_map(|content| &content.floors);
    let grids =
        BTreeSet::from_iter(grids.flat_map(|(&floor, storey)| storey.layers.keys().map(move |layer| (floor, layer))));
    let empty = Grid::default();
    for (floor, layer) in grids {
        let versions = [old, new]
            .map(|content| content.floors.get(&floor).and_then(|storey| storey.layers.get(layer)).unwrap_or(&empty));
        kept.extend(painter.change(
            versions,
            |cell, by| cell.oriented(by),
            |content| storey(content, floor).layers.entry(layer.clone()).or_default(),
        ));
    }
    if let Some(first) = kept.first() {
        notes.add(KEPT, format!("cells from {first} ({})", kept.len()));
    }

    let [old, new] = [old, new].map(|content| painter.entities(content));
    for id in BTreeSet::from_iter(old.keys().chain(new.keys())).into_iter().filter(|&id| old.get(id) != new.get(id)) {
        let merged = match old.get(id) {
            None => new.get(id).cloned(),
            Some((place, base)) => {
                // It was deleted here, or moved far away.
                let Some(ours) = painter.entities_of(*place).remove(id) else { continue };
                let (merged, is_kept) = match new.get(id) {
                    theirs if ours == *base => (theirs.cloned(), false),
                    Some((to, theirs)) if to == place => {
                        let (merged, conflicts) = Walk::favouring_ours(base, &ours, theirs);
                        (Some((*place, merged)), !conflicts.is_empty())
                    }
                    _ => (Some((*place, ours)), true),
                };
                is_kept.then(|| notes.add(KEPT, format!("{} {}", base.type_key, base.name).trim_end()));
                merged
            }
        };
        if let Some((place, entity)) = merged {
            painter.entities_of(place).insert(*id, entity);
        }
    }
    painter.store(world)
}

/// Paints a map with its floor 0 on some floor. With the version that was painted before, it paints only the changes.
pub fn put(
    world: &mut World,
    old: Option<&Prefab>,
    new: &Prefab,
    (at, floor): (TilePos, Floor),
    notes: &mut Notes,
) -> Result<()> {
    let raised = |map: &Prefab| {
        let floors = map.content.floors.iter().map(|(own, storey)| Some((own.offset(floor.number())?, storey.clone())));
        let floors = floors.collect::<Option<_>>().context("it would reach beyond the highest or the lowest floor")?;
        anyhow::Ok(Content { heights: map.content.heights.clone(), floors })
    };
    let area = TileRect::new(at, new.size);
    match old {
        Some(old) => repaint(world, [&raised(old)?, &raised(new)?], area.union(TileRect::new(at, old.size)), notes),
        None => paint(world, &raised(new)?, area).map(drop),
    }
}

//! Making buildings, and placing, moving and removing instances of them.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::locate::{Located, locate};
use super::store::{self, Holder, random_bits};
use super::work_area::WorkArea;
use super::{entities, notes, pois, rooms};
use crate::edit::outcome::{Outcome, refuse};
use crate::world::{
    Feature, Floor, Height, Key, Orientation, Part, Placement, PlacementId, Prefab, PrefabId, TilePos, TileRect,
    TileSize, World,
};

pub const SMALLEST_SIDE: i32 = 3;

/// Where an instance goes, in the world's tiles and floors.
#[derive(Clone, Copy)]
pub struct Site {
    /// The oriented footprint.
    pub rect: TileRect,
    pub floor: Floor,
    pub orientation: Orientation,
}

/// Makes a walled room of some storeys, with windows, a door and stairs where the project has them.
pub fn make_shell(world: &mut World, size: TileSize, wall: &Key, storeys: i32) -> Outcome<PrefabId> {
    let mut work_area = WorkArea::new(world.catalog());
    let rect = size.rect();
    let flooring = world.catalog().part(Part::Flooring).map_or("", Key::as_str);
    let floors: Vec<_> = (0..storeys).filter_map(Floor::new).collect();
    for &floor in &floors {
        work_area.room(floor, rect, wall.as_str(), flooring);
        let from_corner = |pos: &TilePos| pos.x.min(size.width - 1 - pos.x) + pos.y.min(size.height - 1 - pos.y);
        rect.border()
            .filter(|pos| from_corner(pos) % 2 == 1)
            .for_each(|pos| work_area.open_wall(floor, pos, Feature::Window));
    }
    work_area.open_wall(Floor::STREET, TilePos::new(size.width / 2, size.height - 1), Feature::Door);
    if floors.len() > 1 && rooms::with_feature(&work_area.catalog, Feature::Stairs).is_ok() {
        work_area.link(&floors, TilePos::new(1, 1), Feature::Stairs, Orientation::UPRIGHT)?;
    }
    work_area.content.floors.values_mut().for_each(|storey| storey.id = store::new_storey().id);
    let id = store::add_prefab(world, "Building", size)?;
    store::change_prefab(world, id, |prefab| {
        prefab.content.floors.extend(work_area.content.floors);
        Ok(id)
    })
}

fn holds(world: &World, parent: &Located, rect: TileRect) -> bool {
    parent.shift_to(world, rect.min).is_some_and(|shift| parent.rect.moved(shift).encloses(rect))
}

pub fn enclosing_poi(world: &World, rect: TileRect) -> Option<Located> {
    world.poi_at(rect.min).and_then(|(id, _)| locate(world, &[id])).filter(|poi| holds(world, poi, rect))
}

pub fn check_loose(rect: TileRect) -> Outcome {
    if rect.size().longest_side() > Prefab::MAX_LOOSE_SIDE {
        return refuse(format!("Outside a POI, a building is at most {} tiles on a side", Prefab::MAX_LOOSE_SIDE));
    }
    Ok(())
}

/// What would hold a building with this footprint: the open prefab, a POI that contains it, or the world.
pub fn parent_for(world: &World, scope: Option<&Located>, rect: TileRect) -> Outcome<Option<Located>> {
    match scope {
        Some(scope) if holds(world, scope, rect) => Ok(Some(scope.clone())),
        Some(scope) => refuse(format!("It must lie inside {}", scope.name())),
        None => enclosing_poi(world, rect).map_or_else(|| check_loose(rect).map(|()| None), |poi| Ok(Some(poi))),
    }
}

/// Whether one prefab is another, or holds it at any depth.
pub fn contains(world: &World, outer: PrefabId, inner: PrefabId) -> Outcome<bool> {
    let mut seen = BTreeSet::new();
    let mut waiting = vec![outer];
    while let Some(id) = waiting.pop() {
        if seen.insert(id) {
            waiting.extend(
                world.prefab_or_placeholder(id)?.content.placements().map(|(_, _, placement)| placement.prefab),
            );
        }
    }
    Ok(seen.contains(&inner))
}

/// Stores a placement on a site, over whatever is there, and returns its path.
pub fn insert(
    world: &mut World,
    scope: Option<&Located>,
    id: PlacementId,
    placement: Placement,
    site: Site,
) -> Outcome<Vec<PlacementId>> {
    insert_on(world, scope, id, placement, site, None)
}

/// The same for a caller that may know the ground's height, which saves composing a chunk.
pub fn insert_on(
    world: &mut World,
    scope: Option<&Located>,
    id: PlacementId,
    mut placement: Placement,
    site: Site,
    ground: Option<Height>,
) -> Outcome<Vec<PlacementId>> {
    let parent = parent_for(world, scope, site.rect)?;
    let depth = parent.as_ref().map_or(0, |parent| parent.path.len()) + 1;
    let nearby = world.instances_in(site.rect)?;
    let siblings =
        nearby.iter().filter(|other| other.path.len() == depth).filter_map(|other| locate(world, &other.path));
    let highest =
        parent.iter().flat_map(|parent| parent.prefab.content.placements()).map(|(_, _, other)| other.order).max();
    let is_alone = parent.as_ref().is_some_and(Located::is_alone);
    placement.order = if is_alone {
        highest.map_or(0, |order| order.saturating_add(1))
    } else {
        siblings.filter(|other| !other.is_poi()).map(|other| other.placement.order.saturating_add(1)).max().unwrap_or(0)
    };
    // On ground that its parent has levelled, a building follows that parent's height.
    let is_level = parent.as_ref().is_some_and(|parent| {
        !parent.is_poi() || parent.placement.base.is_some() && parent.prefab.content.heights.is_empty()
    });
    placement.base = match ground {
        _ if is_level || site.floor != Floor::STREET => None,
        Some(ground) => Some(ground),
        None => Some(pois::ground_height(world, site.rect)?),
    };

    placement.grown = world.prefab_or_placeholder(placement.prefab)?.grown;
    let (holder, floor) = match &parent {
        Some(parent) => {
            if contains(world, placement.prefab, parent.placement.prefab)? {
                return refuse(format!("{} cannot contain itself", parent.prefab.name));
            }
            let shift = parent.shift_to(world, site.rect.min).unwrap_or_default();
            placement.at = parent.transform.inverse().rect(site.rect.moved(TilePos::ZERO - shift)).min;
            placement.orientation = site.orientation.then(parent.transform.orientation.inverse());
            (Holder::Prefab(parent.placement.prefab), parent.local_floor(site.floor).unwrap_or_default())
        }
        None => {
            let (holder, at) = store::in_region(world, site.rect.min);
            (placement.at, placement.orientation) = (at, site.orientation);
            (holder, site.floor)
        }
    };
    store::change_storey(world, holder, floor, |storey| {
        _ = Arc::make_mut(&mut storey.placements).insert(id, placement)
    })?;
    world.instances_in(site.rect)?;
    Ok([parent.map(|parent| parent.path).unwrap_or_default(), vec![id]].concat())
}

pub fn place(world: &mut World, scope: Option<&Located>, prefab: PrefabId, site: Site) -> Outcome<Vec<PlacementId>> {
    place_as(world, scope, Placement::new(prefab, TilePos::ZERO), site)
}

/// Places an instance that has a name or properties of its own.
pub fn place_as(
    world: &mut World,
    scope: Option<&Located>,
    placement: Placement,
    site: Site,
) -> Outcome<Vec<PlacementId>> {
    insert(world, scope, PlacementId::from_bits(random_bits()), placement, site)
}

/// Moves or turns an instance, and returns its path afterwards. It keeps its id.
///
/// A building stays in a prefab that holds it. It may enter or leave a POI, unless that POI is `open`.
pub fn move_to(
    world: &mut World,
    open: Option<&Located>,
    instance: &Located,
    rect: TileRect,
    turn: Orientation,
) -> Outcome<Vec<PlacementId>> {
    if instance.is_poi() {
        pois::check(world, rect, Some(instance.id()))?;
        pois::set_down(world, instance, rect, turn)?;
        return Ok(instance.path.clone());
    }
    let orientation = instance.transform.orientation.then(turn);
    let before = world.clone();
    remove(world, instance)?;
    let parent = locate(world, &instance.path[..instance.path.len() - 1]);
    let parent = parent.filter(|parent| !parent.is_poi() || open.is_some_and(|open| open.path == parent.path));
    let site = Site { rect, floor: instance.floor, orientation };
    let path = insert(world, parent.as_ref(), instance.id(), instance.placement.clone(), site)?;
    if path != instance.path {
        entities::mend_links(world, &before)?;
    }
    Ok(path)
}

/// The same for an instance that moves alone, with the notes that are pinned on it.
pub fn move_with_notes(
    world: &mut World,
    open: Option<&Located>,
    instance: &Located,
    rect: TileRect,
    turn: Orientation,
) -> Outcome<Vec<PlacementId>> {
    let before = world.clone();
    let path = move_to(world, open, instance, rect, turn)?;
    notes::follow_buildings(world, &before)?;
    Ok(path)
}

/// Removes an instance. Its prefab stays in the library.
pub fn remove(world: &mut World, instance: &Located) -> Outcome {
    let Some((holder, floor)) = instance.holder else { return pois::remove(world, instance.id()) };
    store::change_storey(world, holder, floor, |storey| {
        _ = Arc::make_mut(&mut storey.placements).remove(&instance.id())
    })
}

/// Changes a POI's or a building's placement where it stands.
pub fn change(world: &mut World, instance: &Located, change: impl FnOnce(&mut Placement)) -> Outcome {
    let Some((holder, floor)) = instance.holder else {
        return pois::change(world, instance.id(), |poi| change(&mut poi.placement));
    };
    store::change_storey(world, holder, floor, |storey| {
        _ = Arc::make_mut(&mut storey.placements).get_mut(&instance.id()).map(change)
    })
}

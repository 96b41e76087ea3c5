//! Making buildings, and placing, moving and removing copies of them.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::store::{self, Holder, random_bits};
use super::{Located, Outcome, locate, pois, refuse};
use crate::world::{
    Cell, Feature, Floor, Grid, Key, Orientation, Placement, PlacementId, Prefab, PrefabId, Role, TilePos, TileRect,
    TileSize, World,
};

pub const SMALLEST_SIDE: i32 = 3;

/// Where a copy goes, in the world's tiles and floors.
#[derive(Clone, Copy)]
pub struct Site {
    /// The oriented footprint.
    pub rect: TileRect,
    pub floor: Floor,
    pub orientation: Orientation,
}

/// Makes a walled room of some storeys, with windows and a door where the wall's material has them.
pub fn make_shell(world: &mut World, size: TileSize, wall: &Key, storeys: i32) -> Outcome<PrefabId> {
    let catalog = world.catalog().clone();
    let material = wall.as_str().strip_prefix("wall_").unwrap_or(wall.as_str());
    let opening = |feature| {
        let found =
            catalog.tiles().find(|(_, tile)| tile.feature == Some(feature) && tile.key.as_str().ends_with(material));
        found.map_or(wall, |(_, tile)| &tile.key)
    };
    let (window, door) = (opening(Feature::Window), opening(Feature::Door));
    let flooring = catalog.tiles().find(|(_, tile)| tile.indoor).map(|(_, tile)| Cell::tile(tile.key.clone()));
    let layer = |role| catalog.layers_with(role).next().map(|index| catalog.layers()[index].id.clone());
    let entrance = TilePos::new(size.width / 2, size.height - 1);

    let id = store::add_prefab(world, "Building", size)?;
    for floor in (0..storeys).filter_map(Floor::new) {
        let (mut ground, mut walls) = (Grid::default(), Grid::default());
        for pos in size.rect().tiles() {
            ground.set(pos, flooring.clone());
            let from_edge = [pos.x.min(size.width - 1 - pos.x), pos.y.min(size.height - 1 - pos.y)];
            let key = match from_edge {
                _ if pos == entrance && floor == Floor::STREET => door,
                [0, along] | [along, 0] => {
                    if along % 2 == 1 {
                        window
                    } else {
                        wall
                    }
                }
                _ => continue,
            };
            walls.set(pos, Some(Cell::tile(key.clone())));
        }
        let layers = [layer(Role::Ground).zip(Some(ground)), layer(Role::Wall).zip(Some(walls))];
        store::change_storey(world, Holder::Prefab(id), floor, |storey| {
            storey.layers.extend(layers.into_iter().flatten())
        })?;
    }
    Ok(id)
}

/// What a footprint would go into: the open prefab, a POI that holds all of it, or else the world itself.
pub fn parent_for(world: &World, scope: Option<&Located>, rect: TileRect) -> Outcome<Option<Located>> {
    let holds = |parent: &Located| {
        parent.shift_to(world, rect.min).is_some_and(|shift| parent.rect.moved(shift).encloses(rect))
    };
    match scope {
        Some(scope) if holds(scope) => Ok(Some(scope.clone())),
        Some(scope) => refuse(format!("It must lie inside {}", scope.name())),
        None => match world.poi_at(rect.min).and_then(|(id, _)| locate(world, &[id])).filter(holds) {
            None if rect.size().longest_side() > Prefab::MAX_LOOSE_SIDE => {
                refuse(format!("Outside a POI, a building is at most {} tiles on a side", Prefab::MAX_LOOSE_SIDE))
            }
            parent => Ok(parent),
        },
    }
}

fn contains(world: &World, outer: PrefabId, inner: PrefabId) -> Outcome<bool> {
    let (mut seen, mut waiting) = (BTreeSet::new(), vec![outer]);
    while let Some(id) = waiting.pop() {
        if seen.insert(id) {
            waiting.extend(world.prefab(id)?.content.placements().map(|(_, _, placement)| placement.prefab));
        }
    }
    Ok(seen.contains(&inner))
}

/// Whether any prefab or region holds a copy of a prefab. It reads them all.
pub(super) fn is_placed(world: &World, prefab: PrefabId) -> Outcome<bool> {
    for holder in world.prefab_ids().map(Holder::Prefab).chain(world.region_positions().map(Holder::Region)) {
        if store::content(world, holder)?
            .is_some_and(|content| content.placements().any(|(_, _, placement)| placement.prefab == prefab))
        {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Stores a placement on a site, over whatever is there, and returns its path.
fn insert(
    world: &mut World,
    scope: Option<&Located>,
    id: PlacementId,
    mut placement: Placement,
    site: Site,
) -> Outcome<Vec<PlacementId>> {
    let parent = parent_for(world, scope, site.rect)?;
    let depth = parent.as_ref().map_or(0, |parent| parent.path.len()) + 1;
    let nearby = world.instances_in(site.rect)?;
    let siblings =
        nearby.iter().filter(|other| other.path.len() == depth).filter_map(|other| locate(world, &other.path));
    placement.order = siblings
        .filter(|other| !other.is_poi())
        .map(|other| other.placement.order.saturating_add(1))
        .max()
        .unwrap_or(0);
    // On ground that its parent has levelled, a building follows that parent's height.
    let is_level = parent.as_ref().is_some_and(|parent| {
        !parent.is_poi() || parent.placement.base.is_some() && parent.prefab.content.heights.is_empty()
    });
    placement.base =
        if is_level || site.floor != Floor::STREET { None } else { Some(pois::ground_height(world, site.rect)?) };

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
            let at = world.size().wrap(site.rect.min);
            (placement.at, placement.orientation) = (at - at.chunk().region().rect().min, site.orientation);
            (Holder::Region(at.chunk().region()), site.floor)
        }
    };
    store::change_storey(world, holder, floor, |storey| {
        _ = Arc::make_mut(&mut storey.placements).insert(id, placement)
    })?;
    world.instances_in(site.rect)?;
    Ok([parent.map(|parent| parent.path).unwrap_or_default(), vec![id]].concat())
}

pub fn place(world: &mut World, scope: Option<&Located>, prefab: PrefabId, site: Site) -> Outcome<Vec<PlacementId>> {
    insert(world, scope, PlacementId::from_bits(random_bits()), Placement::new(prefab, TilePos::ZERO), site)
}

/// Moves or turns a copy. It may go from the world into a POI, and keeps its id.
pub fn relocate(
    world: &mut World,
    scope: Option<&Located>,
    copy: &Located,
    rect: TileRect,
    turn: Orientation,
) -> Outcome<Vec<PlacementId>> {
    remove(world, copy)?;
    let site = Site { rect, floor: copy.floor, orientation: copy.transform.orientation.then(turn) };
    let scope = scope.and_then(|scope| locate(world, &scope.path));
    insert(world, scope.as_ref(), copy.id(), copy.placement.clone(), site)
}

/// Removes a copy. Its prefab stays in the library.
pub fn remove(world: &mut World, copy: &Located) -> Outcome {
    let Some((holder, floor)) = copy.holder else { return pois::remove(world, copy.id()) };
    store::change_storey(world, holder, floor, |storey| _ = Arc::make_mut(&mut storey.placements).remove(&copy.id()))
}

/// Changes a POI's or a building's placement where it stands.
pub fn change(world: &mut World, copy: &Located, change: impl FnOnce(&mut Placement)) -> Outcome {
    let Some((holder, floor)) = copy.holder else {
        return pois::change(world, copy.id(), |poi| change(&mut poi.placement));
    };
    store::change_storey(world, holder, floor, |storey| {
        _ = Arc::make_mut(&mut storey.placements).get_mut(&copy.id()).map(change)
    })
}

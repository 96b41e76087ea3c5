//! Moving, turning and copying several buildings and entities, or several POIs, as one.

use glam::DVec2;

use super::buildings::{self, Site};
use super::entities::{self, EntityRef};
use super::locate::{Located, locate};
use super::paint::Surface;
use super::pois;
use crate::edit::outcome::{Outcome, Refusal};
use crate::world::{CHUNK, Entity, Orientation, PlacedEntity, PlacementId, TilePos, TileRect, Transform, World};

/// A building, a POI or an entity, as it stands now.
#[derive(Clone)]
pub enum Member {
    Building(Located),
    Entity(PlacedEntity),
}

impl Member {
    pub fn rect(&self) -> TileRect {
        match self {
            Self::Building(building) => building.rect,
            Self::Entity(placed) => placed.entity.rect(),
        }
    }

    pub fn is_poi(&self) -> bool {
        matches!(self, Self::Building(instance) if instance.is_poi())
    }

    /// How far it stands from the grid.
    pub fn offset(&self) -> DVec2 {
        if let Self::Entity(placed) = self { placed.entity.offset } else { DVec2::ZERO }
    }

    /// The instances that hold it, outermost first.
    pub fn outer(&self) -> &[PlacementId] {
        match self {
            Self::Building(building) => &building.path[..building.path.len() - 1],
            Self::Entity(placed) => &placed.path,
        }
    }
}

/// The tiles that each member covers, all on the first one's side of the seam.
pub fn rects(world: &World, members: &[Member]) -> Vec<TileRect> {
    members.iter().map(|member| world.size().near(member.rect(), members[0].rect().centre())).collect()
}

pub fn bounds(world: &World, members: &[Member]) -> Option<TileRect> {
    rects(world, members).into_iter().reduce(TileRect::union)
}

/// The tiles that buildings among them move by at a time. POIs keep to the chunks.
pub fn grid(members: &[Member]) -> i32 {
    if members.iter().any(Member::is_poi) { CHUNK } else { 1 }
}

/// The nearest step that keeps buildings among them on their grid.
pub fn step_on_grid(members: &[Member], step: DVec2) -> TilePos {
    let grid = grid(members);
    TilePos::under((step / f64::from(grid)).round()).scaled(grid)
}

/// Refuses POIs that have ended up on each other, or on one that did not move.
fn without_overlaps(world: &World, members: Vec<Member>) -> Outcome<Vec<Member>> {
    for member in &members {
        match member {
            Member::Building(poi) if poi.is_poi() => pois::check(world, poi.rect, Some(poi.id()))?,
            _ => {}
        }
    }
    Ok(members)
}

fn gone() -> Refusal {
    Refusal("One of them no longer exists".into())
}

/// Moves an entity to where another version of it stands, and gives it the rest of that version too.
fn replace_entity(world: &mut World, entity: &EntityRef, change: impl FnOnce(&mut Entity)) -> Outcome<Member> {
    // It is read again, because moving the members before it may have mended its links.
    let old = entities::get(world, entity).ok_or_else(gone)?.entity;
    let mut new = old.clone();
    change(&mut new);
    let step = new.at - old.at;
    entities::change(world, entity, |stored| *stored = Entity { at: old.at, ..new })?;
    let moved = if step == TilePos::ZERO { entity.clone() } else { entities::shift(world, entity, step, 0)? };
    entities::get(world, &moved).map(Member::Entity).ok_or_else(gone)
}

fn move_building(
    world: &mut World,
    open: Option<&Located>,
    building: &Located,
    movement: Transform,
) -> Outcome<Member> {
    if movement == Transform::default() {
        return Ok(Member::Building(building.clone()));
    }
    let rect = movement.rect(building.rect);
    if building.is_poi() {
        pois::set_down(world, building, rect, movement.orientation)?;
        return building.again(world).map(Member::Building);
    }
    let path = buildings::move_to(world, open, building, rect, movement.orientation)?;
    locate(world, &path).map(Member::Building).ok_or_else(gone)
}

/// Does something to each member, given its index, and returns the results in the members' order.
///
/// A building that is put down goes on top, so the lowest go first.
fn each(members: &[Member], mut change: impl FnMut(usize) -> Outcome<Member>) -> Outcome<Vec<Member>> {
    let mut order = Vec::from_iter(0..members.len());
    order.sort_by_key(|&index| if let Member::Building(held) = &members[index] { held.placement.order } else { 0 });
    let mut changed = members.to_vec();
    for index in order {
        changed[index] = change(index)?;
    }
    Ok(changed)
}

/// Turns them about their common middle, and then moves them.
pub fn transform(
    world: &mut World,
    open: Option<&Located>,
    members: &[Member],
    step: TilePos,
    turn: Orientation,
) -> Outcome<Vec<Member>> {
    let rects = rects(world, members);
    let bounds = bounds(world, members).unwrap_or_default();
    let to = pois::turned(bounds, turn, grid(members)).moved(step);
    let movement =
        Transform::shifting(TilePos::ZERO - bounds.min).then(Transform::placing(bounds.size(), turn, to.min));
    let moved = each(members, |index| {
        let lap = Transform::shifting(rects[index].min - members[index].rect().min);
        let movement = lap.then(movement).then(lap.inverse());
        match &members[index] {
            Member::Building(building) => move_building(world, open, building, movement),
            Member::Entity(placed) => {
                replace_entity(world, &EntityRef::of(placed), |entity| *entity = entity.transformed(movement))
            }
        }
    })?;
    without_overlaps(world, moved)
}

/// Moves each by a step of its own. A building's is rounded to whole tiles, and a POI's to whole chunks.
pub fn shift_each(
    world: &mut World,
    open: Option<&Located>,
    members: &[Member],
    steps: &[DVec2],
) -> Outcome<Vec<Member>> {
    let moved = each(members, |index| match &members[index] {
        Member::Building(building) => {
            move_building(world, open, building, Transform::shifting(step_on_grid(members, steps[index])))
        }
        Member::Entity(placed) => replace_entity(world, &EntityRef::of(placed), |entity| {
            entity.set_position(entity.position() + steps[index]);
        }),
    })?;
    without_overlaps(world, moved)
}

/// Puts a copy of each some tiles away. A link from one member to another joins their copies.
pub fn duplicate(world: &mut World, open: Option<&Located>, members: &[Member], step: TilePos) -> Outcome<Vec<Member>> {
    let before = world.clone();
    let copies = each(members, |index| {
        // As in a move, only a POI that is not open can be left.
        let parent = locate(world, members[index].outer())
            .filter(|parent| !parent.is_poi() || open.is_some_and(|open| open.path == parent.path));
        let copy = match &members[index] {
            Member::Building(poi) if poi.is_poi() => {
                let id = pois::duplicate(world, poi.id(), step)?;
                locate(world, &[id]).map(Member::Building)
            }
            Member::Building(building) => {
                let orientation = building.transform.orientation;
                let site = Site { rect: building.rect.moved(step), floor: building.floor, orientation };
                let path = buildings::place_as(world, parent.as_ref(), building.placement.clone(), site)?;
                locate(world, &path).map(Member::Building)
            }
            Member::Entity(placed) => {
                let entity = Entity { at: placed.entity.at + step, ..placed.entity.clone() };
                let site = entities::site(world, Surface::on(parent.as_ref(), placed.floor), entity.at)?;
                let added = entities::add(world, site, &entity)?;
                entities::get(world, &added).map(Member::Entity)
            }
        };
        copy.ok_or_else(gone)
    })?;
    let copy_of = |target: &EntityRef| {
        members.iter().zip(&copies).find_map(|pair| match pair {
            (Member::Entity(old), Member::Entity(new)) => (EntityRef::of(old) == *target).then(|| EntityRef::of(new)),
            (Member::Building(old), Member::Building(new)) => {
                let inner = target.path.strip_prefix(&old.path[..])?;
                Some(EntityRef { path: [&new.path, inner].concat(), id: target.id })
            }
            _ => None,
        })
    };
    for pair in members.iter().zip(&copies) {
        let (Member::Entity(old), Member::Entity(new)) = pair else { continue };
        for (name, index, link) in entities::links(&old.entity) {
            let Some(target) = entities::follow(&before, &old.path, link).as_ref().map(EntityRef::of) else { continue };
            let link = copy_of(&target).unwrap_or(target).link_from(&new.path);
            entities::change(world, &EntityRef::of(new), |entity| {
                if let Some(item) = entity.properties.get_mut(name).and_then(|value| value.items_mut().get_mut(index)) {
                    *item = link;
                }
            })?;
        }
    }
    Ok(copies)
}

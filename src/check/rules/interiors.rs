//! Running the rules about rooms and floors over each building once, and over whatever is painted straight on the world.

use std::collections::BTreeSet;

use crate::check::interface::{Check, Each, Found};
use crate::check::interior::plan::{Fault, Plan};
use crate::check::interior::{access, enclosure, stairs, support};
use crate::check::problem::Problem;
use crate::check::repair::repaint;
use crate::check::survey::{Fact, Survey};
use crate::check::{cluster, walkways};
use crate::edit::command::cursor::Cursor;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::locate::locate;
use crate::world::{Cell, ChunkPos, Content, Floor, Grid, Instance, Prefab, PrefabId, TilePos, TileRect, Transform};

pub const CHECK: Check = Check {
    rules: &[
        access::NO_WAY_IN,
        access::NO_STAIRS,
        stairs::STAIRS_TO_NOWHERE,
        support::UNSUPPORTED_FLOOR,
        enclosure::OPEN_INTERIOR,
    ],
    passes: &[Each::Prefab(buildings), Each::Chunk(painted_rooms)],
};

/// A prefab that fails alone may be fine in place, as a skybridge is. This many instances are checked in place.
const INSTANCES_TRIED: usize = 16;
/// Chunks along the side of the largest area that is read at once.
const MOST_CHUNKS: i32 = 16;

fn faults(plan: &Plan) -> Vec<Fault> {
    [access::check, stairs::check, support::check, enclosure::check].into_iter().flat_map(|check| check(plan)).collect()
}

/// Makes a problem that names the innermost instance, so that a part shared by several buildings is reported once.
fn report(survey: &Survey, fault: Fault, building: Option<&Instance>) -> Problem {
    let spot = fault.spot;
    let under = survey.instances_in(TileRect::single(spot.at)).unwrap_or_default();
    let owner = under.iter().rfind(|instance| match building {
        Some(building) => {
            let floor = spot.floor.offset(-instance.floor.number());
            instance.path.starts_with(&building.path)
                && floor.is_some_and(|floor| instance.prefab.content.floors.contains_key(&floor))
        }
        None => instance.is_poi,
    });
    let owner = owner.or(building);
    let object = owner.map_or(format!("at:{}", survey.size().wrap(spot.at)).replace(' ', ""), |owner| {
        format!("prefab:{}", owner.prefab_id)
    });
    let message = format!("{}: {}", owner.map_or("On the world", |owner| &owner.prefab.name), fault.what);
    let path = building.map(|building| building.path.clone()).unwrap_or_default();
    let local = owner.map(|owner| {
        let at = owner.rect.contains(spot.at).then(|| owner.transform.inverse().tile(spot.at));
        (at, spot.floor.offset(-owner.floor.number()))
    });
    let identity = local.map_or_else(|| format!("{spot}"), |local| format!("{object} {local:?}"));
    let inside = owner.map(|owner| owner.path.clone()).unwrap_or_default();
    let problem = Problem::new(fault.rule, object, message).within(Some((spot, inside))).once_for(identity);
    let Some((label, repair)) = fault.repair else { return problem };
    let area = building.map_or(TileRect::single(spot.at).grown(64), |building| building.rect);
    problem.with_fix(label, move |world| repaint(world, Cursor::in_place(&path, spot.floor), area, &repair))
}

fn plan_in_place(survey: &Survey, area: TileRect, owns: impl Fn(Option<&Instance>, TilePos) -> bool) -> Outcome<Plan> {
    let world = survey.world_in(area);
    Ok(Plan::read(area, area, |pos| world.chunk_with_dynamic_pois(pos), owns)?)
}

/// What a prefab is like with nothing round it.
#[derive(PartialEq)]
struct Alone {
    is_sound: bool,
    entrances: Vec<[TilePos; 2]>,
}

impl Fact for Alone {
    type Of = PrefabId;

    fn work_out(survey: &Survey, id: PrefabId) -> Outcome<Self> {
        let world = survey.world_with_prefabs([id]).without_roads();
        let bounds = world.prefab(id)?.size.rect();
        let plan =
            Plan::read(bounds.grown(1), bounds, |pos| world.prefab_chunk(id, pos), |_, pos| bounds.contains(pos))?;
        Ok(Self { is_sound: faults(&plan).is_empty(), entrances: access::entrances(&plan) })
    }

    fn is_unchanged(&self, before: &Self) -> bool {
        self == before
    }
}

/// Reports the faults of the first building of a prefab that has any.
fn buildings(survey: &Survey, id: PrefabId, _: &Prefab) -> Found {
    let mut instances = survey.instances_of(id)?;
    instances.retain(|instance| survey.is_building(instance));
    if instances.is_empty() {
        return Ok(Vec::new());
    }
    let alone = survey.fact::<Alone>(id)?;
    let is_in_doubt = |instance: &&Instance| {
        let is_clear = |&pos| walkways::is_walkable(survey, instance.transform.tile(pos)).unwrap_or(false);
        let is_shut_in = !alone.entrances.is_empty() && !alone.entrances.iter().any(|way| way.iter().all(is_clear));
        !alone.is_sound || instance.floor != Floor::STREET || is_shut_in
    };
    for instance in instances.iter().filter(is_in_doubt).take(INSTANCES_TRIED) {
        let owns = |owner: Option<&Instance>, pos| {
            instance.rect.contains(pos)
                && owner.is_none_or(|owner| owner.is_poi || owner.path.starts_with(&instance.path))
        };
        let found = faults(&plan_in_place(survey, instance.rect.grown(2), owns)?);
        if !found.is_empty() {
            return Ok(found.into_iter().map(|fault| report(survey, fault, Some(instance))).collect());
        }
    }
    Ok(Vec::new())
}

/// Whether the world or a POI has rooms, stairs or other floors of its own in a chunk. The position is not wrapped:
/// a POI that reaches past the world's edge is in one piece there.
fn has_painted_rooms(survey: &Survey, pos: ChunkPos) -> Outcome<bool> {
    let is_built = |cell: &Cell| {
        let tile = cell.key().and_then(|key| survey.catalog().tile_by_key(key.as_str()));
        tile.is_some_and(|tile| tile.indoor || !tile.solid && tile.feature.is_some())
    };
    let holds_any = |content: &Content, transform: Transform| {
        let area = transform.inverse().rect(pos.rect());
        content.floors.iter().any(|(&floor, storey)| {
            storey.layers.values().any(|grid| grid.any_in(area, |cell| floor != Floor::STREET || is_built(cell)))
        })
    };
    let world = survey.world_in(pos.rect());
    let region = if survey.size().wrap_chunk(pos) == pos { world.region(pos.region())? } else { None };
    let pois = survey.pois_in(pos.rect()).into_iter().filter(|(_, poi)| poi.rect().intersects(pos.rect()));
    Ok(region.is_some_and(|region| holds_any(&region.content, Transform::shifting(pos.region().rect().min)))
        || pois.filter_map(|(id, _)| locate(world, &[id])).any(|poi| holds_any(&poi.prefab.content, poi.transform)))
}

struct HasPaintedRooms(bool);

impl Fact for HasPaintedRooms {
    type Of = ChunkPos;

    fn work_out(survey: &Survey, pos: ChunkPos) -> Outcome<Self> {
        has_painted_rooms(survey, pos).map(Self)
    }

    fn is_unchanged(&self, before: &Self) -> bool {
        self.0 == before.0
    }
}

/// The faults of what is painted in an area, outside any building.
struct PaintedFaults(Vec<Problem>);

impl Fact for PaintedFaults {
    type Of = TileRect;

    fn work_out(survey: &Survey, area: TileRect) -> Outcome<Self> {
        let mut built_on = Grid::default();
        for instance in survey.instances_in(area)?.iter().filter(|instance| !instance.is_poi) {
            let rect = instance.rect.intersection(area);
            (rect.min.y..rect.max.y)
                .for_each(|y| built_on.set_run(TilePos::new(rect.min.x, y), rect.size().width, Some(())));
        }
        let owns =
            |owner: Option<&Instance>, pos| owner.is_none_or(|owner| owner.is_poi) && built_on.get(pos).is_none();
        let found = faults(&plan_in_place(survey, area, owns)?);
        Ok(Self(found.into_iter().map(|fault| report(survey, fault, None)).collect()))
    }

    fn is_unchanged(&self, before: &Self) -> bool {
        self.0.is_empty() && before.0.is_empty()
    }
}

/// Splits chunks into areas that are small enough to read at once.
fn areas_of(mut chunks: BTreeSet<ChunkPos>) -> Vec<TileRect> {
    let mut areas = Vec::new();
    while let Some(first) = chunks.pop_first() {
        let mut area = first.rect();
        let mut waiting = vec![first];
        while let Some(pos) = waiting.pop() {
            area = area.union(pos.rect());
            let is_near = |near: &ChunkPos| (near.x - first.x).abs().max((near.y - first.y).abs()) < MOST_CHUNKS;
            waiting.extend(pos.rect().grown(1).chunks().filter(|near| is_near(near) && chunks.remove(near)));
        }
        areas.push(area.grown(2));
    }
    areas
}

/// Reports the faults of each group of touching chunks with painted rooms, at the first of them.
fn painted_rooms(survey: &Survey, pos: ChunkPos) -> Found {
    let touching = |pos: ChunkPos| -> Outcome<Vec<ChunkPos>> {
        let mut found = Vec::new();
        for near in pos.rect().grown(1).chunks() {
            found.extend(survey.fact::<HasPaintedRooms>(near)?.0.then_some(near));
        }
        Ok(found)
    };
    let in_pois =
        survey.pois_in(pos.rect()).into_iter().flat_map(|(_, poi)| survey.size().shifts(pos.rect(), poi.rect()));
    let laps: BTreeSet<_> = in_pois.map(|shift| (pos.origin() + shift).chunk()).chain([pos]).collect();
    let mut problems = Vec::new();
    for first in laps {
        if has_painted_rooms(survey, first)? {
            for area in areas_of(cluster::led_by(first, touching)?.unwrap_or_default()) {
                problems.extend_from_slice(&survey.fact::<PaintedFaults>(area)?.0);
            }
        }
    }
    Ok(problems)
}

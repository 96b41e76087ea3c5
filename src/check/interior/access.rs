//! A room with no way in, and a floor with no stairs.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::plan::{Fault, Plan, Repair, Square, middle};
use crate::check::problem::Rule;
use crate::edit::outcome::Refusal;
use crate::edit::primitives::rooms::Reach;
use crate::edit::primitives::work_area::WorkArea;
use crate::world::{Feature, Floor, Orientation, Role, Spot, TilePos};

pub const NO_WAY_IN: Rule = Rule::warning("no-way-in");
pub const NO_STAIRS: Rule = Rule::warning("no-stairs");

/// A door in a wall between a room and somewhere that can be reached, near the middle of the room's south side.
fn door(plan: &Plan, room: &[Spot], reached: &FxHashSet<Spot>) -> Option<(&'static str, Repair)> {
    let centre = middle(room).at;
    let ways = room.iter().flat_map(|&spot| {
        TilePos::STEPS.map(|step| [1, 2].map(|count| Spot { at: spot.at + step.scaled(count), ..spot }))
    });
    let mut walls: Vec<_> = ways
        .filter(|[wall, beyond]| plan.get(*wall).is_walled && plan.get(*wall).is_own && reached.contains(beyond))
        .collect();
    walls.sort_by_key(|[wall, beyond]| {
        (beyond.at.y <= wall.at.y, (wall.at.x - centre.x).abs() + (wall.at.y - centre.y).abs())
    });
    walls.first()?;
    let repair = move |work_area: &mut WorkArea| {
        let is_clear = |work_area: &WorkArea, [wall, beyond]: [Spot; 2]| {
            [beyond.at, wall.at + wall.at - beyond.at]
                .iter()
                .all(|&pos| work_area.tile(wall.floor, Role::Object, pos).is_none_or(|object| !object.solid))
        };
        let [wall, _] = walls.iter().copied().find(|&way| is_clear(work_area, way)).unwrap_or(walls[0]);
        work_area.put(wall.floor, wall.at, work_area.opening(wall.floor, wall.at, Feature::Door)?.1.as_str());
        Ok(())
    };
    Some(("Add a door", Box::new(repair)))
}

/// Stairs through every floor: more of those that are there, or else on a tile that is free on all.
fn stairs(room: &[Spot]) -> (&'static str, Repair) {
    let room = room.to_vec();
    let repair = move |work_area: &mut WorkArea| {
        let shafts =
            room.iter().filter_map(|spot| Some((work_area.shaft(spot.floor, spot.at, Reach::All).ok()?, spot.at)));
        let in_the_way = |floors: &[Floor], pos| {
            let cost = |&floor: &Floor| match work_area.tile(floor, Role::Object, pos) {
                Some(object) if object.feature == Some(Feature::Stairs) => 0,
                None if work_area.is_indoor(floor, pos) && work_area.tile(floor, Role::Wall, pos).is_none() => 1,
                _ => 20,
            };
            floors.iter().map(cost).sum::<i32>()
        };
        let best = shafts.min_by_key(|(floors, pos)| (std::cmp::Reverse(floors.len()), in_the_way(floors, *pos)));
        let (floors, pos) = best
            .ok_or_else(|| Refusal("No tile of this floor lies over another floor: place the stairs by hand".into()))?;
        work_area.link(&floors, pos, Feature::Stairs, Orientation::UPRIGHT)
    };
    ("Add stairs", Box::new(repair))
}

/// Each street door of a building, and the tile that it faces just beyond the building's rectangle.
pub fn entrances(plan: &Plan) -> Vec<[TilePos; 2]> {
    let is_outdoors = |square: Square| !square.is_indoor && !square.is_walled;
    let doors = plan
        .squares()
        .filter(|&(spot, square)| spot.floor == Floor::STREET && square.is_walled && square.is_walkable());
    let ways = doors
        .flat_map(|(door, _)| TilePos::STEPS.map(|step| (door, step)))
        .filter(|&(door, step)| is_outdoors(plan.get(Spot { at: door.at + step, ..door })));
    ways.filter_map(|(door, step)| {
        let mut outward = (1..).map(|count| Spot { at: door.at + step.scaled(count), ..door });
        Some([door.at, outward.find(|&spot| plan.is_on_edge(spot))?.at])
    })
    .collect()
}

pub fn check(plan: &Plan) -> Vec<Fault> {
    let is_outside = |&(spot, square): &(Spot, Square)| {
        plan.is_on_edge(spot) || !square.is_own && (square.is_indoor || spot.floor != Floor::STREET)
    };
    let reached = plan.flood(plan.squares().filter(is_outside).map(|(spot, _)| spot), true, Square::is_walkable);
    let is_cut_off = |spot: Spot, square: Square| {
        square.is_own && square.is_indoor && square.is_walkable() && !square.is_walled && !reached.contains(&spot)
    };
    let mut faults = Vec::new();
    let mut stairless = BTreeMap::new();
    let rooms = plan.groups(is_cut_off, true, Square::is_walkable);
    // Floors with stairs to a street floor that is itself shut. Their own faults wait until that one is fixed.
    let sealed: FxHashSet<_> =
        rooms.iter().filter(|room| room[0].floor == Floor::STREET).flatten().map(|spot| spot.floor).collect();
    let reached_floors: FxHashSet<_> =
        reached.iter().filter(|&&spot| plan.get(spot).is_own).map(|spot| spot.floor).collect();
    for room in rooms {
        let floor = room[0].floor;
        if floor == Floor::STREET || reached_floors.contains(&floor) {
            let what = format!("a room on floor {floor} has no way in");
            faults.push(Fault { rule: NO_WAY_IN, spot: middle(&room), what, repair: door(plan, &room, &reached) });
        } else if !sealed.contains(&floor) {
            stairless.entry(floor).or_insert(room);
        }
    }
    // Floors that lie on each other are one fault, which one flight of stairs fixes.
    let floors: Vec<_> = stairless.keys().copied().collect();
    for run in floors.chunk_by(|lower, upper| lower.above() == *upper) {
        let what = match run {
            [first, .., last] => format!("no stairs lead to floors {first} to {last}"),
            _ => format!("no stairs lead to floor {}", run[0]),
        };
        faults.push(Fault {
            rule: NO_STAIRS,
            spot: middle(&stairless[&run[0]]),
            what,
            repair: Some(stairs(&stairless[&run[0]])),
        });
    }
    faults
}

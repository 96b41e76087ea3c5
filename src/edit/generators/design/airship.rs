//! A sealed airship of three decks, to start a vessel from.

use fastrand::Rng;

use super::furnishing::{self, Purpose};
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::work_area::WorkArea;
use crate::edit::primitives::{shapes, store};
use crate::world::{Entity, Feature, Floor, Key, Orientation, PrefabId, Role, TilePos, TileRect, TileSize, World};

const SIZE: TileSize = TileSize::new(21, 41);
const MIDDLE: i32 = SIZE.width / 2;
/// The rows of the two bulkheads.
const BULKHEADS: [i32; 2] = [13, 23];
/// Each deck's flooring, and its rooms from the bow to the stern.
const DECKS: [(&str, [Purpose; 3]); 3] = [
    ("floor_metal", [Purpose::Store, Purpose::Workshop, Purpose::Store]),
    ("floor_wood", [Purpose::Lounge, Purpose::Cafe, Purpose::Bedroom]),
    ("floor_carpet_blue", [Purpose::Office, Purpose::Lounge, Purpose::Bedroom]),
];

fn build_deck(
    work_area: &mut WorkArea,
    floor: Floor,
    hull: TileRect,
    (flooring, rooms): (&str, [Purpose; 3]),
    rng: &mut Rng,
) {
    shapes::ellipse(hull).into_iter().for_each(|row| work_area.fill(floor, row, flooring));
    for pos in shapes::ring(hull).into_iter().flat_map(TileRect::tiles) {
        work_area.put(floor, pos, "wall_metal");
    }
    for pos in hull.tiles() {
        let is_inside = work_area.is_indoor(floor, pos) && !work_area.is_walled(floor, pos);
        if is_inside && BULKHEADS.contains(&pos.y) {
            work_area.put(floor, pos, if pos.x == MIDDLE { "partition_door" } else { "partition" });
        } else if work_area.is_walled(floor, pos)
            && pos.y % 2 == 0
            && work_area.opening(floor, pos, Feature::Window).is_ok()
        {
            work_area.open_wall(floor, pos, Feature::Window);
        }
    }
    let rows = [(hull.min.y + 5, BULKHEADS[0]), (BULKHEADS[0] + 3, BULKHEADS[1]), (BULKHEADS[1] + 1, hull.max.y - 5)];
    for ((top, bottom), purpose) in rows.into_iter().zip(rooms) {
        let half = if top > BULKHEADS[0] && bottom <= BULKHEADS[1] { hull.size().width / 2 - 1 } else { 2 };
        // A gangway stays clear down the middle.
        for side in [-1, 1].into_iter().filter(|_| bottom > top) {
            let room = TileRect::spanning(
                TilePos::new(MIDDLE + side, top),
                TilePos::new(MIDDLE + side * half.max(3), bottom - 1),
            );
            if room.tiles().all(|pos| work_area.is_indoor(floor, pos) && !work_area.is_walled(floor, pos)) {
                furnishing::furnish(work_area, floor, room, purpose, rng);
            }
        }
    }
}

/// Adds it to the library. An airlock leads to an open deck at the stern, with a gap in its railing.
pub fn airship(world: &mut World, name: Option<&str>) -> Outcome<PrefabId> {
    if let Some(missing) = ["sky", "wall_metal", "airlock", "floor_metal"]
        .into_iter()
        .find(|key| world.catalog().tile_by_key(key).is_none())
    {
        return refuse(format!("A new airship uses the default tiles, and this project has no {missing}"));
    }
    let mut work_area = WorkArea::new(world.catalog());
    let rng = &mut Rng::with_seed(3);
    let lowest = Floor::STREET;
    let hull = TileRect::new(TilePos::new(2, 1), (17, 35).into());
    let floors = [0, 1, 2].map(Floor::level);
    let stern = TileRect::new(TilePos::new(MIDDLE - 3, hull.max.y - 1), (7, 5).into());
    work_area.fill(lowest, SIZE.rect(), "sky");
    work_area.fill(lowest, stern, "deck");
    stern.border().filter(|pos| pos.x != MIDDLE).for_each(|pos| work_area.put(lowest, pos, "railing"));
    for (floor, deck) in floors.into_iter().zip(DECKS) {
        build_deck(&mut work_area, floor, if floor == floors[2] { hull.grown(-2) } else { hull }, deck, rng);
    }
    work_area.put(lowest, TilePos::new(MIDDLE, hull.last().y), "airlock");
    work_area.link(&floors, TilePos::new(MIDDLE, BULKHEADS[0] + 2), Feature::Stairs, Orientation::UPRIGHT)?;
    for y in 5..30 {
        work_area.put(lowest, TilePos::new(MIDDLE, y), "cable");
    }
    for (floor, y) in [(floors[1], 3), (floors[2], 6)] {
        work_area.remove(floor, TilePos::new(MIDDLE, y), &[Role::Object]);
        work_area.put(floor, TilePos::new(MIDDLE, y), "console");
    }
    work_area.fill(floors[2], TileRect::new(TilePos::new(MIDDLE - 1, 6), (3, 5).into()), "roof_glass");
    work_area.fill(floors[2], TileRect::new(TilePos::new(MIDDLE - 2, 15), (5, 7).into()), "roof_solar");
    [3, 17]
        .into_iter()
        .for_each(|x| (16..21).step_by(2).for_each(|y| work_area.put(floors[1], TilePos::new(x, y), "roof_fan")));
    work_area.add_entity(lowest, Entity::new(Key::built_in("spawn"), stern.centre()));
    work_area.add_entity(
        floors[2],
        Entity { name: "Pilot".into(), ..Entity::new(Key::built_in("worker"), TilePos::new(MIDDLE, 7)) },
    );
    work_area.content.floors.values_mut().for_each(|storey| storey.id = store::new_storey().id);

    let id = store::add_prefab(world, "Airship", SIZE)?;
    let roof = work_area.catalog.tile_by_key("roof_metal").map(|roof| roof.key.clone());
    store::change_prefab(world, id, |prefab| {
        (prefab.content, prefab.roof, prefab.tags) = (work_area.content, roof, vec!["vessel".into()]);
        prefab.name = name.unwrap_or(&prefab.name).into();
        Ok(id)
    })
}

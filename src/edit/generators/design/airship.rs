//! A sealed airship of three decks, to start a vessel from.

use super::building::Design;
use super::draft::Draft;
use super::furnishing;
use super::materials::{self, Materials};
use crate::edit::outcome::{Outcome, Refusal};
use crate::edit::primitives::rooms::with_feature;
use crate::edit::primitives::shapes;
use crate::edit::primitives::store::{self, random_bits};
use crate::world::{
    BuildingStyle, Document, DocumentKey, Entity, Feature, Floor, Key, Orientation, Part, Prefab, PrefabId, Role,
    RoomPlan, TilePos, TileRect, TileSize, World,
};

const SIZE: TileSize = TileSize::new(21, 41);
const MIDDLE: i32 = SIZE.width / 2;
const HULL: TileRect = TileRect::new(TilePos::new(2, 1), TileSize::new(17, 35));
/// The rows of the two bulkheads.
const BULKHEADS: [i32; 2] = [13, 23];
const SEED: u64 = 3;

fn area(x: i32, y: i32, width: i32, height: i32) -> TileRect {
    TileRect::new(TilePos::new(x, y), TileSize::new(width, height))
}

/// `rooms` go from the bow to the stern.
fn build_deck<'a>(
    draft: &mut Draft,
    (floor, hull): (Floor, TileRect),
    (materials, flooring): (&Materials, &Key),
    rooms: impl Iterator<Item = &'a RoomPlan>,
) {
    let ground = shapes::ellipse(hull);
    let walls = shapes::ring(hull);
    let is_wall = |pos: TilePos| walls.iter().any(|run| run.contains(pos));
    let is_inside = |pos: TilePos| ground.iter().any(|run| run.contains(pos)) && !is_wall(pos);
    ground.iter().for_each(|&run| draft.fill(Role::Ground, floor, run, flooring));
    walls.iter().for_each(|&run| draft.fill(Role::Wall, floor, run, &materials.wall));
    for pos in hull.tiles() {
        let [north, east, south, west] = pos.neighbours().map(is_wall);
        let is_plain_wall = is_wall(pos) && !((north || south) && (east || west)) && !BULKHEADS.contains(&pos.y);
        if is_inside(pos) && BULKHEADS.contains(&pos.y) {
            draft.put(Role::Wall, floor, pos, &materials.partition);
        } else if let Some(window) = materials.window.as_ref().filter(|_| is_plain_wall && pos.y % 2 == 0) {
            draft.put(Role::Wall, floor, pos, window);
        }
    }
    BULKHEADS.into_iter().for_each(|y| draft.put_door(floor, TilePos::new(MIDDLE, y), &materials.inner_door));
    let rows = [(hull.min.y + 5, BULKHEADS[0]), (BULKHEADS[0] + 3, BULKHEADS[1]), (BULKHEADS[1] + 1, hull.max.y - 5)];
    for ((top, bottom), plan) in rows.into_iter().zip(rooms) {
        let half = if top > BULKHEADS[0] && bottom <= BULKHEADS[1] { hull.size().width / 2 - 1 } else { 2 };
        // A gangway stays clear down the middle.
        for side in [-1, 1].into_iter().filter(|_| bottom > top) {
            let corners = [TilePos::new(MIDDLE + side, top), TilePos::new(MIDDLE + side * half.max(3), bottom - 1)];
            let room = TileRect::spanning(corners[0], corners[1]);
            if room.tiles().all(is_inside) {
                furnishing::furnish(draft, floor, room, plan);
            }
        }
    }
}

/// The open deck at the stern, with a gap in its railing.
fn build_stern(draft: &mut Draft, world: &World, style: &BuildingStyle, materials: &Materials) {
    let stern = area(MIDDLE - 3, HULL.max.y - 1, 7, 5);
    draft.fill(Role::Ground, Floor::STREET, stern, style.decking.first().unwrap_or(&materials.flooring));
    for (pos, railing) in stern.border().filter(|pos| pos.x != MIDDLE).zip(style.railing.iter().cycle()) {
        draft.put(Role::Wall, Floor::STREET, pos, railing);
    }
    match world.catalog().part(Part::Spawn) {
        Some(spawn) => draft.work_area.add_entity(Floor::STREET, Entity::new(spawn.clone(), stern.centre())),
        None => draft.note("It has no spawn point, because Settings names no type for one"),
    }
}

fn fit_out(draft: &mut Draft, style: &BuildingStyle, [lowest, middle, top]: [Floor; 3]) {
    let catalog = draft.catalog();
    let is_cable = |layer: &Key| catalog.layers_with(Role::Cable).any(|at| catalog.layers()[at].id == *layer);
    if let Some((_, cable)) = catalog.tiles().find(|(_, tile)| is_cable(&tile.layer)) {
        draft.fill(Role::Cable, lowest, area(MIDDLE, 5, 1, 25), &cable.key);
    }
    let parts = style.vessel.clone().unwrap_or_default();
    for ((floor, y), helm) in [(middle, 3), (top, 6)].into_iter().zip(parts.helm.iter().cycle()) {
        draft.put(Role::Object, floor, TilePos::new(MIDDLE, y), helm);
    }
    parts.canopy.iter().for_each(|canopy| draft.fill(Role::Roof, top, area(MIDDLE - 1, 6, 3, 5), canopy));
    style.roof_panel.iter().for_each(|panel| draft.fill(Role::Roof, top, area(MIDDLE - 2, 15, 5, 7), panel));
    let spots = [3, 17].into_iter().flat_map(|x| [16, 18, 20].map(|y| TilePos::new(x, y)));
    spots.zip(style.rooftop.iter().cycle()).for_each(|(pos, key)| draft.put(Role::Roof, middle, pos, key));
    if let Some(pilot) = style.occupants.first() {
        let pilot = Entity::new(pilot.clone(), TilePos::new(MIDDLE, 7));
        draft.work_area.add_entity(top, Entity { name: "Pilot".into(), ..pilot });
    }
}

/// An airlock leads to an open deck at the stern. The style's upper floors and rooms are used in order.
pub fn draw_airship(world: &World, style: &BuildingStyle) -> Outcome<Design> {
    let (mut draft, style) = Draft::new(world, style, SEED);
    let materials = Materials::pick(&mut draft, &style)?;
    let sky = with_feature(world.catalog(), Feature::Sky)?;
    let stairs = materials::shaft(&mut draft, style.stairs.as_ref(), Feature::Stairs)
        .ok_or_else(|| Refusal("An airship needs stairs. In Tilesets, give a tile the feature Stairs".into()))?;
    let airlock = with_feature(world.catalog(), Feature::Airlock).unwrap_or_else(|_| {
        draft.note("It has a door that lets the air out, because no tile has the feature Airlock");
        materials.door.clone()
    });
    let floors @ [lowest, middle, top] = [0, 1, 2].map(Floor::level);
    draft.fill(Role::Ground, lowest, SIZE.rect(), &sky);
    build_stern(&mut draft, world, &style, &materials);
    for floor in floors {
        let pos = TilePos::new(MIDDLE, BULKHEADS[0] + 2);
        draft.put_turned(floor, pos, &stairs, Orientation::UPRIGHT);
        draft.keep_clear_round(floor, pos);
    }
    build_deck(&mut draft, (lowest, HULL), (&materials, &materials.flooring), style.rooms.iter().cycle());
    let upper_rooms = if style.upper_rooms.is_empty() { &style.rooms } else { &style.upper_rooms };
    for (index, deck) in [(middle, HULL), (top, HULL.grown(-2))].into_iter().enumerate() {
        let flooring = style.upper_floors.iter().cycle().nth(index).unwrap_or(&materials.flooring);
        build_deck(&mut draft, deck, (&materials, flooring), upper_rooms.iter().cycle().skip(3 * index));
    }
    draft.put(Role::Wall, lowest, TilePos::new(MIDDLE, HULL.last().y), &airlock);
    fit_out(&mut draft, &style, floors);
    let (content, left_out) = draft.finish();
    let prefab = Prefab { roof: materials.roof, tags: style.tags, content, ..Prefab::new(&style.name, SIZE) };
    Ok(Design { prefab, left_out })
}

/// Adds one to the library, in the project's first style for vessels, and says what it left out.
pub fn airship(world: &mut World, name: Option<&str>) -> Outcome<(PrefabId, Vec<String>)> {
    let styles = world.all::<BuildingStyle>().map(|(_, style)| style).filter(|style| style.vessel.is_some());
    let style = styles.min_by_key(|style| &style.name).ok_or_else(|| {
        Refusal("A new airship needs a building style with Vessel ticked. Make one in the Styles panel".into())
    })?;
    let Design { mut prefab, left_out } = draw_airship(world, style)?;
    prefab.name = name.map_or_else(|| world.unused_prefab_name(&prefab.name, 1), str::to_owned);
    let id = PrefabId::from_bits(random_bits());
    store::put(world, DocumentKey::Prefab(id), Document::Prefab(prefab.into()))?;
    Ok((id, left_out))
}

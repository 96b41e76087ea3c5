//! The outside of a building: its door, windows, awning, balconies, terraces and roof.

use fastrand::Rng;

use super::recipe::Recipe;
use crate::edit::generators::random::pick;
use crate::edit::primitives::work_area::WorkArea;
use crate::world::{Feature, Floor, Orientation, Role, TilePos, TileRect};

const SETBACK: i32 = 3;
const SMALLEST_STOREY: i32 = 7;

/// Takes a strip off the south or the east of a storey if it can spare one, and returns that strip.
pub fn step_back(body: &mut TileRect, rng: &mut Rng) -> Option<TileRect> {
    let whole = *body;
    let size = body.size();
    let [east, south] = [size.width, size.height].map(|side| side >= SMALLEST_STOREY + SETBACK);
    if south && (!east || rng.bool()) {
        body.max.y -= SETBACK;
        Some(TileRect { min: TilePos::new(whole.min.x, body.max.y), ..whole })
    } else if east {
        body.max.x -= SETBACK;
        Some(TileRect { min: TilePos::new(body.max.x, whole.min.y), ..whole })
    } else {
        None
    }
}

pub fn dress(
    work_area: &mut WorkArea,
    floor: Floor,
    body: TileRect,
    terrace: Option<TileRect>,
    recipe: &Recipe,
    rng: &mut Rng,
) {
    let inside = body.grown(-1);
    let opens_on_room = |work_area: &WorkArea, pos: TilePos| {
        pos.neighbours()
            .into_iter()
            .any(|near| inside.contains(near) && work_area.tile(floor, Role::Wall, near).is_none())
    };
    for pos in body.border() {
        let from_corner =
            [(pos.x - body.min.x).min(body.last().x - pos.x), (pos.y - body.min.y).min(body.last().y - pos.y)];
        if (from_corner[0] + from_corner[1] - 1) % recipe.window_spacing == 0 && opens_on_room(work_area, pos) {
            work_area.open_wall(floor, pos, Feature::Window);
        }
    }
    let front =
        TileRect::spanning(TilePos::new(inside.min.x, body.last().y), TilePos::new(inside.last().x, body.last().y));
    let door =
        front.tiles().filter(|&pos| opens_on_room(work_area, pos)).min_by_key(|pos| (pos.x - front.centre().x).abs());
    let (Some(door), porch) = (door, front.moved(TilePos::new(0, 1))) else { return };
    if floor == Floor::STREET {
        work_area.open_wall(floor, door, Feature::Door);
        if recipe.has_awning {
            work_area.fill_with_variant(floor, porch, ("awning", rng.u8(..)), Orientation::UPRIGHT);
        }
        for pos in [porch.min.offset(-1, 0), porch.last().offset(1, 0)] {
            work_area.put(
                floor,
                pos,
                if recipe.occupant == "worker" {
                    "barrel"
                } else if recipe.has_awning {
                    "planter"
                } else {
                    "bush"
                },
            );
        }
    } else if let Some(terrace) = terrace {
        work_area.balcony(floor, terrace, pick(rng, &["deck", "lawn", "plaza"]), recipe.wall);
        for pos in terrace.tiles().filter(|pos| (pos.x + pos.y) % 3 == 0) {
            let is_by_wall = pos.neighbours().into_iter().any(|near| work_area.is_walled(floor, near));
            if work_area.tile(floor, Role::Wall, pos).is_none() && !is_by_wall {
                work_area.put(floor, pos, pick(rng, &["plant", "flowers", "bush", "parasol"]));
            }
        }
    } else if recipe.has_balconies && work_area.ground(Floor::level(floor.number() - 1), door.offset(0, 2)).is_none() {
        // There is room for only the ledge and its railing.
        for pos in TileRect::single(door).grown(1).intersection(porch).tiles() {
            work_area.put(floor, pos, "deck");
            work_area.put(floor, pos, "railing");
        }
    }
}

pub fn top_off(work_area: &mut WorkArea, floor: Floor, body: TileRect, recipe: &Recipe, rng: &mut Rng) {
    let mut free: Vec<_> = body.grown(-2).tiles().collect();
    let take = |free: &mut Vec<TilePos>, area: TileRect| free.retain(|&pos| !area.grown(1).contains(pos));
    if recipe.has_pad && !body.grown(-3).is_empty() {
        work_area.put(floor, body.centre(), "roof_pad");
        take(&mut free, TileRect::single(body.centre()).grown(2));
    } else if !free.is_empty() && rng.f32() < 0.55 {
        let panels =
            TileRect::new(pick(rng, &free), (rng.i32(2..=4), rng.i32(1..=2)).into()).intersection(body.grown(-2));
        work_area.fill(floor, panels, "roof_solar");
        take(&mut free, panels);
    }
    for _ in 0..1 + free.len() / 14 {
        if !free.is_empty() {
            let pos = pick(rng, &free);
            work_area.put(floor, pos, pick(rng, recipe.rooftop));
            take(&mut free, TileRect::single(pos));
        }
    }
}

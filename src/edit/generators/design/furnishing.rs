//! Furnishing a room without blocking the way through it.

use std::collections::HashSet;

use fastrand::Rng;

use crate::edit::generators::random::pick;
use crate::edit::primitives::shapes::facing;
use crate::edit::primitives::work_area::WorkArea;
use crate::world::{Entity, Feature, Floor, Key, Orientation, Role, TilePos, TileRect};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Lounge,
    Kitchen,
    Bedroom,
    Bathroom,
    Lobby,
    Shop,
    Cafe,
    Office,
    Store,
    Workshop,
}

impl Purpose {
    /// What stands against the walls, and what stands in the open.
    fn furniture(self) -> (&'static [&'static str], Option<&'static str>) {
        match self {
            Self::Lounge => (&["sofa", "sofa", "shelf", "floor_lamp", "plant"], Some("table")),
            Self::Kitchen => (&["stove", "counter", "sink", "counter", "floor_lamp"], Some("table")),
            Self::Bedroom => (&["bed", "floor_lamp", "shelf", "desk", "plant"], None),
            Self::Bathroom => (&["toilet", "sink"], None),
            Self::Lobby => (&["counter", "counter", "floor_lamp", "sofa", "plant", "plant"], None),
            Self::Shop => (&["counter", "counter", "floor_lamp", "shelf", "shelf", "shelf", "plant"], Some("shelf")),
            Self::Cafe => (&["counter", "counter", "stove", "floor_lamp", "plant"], Some("table")),
            Self::Office => (&["desk", "floor_lamp", "shelf", "console", "plant"], Some("desk")),
            Self::Store => (&["shelf", "crate", "barrel", "floor_lamp", "crate", "shelf"], Some("crate")),
            Self::Workshop => (&["console", "machine", "floor_lamp", "barrel", "crate"], Some("machine")),
        }
    }
}

struct Room<'a> {
    work_area: &'a mut WorkArea,
    floor: Floor,
    rect: TileRect,
    taken: HashSet<TilePos>,
}

impl Room<'_> {
    fn is_free(&self, pos: TilePos) -> bool {
        let is_way = |near| {
            let features = [Role::Wall, Role::Object]
                .map(|role| self.work_area.tile(self.floor, role, near).and_then(|tile| tile.feature));
            features.iter().any(|feature| matches!(feature, Some(Feature::Door | Feature::Stairs | Feature::Lift)))
        };
        self.rect.contains(pos)
            && !self.taken.contains(&pos)
            && !is_way(pos)
            && !pos.neighbours().into_iter().any(is_way)
    }

    fn is_connected(&self) -> bool {
        let mut open: HashSet<_> = self.rect.tiles().filter(|pos| !self.taken.contains(pos)).collect();
        let mut waiting = Vec::from_iter(self.rect.tiles().find(|pos| open.contains(pos)));
        while let Some(pos) = waiting.pop() {
            if open.remove(&pos) {
                waiting.extend(pos.neighbours());
            }
        }
        open.is_empty()
    }

    /// Puts a piece on the last of the tiles that it takes, unless that would cut the room in two.
    fn try_put(&mut self, tiles: &[TilePos], key: &str, orientation: Orientation) -> bool {
        if !tiles.iter().all(|&pos| self.is_free(pos)) {
            return false;
        }
        self.taken.extend(tiles);
        let fits = self.is_connected();
        if fits {
            self.work_area.put_turned(self.floor, tiles[tiles.len() - 1], key, orientation);
        } else {
            self.taken.retain(|pos| !tiles.contains(pos));
        }
        fits
    }
}

pub fn furnish(work_area: &mut WorkArea, floor: Floor, rect: TileRect, purpose: Purpose, rng: &mut Rng) {
    if matches!(purpose, Purpose::Kitchen | Purpose::Bathroom) {
        work_area.fill(floor, rect, "floor_tile");
    } else if matches!(purpose, Purpose::Lounge | Purpose::Lobby) && !rect.grown(-1).is_empty() {
        work_area.put(floor, rect.centre(), "rug");
    }
    let (mut room, (by_walls, in_the_open)) =
        (Room { work_area, floor, rect, taken: HashSet::new() }, purpose.furniture());
    // Clockwise round the walls, so that a kitchen's pieces stand in a row.
    let along = |back: TilePos| {
        let mut side: Vec<_> = rect.border().filter(|&pos| !rect.contains(pos + back)).map(|pos| (pos, back)).collect();
        if back.x < 0 || back.y > 0 {
            side.reverse();
        }
        side
    };
    let mut spots: Vec<_> = TilePos::STEPS.into_iter().flat_map(along).collect();
    let start = rng.u32(..spots.len() as u32) as usize;
    spots.rotate_left(start);
    let count = by_walls.len().max(spots.len() / 3);
    let mut spots = spots.into_iter();
    let count = if purpose == Purpose::Bathroom { by_walls.len() } else { count };
    for &key in by_walls.iter().cycle().take(count) {
        spots.find(|&(pos, back)| room.try_put(&[pos, pos - back][..1 + usize::from(key == "bed")], key, facing(back)));
        if purpose != Purpose::Kitchen && rng.bool() {
            spots.next();
        }
    }
    let (Some(key), middle) = (in_the_open, rect.grown(-2)) else { return };
    for pos in middle.tiles().filter(|&pos| (pos.x - middle.min.x) % 3 == 0 && (pos.y - middle.min.y) % 3 == 0) {
        if room.try_put(&[pos], key, Orientation::UPRIGHT) && matches!(key, "table" | "desk") {
            for back in [TilePos::new(0, 1), TilePos::new(0, -1)].into_iter().take(1 + usize::from(key == "table")) {
                if room.is_free(pos + back) {
                    room.work_area.put_turned(floor, pos + back, "chair", facing(back));
                }
            }
        }
    }
}

pub fn add_occupant(work_area: &mut WorkArea, floor: Floor, room: TileRect, type_key: &'static str, rng: &mut Rng) {
    let is_free = |&pos: &TilePos| {
        work_area.tile(floor, Role::Object, pos).is_none()
            && work_area.content.entities().all(|(on, _, other)| (on, other.at) != (floor, pos))
    };
    let free: Vec<_> = room.grown(-1).tiles().filter(is_free).collect();
    if !free.is_empty() {
        let occupant = Entity::new(Key::built_in(type_key), pick(rng, &free));
        work_area.add_entity(floor, Entity { heading: 90.0 * f32::from(rng.u8(..4)), ..occupant });
    }
}

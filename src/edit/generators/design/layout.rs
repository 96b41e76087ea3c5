//! The walls of a storey, and dividing it into rooms that all open onto each other.

use super::draft::Draft;
use super::massing::Level;
use super::materials::Materials;
use crate::world::{Floor, Key, Role, RoomPlan, TilePos, TileRect};

/// Tiles along the side of the smallest room.
const SMALLEST: i32 = 3;
/// A storey has another room than its style lists for each so many tiles, up to [`MOST_ROOMS`].
const AREA_PER_ROOM: i32 = 64;
const MOST_ROOMS: usize = 32;

pub struct Layout {
    pub floor: Floor,
    /// Without their walls. Once they are joined, the one that is entered is first, and the rest go from large to small.
    pub rooms: Vec<TileRect>,
}

fn area(room: &TileRect) -> i32 {
    room.size().width * room.size().height
}

impl Layout {
    /// Lays a storey's ground and walls, and splits it into about as many rooms as there are plans.
    pub fn build(draft: &mut Draft, floor: Floor, level: &Level, materials: &Materials, plans: usize) -> Self {
        let flooring = if floor == Floor::STREET { &materials.flooring } else { &materials.upper_flooring };
        for &wing in &level.wings {
            draft.fill(Role::Ground, floor, wing, flooring);
            for pos in wing.border() {
                let is_inner = TileRect::single(pos).grown(1).tiles().all(|near| level.holds(near));
                draft.put(Role::Wall, floor, pos, if is_inner { &materials.partition } else { &materials.wall });
            }
        }
        let mut layout = Self { floor, rooms: level.wings.iter().map(|wing| wing.grown(-1)).collect() };
        // A style of one or two rooms, such as a warehouse's, wants them large.
        let by_area = layout.rooms.iter().map(area).sum::<i32>() / AREA_PER_ROOM;
        let wanted = if plans > 2 { plans.max(by_area as usize) + level.wings.len() - 1 } else { plans };
        let wanted = wanted.min(MOST_ROOMS);
        while layout.rooms.len() < wanted && layout.split(draft, &materials.partition) {}
        layout
    }

    /// Splits a large room, but tends to spare the largest. Says whether any could be split.
    fn split(&mut self, draft: &mut Draft, partition: &Key) -> bool {
        self.rooms.sort_by_key(|room| -area(room));
        let large = self.rooms.iter().enumerate().filter(|(_, room)| room.size().longest_side() > 2 * SMALLEST);
        let urge = |&(index, room): &(usize, &TileRect)| area(room) / if index == 0 { 3 } else { 1 };
        let Some((index, &room)) = large.max_by_key(urge) else { return false };
        let length = room.size().longest_side();
        let at = draft.rng.i32(SMALLEST.max(length / 3)..=(length - 1 - SMALLEST).min(length * 3 / 5));
        let (across, wall) = if room.size().width == length {
            (TilePos::new(1, 0), TileRect::new(room.min.offset(at, 0), (1, room.size().height).into()))
        } else {
            (TilePos::new(0, 1), TileRect::new(room.min.offset(0, at), (room.size().width, 1).into()))
        };
        draft.fill(Role::Wall, self.floor, wall, partition);
        self.rooms[index] = TileRect { max: wall.max - across, ..room };
        self.rooms.push(TileRect { min: wall.min + across, ..room });
        true
    }

    pub fn holds(&self, pos: TilePos) -> bool {
        self.rooms.iter().any(|room| room.contains(pos))
    }

    /// Gives every room a door to the one that is fewest doors from the room at `entry`.
    pub fn join(&mut self, draft: &mut Draft, entry: TilePos, door: &Key) {
        self.rooms.sort_by_key(|room| (!room.contains(entry), -area(room)));
        let mut waiting = self.rooms[1..].to_vec();
        let mut reached = std::collections::VecDeque::from([self.rooms[0]]);
        while let Some(from) = reached.pop_front() {
            waiting.retain(|&to| {
                let is_through = |&pos: &TilePos| {
                    TilePos::STEPS.iter().any(|&step| from.contains(pos + step) && to.contains(pos - step))
                };
                let shared = from.grown(1).intersection(to.grown(1));
                let mut spots: Vec<_> = shared.tiles().filter(is_through).collect();
                let is_clear =
                    |pos: &TilePos| pos.neighbours().iter().all(|&near| !draft.ways.contains(&(self.floor, near)));
                if spots.iter().any(is_clear) {
                    spots.retain(is_clear);
                }
                let Some(&spot) = draft.pick(&spots) else { return true };
                draft.put_door(self.floor, spot, door);
                reached.push_back(to);
                false
            });
        }
    }

    /// Each room with its plan. Where there are more rooms than plans, all plans but the first are repeated.
    pub fn planned<'a>(&self, plans: &'a [RoomPlan]) -> Vec<(TileRect, &'a RoomPlan)> {
        let count = self.rooms.len();
        let plan = |index: usize| match index {
            _ if count <= plans.len() || index == 0 => plans.get(index),
            _ => plans.get(1 + (index - 1) * plans.len().saturating_sub(1) / (count - 1)).or(plans.first()),
        };
        self.rooms.iter().enumerate().filter_map(|(index, &room)| Some((room, plan(index)?))).collect()
    }
}

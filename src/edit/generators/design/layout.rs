//! Dividing a storey into rooms that all open onto each other.

use fastrand::Rng;

use crate::edit::generators::random::pick;
use crate::edit::primitives::work_area::WorkArea;
use crate::world::{Floor, Role, TilePos, TileRect};

/// Tiles along the side of the smallest room.
const SMALLEST: i32 = 3;

pub struct Layout {
    /// The rooms, without their walls. The one behind the front door is first, and the rest go from large to small.
    pub rooms: Vec<TileRect>,
}

fn area(room: &TileRect) -> i32 {
    room.size().width * room.size().height
}

impl Layout {
    /// Splits the last room that it can, so that the first stays large.
    pub fn divide(work_area: &mut WorkArea, floor: Floor, inside: TileRect, wanted: usize, rng: &mut Rng) -> Self {
        let mut rooms = vec![inside];
        let mut partitions = Vec::new();
        while rooms.len() < wanted {
            let can_split = |room: &TileRect| room.size().longest_side() > 2 * SMALLEST;
            let Some(index) = rooms.iter().rposition(can_split) else { break };
            let room = rooms.remove(index);
            let length = room.size().longest_side();
            let at = rng.i32(SMALLEST.max(length / 3)..=(length - 1 - SMALLEST).min(length * 3 / 5));
            let (across, wall) = if room.size().width == length {
                (TilePos::new(1, 0), TileRect::new(room.min.offset(at, 0), (1, room.size().height).into()))
            } else {
                (TilePos::new(0, 1), TileRect::new(room.min.offset(0, at), (room.size().width, 1).into()))
            };
            work_area.fill(floor, wall, "partition");
            partitions.push((wall, across));
            rooms.extend([TileRect { max: wall.max - across, ..room }, TileRect { min: wall.min + across, ..room }]);
            rooms.sort_by_key(|room| -area(room));
        }
        for (wall, across) in partitions {
            let is_through = |&pos: &TilePos| {
                [pos + across, pos - across].iter().all(|&near| work_area.tile(floor, Role::Wall, near).is_none())
            };
            let spots: Vec<_> = wall.tiles().filter(is_through).collect();
            work_area.put(floor, pick(rng, &spots), "partition_door");
        }
        rooms.sort_by_key(|room| room.distance(TilePos::new(inside.centre().x, inside.last().y)) > 1);
        Self { rooms }
    }
}

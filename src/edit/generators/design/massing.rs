//! The shape of a building: the rectangles that each storey is made of. It is worked out facing south, and then turned.

use fastrand::Rng;

use crate::world::{Footprint, TilePos, TileRect, TileSize, Transform};

/// Tiles across the narrowest wing, with its walls.
const WING: i32 = 5;
/// Tiles across the narrowest yard.
const YARD: i32 = 3;
/// The width that a house of a terrace aims for, with one of its side walls.
const HOUSE: i32 = 6;
const SETBACK: i32 = 3;
const SMALLEST_STOREY: i32 = 7;

/// One storey of a house. Its rectangles include their walls, and neighbours share one.
#[derive(Clone)]
pub struct Level {
    /// The first holds the stairs.
    pub wings: Vec<TileRect>,
    /// The roofs of the storey below that this one steps back from.
    pub terraces: Vec<TileRect>,
}

/// What shares one staircase.
pub struct House {
    pub levels: Vec<Level>,
    /// Where the stairs go, and the lift.
    pub shafts: [TilePos; 2],
}

pub struct Massing {
    pub houses: Vec<House>,
    /// The open ground between the wings.
    pub yard: Option<TileRect>,
    /// Whether wings close the yard on every side.
    pub is_yard_enclosed: bool,
}

/// The least size, with the row in front, that a footprint needs.
pub fn least_size(footprint: Footprint) -> TileSize {
    let (width, depth) = match footprint {
        Footprint::Block => (WING, WING),
        Footprint::L => (WING + YARD + 1, WING + YARD + 1),
        Footprint::U => (2 * WING + YARD, WING + YARD + 1),
        Footprint::Courtyard => (2 * WING + YARD, 2 * WING + YARD),
        Footprint::Terrace => (2 * WING + 1, WING),
    };
    TileSize::new(width, depth + 1)
}

pub fn fits(footprint: Footprint, size: TileSize) -> bool {
    size.rect().encloses(least_size(footprint).rect())
}

fn between(columns: std::ops::Range<i32>, rows: std::ops::Range<i32>) -> TileRect {
    TileRect { min: TilePos::new(columns.start, rows.start), max: TilePos::new(columns.end, rows.end) }
}

/// The thickness of a wing that takes about a share of a length, in hundredths, and no more than `most`.
fn thickness(length: i32, share: i32, most: i32, rng: &mut Rng) -> i32 {
    (length * share / 100 + rng.i32(-1..=1)).clamp(WING, most)
}

impl Level {
    pub fn holds(&self, pos: TilePos) -> bool {
        self.wings.iter().any(|wing| wing.contains(pos))
    }

    /// The storey above, less its foremost wings or a strip of its only one, if it can spare them.
    fn stepped_back(&self, rng: &mut Rng) -> Self {
        let mut wings = self.wings.clone();
        let terraces = match &mut wings[..] {
            [only] => {
                let whole = *only;
                let [east, south] =
                    [whole.size().width, whole.size().height].map(|side| side >= SMALLEST_STOREY + SETBACK);
                if south && (!east || rng.bool()) {
                    only.max.y -= SETBACK;
                    vec![TileRect { min: TilePos::new(whole.min.x, only.last().y), ..whole }]
                } else if east {
                    only.max.x -= SETBACK;
                    vec![TileRect { min: TilePos::new(only.last().x, whole.min.y), ..whole }]
                } else {
                    Vec::new()
                }
            }
            [_, _, _, _] => wings.split_off(3),
            _ => wings.split_off(1),
        };
        Self { wings, terraces }
    }
}

impl House {
    fn new(wings: Vec<TileRect>, storeys: i32, setbacks: &[i32], rng: &mut Rng) -> Self {
        let shafts = [1, 2].map(|x| wings[0].min.offset(x, 1));
        let mut levels = vec![Level { wings, terraces: Vec::new() }];
        for floor in 1..storeys {
            let below = &levels[levels.len() - 1];
            let plain = || Level { terraces: Vec::new(), ..below.clone() };
            levels.push(if setbacks.contains(&floor) { below.stepped_back(rng) } else { plain() });
        }
        Self { levels, shafts }
    }
}

impl Massing {
    /// `setbacks` is the chance of stepping back at each of two heights. The footprint must fit the size.
    pub fn new(footprint: Footprint, size: TileSize, storeys: i32, setbacks: f64, rng: &mut Rng) -> Self {
        let (width, depth) = (size.width, size.height - 1);
        let (wings, yard) = match footprint {
            Footprint::Block => (vec![between(0..width, 0..depth)], None),
            Footprint::Terrace => return Self::terrace(width, depth, storeys, rng),
            Footprint::L => {
                let back = thickness(depth, 55, depth - YARD - 1, rng);
                let side = thickness(width, 50, width - YARD - 1, rng);
                let (wing, yard) =
                    if rng.bool() { (0..side, side..width) } else { (width - side..width, 0..width - side) };
                (vec![between(0..width, 0..back), between(wing, back - 1..depth)], Some(between(yard, back..depth)))
            }
            Footprint::U | Footprint::Courtyard => {
                let is_ring = footprint == Footprint::Courtyard;
                let side = thickness(width, 30, (width - YARD) / 2, rng);
                let (share, most) = if is_ring { (30, (depth - YARD) / 2) } else { (50, depth - YARD - 1) };
                let back = thickness(depth, share, most, rng);
                let end = if is_ring { depth - back } else { depth };
                let rows = back - 1..end + i32::from(is_ring);
                let mut wings = vec![between(0..width, 0..back)];
                wings.extend([0..side, width - side..width].map(|columns| between(columns, rows.clone())));
                wings.extend(is_ring.then(|| between(0..width, end..depth)));
                (wings, Some(between(side..width - side, back..end)))
            }
        };
        let heights = [storeys * 2 / 5 + 1, storeys * 3 / 4].into_iter();
        let setbacks: Vec<_> = heights.filter(|&floor| floor >= 2 && rng.f64() < setbacks).collect();
        let houses = vec![House::new(wings, storeys, &setbacks, rng)];
        Self { houses, yard, is_yard_enclosed: footprint == Footprint::Courtyard }
    }

    /// The houses differ a little in depth and in height, so that each can be told from its neighbours.
    fn terrace(width: i32, depth: i32, storeys: i32, rng: &mut Rng) -> Self {
        let count = ((width - 1) / HOUSE).max(2);
        let tallest = rng.i32(0..count);
        let wall = |index: i32| index * (width - 1) / count;
        let house = |index: i32| {
            let back = ((index + tallest) % 2 * rng.i32(1..=2)).min(depth - WING - 1).max(0);
            let is_lower = index != tallest && storeys > 2 && rng.bool();
            let wing = between(wall(index)..wall(index + 1) + 1, back..depth);
            House::new(vec![wing], storeys - i32::from(is_lower), &[], rng)
        };
        Self { houses: (0..count).map(house).collect(), yard: None, is_yard_enclosed: false }
    }

    pub fn transformed(mut self, transform: Transform) -> Self {
        for house in &mut self.houses {
            house.shafts = house.shafts.map(|pos| transform.tile(pos));
            let rects = house.levels.iter_mut().flat_map(|level| level.wings.iter_mut().chain(&mut level.terraces));
            rects.for_each(|rect| *rect = transform.rect(*rect));
        }
        Self { yard: self.yard.map(|yard| transform.rect(yard)), ..self }
    }

    /// Whether any house stands on a tile of a storey.
    pub fn is_built(&self, storey: usize, pos: TilePos) -> bool {
        let mut levels = self.houses.iter().filter_map(|house| house.levels.get(storey));
        levels.any(|level| level.holds(pos))
    }
}

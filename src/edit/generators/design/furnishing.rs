//! Furnishing a room or a yard without blocking the way through it.

use super::draft::Draft;
use crate::edit::primitives::shapes::facing;
use crate::world::{Arrangement, Entity, Floor, Key, Orientation, Role, RoomPlan, TilePos, TileRect};

/// Tiles from one piece in the open to the next.
const OPEN_SPACING: i32 = 3;
/// The side of the table that each seat stands on.
const SEATS: [TilePos; 4] = [TilePos::new(0, 1), TilePos::new(0, -1), TilePos::new(1, 0), TilePos::new(-1, 0)];

struct Room<'a> {
    draft: &'a mut Draft,
    floor: Floor,
    rect: TileRect,
    /// For each tile, in rows.
    taken: Vec<bool>,
}

/// The tiles that a piece takes, counted from its own: all that its art covers if it is solid.
pub fn cells_of(draft: &Draft, key: &Key, orientation: Orientation) -> Vec<TilePos> {
    let catalog = &draft.work_area.catalog;
    let id = catalog.tile_id(key.as_str());
    let tile = catalog.tile(id);
    let mut cells = vec![TilePos::ZERO];
    if tile.solid && tile.footprint.is_empty() {
        cells = tile.art_cells(catalog.tile_size_of(id)).union(TileRect::single(TilePos::ZERO)).tiles().collect();
    } else {
        cells.extend(tile.blocked_cells());
    }
    cells.into_iter().map(|cell| tile.shown_orientation(orientation).apply(cell)).collect()
}

impl<'a> Room<'a> {
    fn new(draft: &'a mut Draft, floor: Floor, rect: TileRect) -> Self {
        Self { draft, floor, rect, taken: vec![false; rect.tiles().count()] }
    }

    fn index(&self, pos: TilePos) -> usize {
        ((pos.y - self.rect.min.y) * self.rect.size().width + pos.x - self.rect.min.x) as usize
    }

    fn is_open(&self, pos: TilePos) -> bool {
        self.rect.contains(pos) && !self.taken[self.index(pos)]
    }

    fn is_connected(&self) -> bool {
        let mut seen = self.taken.clone();
        let mut waiting = Vec::from_iter(self.rect.tiles().find(|&pos| self.is_open(pos)));
        while let Some(pos) = waiting.pop() {
            if self.rect.contains(pos) && !std::mem::replace(&mut seen[self.index(pos)], true) {
                waiting.extend(pos.neighbours());
            }
        }
        seen.into_iter().all(|is_seen| is_seen)
    }

    /// Whether the open tiles round a tile lie in one run, so that taking it cannot cut anything off.
    fn is_bypassed(&self, pos: TilePos) -> bool {
        let ring = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
        let open = ring.map(|(x, y)| self.is_open(pos.offset(x, y)));
        (0..8).filter(|&at| open[at] && !open[(at + 1) % 8]).count() <= 1
    }

    fn mark(&mut self, cells: &[TilePos], is_taken: bool) {
        for &pos in cells {
            let index = self.index(pos);
            self.taken[index] = is_taken;
        }
    }

    /// Puts a piece down, unless it would be in the way or would cut the room in two.
    fn try_put(&mut self, pos: TilePos, key: &Key, orientation: Orientation) -> bool {
        let cells: Vec<_> = cells_of(self.draft, key, orientation).into_iter().map(|cell| pos + cell).collect();
        if !cells.iter().all(|&cell| self.is_open(cell) && !self.draft.ways.contains(&(self.floor, cell))) {
            return false;
        }
        self.mark(&cells, true);
        let fits = cells.len() == 1 && self.is_bypassed(pos) || self.is_connected();
        if fits {
            self.draft.put_turned(self.floor, pos, key, orientation);
        } else {
            self.mark(&cells, false);
        }
        fits
    }

    /// The same, with its back to the wall that is one step from a tile.
    fn try_by_wall(&mut self, pos: TilePos, back: TilePos, key: &Key) -> bool {
        let cells = cells_of(self.draft, key, facing(back)).into_iter();
        let depth = cells.map(|cell| cell.x * back.x + cell.y * back.y).max().unwrap_or(0);
        self.try_put(pos - back.scaled(depth), key, facing(back))
    }

    fn line_walls(&mut self, plan: &RoomPlan) {
        let rect = self.rect;
        // Clockwise round the walls, so that a kitchen's pieces stand in a row.
        let along = |back: TilePos| {
            let mut side: Vec<_> =
                rect.border().filter(|&pos| !rect.contains(pos + back)).map(|pos| (pos, back)).collect();
            if back.x < 0 || back.y > 0 {
                side.reverse();
            }
            side
        };
        let mut spots: Vec<_> = TilePos::STEPS.into_iter().flat_map(along).collect();
        let start = self.draft.rng.u32(..spots.len() as u32) as usize;
        spots.rotate_left(start);
        let repeats = if plan.arrangement == Arrangement::Once { 0 } else { spots.len() / 3 };
        let mut next = 0;
        for key in plan.by_walls.iter().cycle().take(plan.by_walls.len().max(repeats)) {
            // A piece that fits nowhere leaves the spots to those after it.
            let found = (next..spots.len()).find(|&at| self.try_by_wall(spots[at].0, spots[at].1, key));
            let gap = plan.arrangement != Arrangement::Row && self.draft.rng.bool();
            next = found.map_or(next, |at| at + 1 + usize::from(gap));
        }
    }

    fn fill_middle(&mut self, key: &Key, seats: &[Key]) {
        let middle = self.rect.grown(-2);
        let is_on_grid =
            |pos: &TilePos| (pos.x - middle.min.x) % OPEN_SPACING == 0 && (pos.y - middle.min.y) % OPEN_SPACING == 0;
        for pos in middle.tiles().filter(is_on_grid) {
            if self.try_put(pos, key, Orientation::UPRIGHT) {
                seats.iter().zip(SEATS).for_each(|(seat, back)| _ = self.try_put(pos + back, seat, facing(back)));
            }
        }
    }
}

pub fn furnish(draft: &mut Draft, floor: Floor, rect: TileRect, plan: &RoomPlan) {
    plan.floor.iter().for_each(|flooring| draft.fill(Role::Ground, floor, rect, flooring));
    let mut room = Room::new(draft, floor, rect);
    if let Some(rug) = plan.rug.as_ref().filter(|_| !rect.grown(-1).is_empty()) {
        // Furniture may stand on it, so it takes no tiles unless it is solid.
        if room.draft.work_area.catalog.tile_by_key(rug.as_str()).is_some_and(|rug| rug.solid) {
            room.try_put(rect.centre(), rug, Orientation::UPRIGHT);
        } else if !room.draft.ways.contains(&(floor, rect.centre())) {
            room.draft.put(Role::Object, floor, rect.centre(), rug);
        }
    }
    room.line_walls(plan);
    plan.in_the_open.iter().for_each(|key| room.fill_middle(key, &plan.seats));
}

/// Dots a yard or a roof terrace with plants.
pub fn plant(draft: &mut Draft, floor: Floor, rect: TileRect, plants: &[Key]) {
    let mut yard = Room::new(draft, floor, rect);
    for pos in rect.tiles().filter(|pos| (pos.x + 2 * pos.y) % 5 == 0) {
        if let Some(key) = yard.draft.pick(plants).filter(|_| yard.draft.rng.u8(..4) > 0) {
            yard.try_put(pos, key, Orientation::UPRIGHT);
        }
    }
}

pub fn add_occupant(draft: &mut Draft, floor: Floor, room: TileRect, type_key: &Key) {
    let work_area = &draft.work_area;
    let is_free = |&pos: &TilePos| {
        work_area.tile(floor, Role::Object, pos).is_none()
            && work_area.content.entities().all(|(on, _, other)| (on, other.at) != (floor, pos))
    };
    let free: Vec<_> = room.grown(-1).tiles().filter(is_free).collect();
    if let Some(&pos) = draft.pick(&free) {
        let heading = 90.0 * f32::from(draft.rng.u8(..4));
        draft.work_area.add_entity(floor, Entity { heading, ..Entity::new(type_key.clone(), pos) });
    }
}

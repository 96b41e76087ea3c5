//! What lies between the buildings: gardens, squares, car parks and yards.

use super::site::{STREET, Site};
use crate::edit::generators::random::pick;
use crate::world::{DistrictStyle, Entity, Key, Orientation, Role, TilePos, TileRect};

impl Site<'_> {
    /// Covers the vacant tiles of an area.
    pub(super) fn cover(&mut self, area: TileRect, ground: &str) {
        for pos in area.tiles() {
            if self.is_vacant(TileRect::single(pos)) {
                self.work_area.put(STREET, pos, ground);
            }
        }
    }

    /// Stands an object on a vacant tile that has nothing else within some tiles of it.
    pub(super) fn stand(&mut self, pos: TilePos, object: &str, room: i32) {
        let is_bare = TileRect::single(pos)
            .grown(room)
            .tiles()
            .all(|near| self.work_area.tile(STREET, Role::Object, near).is_none());
        if is_bare && self.is_vacant(TileRect::single(pos)) {
            self.work_area.put(STREET, pos, object);
        }
    }

    pub(super) fn scatter(&mut self, area: TileRect, objects: &[&str], chance: f32) {
        for pos in area.tiles() {
            if self.rng.f32() < chance {
                let object = pick(&mut self.rng, objects);
                self.stand(pos, object, 1);
            }
        }
    }

    pub(super) fn surface(&mut self, block: TileRect) {
        let ground = match self.plan.style {
            DistrictStyle::Residential | DistrictStyle::Park => "lawn",
            DistrictStyle::Commercial => pick(&mut self.rng, &["pavement", "plaza", "cobbles"]),
            DistrictStyle::Industrial => "concrete",
        };
        self.cover(block, ground);
    }

    /// The front and the back of a lot.
    pub(super) fn tend(&mut self, lot: TileRect, building: TileRect, faces_south: bool) {
        let north = TileRect { max: TilePos::new(lot.max.x, building.min.y), ..lot };
        let south = TileRect { min: TilePos::new(lot.min.x, building.max.y), ..lot };
        let (front, back) = if faces_south { (south, north) } else { (north, south) };
        if self.plan.style == DistrictStyle::Residential {
            let approach = front.union(front.moved(TilePos::new(0, if faces_south { -1 } else { 1 })));
            let path = TileRect::new(
                TilePos::new(building.centre().x - 1, lot.min.y),
                (2 + building.size().width % 2, lot.size().height).into(),
            );
            self.cover(approach.intersection(path), "cobbles");
            for pos in front.tiles().filter(|&pos| !path.contains(pos)) {
                self.scatter(TileRect::single(pos), &["flowers", "bush"], 0.3);
            }
        }
        match self.plan.style {
            DistrictStyle::Industrial => self.scatter(back, &["crate", "barrel"], 0.15),
            _ => {
                self.cover(back, "lawn");
                self.scatter(back, &["tree_oak", "tree_blossom", "bush", "flowers"], 0.14)
            }
        }
    }

    /// Finds a use for land that has no building.
    pub(super) fn leave_open(&mut self, area: TileRect) {
        let is_roomy = area.size().width >= 6 && self.is_vacant(area);
        let inner = area.grown(-1);
        match (self.plan.style, is_roomy, self.rng.u8(..3)) {
            (DistrictStyle::Residential, true, 0) => {
                self.cover(inner, "crops");
                inner.border().skip(2).for_each(|pos| self.work_area.put(STREET, pos, "hedge"));
            }
            (DistrictStyle::Commercial, true, 0) | (DistrictStyle::Industrial, true, 0) => self.car_park(area),
            (DistrictStyle::Commercial, true, 1) => self.square(area),
            (DistrictStyle::Industrial, true, _) => {
                for pos in area.tiles().filter(|pos| (pos.x - area.min.x) % 2 == 1 && (pos.y - area.min.y) % 6 == 3) {
                    if area.encloses(TileRect::spanning(pos.offset(-1, -2), pos.offset(1, 2))) && self.rng.f32() < 0.8 {
                        self.stand(pos, "container", 0);
                    }
                }
            }
            (DistrictStyle::Industrial, false, _) => self.scatter(inner, &["crate", "barrel", "bollard"], 0.2),
            _ => {
                if area.size().width >= 3 {
                    self.cover(area, "lawn");
                }
                self.scatter(inner, &["tree_oak", "tree_blossom", "tree_oak", "bush", "flowers"], 0.25);
            }
        }
    }

    pub(super) fn square(&mut self, area: TileRect) {
        let centre = area.centre();
        self.cover(area, "plaza");
        self.stand(centre, "fountain", 1);
        for step in TilePos::STEPS.into_iter().filter(|&step| area.contains(centre + step.scaled(3))) {
            if self.is_vacant(TileRect::single(centre + step.scaled(3))) {
                self.work_area.put_turned(
                    STREET,
                    centre + step.scaled(3),
                    "bench",
                    crate::edit::primitives::shapes::facing(step),
                );
            }
        }
        let inner = area.grown(-1);
        for x in [inner.min.x, inner.last().x] {
            self.stand(TilePos::new(x, inner.min.y), "tree_blossom", 1);
            self.stand(TilePos::new(x, inner.last().y), "parasol", 1);
        }
        self.stand(centre.offset(2, 2), "lamp", 0);
    }

    fn car_park(&mut self, area: TileRect) {
        self.cover(area, "concrete");
        let bays = TileRect::new(area.min.offset(1, (area.size().height - 5) / 2), (area.size().width - 2, 5).into());
        for x in (bays.min.x..bays.last().x).step_by(3) {
            for y in bays.min.y..bays.max.y {
                self.work_area.put_turned(STREET, TilePos::new(x, y), "parking_bay", Orientation::UPRIGHT);
            }
            if self.rng.f32() < 0.75 {
                let vehicle = if self.plan.style == DistrictStyle::Industrial { "van" } else { "car" };
                self.work_area
                    .add_entity(STREET, Entity::new(Key::built_in(vehicle), TilePos::new(x + 1, bays.centre().y)));
            }
        }
    }
}

//! People who walk round each block, and traffic that drives round it.

use super::site::{STREET, Site};
use super::streets::Streets;
use crate::edit::generators::random::pick;
use crate::scene::heading_of;
use crate::world::{DistrictStyle, Entity, Key, TilePos, TileRect, Value, Waypoint};

impl Site<'_> {
    /// Adds an entity that goes clockwise round a rectangle, from a share of the way along it.
    fn circle(&mut self, type_key: &'static str, ring: TileRect, share: f32) {
        let mut corners =
            [ring.min, TilePos::new(ring.last().x, ring.min.y), ring.last(), TilePos::new(ring.min.x, ring.last().y)];
        corners.rotate_left((share * 4.0) as usize % 4);
        let way = (corners[1] - corners[0]).corner();
        let start = TilePos::under(corners[0].centre() + way * f64::from(0.15 + (share * 4.0).fract() * 0.7));
        corners.rotate_left(1);
        let route = corners.map(|corner| Waypoint(corner.x - start.x, corner.y - start.y, 0.0));
        let mut entity = Entity { heading: heading_of(way), ..Entity::new(Key::built_in(type_key), start) };
        entity.properties.insert("route".into(), Value::Route(route.into()));
        self.work_area.add_entity(STREET, entity);
    }

    pub(super) fn bring_to_life(&mut self, streets: &Streets) {
        let (walker, vehicles): (_, &[_]) = match self.plan.style {
            DistrictStyle::Industrial => ("worker", &["van", "van", "car"]),
            _ => ("person", &["car", "car", "car", "van"]),
        };
        let half = streets.plan.width / 2;
        for ring in streets.rings().filter(|ring| !ring.grown(-half - 2).is_empty()) {
            if ring.border().all(|pos| self.is_road(pos)) {
                let length = ring.border().count() as f32;
                let count = |tiles_apart: f32| (length / tiles_apart * (0.3 + self.plan.density)).ceil() as u8;
                let drivers = count(70.0);
                let walkers = count(30.0);
                let first = self.rng.f32();
                // Clockwise, the right-hand lane is the one beside the block.
                let vehicle = pick(&mut self.rng, vehicles);
                (0..drivers).for_each(|index| {
                    self.circle(vehicle, ring.grown(-(half + 1) / 2), first + f32::from(index) / f32::from(drivers))
                });
                for _ in 0..walkers {
                    let share = self.rng.f32();
                    self.circle(walker, ring.grown(-half - 2), share);
                }
            }
        }
    }
}

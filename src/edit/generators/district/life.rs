//! People who walk round each block, and traffic that drives round it.

use super::raster::simplified;
use super::site::{STREET, Site};
use super::survey::Use;
use crate::scene::heading_of;
use crate::world::{Entity, Key, TilePos, Value, Waypoint};

/// The furthest that those who go round a block are from it.
pub const REACH: i32 = 9;

impl Site<'_> {
    /// Adds some entities, evenly spaced, that go round a ring of tiles.
    fn send_round(&mut self, ring: &[TilePos], types: &[Key], tiles_apart: f32) {
        let count = (ring.len() as f32 / tiles_apart * (0.3 + self.plan.density)).ceil() as usize;
        let first = self.rng.u32(..ring.len() as u32) as usize;
        for index in 0..count {
            let Some(type_key) = self.pick(types) else { return };
            let (before, after) = ring.split_at((first + index * ring.len() / count) % ring.len());
            let corners = simplified(&[after, before, &after[..1]].concat(), 0.9);
            let [start, route @ .., _] = &corners[..] else { continue };
            let Some(&next) = route.first() else { continue };
            let route = route.iter().map(|corner| Waypoint(corner.x - start.x, corner.y - start.y, 0.0));
            let mut entity =
                Entity { heading: heading_of((next - *start).corner()), ..Entity::new(type_key.clone(), *start) };
            entity.properties.insert("route".into(), Value::Route(route.collect()));
            self.work_area.add_entity(STREET, entity);
        }
    }

    pub(super) fn bring_to_life(&mut self) {
        if self.block.tiles().count() < 100 {
            return;
        }
        let distances = self.block.distances(REACH);
        let ring = |distance: i32| distances.within(distance as f32 + 0.4).contour();
        let pavement = ring(1);
        let is_paved = |pos: &TilePos| self.survey.is_street(*pos);
        if pavement.iter().all(is_paved) {
            self.send_round(&pavement, &self.theme.walkers, 34.0);
        } else if let Some(walk) =
            pavement.split(|pos| !is_paved(pos)).max_by_key(|walk| walk.len()).filter(|walk| walk.len() > 16)
        {
            let there_and_back = Vec::from_iter(walk.iter().chain(walk[1..walk.len() - 1].iter().rev()).copied());
            self.send_round(&there_and_back, &self.theme.walkers, 68.0);
        }
        // Clockwise, the right-hand lane is the one beside the block.
        let is_lane = |ring: &Vec<TilePos>| ring.iter().all(|&pos| self.survey.use_of(pos) == Use::Carriageway);
        let kerb = (1..REACH - 1).find(|&distance| is_lane(&ring(distance)));
        if let Some(lane) = kerb.map(|kerb| Some(ring(kerb + 1)).filter(is_lane).unwrap_or_else(|| ring(kerb))) {
            self.send_round(&lane, &self.theme.vehicles, 110.0);
        }
    }
}

//! The paths of a district's parks, which are roads. One that has been edited becomes a road like any other.

use glam::DVec2;

use super::raster::Mask;
use super::record::Record;
use super::streets::{checksum, is_as_laid};
use crate::edit::outcome::Outcome;
use crate::edit::primitives::{roads, store};
use crate::world::{DocumentKey, Key, LaidStreet, PlacedRoad, Road, TilePos, World};

impl Record {
    /// The paths that are as it laid them, on the same side of the seam as its area.
    pub fn paths(&self, world: &World) -> Vec<PlacedRoad> {
        let Some(layout) = self.district.layout.as_ref().filter(|layout| !layout.paths.is_empty()) else {
            return Vec::new();
        };
        let mut near = world.roads_in(self.reach().union(self.blocks.rect()));
        near.retain(|road| layout.paths.get(&road.id).is_some_and(|laid| is_as_laid(world, road.id, laid)));
        near
    }

    /// The world in which to find its streets and its blocks.
    pub fn without_paths(&self, world: &World) -> World {
        let mut bare = world.clone();
        self.paths(world).iter().for_each(|path| _ = bare.swap(DocumentKey::Road(path.id), None));
        bare
    }

    /// Removes the paths of some blocks.
    pub fn take_up_paths(&mut self, world: &mut World, blocks: &Mask) -> Outcome {
        let is_taken = |path: &PlacedRoad| blocks.has(TilePos::under(path.line.point_at(path.line.length() / 2.0)));
        for path in self.paths(world).into_iter().filter(is_taken) {
            roads::remove(world, path.id)?;
        }
        if let Some(layout) = &mut self.district.layout {
            layout.paths.retain(|&id, laid| is_as_laid(world, id, laid));
        }
        Ok(())
    }

    /// Adds a curved path through each list of points.
    pub fn lay_paths(&mut self, world: &mut World, style: &Key, courses: Vec<Vec<DVec2>>) -> Outcome {
        let Some(layout) = &mut self.district.layout else { return Ok(()) };
        for points in courses {
            let mut road = Road::new(style.clone(), points);
            let taken = world.roads().map(|placed| placed.road.name.as_str());
            road.name = store::unused_name(&format!("{} path", self.district.name), taken);
            road.curved = true;
            road.district = Some(self.id);
            let id = roads::add(world, road)?;
            let checksum = world.road(id).map_or(0, |placed| checksum(&placed.road));
            layout.paths.insert(id, LaidStreet { line: 0, style: style.clone(), checksum });
        }
        Ok(())
    }
}

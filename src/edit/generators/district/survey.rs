//! What each tile round a district is used for, apart from what the district has put on its blocks.

use glam::DVec2;
use rayon::prelude::*;

use super::raster::{Mask, Raster};
use crate::edit::generators::roads::Materials;
use crate::edit::outcome::Outcome;
use crate::world::{Feature, Floor, Height, PlacedRoad, RoadCover, RoadPurpose, TilePos, TileRect, World};

/// Tiles beside a painted or overmap road that are left for its pavement.
const PAINTED_PAVEMENT: i32 = 2;

/// Where roads overlap, the later of these wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Use {
    Open,
    /// A wall, or the bank of a river.
    Barrier,
    Water,
    /// A pavement or a footpath.
    Pavement,
    Carriageway,
}

pub struct Survey {
    uses: Raster<Use>,
    heights: Raster<Height>,
    /// The road objects that carry traffic.
    pub roads: Vec<PlacedRoad>,
}

impl Survey {
    /// `own` has the tiles that a district has covered. Its ponds and its paving are open land to it.
    pub fn of(world: &World, area: TileRect, own: &Mask) -> Outcome<Self> {
        let positions = Vec::from_iter(area.chunks());
        let plain = world.undecorated();
        let chunks = positions.par_iter().map(|&pos| Ok(plain.street_without_buildings(pos)?));
        let chunks: Vec<_> = chunks.collect::<Outcome<_>>()?;
        let catalog = world.catalog();
        let materials = Materials::of(world).ok();
        let mut roads = world.roads_in(area);
        let mut uses = Raster::from_fn(area, |_| Use::Open);
        let purposes = [RoadPurpose::Traffic, RoadPurpose::Walking, RoadPurpose::Water];
        let [by_traffic, by_path, by_water] = purposes.map(|purpose| {
            let mut near = Mask::from_fn(area, |_| false);
            for road in roads.iter().filter(|road| road.style.purpose == purpose) {
                road.line.visit_near(area, road.outer_half_width() + 1.0, |pos, _| near.set(pos, true));
            }
            near
        });
        for (pos, cover) in world.road_cover(area)? {
            let used = match cover {
                RoadCover::Surface if by_traffic.has(pos) || !by_path.has(pos) => Use::Carriageway,
                RoadCover::Side if by_water.has(pos) && !by_traffic.has(pos) => Use::Barrier,
                RoadCover::Surface | RoadCover::Side => Use::Pavement,
                RoadCover::Water => Use::Water,
                RoadCover::Standing => Use::Barrier,
            };
            uses.set(pos, used);
        }
        roads.retain(|road| road.style.purpose == RoadPurpose::Traffic);
        let mut heights = Raster::from_fn(area, |_| Height::default());
        let mut painted = Vec::new();
        for (chunk_pos, chunk) in positions.iter().zip(&chunks) {
            let street = chunk.floor(Floor::STREET);
            for pos in chunk_pos.rect().intersection(area).tiles() {
                heights.set(pos, chunk.height(pos.local()));
                if uses.get(pos) != Some(Use::Open) || own.has(pos) {
                    continue;
                }
                let ground = street.and_then(|street| street.tile(catalog.ground_layer(), pos.local()));
                let ground = ground.map(|ground| catalog.tile(ground.id));
                if ground.is_some_and(|ground| ground.feature == Some(Feature::Water)) {
                    uses.set(pos, Use::Water);
                } else if materials.as_ref().is_some_and(|materials| materials.is_road(ground)) {
                    painted.push(pos);
                }
            }
        }
        painted.iter().for_each(|&pos| uses.fill(TileRect::single(pos).grown(PAINTED_PAVEMENT), Use::Pavement));
        painted.iter().for_each(|&pos| uses.set(pos, Use::Carriageway));
        Ok(Self { uses, heights, roads })
    }

    /// Beyond its area, everything is open land.
    pub fn use_of(&self, pos: TilePos) -> Use {
        self.uses.get(pos).unwrap_or(Use::Open)
    }

    pub fn use_at(&self, point: DVec2) -> Use {
        self.use_of(TilePos::under(point))
    }

    /// Whether a building can face it.
    pub fn is_street(&self, pos: TilePos) -> bool {
        self.use_of(pos) >= Use::Pavement
    }

    pub fn height(&self, pos: TilePos) -> i32 {
        self.heights.get(pos).unwrap_or_default().steps()
    }
}

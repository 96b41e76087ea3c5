//! The ground that buildings stand on.

use super::survey::{Fact, Survey};
use crate::edit::generators::roads::Materials;
use crate::edit::outcome::Outcome;
use crate::world::{CHUNK, Chunk, ChunkPos, Feature, Floor, Height, TilePos};

#[derive(Clone, Copy, PartialEq)]
pub struct Ground {
    pub is_water: bool,
    pub is_road: bool,
    pub height: Height,
}

/// The ground of a chunk as it would be without its buildings. One is kept for every chunk of a city, so it is stored
/// as runs of like tiles, each with the index of its first tile, row by row.
#[derive(PartialEq)]
pub struct BareGround(Box<[(u16, Ground)]>);

impl BareGround {
    pub fn has_water(&self) -> bool {
        self.0.iter().any(|(_, ground)| ground.is_water)
    }

    pub fn at(&self, local: TilePos) -> Ground {
        let index = (local.y * CHUNK + local.x) as u16;
        self.0[self.0.partition_point(|&(first, _)| first <= index) - 1].1
    }
}

impl Fact for BareGround {
    type Of = ChunkPos;

    fn work_out(survey: &Survey, pos: ChunkPos) -> Outcome<Self> {
        let catalog = survey.catalog();
        let chunk = survey.world_in(pos.rect()).street_without_buildings(pos)?;
        let street = chunk.floor(Floor::STREET);
        let roads = Materials::of(survey.definitions()).ok();
        let ground = |local| {
            let tile = street.and_then(|street| street.tile(catalog.ground_layer(), local));
            let tile = tile.map(|tile| catalog.tile(tile.id));
            Ground {
                is_water: tile.is_some_and(|tile| tile.feature == Some(Feature::Water)),
                is_road: roads.as_ref().is_some_and(|roads| roads.is_road(tile)),
                height: chunk.height(local),
            }
        };
        let mut runs = Vec::from_iter((0..).zip(Chunk::TILES.tiles().map(ground)));
        runs.dedup_by_key(|&mut (_, ground)| ground);
        Ok(Self(runs.as_slice().into()))
    }

    fn is_unchanged(&self, before: &Self) -> bool {
        self == before
    }
}

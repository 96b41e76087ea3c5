//! The world from far above, as plain rectangles.

use serde::{Deserialize, Serialize};

use crate::scene::Massing;
use crate::world::{Chunk, Colour, Floor, TilePos, TileRect, TileSize};

/// A rectangle of one height and colour: a building, or a zone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Footprint {
    /// Its north-west tile.
    pub at: TilePos,
    /// Its width and height.
    pub size: TileSize,
    /// The level of its top. Open ground is 0.
    pub floors: Floor,
    /// The colour of its roof or its ground.
    pub colour: Colour,
}

impl Footprint {
    /// The buildings in an area of one chunk. The area need not be wrapped.
    pub(crate) fn of_buildings(chunk: &Chunk, area: TileRect) -> Vec<Self> {
        if chunk.floors().all(|(floor, _)| floor <= Floor::STREET) {
            return Vec::new();
        }
        let massing = Massing::of(chunk);
        let top = |at: TilePos| flat_top(chunk, &massing, at.local()).filter(|&(level, _)| level > Floor::STREET);
        rectangles(area, &Vec::from_iter(area.tiles().map(top)))
    }
}

/// The flat colour of a cell from the air, and the level that it lies on.
pub(super) fn flat_top(chunk: &Chunk, massing: &Massing, local: TilePos) -> Option<(Floor, Colour)> {
    let level = massing.skyline(local);
    let below = Floor::level(level.number() - 1);
    let ground =
        chunk.floor(level).and_then(|tiles| tiles.tile(chunk.catalog().ground_layer(), local)).map(|tile| tile.id);
    let roof = || chunk.floor(below).map(|tiles| chunk.roof_of(tiles, local));
    Some((level, chunk.catalog().tile(ground.or_else(roof)?).colour))
}

/// The footprints of an area's cells, which are given row by row.
pub(super) fn rectangles(area: TileRect, cells: &[Option<(Floor, Colour)>]) -> Vec<Footprint> {
    let footprint =
        |(rect, (floors, colour)): (TileRect, _)| Footprint { at: rect.min, size: rect.size(), floors, colour };
    area.joined(cells).into_iter().map(footprint).collect()
}

//! What roads need to know of the land under them: where its water and its painted roads are, and how high it is.

use std::cell::RefCell;

use glam::DVec2;
use rustc_hash::FxHashMap;

use crate::world::compose::road_art::NUDGE;
use crate::world::compose::site::Site;
use crate::world::content::Cell;
use crate::world::definitions::{Catalog, Feature, KindShape, TileId};
use crate::world::error::LoadError;
use crate::world::geometry::TilePos;

/// The tiles between the places at which the land's height is measured. It divides the world's size.
pub const LATTICE: i32 = 8;

/// The cell that holds a point.
pub fn cell_at(point: DVec2) -> TilePos {
    TilePos::under(point + NUDGE)
}

/// The tiles of a road that is painted, or is a kind of overmap tile.
#[derive(Clone, Copy)]
pub struct PaintedRoad {
    pub surface: TileId,
    pub verge: TileId,
    pub bridge: TileId,
    line: TileId,
}

impl PaintedRoad {
    /// How far from the carriageway a tile of verge still belongs to the road.
    pub const VERGE: i32 = 2;

    pub fn all(catalog: &Catalog) -> Vec<Self> {
        let kinds = catalog.kinds().filter_map(|(_, _, kind)| {
            let KindShape::Road(style) = &kind.shape else { return None };
            let [surface, verge, bridge, line] =
                [&kind.ground[0].0, &style.verge, &style.bridge, &style.line].map(|key| catalog.tile_id(key.as_str()));
            Some(Self { surface, verge, bridge, line })
        });
        kinds.collect()
    }
}

pub struct Land<'a> {
    pub site: Site<'a>,
    pub catalog: &'a Catalog,
    /// The world's tile at the chunk's corner.
    pub origin: TilePos,
    painted_roads: Vec<PaintedRoad>,
    measured: RefCell<FxHashMap<TilePos, i32>>,
}

impl<'a> Land<'a> {
    pub fn new(site: Site<'a>, catalog: &'a Catalog, origin: TilePos) -> Self {
        Self { site, catalog, origin, painted_roads: PaintedRoad::all(catalog), measured: RefCell::default() }
    }

    pub fn ground(&self, local: TilePos) -> Result<TileId, LoadError> {
        self.site.ground(local + self.origin)
    }

    pub fn is_water(&self, ground: TileId) -> bool {
        self.catalog.tile(ground).feature == Some(Feature::Water)
    }

    /// The height of the water on a tile, if it has any.
    pub fn water_level(&self, local: TilePos) -> Result<Option<i32>, LoadError> {
        let is_water = self.site.has_ground(local + self.origin, |ground| self.is_water(ground))?;
        is_water.then(|| Ok(self.site.height(local + self.origin)?.steps())).transpose()
    }

    pub fn is_carriageway(&self, ground: TileId) -> bool {
        self.painted_roads.iter().any(|road| road.surface == ground)
    }

    pub fn has_carriageway(&self, local: TilePos) -> Result<bool, LoadError> {
        self.site.has_ground(local + self.origin, |ground| self.is_carriageway(ground))
    }

    /// Whether a cell holds the surface, the verge or the centre line of painted roads.
    pub fn is_road_paint(&self, cell: &Cell) -> bool {
        let tile = cell.key().map(|key| self.catalog.tile_id(key.as_str()));
        self.painted_roads.iter().any(|road| [road.surface, road.verge, road.line].map(Some).contains(&tile))
    }

    /// The painted road whose carriageway or verge a tile is, given its ground.
    pub fn painted_road(&self, local: TilePos, ground: TileId) -> Result<Option<PaintedRoad>, LoadError> {
        for &road in &self.painted_roads {
            if road.surface == ground {
                return Ok(Some(road));
            }
            let is_verge = ground == road.verge || ground == road.bridge;
            for distance in (1..=PaintedRoad::VERGE).filter(|_| is_verge) {
                for step in TilePos::STEPS {
                    if self.ground(local + step.scaled(distance))? == road.surface {
                        return Ok(Some(road));
                    }
                }
            }
        }
        Ok(None)
    }

    fn measure(&self, node: TilePos) -> Result<i32, LoadError> {
        if let Some(&known) = self.measured.borrow().get(&node) {
            return Ok(known);
        }
        let height = self.site.height(node.scaled(LATTICE) + self.origin)?.steps();
        self.measured.borrow_mut().insert(node, height);
        Ok(height)
    }

    /// The land's height, averaged over two steps of the lattice each way. It changes by at most a step in three tiles.
    /// It belongs to no road, so all the roads at a junction agree on it.
    pub fn smooth_height(&self, local: TilePos) -> Result<i32, LoadError> {
        let weights = |at: i32| {
            let past = at.rem_euclid(LATTICE);
            let short = LATTICE - past;
            [short, 2 * short + past, short + 2 * past, past].into_iter().zip(at.div_euclid(LATTICE) - 1..)
        };
        let mut sum = 0;
        for (row_weight, y) in weights(local.y) {
            for (weight, x) in weights(local.x) {
                sum += row_weight * weight * self.measure(TilePos::new(x, y))?;
            }
        }
        let total = 16 * LATTICE * LATTICE;
        Ok((sum + total / 2) / total)
    }
}

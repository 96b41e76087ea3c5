//! A road with its style and its centre line, in the world's tiles.

use std::sync::Arc;

use glam::DVec2;

use crate::world::content::{Cell, Poi};
use crate::world::documents::{Covered, Road, RoadId, RoadProfile, RoadPurpose};
use crate::world::geometry::{CentreLine, Floor, Height, TilePos, TileRect, Transform};
use crate::world::ids::Key;

/// A road where it lies in the world.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlacedRoad {
    /// Its id.
    pub id: RoadId,
    /// Its document. The points there are not the world's: see [`Self::points`].
    pub road: Arc<Road>,
    /// Its style. If that is missing, one that lays nothing stands in.
    pub style: Arc<RoadProfile>,
    /// Converts the positions in its document to the world's.
    pub transform: Transform,
    /// Its centre line in the world's tiles. It is not wrapped, but lies near the area that was searched.
    pub line: Arc<CentreLine>,
}

impl PlacedRoad {
    /// It is `None` for a road of no length, which no valid document holds.
    pub(crate) fn new(id: RoadId, road: Arc<Road>, style: Arc<RoadProfile>, poi: Option<&Poi>) -> Option<Self> {
        let transform = poi.map(Self::frame_of).unwrap_or_default();
        let line = CentreLine::through(&road.points, road.curved)?.mapped(|vertex| transform.point(vertex)).into();
        Some(Self { id, road, style, transform, line })
    }

    /// Converts the positions of a road in a POI to the world's.
    pub(crate) fn frame_of(poi: &Poi) -> Transform {
        let placement = &poi.placement;
        let size = placement.orientation.size(poi.size);
        Transform::shifting(placement.grown.origin()).then(placement.transform(size))
    }

    /// The same road, moved by whole tiles.
    pub(crate) fn moved(&self, by: TilePos) -> Self {
        if by == TilePos::ZERO {
            return self.clone();
        }
        let transform = self.transform.then(Transform::shifting(by));
        Self { transform, line: self.line.moved(by).into(), ..self.clone() }
    }

    /// The same road, turned and moved.
    pub(crate) fn transformed(&self, transform: Transform) -> Self {
        let line = self.line.mapped(|vertex| transform.point(vertex)).into();
        Self { transform: self.transform.then(transform), line, ..self.clone() }
    }

    /// Its points in the world's tiles.
    pub fn points(&self) -> Vec<DVec2> {
        self.road.points.iter().map(|&point| self.transform.point(point)).collect()
    }

    /// The width of its surface, in tiles.
    pub fn width(&self) -> i32 {
        self.road.width.unwrap_or(self.style.width)
    }

    /// How far its surface reaches from its centre line.
    pub fn half_width(&self) -> f64 {
        f64::from(self.width()) / 2.0
    }

    /// How far its pavements or banks reach from its centre line.
    pub fn outer_half_width(&self) -> f64 {
        self.half_width() + f64::from(self.style.side_width())
    }

    /// How far from its centre line it is level. That takes in the rounded corners of junctions, but not a river's banks.
    pub(crate) fn level_half_width(&self) -> f64 {
        1.25 + if self.style.purpose == RoadPurpose::Water { self.half_width() } else { self.outer_half_width() }
    }

    /// For water: the height of its surface at a distance along it.
    pub fn level_at(&self, along: f64) -> Height {
        Road::level_in(&self.road.levels, along)
    }

    /// Whether a cell was painted on a layer before the road lay there, so that the road hides it.
    pub(crate) fn covers(&self, layer: &Key, pos: TilePos, cell: &Cell) -> bool {
        let own = self.transform.inverse().tile(pos);
        let square = self.road.covered.iter().find(|square| square.at == Covered::corner_of(own));
        square.and_then(|square| square.paint.floors.get(&Floor::STREET)?.layers.get(layer)?.get(own - square.at))
            == Some(cell)
    }

    /// Whether anything was painted on a tile before the road lay on it or near it.
    pub(crate) fn has_older_paint(&self, pos: TilePos) -> bool {
        let own = self.transform.inverse().tile(pos);
        let square = self.road.covered.iter().find(|square| square.at == Covered::corner_of(own));
        let street = square.and_then(|square| square.paint.floors.get(&Floor::STREET));
        street
            .is_some_and(|street| street.layers.values().any(|grid| grid.get(own - Covered::corner_of(own)).is_some()))
    }

    /// Whether it is a roundabout.
    pub fn has_island(&self) -> bool {
        self.road.island && self.line.is_closed()
    }

    /// The middle of its points, if it is a roundabout.
    pub(crate) fn island_centre(&self) -> Option<DVec2> {
        let points = self.has_island().then(|| self.points())?;
        Some(points[1..].iter().sum::<DVec2>() / (points.len() - 1) as f64)
    }

    /// Whether one of its points lies at a place.
    pub(crate) fn has_point_at(&self, at: DVec2) -> bool {
        self.points().iter().any(|point| point.distance(at) <= CentreLine::TOUCHING)
    }

    /// How many tiles from its centre line it can change a cell's tiles.
    pub fn reach(&self) -> i32 {
        let rows = self.style.rows.iter().map(|row| row.offset + 1.0);
        let beside = rows.fold(f64::from(self.style.side_width().max(1)), f64::max);
        // The rounded corner of a junction adds less than two tiles.
        (self.half_width() + beside).ceil() as i32 + 2
    }

    /// The tiles within its reach. They may lie past the world's edge, and wrap.
    pub fn bounds(&self) -> TileRect {
        self.line.bounds().grown(self.reach())
    }

    /// Rectangles that hold the tiles within its reach, and far fewer others than its bounds do.
    pub fn areas(&self) -> impl Iterator<Item = TileRect> {
        let island = self.has_island().then(|| self.line.bounds());
        let reach = self.reach();
        self.line.segment_bounds().map(move |bounds| bounds.grown(reach)).chain(island)
    }
}

//! The shapes that a chunk's road cells were made from, kept so that they can be drawn with smooth edges.

use glam::DVec2;

use crate::world::definitions::{Colour, TileId};
use crate::world::geometry::ribbon::Ribbon;
use crate::world::geometry::{TilePos, TileRect};

/// A cell is judged by a point this far short of its middle. So an edge that runs through a row of middles takes them
/// all or none, and rounding errors decide nothing.
pub const NUDGE: DVec2 = DVec2::new(0.00113, 0.00071);

/// One ground surface, such as the carriageway, of all the roads that share its tile. A cell belongs to the last band
/// that holds its middle.
#[derive(Clone, Debug, PartialEq)]
pub struct Band {
    pub tile: TileId,
    /// The radius of its corners at junctions, in tiles.
    pub rounding: f64,
    pub ribbons: Vec<Ribbon>,
    /// A river's bands lay nothing where the land is water already.
    pub is_river: bool,
}

/// A tile's art, repeated along a ribbon: a centre line, a crossing, a railing or a wall. Its north points along it.
#[derive(Clone, Debug, PartialEq)]
pub struct Strip {
    /// An index into the catalog's layers.
    pub layer: usize,
    pub tile: TileId,
    pub ribbon: Ribbon,
    /// How many tiles of the art come before the ribbon's first point.
    pub along: f64,
}

/// A line of plain paint, such as one dash.
#[derive(Clone, Debug, PartialEq)]
pub struct Stroke {
    /// An index into the catalog's layers.
    pub layer: usize,
    pub colour: Colour,
    pub ribbon: Ribbon,
}

/// Some of the cells of an area, on each layer.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct LayerCells {
    area: TileRect,
    /// Row by row. A layer's list is empty until it holds a cell.
    layers: Vec<Vec<bool>>,
}

impl LayerCells {
    pub fn new(area: TileRect) -> Self {
        Self { area, layers: Vec::new() }
    }

    fn index(&self, cell: TilePos) -> Option<usize> {
        let within = cell - self.area.min;
        self.area.contains(cell).then(|| (within.y * self.area.size().width + within.x) as usize)
    }

    pub fn set(&mut self, layer: usize, cell: TilePos, is_held: bool) {
        let Some(index) = self.index(cell).filter(|_| is_held != self.contains(layer, cell)) else { return };
        self.layers.resize(self.layers.len().max(layer + 1), Vec::new());
        self.layers[layer].resize((self.area.size().width * self.area.size().height) as usize, false);
        self.layers[layer][index] = is_held;
    }

    fn contains(&self, layer: usize, cell: TilePos) -> bool {
        self.layers.get(layer).zip(self.index(cell)).is_some_and(|(cells, index)| cells.get(index) == Some(&true))
    }
}

/// The roads in and near a chunk, relative to its corner.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RoadArt {
    /// From the bottom up.
    pub bands: Vec<Band>,
    pub strips: Vec<Strip>,
    pub strokes: Vec<Stroke>,
    /// The layers and cells of the street whose tile a band or a strip put there, and nothing has replaced.
    pub(super) laid: LayerCells,
    /// The cells that they laid too, and that were then painted over or erased.
    pub(super) replaced: LayerCells,
    /// The lengths of painted road that bands lie along.
    pub(super) painted: Vec<TileRect>,
}

impl RoadArt {
    /// Whether the street's tile on a layer stands for a band or a strip.
    pub fn is_laid(&self, layer: usize, local: TilePos) -> bool {
        self.laid.contains(layer, local)
    }

    /// Whether a cell is of a painted road whose edges the bands carry on. Unless it is laid, it needs no patches itself.
    pub fn is_painted_road(&self, local: TilePos) -> bool {
        self.painted.iter().any(|area| area.contains(local))
    }

    /// Whether [`Self::is_replaced`] can hold anywhere on a layer.
    pub fn has_gaps(&self, layer: usize) -> bool {
        self.replaced.layers.get(layer).is_some_and(|cells| !cells.is_empty())
    }

    /// Whether a band or a strip has a gap on a cell, because its tile there was painted over or erased.
    pub fn is_replaced(&self, layer: usize, local: TilePos) -> bool {
        self.replaced.contains(layer, local)
    }
}

//! The ground on and beside roads: each band up to its curved edge, with the art that its tiles have for their border.

use std::sync::Arc;

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::cells::{CellSet, DRAWN, Patches};
use super::covers::{Cover, Covers};
use super::patch::{Field, Patch, SQUARES, way_of};
use crate::scene::auto_tiles::AROUND;
use crate::scene::piece::Piece;
use crate::scene::pieces::{hash_from, pieces_among};
use crate::world::road_art::{Band, RoadArt};
use crate::world::{Chunk, ChunkFloor, Feature, Tile, TileId, TilePos, TileRect, cell_index};

/// How far outside an edge the ground beyond it is looked for.
const BEYOND: f64 = 0.25;
/// How far from an edge its art can lie.
const BORDER_ART: f64 = 1.2;

/// How far from a cell its patches look, for the ground beyond an edge.
const SIGHT: i32 = 2;

/// What a cell's own ground is to the roads.
#[derive(Clone, Copy, PartialEq)]
enum Standing {
    /// It is the land that they lie on.
    Land,
    /// It stands for a band.
    Road,
    /// It was painted or built over them, and keeps its square.
    Over,
}

/// The ground inside an edge, the ground beyond it, and the way there.
type Border = (TileId, TileId, TilePos);

/// The art that two grounds show along a straight border: on the cell inside it, and on the cell outside.
type BorderArt = [Vec<Piece>; 2];

/// All that the patches of the ground follow from, for each cell.
pub(super) struct Survey {
    /// The tile of each band.
    bands: Vec<TileId>,
    tiles: Vec<Option<Tile>>,
    covers: Covers,
    standings: Vec<Standing>,
    /// Each cell's ground as it would be without the roads.
    land: Vec<Option<Tile>>,
    /// For each cell of a road that shows a tile of its own, the band whose tile that replaces.
    stand_ins: Vec<Option<usize>>,
}

impl Survey {
    /// The cells whose patches may differ from those of another survey.
    fn changed_cells(&self, other: &Self) -> CellSet {
        if self.bands != other.bands {
            return CellSet::ALL;
        }
        let mut changed = CellSet::NONE;
        for (index, cell) in Chunk::WITH_APRON.tiles().enumerate() {
            let own = |survey: &Self| {
                (survey.tiles[index], survey.standings[index], survey.land[index], survey.stand_ins[index])
            };
            if own(self) != own(other) || self.covers.at(cell).ne(other.covers.at(cell)) {
                changed.insert(TileRect::single(cell));
            }
        }
        changed.grown(SIGHT)
    }
}

pub(super) struct Ground<'a> {
    chunk: &'a Chunk,
    street: &'a ChunkFloor,
    art: &'a RoadArt,
    pub survey: Survey,
}

impl<'a> Ground<'a> {
    pub fn new(chunk: &'a Chunk, street: &'a ChunkFloor, art: &'a RoadArt, covers: Covers) -> Self {
        let cells = || Chunk::WITH_APRON.tiles();
        let survey = Survey {
            bands: art.bands.iter().map(|band| band.tile).collect(),
            tiles: cells().map(|cell| street.tile(chunk.catalog().ground_layer(), cell)).collect(),
            covers,
            standings: Vec::new(),
            land: Vec::new(),
            stand_ins: Vec::new(),
        };
        let mut ground = Self { chunk, street, art, survey };
        ground.end_rivers_at_bridges();
        ground.survey.standings = cells().map(|cell| ground.own_standing(cell)).collect();
        ground.survey.standings = cells().map(|cell| ground.standing_among_neighbours(cell)).collect();
        ground.survey.land = cells().map(|cell| ground.guess_land(cell)).collect();
        ground.survey.stand_ins = cells().map(|cell| ground.stand_in(cell)).collect();
        ground
    }

    /// Where a river runs into other water under a bridge, that water lies along the bridge's edge, and not the river's bands.
    fn end_rivers_at_bridges(&mut self) {
        let bands = &self.art.bands;
        if bands.iter().all(|band| !band.is_river) {
            return;
        }
        let is_laid_by = |cell: TilePos, is_river: bool| {
            let is_its_tile = |band: &Band| self.tile(cell).is_some_and(|tile| tile.id == band.tile);
            self.art.is_laid(self.layer(), cell)
                && bands.iter().any(|band| band.is_river && is_its_tile(band)) == is_river
        };
        let is_open_water = |cell: TilePos| {
            let is_water = |tile: Tile| self.chunk.catalog().tile(tile.id).feature == Some(Feature::Water);
            self.tile(cell).is_some_and(is_water) && !self.art.is_laid(self.layer(), cell)
        };
        let around = |cell: TilePos, reach: i32| TileRect::single(cell).grown(reach).tiles();
        let is_at_mouth = |cell: TilePos| {
            (0..bands.len()).any(|band| bands[band].is_river && !matches!(self.cover(band, cell), Cover::Outside))
                && !is_laid_by(cell, true)
                && around(cell, 1).any(is_open_water)
                && around(cell, 2).any(|near| is_laid_by(near, false))
        };
        let mouth = Vec::from_iter(Chunk::WITH_APRON.tiles().filter(|&cell| is_at_mouth(cell)));
        for band in (0..bands.len()).filter(|&band| bands[band].is_river) {
            mouth.iter().for_each(|&cell| self.survey.covers.set(band, cell, Cover::Outside));
        }
    }

    fn layer(&self) -> usize {
        self.chunk.catalog().ground_layer()
    }

    fn tile(&self, cell: TilePos) -> Option<Tile> {
        self.street.tile(self.layer(), cell)
    }

    fn cover(&self, band: usize, cell: TilePos) -> &Cover {
        self.survey.covers.get(band, cell)
    }

    fn standing(&self, cell: TilePos) -> Option<Standing> {
        Some(self.survey.standings[cell_index(cell)?])
    }

    /// Whether a cell's ground was put over the roads, and so hides what is drawn along them too.
    pub fn is_over_roads(&self, cell: TilePos) -> bool {
        self.standing(cell) == Some(Standing::Over)
    }

    /// The highest of the first `bands` bands that holds a point.
    fn band_at(&self, bands: usize, point: DVec2) -> Option<usize> {
        let cell = TilePos::under(point);
        self.survey.covers.at(cell).take(bands).rposition(|cover| cover.distance(point - cell.corner()) < 0.0)
    }

    fn own_standing(&self, cell: TilePos) -> Standing {
        let id = self.tile(cell).map(|tile| tile.id);
        if self.art.is_laid(self.layer(), cell) {
            return Standing::Road;
        }
        match self.band_at(self.art.bands.len(), cell.centre()) {
            _ if self.street.is_interior(cell) || self.art.is_replaced(self.layer(), cell) => Standing::Over,
            Some(band) if id == Some(self.art.bands[band].tile) && self.art.is_painted_road(cell) => Standing::Land,
            // Such as a painted road that one of these joins.
            Some(band) if id == Some(self.art.bands[band].tile) => Standing::Road,
            // A middle that is on the very edge may have counted as outside when the cells were laid.
            Some(band) if self.cover(band, cell).distance(DVec2::splat(0.5)) > -0.05 => Standing::Land,
            Some(_) => Standing::Over,
            None => Standing::Land,
        }
    }

    /// Paint that lies partly on a road is not cut by the road's edge, and a road has no edge where it runs into paint
    /// of its own tile.
    fn standing_among_neighbours(&self, cell: TilePos) -> Standing {
        let id = |cell| self.tile(cell).map(|tile| tile.id);
        let is_same_paint = |near| self.is_over_roads(near) && id(near) == id(cell);
        match self.standing(cell) {
            Some(Standing::Land) | None if cell.neighbours().into_iter().any(is_same_paint) => Standing::Over,
            Some(Standing::Road) if AROUND.into_iter().any(|(dx, dy)| is_same_paint(cell.offset(dx, dy))) => {
                Standing::Over
            }
            own => own.unwrap_or(Standing::Land),
        }
    }

    /// Under the edge of a road, the land continues from the neighbour that is furthest from the road.
    fn guess_land(&self, cell: TilePos) -> Option<Tile> {
        if self.standing(cell) != Some(Standing::Road) {
            return self.tile(cell);
        }
        let clearance = |near: TilePos| {
            let distances = (0..self.art.bands.len()).map(|band| self.cover(band, near).distance(DVec2::splat(0.5)));
            distances.fold(f64::INFINITY, f64::min) - near.centre().distance(cell.centre()) * 0.9
        };
        let around = AROUND.into_iter().map(|(dx, dy)| cell.offset(dx, dy));
        let is_small = |tile: &Tile| self.chunk.catalog().tile(tile.id).size.is_none();
        let land = around.filter(|&near| self.standing(near) == Some(Standing::Land));
        let land = land.filter_map(|near| Some((clearance(near), self.tile(near).filter(is_small)?)));
        land.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, tile)| Tile::plain(tile.id))
    }

    fn stand_in(&self, cell: TilePos) -> Option<usize> {
        let own = self.tile(cell).filter(|_| self.standing(cell) == Some(Standing::Road))?;
        self.art
            .bands
            .iter()
            .all(|band| band.tile != own.id)
            .then(|| self.band_at(self.art.bands.len(), cell.centre()))?
    }

    /// The tile of a band on a cell, or without a band the land's.
    fn tile_of(&self, band: Option<usize>, cell: TilePos) -> Option<Tile> {
        let Some(band) = band else { return self.survey.land[cell_index(cell)?] };
        match cell_index(cell).and_then(|cell| self.survey.stand_ins[cell]) == Some(band) {
            true => self.tile(cell),
            false => Some(Tile::plain(self.art.bands[band].tile)),
        }
    }

    /// Adds the art of a band or of the land, as if it went on under the other bands.
    fn fill(&self, band: Option<usize>, cell: TilePos, within: Option<Field>, patches: &mut Vec<Patch>) {
        let Some(tile) = self.tile_of(band, cell).or_else(|| self.tile(cell)) else { return };
        let id_at = |step| {
            let near = cell + step;
            let shown = if self.is_over_roads(near) { self.tile(near) } else { self.tile_of(band, near) };
            Some(shown.unwrap_or(tile).id)
        };
        let catalog = self.chunk.catalog();
        let mut flat = Some(catalog.tile(tile.id).colour);
        pieces_among(catalog, self.layer(), Some(tile), id_at, hash_from(self.chunk, cell), |piece| {
            patches.push(Patch::Ground { piece, within, flat: flat.take() })
        });
    }

    /// What a straight border adds to two grounds, when the second lies toward `outward`.
    fn border_art(&self, inner: TileId, outer: TileId, outward: TilePos) -> BorderArt {
        let beside = |own: TileId, other: TileId, toward: TilePos| {
            let id_at = |step: TilePos| Some(if step.x * toward.x + step.y * toward.y > 0 { other } else { own });
            let mut pieces = Vec::new();
            let tile = Some(Tile::plain(own));
            pieces_among(self.chunk.catalog(), self.layer(), tile, id_at, |_| 0, |piece| pieces.push(piece));
            pieces
        };
        [(inner, outer, outward), (outer, inner, outward.scaled(-1))].map(|(own, other, toward)| {
            let plain = beside(own, own, toward);
            beside(own, other, toward).into_iter().filter(|piece| !plain.contains(piece)).collect()
        })
    }

    /// The borders that a band has in a cell, each with the squares that show it.
    fn borders(&self, band: usize, cell: TilePos, field: &Field) -> Vec<(Border, u16)> {
        let mut borders: Vec<(_, u16)> = Vec::new();
        let Some(inner) = self.tile_of(Some(band), cell) else { return borders };
        let distance_in = |x, y| f64::from(field.corners(x, y).into_iter().sum::<f32>()) / 4.0;
        let border_in = |x: usize, y: usize| {
            let [north_west, north_east, south_west, south_east] = field.corners(x, y).map(f64::from);
            let eastward = north_east + south_east - north_west - south_west;
            let southward = south_west + south_east - north_west - north_east;
            let outward = DVec2::new(eastward, southward).try_normalize()?;
            let middle = cell.corner() + (DVec2::new(x as f64, y as f64) + 0.5) / SQUARES as f64;
            let beyond = middle + outward * (BEYOND - distance_in(x, y).clamp(-BORDER_ART, BORDER_ART));
            let outer = self.tile_of(self.band_at(band + 1, beyond), TilePos::under(beyond))?;
            (outer.id != inner.id).then(|| (inner.id, outer.id, way_of(outward)))
        };
        // Along most of a road, a cell has one border from corner to corner.
        let corners = [(SQUARES - 1, 0), (0, SQUARES - 1), (SQUARES - 1, SQUARES - 1)];
        let only = border_in(0, 0).filter(|&first| corners.iter().all(|&(x, y)| border_in(x, y) == Some(first)));
        let squares = (0..SQUARES).flat_map(|y| (0..SQUARES).map(move |x| (x, y)));
        for (x, y) in squares.filter(|&(x, y)| distance_in(x, y).abs() < BORDER_ART) {
            let Some(border) = only.or_else(|| border_in(x, y)) else { continue };
            match borders.iter_mut().find(|(known, _)| *known == border) {
                Some((_, squares)) => *squares |= 1 << (y * SQUARES + x),
                None => borders.push((border, 1 << (y * SQUARES + x))),
            }
        }
        borders
    }

    /// Whether a road that shows can reach a cell's picture.
    fn is_reached(&self, cell: TilePos) -> bool {
        let is_road = |&(dx, dy): &(i32, i32)| self.standing(cell.offset(dx, dy)) == Some(Standing::Road);
        let is_large = self.tile(cell).is_some_and(|tile| self.chunk.catalog().tile(tile.id).size.is_some());
        !self.is_over_roads(cell) && !is_large && (is_road(&(0, 0)) || AROUND.iter().any(is_road))
    }

    /// Given the survey and the patches of an earlier version, it works out only the cells near a difference.
    pub fn patches(&self, earlier: Option<(&Survey, &Patches)>) -> Patches {
        let earlier = earlier.map(|(survey, patches)| (self.survey.changed_cells(survey), patches));
        let kept = |cell: TilePos| {
            let (_, patches) = earlier.as_ref().filter(|(changed, _)| !changed.contains(cell))?;
            patches.get(&cell).cloned()
        };
        let mut known = FxHashMap::default();
        let reached = DRAWN.tiles().filter(|&cell| self.is_reached(cell));
        reached.map(|cell| (cell, kept(cell).unwrap_or_else(|| self.patches_of(cell, &mut known)))).collect()
    }

    fn patches_of(&self, cell: TilePos, known: &mut FxHashMap<Border, BorderArt>) -> Arc<[Patch]> {
        let is_filled = |&band: &usize| match self.cover(band, cell) {
            Cover::NearEdge(field) => field.range().1 <= 0.0,
            cover => matches!(cover, Cover::Inside),
        };
        let base = (0..self.art.bands.len()).rfind(is_filled);
        let mut patches = Vec::new();
        self.fill(base, cell, None, &mut patches);
        for band in base.unwrap_or(0)..self.art.bands.len() {
            let Cover::NearEdge(field) = self.cover(band, cell) else { continue };
            let (least, most) = field.range();
            if Some(band) != base && least < 0.0 {
                self.fill(Some(band), cell, Some(*field), &mut patches);
            }
            if least >= 1.1 || most <= -1.1 {
                continue;
            }
            for (border @ (inner, outer, outward), squares) in self.borders(band, cell, field) {
                let art = known.entry(border).or_insert_with(|| self.border_art(inner, outer, outward));
                // The inner cell's art lies up to a tile inside the edge, and the outer's up to a tile outside.
                for (pieces, middle) in art.iter().zip([-0.5, 0.5]) {
                    if !pieces.is_empty() && least < middle + 0.6 && most > middle - 0.6 {
                        let place = field.map(|away| 0.5 + (away - middle) * f64::from(outward.x + outward.y));
                        let axis = usize::from(outward.x == 0);
                        patches.extend(pieces.iter().map(|&piece| Patch::Edge { piece, axis, place, squares }));
                    }
                }
            }
        }
        patches.into()
    }
}

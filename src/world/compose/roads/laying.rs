//! Putting the cells of roads in a chunk: over the terrain and the paint that they cover, and under any other paint.

use std::sync::Arc;

use super::bands::{Ground, Part};
use super::fittings::Fittings;
use super::land::PaintedRoad;
use super::layout::Layout;
use super::mouths::Stretch;
use crate::world::compose::chunk::{Chunk, ChunkFloor, Tile, index, index_with_margin};
use crate::world::compose::road_art::{LayerCells, RoadArt};
use crate::world::definitions::{Role, TileId};
use crate::world::documents::{RoadProfile, RoadPurpose};
use crate::world::error::LoadError;
use crate::world::geometry::{Floor, TilePos};
use crate::world::roads::PlacedRoad;

/// Generated trees are cleared this far beyond a road, which keeps their canopies off it.
const CLEARANCE: f64 = 1.25;

impl Layout<'_> {
    fn is_painted(&self, layer: usize, cell: TilePos) -> bool {
        self.land.site.painted(layer, cell + self.land.origin).is_some()
    }

    /// Whether a cell was painted after the roads were laid.
    fn is_painted_over(&self, layer: usize, cell: TilePos) -> bool {
        let id = &self.land.catalog.layers()[layer].id;
        let painted = self.land.site.painted(layer, cell + self.land.origin);
        painted.is_some_and(|painted| {
            // The arms of a junction with a painted road reach further than the paint that the street keeps a record of.
            let is_arm = self.mouths.iter().any(|mouth| mouth.is_on_arm(cell)) && self.land.is_road_paint(painted);
            // A road ends at a roundabout, so it hides nothing on the island.
            let ends_before = |road: &PlacedRoad| {
                !road.has_island() && self.islands_at(cell).any(|ring| ring.style.purpose == road.style.purpose)
            };
            !is_arm && !self.roads.iter().any(|(road, _)| road.covers(id, cell, painted) && !ends_before(road))
        })
    }

    /// Empties the layers with some roles, unless they were painted over.
    fn clear(&self, street: &mut ChunkFloor, cell: TilePos, is_cleared: impl Fn(Role) -> bool) {
        let Some(place) = index_with_margin(cell) else { return };
        for (layer, definition) in self.land.catalog.layers().iter().enumerate() {
            let is_held = street.layers[layer].get(place).id != TileId::NONE;
            if is_held && is_cleared(definition.role) && !self.is_painted_over(layer, cell) {
                street.layers[layer].set(place, Tile::default());
            }
        }
    }

    fn clear_scenery(&self, street: &mut ChunkFloor) {
        let Some(layer) = self.land.catalog.layers_with(Role::Object).next() else { return };
        for (road, _) in &self.roads {
            road.line.visit_near(self.area, road.outer_half_width() + CLEARANCE, |cell, _| {
                let place = index_with_margin(cell).filter(|&place| street.layers[layer].get(place).id != TileId::NONE);
                if let Some(place) = place.filter(|_| !self.is_painted(layer, cell)) {
                    street.layers[layer].set(place, Tile::default());
                }
            });
        }
    }

    /// Turns a painted road's verge into a bridge over a river, with the usual style's rail along its outside.
    fn bridge(&self, street: &mut ChunkFloor, cell: TilePos, road: PaintedRoad) -> Result<(), LoadError> {
        let catalog = self.land.catalog;
        let Some(place) = index_with_margin(cell) else { return Ok(()) };
        self.clear(street, cell, Role::stands_on_ground);
        street.layers[catalog.ground_layer()].set(place, Tile::plain(road.bridge));
        let mut is_outermost = false;
        for next in cell.neighbours() {
            is_outermost |= self.land.painted_road(next, self.land.ground(next)?)?.is_none();
        }
        let rail = self.world.all::<RoadProfile>().find(|(_, style)| style.usual).and_then(|(_, style)| {
            let key = style.rail.as_ref()?.as_str();
            Some((catalog.layer_index(catalog.tile_by_key(key)?.layer.as_str())?, catalog.tile_id(key)))
        });
        if let Some((layer, id)) = rail.filter(|&(layer, _)| is_outermost && !self.is_painted_over(layer, cell)) {
            street.layers[layer].set(place, Tile::plain(id));
        }
        Ok(())
    }

    fn lay_ground(&mut self, street: &mut ChunkFloor, cell: TilePos, ground: Ground) -> Result<(), LoadError> {
        let layer = self.land.catalog.ground_layer();
        let Some(place) = index_with_margin(cell) else { return Ok(()) };
        let beneath = street.layers[layer].get(place).id;
        if self.is_painted_over(layer, cell) {
            self.smooth.push((layer, cell, None));
            return Ok(());
        }
        // A river has no banks where it runs into other water.
        if ground.purpose == RoadPurpose::Water && self.land.is_water(beneath) {
            return Ok(());
        }
        match self.kept_road(cell, beneath, Some(ground))? {
            Some(road) if ground.is_water() && beneath != road.surface => return self.bridge(street, cell, road),
            Some(_) => return Ok(()),
            None => {}
        }
        self.clear(street, cell, |role| role == Role::Ground || role.stands_on_ground());
        street.layers[layer].set(place, Tile::plain(ground.tile));
        street.owner.set(place, 0);
        self.smooth.extend((ground.part != Part::Island).then_some((layer, cell, Some(Tile::plain(ground.tile)))));
        Ok(())
    }

    /// Lays the roads on a chunk that holds its terrain and its paint, but no buildings yet.
    pub fn lay(&mut self, chunk: &mut Chunk) -> Result<(), LoadError> {
        let catalog = self.land.catalog;
        let street = chunk.floor_mut(Floor::STREET);
        self.clear_scenery(street);
        for cell in self.area.tiles() {
            if let Some(ground) = self.ground(cell) {
                self.lay_ground(street, cell, ground)?;
            }
        }
        for fitting in std::mem::take(&mut self.fittings.cells) {
            let Some(place) = index_with_margin(fitting.cell) else { continue };
            let is_paved_over =
                self.ground(fitting.cell).is_some() && self.is_painted_over(catalog.ground_layer(), fitting.cell);
            let is_put =
                !is_paved_over && !self.is_painted_over(fitting.layer, fitting.cell) && self.has_room(&fitting)?;
            if is_put {
                if catalog.layers()[fitting.layer].role.stands_on_ground() {
                    self.clear(street, fitting.cell, Role::stands_on_ground);
                }
                street.layers[fitting.layer].set(place, fitting.tile);
            }
            // A crossing's corner may fall off the carriageway, and leaves no gap in it.
            let is_gap = is_paved_over
                || self.is_painted_over(fitting.layer, fitting.cell)
                || catalog.layers()[fitting.layer].role != Role::Ground;
            if fitting.is_in_strip && (is_put || is_gap) {
                self.smooth.push((fitting.layer, fitting.cell, is_put.then_some(fitting.tile)));
            }
        }
        Ok(())
    }

    /// Gives a finished chunk the shapes of its roads, and notes which of their cells still show.
    pub fn hand_over(self, chunk: &mut Chunk) {
        let Some(street) = chunk.floors.get(&Floor::STREET).filter(|_| !self.smooth.is_empty()) else { return };
        let mut laid = LayerCells::new(Chunk::WITH_APRON);
        let mut replaced = LayerCells::new(Chunk::WITH_APRON);
        for (layer, cell, tile) in self.smooth {
            let Some(place) = index(cell) else { continue };
            let is_built_on = street.owner(cell).is_some_and(|owner| !chunk.instances[owner].is_poi);
            let shows = !is_built_on && Some(street.layers[layer].get(place)) == tile;
            laid.set(layer, cell, shows);
            replaced.set(layer, cell, !shows);
        }
        let Fittings { strips, strokes, .. } = self.fittings;
        let stretches = Stretch::all(&self.mouths).into_iter();
        let painted = stretches.map(|stretch| stretch.tiles(stretch.mouth.verge, Stretch::RUN_ON)).collect();
        chunk.road_art = Some(Arc::new(RoadArt { bands: self.bands, strips, strokes, laid, replaced, painted }));
    }
}

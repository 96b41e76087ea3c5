//! Adding the tiles, heights and entities of a prefab or a region to a chunk.

use super::chunk::{Chunk, ChunkFloor, PlacedEntity, Plane, Tile, index, index_with_margin};
use super::instance::{Instance, NearRegion};
use crate::world::content::{Cell, Content};
use crate::world::definitions::{Role, TileId};
use crate::world::geometry::{Floor, TilePos, TileRect, Transform};
use crate::world::ids::PlacementId;

/// How much of a chunk is composed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Detail {
    Whole,
    /// Everything but the generated terrain.
    WithoutTerrain,
    /// The tiles and heights of the street, without entities, interiors or roofs.
    Street,
    /// The same, with its interiors.
    #[cfg(feature = "frames")]
    GroundFloor,
}

impl Detail {
    fn has_other_floors(self) -> bool {
        matches!(self, Self::Whole | Self::WithoutTerrain)
    }
}

/// Where a prefab's or a region's content lands in the world.
pub(super) struct Target<'a> {
    pub transform: Transform,
    /// The world tiles that it may touch.
    pub bounds: TileRect,
    pub floor: Floor,
    /// The value for [`ChunkFloor::owner`]. A game's changes have none: they change one layer, and keep the cell's
    /// owner.
    pub owner: Option<u16>,
    pub path: &'a [PlacementId],
}

impl<'a> Target<'a> {
    pub fn of(instance: &'a Instance, index: usize) -> Self {
        Self {
            transform: instance.transform,
            bounds: instance.rect,
            floor: instance.floor,
            owner: Some(index as u16 + 1),
            path: &instance.path,
        }
    }

    pub fn region(near: &NearRegion) -> Self {
        Self {
            transform: Transform::shifting(near.origin),
            bounds: near.rect,
            floor: Floor::STREET,
            owner: Some(0),
            path: &[],
        }
    }

    pub fn place_entities(
        &self,
        content: &Content,
        area: TileRect,
        test: &dyn Fn(TileRect) -> bool,
        placed: &mut Vec<PlacedEntity>,
    ) {
        let area = area.intersection(self.bounds);
        for (floor, storey) in &content.floors {
            let Some(floor) = floor.offset(self.floor.number()) else { continue };
            let is_wanted = |rect: TileRect| area.contains(rect.centre()) && test(rect);
            for (&id, stored) in
                storey.entities.iter().filter(|(_, stored)| is_wanted(self.transform.rect(stored.rect())))
            {
                placed.push(PlacedEntity {
                    path: self.path.to_vec(),
                    id,
                    floor,
                    entity: stored.transformed(self.transform),
                });
            }
        }
    }

    /// The part of the content that lands on a chunk, and the transform from there to the chunk's tiles.
    fn window(&self, chunk: &Chunk) -> Option<(TileRect, Transform)> {
        let landing = self.bounds.intersection(chunk.composed_area());
        let to_chunk = self.transform.then(Transform::shifting(TilePos::ZERO - chunk.pos.origin()));
        (!landing.is_empty()).then(|| (self.transform.inverse().rect(landing), to_chunk))
    }
}

impl ChunkFloor {
    pub(super) fn blank(layers: usize) -> Self {
        Self { layers: vec![Plane::default(); layers], ..Self::default() }
    }
}

impl Chunk {
    /// Adds the tiles and the entities of the instances that pass a test.
    pub(super) fn add_instances(
        &mut self,
        instances: &[Instance],
        detail: Detail,
        is_added: impl Fn(&Instance) -> bool,
    ) {
        for (index, instance) in instances.iter().enumerate().filter(|(_, instance)| is_added(instance)) {
            self.add_floors(&instance.prefab.content, &Target::of(instance, index), detail);
        }
    }

    pub(super) fn add_heights(&mut self, content: &Content, target: &Target) {
        let Some((window, to_chunk)) = target.window(self) else { return };
        content.heights.visit(
            window,
            |&height| height,
            |pos, height| {
                if let Some(cell) = index(to_chunk.tile(pos)) {
                    self.heights.set(cell, height);
                }
            },
        );
    }

    pub(super) fn add_floors(&mut self, content: &Content, target: &Target, detail: Detail) {
        let Some((window, to_chunk)) = target.window(self) else { return };
        let catalog = self.catalog.clone();
        let ground_layer = catalog.ground_layer();
        let rules = self.rules.clone();
        for (floor, storey) in &content.floors {
            let Some(floor) = floor.offset(target.floor.number()) else { continue };
            if !detail.has_other_floors() && floor != Floor::STREET {
                continue;
            }
            let tiles = self.floor_mut(floor);
            // The ground goes first, because it clears whatever lay on it before.
            for layer in
                std::iter::once(ground_layer).chain((0..catalog.layers().len()).filter(|&layer| layer != ground_layer))
            {
                let Some(grid) = storey.layers.get(&catalog.layers()[layer].id) else { continue };
                if !detail.has_other_floors() && layer == catalog.roof_layer() {
                    continue;
                }
                let role = catalog.layers()[layer].role;
                let marks_erased = role == Role::Roof || rules.decorates(layer);
                let resolve = |cell: &Cell| match cell {
                    Cell::Clear if marks_erased => Tile::plain(TileId::OPEN),
                    Cell::Clear => Tile::default(),
                    Cell::Tile { key, orientation, pin } => Tile {
                        id: catalog.tile_id(key.as_str()),
                        orientation: orientation.then(target.transform.orientation),
                        pin: *pin,
                    },
                };
                grid.visit(window, resolve, |pos, tile| {
                    let Some(cell) = index_with_margin(to_chunk.tile(pos)) else { return };
                    if let Some(owner) = target.owner.filter(|_| tile.id != TileId::NONE && tile.id != TileId::OPEN) {
                        if layer == ground_layer {
                            tiles.layers.iter_mut().for_each(|plane| plane.set(cell, Tile::default()));
                        }
                        if layer == ground_layer || role == Role::Wall {
                            tiles.owner.set(cell, owner);
                        }
                    }
                    tiles.layers[layer].set(cell, tile);
                });
            }
        }
        if detail.has_other_floors() {
            target.place_entities(content, self.pos.rect(), &|_| true, &mut self.entities);
        }
    }
}

//! A working copy of some tiles. An edit reads an area, changes it in world coordinates, and stores the difference.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::paint::Surface;
use super::store::{self, random_bits};
use crate::edit::outcome::Outcome;
use crate::world::{
    Catalog, Cell, Content, Entity, EntityId, Floor, Grid, Key, Orientation, Role, Storey, TileDef, TilePos, TileRect,
    World,
};

/// The stored cells of an area, without generated terrain or placed prefabs.
#[derive(Clone)]
pub struct WorkArea {
    pub catalog: Arc<Catalog>,
    pub content: Content,
}

impl WorkArea {
    pub fn new(catalog: &Arc<Catalog>) -> Self {
        Self { catalog: catalog.clone(), content: Content::default() }
    }

    pub fn cell(&self, floor: Floor, layer: &Key, pos: TilePos) -> Option<&Cell> {
        self.content.floors.get(&floor)?.layers.get(layer)?.get(pos)
    }

    pub fn set(&mut self, floor: Floor, layer: &Key, pos: TilePos, cell: Option<Cell>) {
        if self.cell(floor, layer, pos) != cell.as_ref() {
            self.content.floors.entry(floor).or_default().layers.entry(layer.clone()).or_default().set(pos, cell);
        }
    }

    fn on_layer(&self, floor: Floor, layer: usize, pos: TilePos) -> Option<&TileDef> {
        let key = self.cell(floor, &self.catalog.layers()[layer].id, pos)?.key()?;
        Some(self.catalog.tile(self.catalog.tile_id(key.as_str())))
    }

    /// The ground itself, under any markings.
    pub fn ground(&self, floor: Floor, pos: TilePos) -> Option<&TileDef> {
        self.on_layer(floor, self.catalog.ground_layer(), pos)
    }

    /// The uppermost tile among the layers with a role.
    pub fn tile(&self, floor: Floor, role: Role, pos: TilePos) -> Option<&TileDef> {
        self.catalog.layers_with(role).rev().find_map(|layer| self.on_layer(floor, layer, pos))
    }

    pub fn is_indoor(&self, floor: Floor, pos: TilePos) -> bool {
        self.ground(floor, pos).is_some_and(|ground| ground.indoor)
    }

    /// Whether there is a wall of a storey's height, or a door or window in one.
    pub fn is_walled(&self, floor: Floor, pos: TilePos) -> bool {
        self.tile(floor, Role::Wall, pos).is_some_and(|wall| !wall.low)
    }

    /// Puts a tile on its own layer. A tile that the project does not define is left out.
    pub fn put(&mut self, floor: Floor, pos: TilePos, key: &str) {
        self.put_turned(floor, pos, key, Orientation::UPRIGHT);
    }

    pub fn put_turned(&mut self, floor: Floor, pos: TilePos, key: &str, orientation: Orientation) {
        let Some(tile) = self.catalog.tile_by_key(key) else { return };
        let orientation = if tile.upright { Orientation::UPRIGHT } else { orientation };
        let layer = tile.layer.clone();
        let cell = Cell::Tile { key: tile.key.clone(), orientation, pin: None };
        self.set(floor, &layer, pos, Some(cell));
    }

    /// Puts a tile on a layer with a role: in place of the uppermost such tile, or else on its default layer, or if that
    /// has another role, on the lowest that has this one.
    pub fn put_as(&mut self, role: Role, floor: Floor, pos: TilePos, key: &str, orientation: Orientation) {
        let catalog = self.catalog.clone();
        let Some(tile) = catalog.tile_by_key(key) else { return };
        let layers = || catalog.layers_with(role);
        let taken = layers().rfind(|&layer| self.on_layer(floor, layer, pos).is_some());
        let own = layers().find(|&layer| catalog.layers()[layer].id == tile.layer);
        let layer = taken.or(own).or(layers().next()).map_or(&tile.layer, |layer| &catalog.layers()[layer].id);
        self.set(floor, layer, pos, Some(turned(&catalog, &Cell::tile(tile.key.clone()), orientation)));
    }

    /// Empties a cell on every layer with one of some roles.
    pub fn remove(&mut self, floor: Floor, pos: TilePos, roles: &[Role]) {
        let Some(storey) = self.content.floors.get_mut(&floor) else { return };
        for layer in self.catalog.layers().iter().filter(|layer| roles.contains(&layer.role)) {
            storey.layers.get_mut(&layer.id).into_iter().for_each(|grid| grid.set(pos, None));
        }
    }

    /// Empties a cell of everything but its pipes and cables.
    pub fn clear(&mut self, floor: Floor, pos: TilePos) {
        self.remove(floor, pos, &[Role::Ground, Role::Wall, Role::Object, Role::Overhead, Role::Roof]);
    }

    /// Adds an entity, if the project defines its type.
    pub fn add_entity(&mut self, floor: Floor, entity: Entity) {
        if self.catalog.entity_type(entity.type_key.as_str()).is_some() {
            let storey = self.content.floors.entry(floor).or_default();
            Arc::make_mut(&mut storey.entities).insert(EntityId::from_bits(random_bits()), entity);
        }
    }
}

/// The tiles on which two grids differ.
pub fn differing<T: Clone + Eq>(before: &Grid<T>, after: &Grid<T>) -> Vec<TilePos> {
    let near = before.differences(after).into_iter().flat_map(TileRect::tiles);
    near.filter(|&pos| before.get(pos) != after.get(pos)).collect()
}

/// Pairs up the layers of two contents, floor by floor.
pub fn layer_pairs<'a>(before: &'a Content, after: &'a Content) -> Vec<(Floor, &'a Key, [Grid<Cell>; 2])> {
    let layers = |content: &'a Content| {
        content
            .floors
            .iter()
            .flat_map(|(&floor, storey): (_, &'a Storey)| storey.layers.keys().map(move |layer| (floor, layer)))
    };
    let grid = |content: &Content, floor, layer| Some(content.floors.get(&floor)?.layers.get::<Key>(layer)?.clone());
    let all: BTreeSet<_> = layers(before).chain(layers(after)).collect();
    let pair =
        |(floor, layer)| (floor, layer, [before, after].map(|content| grid(content, floor, layer).unwrap_or_default()));
    all.into_iter().map(pair).collect()
}

impl Surface<'_> {
    /// The world's floor that the surface's own floor 0 lies on.
    pub fn base_floor(self) -> Floor {
        self.scope.map_or(Floor::STREET, |scope| scope.floor)
    }

    /// The tiles and heights that are stored in an area, on every floor.
    pub fn read(self, world: &World, runs: &[TileRect]) -> Outcome<WorkArea> {
        let mut work_area = WorkArea::new(world.catalog());
        let base = self.base_floor();
        for ((holder, _), cells) in (Self { floor: base, ..self }).sort(world, runs, false)? {
            let Some(content) = store::content(world, holder)? else { continue };
            for &(local, pos, _) in &cells {
                work_area.content.heights.set(pos, content.heights.get(local).copied());
            }
            for (floor, storey) in &content.floors {
                let Some(floor) = floor.offset(base.number()) else { continue };
                for (layer, grid) in &storey.layers {
                    for (cell, pos, placed) in
                        cells.iter().filter_map(|&(local, pos, placed)| Some((grid.get(local)?, pos, placed)))
                    {
                        work_area.set(floor, layer, pos, Some(turned(&work_area.catalog, cell, placed)));
                    }
                }
            }
        }
        Ok(work_area)
    }

    /// Stores the tiles and heights in which `after` differs from `before`.
    pub fn write(self, world: &mut World, before: &Content, after: &Content) -> Outcome {
        let catalog = world.catalog().clone();
        let runs = |tiles: Vec<TilePos>| tiles.into_iter().map(TileRect::single).collect::<Vec<_>>();
        for (floor, layer, [old, new]) in layer_pairs(before, after) {
            for ((holder, floor), cells) in (Self { floor, ..self }).sort(world, &runs(differing(&old, &new)), false)? {
                store::change_storey(world, holder, floor, |storey| {
                    let grid = storey.layers.entry(layer.clone()).or_default();
                    for (local, pos, placed) in cells {
                        grid.set(local, new.get(pos).map(|cell| turned(&catalog, cell, placed.inverse())));
                    }
                })?;
            }
        }
        let heights = runs(differing(&before.heights, &after.heights));
        for ((holder, _), cells) in (Self { floor: self.base_floor(), ..self }).sort(world, &heights, false)? {
            store::change_content(world, holder, |content| {
                cells
                    .into_iter()
                    .for_each(|(local, pos, _)| content.heights.set(local, after.heights.get(pos).copied()))
            })?;
        }
        Ok(())
    }

    pub fn rework<T>(
        self,
        world: &mut World,
        runs: &[TileRect],
        change: impl FnOnce(&mut WorkArea) -> Outcome<T>,
    ) -> Outcome<T> {
        let before = self.read(world, runs)?;
        let mut after = before.clone();
        let value = change(&mut after)?;
        self.write(world, &before.content, &after.content)?;
        Ok(value)
    }
}

/// A tile whose art ignores turning is stored upright, so that equal cells stay equal.
pub fn turned(catalog: &Catalog, cell: &Cell, by: Orientation) -> Cell {
    let is_upright = || cell.key().and_then(|key| catalog.tile_by_key(key.as_str())).is_some_and(|tile| tile.upright);
    if by == Orientation::UPRIGHT || is_upright() { cell.clone() } else { cell.oriented(by) }
}

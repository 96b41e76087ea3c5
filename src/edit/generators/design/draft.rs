//! A building while it is drawn. A style's tile goes on a layer that suits its part, whatever its own default layer is.

use std::sync::Arc;

use fastrand::Rng;
use rustc_hash::FxHashSet;

use crate::edit::primitives::store;
use crate::edit::primitives::work_area::{WorkArea, turned};
use crate::world::{
    BuildingStyle, Catalog, Cell, Content, Floor, Key, Orientation, References, Role, Style, TilePos, TileRect, World,
};

pub struct Draft {
    pub work_area: WorkArea,
    pub rng: Rng,
    /// What the style asks for and the building lacks, each as a sentence.
    pub left_out: Vec<String>,
    /// The tiles that furniture must leave clear: stairs, and those beside stairs and doors.
    pub ways: FxHashSet<(Floor, TilePos)>,
}

impl Draft {
    /// Also gives the style without whatever the project no longer defines.
    pub fn new(world: &World, style: &BuildingStyle, seed: u64) -> (Self, BuildingStyle) {
        let work_area = WorkArea::new(world.catalog());
        let mut draft = Self { work_area, rng: Rng::with_seed(seed), left_out: Vec::new(), ways: FxHashSet::default() };
        let mut style = style.clone();
        style.references(&mut References(&mut |reference| {
            if !world.defines(&reference) {
                draft.note(format!("{} is left out, because the project no longer has it", reference.key));
                return None;
            }
            Some(reference.key)
        }));
        (draft, style)
    }

    pub fn catalog(&self) -> Arc<Catalog> {
        self.work_area.catalog.clone()
    }

    pub fn note(&mut self, sentence: impl ToString) {
        let sentence = sentence.to_string();
        if !self.left_out.contains(&sentence) {
            self.left_out.push(sentence);
        }
    }

    pub fn pick<'a, T>(&mut self, options: &'a [T]) -> Option<&'a T> {
        options.get(self.rng.u32(..options.len().max(1) as u32) as usize)
    }

    pub fn keep_clear_round(&mut self, floor: Floor, pos: TilePos) {
        self.ways.extend([pos].into_iter().chain(pos.neighbours()).map(|near| (floor, near)));
    }

    /// The layer for a tile that plays a role. An object may stay on a layer of markings or overhead, as a rug does.
    fn layer_for(&self, role: Role, key: &Key) -> Option<Key> {
        let catalog = &self.work_area.catalog;
        let own = catalog.layer_index(catalog.tile_by_key(key.as_str())?.layer.as_str());
        let suits = |&layer: &usize| match (role, catalog.layers()[layer].role) {
            (Role::Object, Role::Ground) => layer != catalog.ground_layer(),
            (Role::Object, Role::Overhead) => true,
            (wanted, held) => wanted == held,
        };
        let layer = match role {
            Role::Ground => Some(catalog.ground_layer()),
            // One layer for all, so that a door takes its wall's place.
            Role::Wall => catalog.layers_with(role).next(),
            _ => own.filter(suits).or(catalog.layers_with(role).next()),
        };
        Some(catalog.layers()[layer.or(own)?].id.clone())
    }

    pub fn fill_with(&mut self, role: Role, floor: Floor, area: TileRect, cell: &Cell) {
        let Some(layer) = cell.key().and_then(|key| self.layer_for(role, key)) else { return };
        let grid = self.work_area.content.floors.entry(floor).or_default().layers.entry(layer).or_default();
        for y in area.min.y..area.max.y {
            grid.set_run(TilePos::new(area.min.x, y), area.size().width, Some(cell.clone()));
        }
    }

    pub fn fill(&mut self, role: Role, floor: Floor, area: TileRect, key: &Key) {
        self.fill_with(role, floor, area, &Cell::tile(key.clone()));
    }

    pub fn put(&mut self, role: Role, floor: Floor, pos: TilePos, key: &Key) {
        self.fill(role, floor, TileRect::single(pos), key);
    }

    pub fn put_turned(&mut self, floor: Floor, pos: TilePos, key: &Key, orientation: Orientation) {
        let cell = turned(&self.work_area.catalog, &Cell::tile(key.clone()), orientation);
        self.fill_with(Role::Object, floor, TileRect::single(pos), &cell);
    }

    pub fn put_door(&mut self, floor: Floor, pos: TilePos, key: &Key) {
        self.put(Role::Wall, floor, pos, key);
        self.keep_clear_round(floor, pos);
    }

    /// Its content, and what was left out.
    pub fn finish(mut self) -> (Content, Vec<String>) {
        self.work_area.content.floors.values_mut().for_each(|storey| storey.id = store::new_storey().id);
        (self.work_area.content, self.left_out)
    }
}

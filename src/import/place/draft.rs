//! A map that is part of the way to being content.

use anyhow::Result;

use super::art::Art;
use super::identities::Identities;
use super::stack::{Cover, Stack};
use crate::import::model::{Layer, Map};
use crate::import::options::Assignment;
use crate::import::report::Notes;
use crate::world::{self, Cell, Content, Floor, Grid, Key, Role};

pub struct Draft<'m> {
    pub map: &'m Map,
    /// The layers to import, from the bottom up, each with where it goes.
    pub layers: Vec<(&'m Layer, &'m Assignment)>,
    pub art: Art<'m>,
    pub stack: &'m mut Stack,
    pub identities: Identities<'m>,
    pub content: Content,
    /// The layers that hold its tiles so far, from the bottom up.
    pub filled: Vec<(Floor, Key, Role)>,
    pub notes: Notes,
}

impl Draft<'_> {
    /// Puts cells over those put so far, on a layer of the project that is like `wanted`.
    ///
    /// The opaque tiles of a floor's first layer go on the ground itself, where they hide the generated scenery.
    pub fn put_layer(&mut self, floor: Floor, wanted: world::Layer, grid: Grid<Cell>) -> Result<()> {
        let role = wanted.role;
        if let Some(own) = self.stack.find(&wanted.name, role).filter(|_| self.art.is_native) {
            self.put_cells(floor, (own, role), grid);
            return Ok(());
        }
        let tilesets = &*self.art.tilesets;
        let mut cover = Cover { spreads: tilesets.overhangs(&grid) || self.map.is_ruled(&wanted.name), grid };
        let has = |is_opaque| cover.grid.samples().any(|(_, cell)| tilesets.is_opaque(cell) == is_opaque);
        if !cover.spreads
            && has(true)
            && let Some(ground) = self.stack.take_ground(floor, &wanted, &cover)
        {
            let part = |is_opaque| {
                cover.grid.mapped(|at, cell| (tilesets.is_opaque(cell) == is_opaque).then(|| (at, cell.clone())))
            };
            let (opaque, rest) =
                if has(false) { (part(true), part(false)) } else { (cover.grid.clone(), Grid::default()) };
            cover.grid = rest;
            self.put_cells(floor, (ground, role), opaque);
            if cover.grid.is_empty() {
                return Ok(());
            }
        }
        let layer = self.stack.choose(floor, wanted, cover.clone(), &mut self.notes)?;
        self.put_cells(floor, (layer, role), cover.grid);
        Ok(())
    }

    /// The cells of one of the filled layers, unless rules have taken them all.
    pub fn grid(&self, floor: Floor, layer: &Key) -> Option<&Grid<Cell>> {
        self.content.floors.get(&floor)?.layers.get(layer)
    }

    fn put_cells(&mut self, floor: Floor, (layer, role): (Key, Role), grid: Grid<Cell>) {
        self.filled.push((floor, layer.clone(), role));
        self.art.tilesets.count_cells(&layer, &grid);
        match self.content.floors.entry(floor).or_default().layers.entry(layer).or_default() {
            held if held.is_empty() => *held = grid,
            held => grid.iter().for_each(|(at, cell)| held.set(at, Some(cell.clone()))),
        }
    }
}

//! Changing what a tile means, or its art.

use crate::edit::command::changes::{editing, overwrite};
use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::keys;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::{definitions, sheets};
use crate::world::{Animation, AutoTile, Border, Colour, Feature, Joins, Key, Light, Origin, Spill, TileDef};
use crate::world::{CollisionShape, TilePos};

editing! {
    pub struct EditTile {
        tile: Key,
        /// A cell that the tile has taken for its art. An unused tile that was only that cell is deleted.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        takes_cell: Option<Origin>,
    }
    sets TileDef {
        name: String,
        group: String,
        layer: Key,
        colour: Colour,
        art: Vec<Origin>,
        size: Option<(u32, u32)>,
        offset: (i32, i32),
        gap: u32,
        footprint: Vec<TilePos>,
        collision: Vec<CollisionShape>,
        upright: bool,
        animation: Option<Animation>,
        solid: bool,
        barriers: Vec<TilePos>,
        no_entry: Vec<TilePos>,
        no_exit: Vec<TilePos>,
        low: bool,
        indoor: bool,
        pitched: bool,
        landmark: Option<bool>,
        shadow_height: Option<f32>,
        feature: Option<Feature>,
        light: Option<Light>,
        weights: Vec<f32>,
        auto_tile: Option<AutoTile>,
        joins: Option<Joins>,
        spill: Option<Spill>,
        rim: Option<Border>,
        facade: Option<Origin>,
        glow: Option<Origin>,
    }
    except { key, layer_cells }
    with properties
}

impl Command for EditTile {
    fn run(&self, context: &mut Context) -> Outcome {
        let world = &mut context.world;
        keys::tile(world, &self.tile)?;
        self.layer.iter().try_for_each(|layer| keys::layer(world, layer).map(drop))?;
        match self.takes_cell {
            Some(cell) => sheets::assign(world, &self.tile, cell, |tile| self.set_fields(tile)),
            None => definitions::change_tile(world, &self.tile, |tile| self.set_fields(tile)),
        }
    }

    fn absorb(&mut self, next: &Self) -> bool {
        self.tile == next.tile && self.takes_cell.is_none() && self.layer.is_none() && overwrite(self, next)
    }
}

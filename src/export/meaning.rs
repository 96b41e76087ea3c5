//! What a cell of the atlas means to a game.

use glam::DVec2;
use serde_json::{Value as Json, json};

use super::collision;
use super::entities::beside;
use crate::world::{CollisionShape, Feature, Height, Orientation, Role, TileId, TilePos, Value, World};

/// What a cell of the atlas stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    /// A tile's own cell, with its variant if it has several.
    Tile(TileId, Option<u8>),
    /// A terrain transition, a roof edge, or the part of a tile's art that lies over a neighbour.
    Art,
    /// A later frame of the animated cell before it, or a gap. No map uses it.
    Frame,
    Height(Height),
    /// A clear cell, which marks where the footprint of large art blocks walking.
    Blocked,
}

impl Meaning {
    /// The names that [`Self::properties`] gives.
    const RESERVED: [&str; 9] =
        ["key", "solid", "barriers", "no_entry", "no_exit", "indoor", "feature", "variant", "height"];

    /// The properties that the designer gave its tile.
    pub fn custom_properties(self, world: &World) -> Vec<(String, &Value)> {
        let Self::Tile(id, _) = self else { return Vec::new() };
        beside(&Self::RESERVED, &world.catalog().tile(id).properties)
    }

    /// Its collision shapes in pixels, from a point given in tiles from its top-left. A solid tile that has none gets
    /// its whole cell. Large art keeps its own.
    pub fn shapes(self, world: &World, origin: DVec2) -> Vec<CollisionShape> {
        let catalog = world.catalog();
        let side = world.settings().tile_size;
        let corner = (0.0 - origin) * f64::from(side);
        let whole_cell = vec![CollisionShape::Rectangle(corner.x, corner.y, side.into(), side.into())];
        match self {
            Self::Blocked => whole_cell,
            Self::Tile(id, _) if catalog.large_extent(id).is_some() => Vec::new(),
            Self::Tile(id, _) if catalog.tile(id).solid && catalog.tile(id).collision.is_empty() => whole_cell,
            Self::Tile(id, _) => collision::in_pixels(catalog, id, Orientation::UPRIGHT, origin, side),
            _ => Vec::new(),
        }
    }

    /// Whether it is ground that someone can stand on, if nothing on another layer is in the way.
    pub fn is_open_ground(self, world: &World) -> bool {
        let Self::Tile(id, _) = self else { return false };
        let catalog = world.catalog();
        let tile = catalog.tile(id);
        let role = catalog.layer_index(tile.layer.as_str()).map(|layer| catalog.layers()[layer].role);
        role == Some(Role::Ground) && !tile.solid && tile.feature != Some(Feature::Sky)
    }

    /// What a game reads from a tile, by name.
    pub fn properties(self, world: &World) -> Vec<(&'static str, Json)> {
        match self {
            Self::Art | Self::Frame => Vec::new(),
            Self::Blocked => vec![("solid", json!(true))],
            Self::Height(height) => vec![("height", json!(height))],
            Self::Tile(id, variant) => {
                let tile = world.catalog().tile(id);
                let is_solid = tile.blocked_cells().contains(&TilePos::ZERO);
                let always = [("key", json!(tile.key)), ("solid", json!(is_solid)), ("indoor", json!(tile.indoor))];
                let feature = tile.feature.map(|feature| ("feature", json!(format!("{feature:?}").to_lowercase())));
                let closed = tile.closed_sides().into_iter().filter(|(_, sides)| !sides.is_empty());
                let barriers = closed.map(|(property, sides)| {
                    let names = TilePos::STEPS.iter().zip(["north", "east", "south", "west"]);
                    let names = names.filter(|(side, _)| sides.contains(side)).map(|(_, name)| name);
                    (property, json!(Vec::from_iter(names).join(",")))
                });
                let variant = variant.map(|variant| ("variant", json!(variant)));
                always.into_iter().chain(barriers).chain(feature).chain(variant).collect()
            }
        }
    }
}

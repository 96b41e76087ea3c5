//! The tiles of an area.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use serde::Serialize;

use crate::world::{Chunk, DecorationRule, Floor, Key, LoadError, TilePos, TileRect, World};

/// The most tiles that are reported at once.
pub const MAX_TILES: u64 = 1 << 20;

#[derive(Serialize)]
pub struct TileReport<'a> {
    pub x: i32,
    pub y: i32,
    pub overmap: Key,
    pub height: i32,
    pub walkable: bool,
    /// The large art whose footprint blocks it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blocked_by: Option<Blocker<'a>>,
    pub poi: Option<&'a str>,
    pub floors: Vec<FloorReport<'a>>,
}

#[derive(Serialize)]
pub struct Blocker<'a> {
    pub tile: &'a str,
    pub x: i32,
    pub y: i32,
}

#[derive(Serialize)]
pub struct FloorReport<'a> {
    pub floor: i32,
    #[serde(serialize_with = "as_map")]
    pub layers: Vec<(&'a str, &'a str)>,
    /// The name of the rule that put the tile there, for each layer that holds a decoration.
    #[serde(serialize_with = "as_map", skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<(&'a str, &'a str)>,
}

fn as_map<S: serde::Serializer>(layers: &[(&str, &str)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(layers.iter().copied())
}

fn report<'a>(world: &'a World, chunk: &Chunk, pos: TilePos) -> Result<TileReport<'a>, LoadError> {
    let catalog = world.catalog();
    let floors = chunk.floors().map(|(floor, tiles)| {
        let layers = catalog.layers().iter().enumerate();
        let layers = layers.filter_map(|(index, layer)| {
            Some((layer.name.as_str(), catalog.tile(tiles.tile(index, pos.local())?.id).key.as_str()))
        });
        let rules = catalog.layers().iter().enumerate().filter_map(|(index, layer)| {
            let rule = world.get::<DecorationRule>(tiles.rule_at(index, pos.local())?).ok()??;
            Some((layer.name.as_str(), rule.name.as_str()))
        });
        FloorReport { floor: floor.number(), rules: rules.collect(), layers: layers.collect() }
    });
    Ok(TileReport {
        x: pos.x,
        y: pos.y,
        overmap: chunk.kind().clone(),
        height: chunk.height(pos.local()).steps(),
        walkable: chunk.is_walkable(Floor::STREET, pos.local()),
        blocked_by: chunk.blocker(Floor::STREET, pos.local()).map(|large| {
            let pivot = chunk.world_pos(large.pivot);
            Blocker { tile: catalog.tile(large.tile.id).key.as_str(), x: pivot.x, y: pivot.y }
        }),
        poi: world.poi_at(pos).filter(|(_, poi)| !poi.dynamic).map(|(_, poi)| world.poi_name(poi)).transpose()?,
        floors: floors.filter(|floor| !floor.layers.is_empty()).collect(),
    })
}

/// The `tiles` of `skywright inspect --json`, row by row.
pub fn tiles(world: &World, area: TileRect) -> Result<Vec<TileReport<'_>>, LoadError> {
    let area = TileRect::new(world.size().wrap(area.min), area.size());
    let mut chunks = HashMap::new();
    for pos in area.chunks() {
        if let Entry::Vacant(entry) = chunks.entry(world.size().wrap_chunk(pos)) {
            entry.insert(world.chunk(pos)?);
        }
    }
    area.tiles().map(|pos| world.size().wrap(pos)).map(|pos| report(world, &chunks[&pos.chunk()], pos)).collect()
}

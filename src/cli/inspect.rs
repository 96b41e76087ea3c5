//! `skywright inspect`

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;

use super::{output, source, usage};
use crate::qa::parse;
use crate::world::{Chunk, DecorationRule, Floor, TilePos, TileRect, World};

const MAX_TILES: u64 = 1 << 20;

#[derive(clap::Args)]
pub struct Arguments {
    /// A project or a bundle
    source: PathBuf,
    /// The north-west tile
    #[arg(long, value_name = "X,Y", value_parser = parse::tile, allow_hyphen_values = true)]
    at: TilePos,
    /// In tiles
    #[arg(long, value_name = "WxH", value_parser = parse::size, default_value = "1x1")]
    size: [u32; 2],
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    tiles: Vec<TileReport<'a>>,
}

#[derive(Serialize)]
struct TileReport<'a> {
    x: i32,
    y: i32,
    overmap: &'a str,
    height: i32,
    walkable: bool,
    /// The large art whose footprint blocks it.
    #[serde(skip_serializing_if = "Option::is_none")]
    blocked_by: Option<Blocker<'a>>,
    poi: Option<&'a str>,
    floors: Vec<FloorReport<'a>>,
}

#[derive(Serialize)]
struct Blocker<'a> {
    tile: &'a str,
    x: i32,
    y: i32,
}

#[derive(Serialize)]
struct FloorReport<'a> {
    floor: i32,
    #[serde(serialize_with = "as_map")]
    layers: Vec<(&'a str, &'a str)>,
    /// The name of the rule that put the tile there, for each layer that holds a decoration.
    #[serde(serialize_with = "as_map", skip_serializing_if = "Vec::is_empty")]
    rules: Vec<(&'a str, &'a str)>,
}

fn as_map<S: serde::Serializer>(layers: &[(&str, &str)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(layers.iter().copied())
}

fn report<'a>(world: &'a World, chunk: &'a Chunk, pos: TilePos) -> Result<TileReport<'a>> {
    let catalog = chunk.catalog();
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
        overmap: chunk.kind().as_str(),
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

fn in_words(tile: &TileReport) -> String {
    let walkable = if tile.walkable { "walkable" } else { "blocked" };
    let by =
        tile.blocked_by.as_ref().map(|Blocker { tile, x, y }| format!(" by {tile} at {x}, {y}")).unwrap_or_default();
    let poi = tile.poi.map(|name| format!(", in {name}")).unwrap_or_default();
    let floors = tile.floors.iter().map(|floor| {
        let in_words = |(layer, tile): &(&str, &str)| match floor.rules.iter().find(|(decorated, _)| decorated == layer)
        {
            Some((_, rule)) => format!("{layer} = {tile} (rule {rule:?})"),
            None => format!("{layer} = {tile}"),
        };
        let layers: Vec<_> = floor.layers.iter().map(in_words).collect();
        format!("\n  floor {}: {}", floor.floor, layers.join(", "))
    });
    format!(
        "{}, {}: {}, height {}, {walkable}{by}{poi}{}",
        tile.x,
        tile.y,
        tile.overmap,
        tile.height,
        floors.collect::<String>()
    )
}

pub fn run(arguments: Arguments) -> Result<()> {
    let [width, height] = arguments.size;
    if u64::from(width) * u64::from(height) > MAX_TILES {
        return Err(usage::error(&format!("--size covers more than the limit of {MAX_TILES} tiles")));
    }
    let world = source::open(&arguments.source)?;
    let area = TileRect::new(world.size().wrap(arguments.at), (width as i32, height as i32).into());
    let mut chunks = HashMap::new();
    for pos in area.chunks() {
        if let Entry::Vacant(entry) = chunks.entry(world.size().wrap_chunk(pos)) {
            entry.insert(world.chunk(pos)?);
        }
    }
    let tiles = area.tiles().map(|pos| world.size().wrap(pos)).map(|pos| report(&world, &chunks[&pos.chunk()], pos));
    let tiles = tiles.collect::<Result<Vec<_>>>()?;
    output::print(if arguments.json {
        serde_json::to_string(&Report { tiles })?
    } else {
        tiles.iter().map(in_words).collect::<Vec<_>>().join("\n")
    })
}

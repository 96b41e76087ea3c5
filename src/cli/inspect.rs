//! `skywright inspect`

use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;

use super::{output, source, usage};
use crate::json::tiles::{Blocker, MAX_TILES, TileReport, tiles};
use crate::qa::parse;
use crate::world::{TilePos, TileRect};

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
    let tiles = tiles(&world, TileRect::new(arguments.at, (width as i32, height as i32).into()))?;
    output::print(if arguments.json {
        serde_json::to_string(&Report { tiles })?
    } else {
        tiles.iter().map(in_words).collect::<Vec<_>>().join("\n")
    })
}

//! `skywright info`

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use super::{output, source};
use crate::world::Census;

#[derive(clap::Args)]
pub struct Arguments {
    /// A project or a bundle
    source: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let world = source::open(&arguments.source)?;
    let header = world.header();
    let census = Census::of(&world)?;
    let size = header.size;
    let start = header.size.wrap(header.start);
    let mut pois = world
        .pois()
        .map(|(_, poi)| Ok((world.poi_name(poi)?, size.wrap(poi.placement.at), poi)))
        .collect::<Result<Vec<_>>>()?;
    pois.sort_by_key(|&(name, at, _)| (name, at));

    if arguments.json {
        let pois = pois.iter().map(|(name, at, poi)| {
            json!({"name": name, "x": at.x, "y": at.y, "width": poi.size.width, "height": poi.size.height, "dynamic": poi.dynamic})
        });
        return output::print(json!({
            "name": header.name, "size": [size.width(), size.height()], "seed": header.seed, "start": [start.x, start.y],
            "tile_size": header.settings.tile_size, "prefabs": world.prefab_ids().count(), "buildings": census.buildings,
            "tallest_floors": census.tallest_floors, "entities": census.entities, "pois": pois.collect::<Vec<_>>(),
        }));
    }
    let mut lines = vec![
        header.name.clone(),
        format!("Size       {}×{} overmap tiles ({} tiles)", size.width(), size.height(), size.tiles()),
        format!("Seed       {}", header.seed),
        format!("Start      {start}"),
        format!("Prefabs    {}", world.prefab_ids().count()),
        format!("Buildings  {}", census.buildings),
        format!("Tallest    {} floors", census.tallest_floors),
        format!("Entities   {}", census.entities),
        format!("POIs       {}", pois.len()),
    ];
    lines.extend(pois.iter().map(|(name, at, poi)| {
        format!("  {name}: {} at {at}{}", poi.size, if poi.dynamic { ", dynamic" } else { "" })
    }));
    output::print(lines.join("\n"))
}

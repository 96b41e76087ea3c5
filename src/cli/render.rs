//! `skywright render`

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use super::{output, source, usage};
use crate::qa::{Camera, Conditions, Shot, ViewArguments, parse, png};
use crate::render::{Art, Still};
use crate::world::{Floor, PrefabId, TileRect, World};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("subject").required(true).args(["at", "region", "prefab"]))]
pub struct Arguments {
    /// A project or a bundle
    source: PathBuf,
    /// The picture to write. It may replace an earlier PNG, and nothing else
    #[arg(long, value_name = "PNG")]
    out: PathBuf,
    #[command(flatten)]
    view: ViewArguments,
    #[command(flatten)]
    conditions: Conditions,
    /// Draw these tiles flat, without relief
    #[arg(long, value_name = "X,Y,W,H", value_parser = parse::region, allow_hyphen_values = true, conflicts_with_all = ["at", "altitude", "mode", "heading", "Conditions"])]
    region: Option<TileRect>,
    /// Draw a prefab flat, by its name or id
    #[arg(long, value_name = "NAME", conflicts_with_all = ["at", "altitude", "mode", "heading", "Conditions"])]
    prefab: Option<String>,
    /// With --region or --prefab, draw this floor alone instead of all of them stacked
    #[arg(long, value_name = "N", value_parser = parse::floor, allow_hyphen_values = true, conflicts_with = "at")]
    floor: Option<Floor>,
    /// In pixels [default: 1280x720 for --at, else the art's own size]
    #[arg(long, value_name = "WxH", value_parser = parse::size)]
    size: Option<[u32; 2]>,
    /// Print a report of what was drawn
    #[arg(long)]
    json: bool,
}

fn find_prefab(world: &World, name: &str) -> Result<PrefabId> {
    let prefabs = world.prefab_ids().map(|id| Ok((id, world.prefab(id)?.name.as_str(), id)));
    crate::qa::names::find("prefab", name, prefabs.collect::<Result<_>>()?).map_err(anyhow::Error::msg)
}

pub fn run(arguments: Arguments) -> Result<()> {
    let view = arguments.view.view(&arguments.conditions).map_err(|message| usage::error(&message))?;
    let world = source::open(&arguments.source)?;
    let ([width, height], report) = if let Some(view) = view {
        let Shot { image, report } = Camera::new(&world, arguments.size.unwrap_or([1280, 720]))?.shoot(&view)?;
        png::save(&image, &arguments.out)?;
        (image.dimensions().into(), report)
    } else {
        let prefab = arguments.prefab.as_deref().map(|name| find_prefab(&world, name)).transpose()?;
        let area = match prefab {
            Some(prefab) => world.prefab_extent(prefab)?,
            None => arguments.region.unwrap_or_default(),
        };
        let still = Still { area, prefab, floor: arguments.floor, size: arguments.size, clock: arguments.view.clock() };
        let bar = output::progress(area.chunks().count());
        let art = Art::load(&world);
        art.verify()?;
        let size = still.pixel_size(&world)?;
        png::save_rows(size, &arguments.out, |pixels| {
            still.draw_rows(&world, &art, || bar.inc(1), |row| Ok(pixels.write_all(row)?))
        })?;
        (size, json!({"width": size[0], "height": size[1]}))
    };
    output::print(if arguments.json {
        report.to_string()
    } else {
        format!("Wrote {} ({width}×{height})", arguments.out.display())
    })
}

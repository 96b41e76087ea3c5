//! `skywright render`

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use serde_json::{Value, json};

use super::{output, source, usage};
use crate::qa::estimate::target_named;
use crate::qa::{Camera, Conditions, Shot, ViewArguments, parse, png};
use crate::render::{Art, Still};
use crate::scene::View;
use crate::world::{Floor, PrefabId, TileRect, World};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("subject").required(true).args(["at", "region", "prefab", "bookmark"]))]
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
    /// Draw a bookmark's view, by its name or id
    #[arg(long, value_name = "NAME", conflicts_with_all = ["at", "altitude", "mode", "heading", "clock", "floor", "Conditions"])]
    bookmark: Option<String>,
    /// Use the screen and the limit of one of the project's targets
    #[arg(long, value_name = "NAME", conflicts_with_all = ["size", "region", "prefab"])]
    target: Option<String>,
    /// With --region or --prefab, draw this floor alone instead of all of them stacked
    #[arg(long, value_name = "N", value_parser = parse::floor, allow_hyphen_values = true, conflicts_with = "at")]
    floor: Option<Floor>,
    /// In pixels [default: 1280x720 for --at, a bookmark's own, else the art's own size]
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

/// Draws the depth view. `size` is that of the picture unless the arguments give another.
fn shoot(arguments: &Arguments, world: &World, view: &View, size: Option<[u32; 2]>) -> Result<([u32; 2], Value)> {
    let target = arguments.target.as_deref().map(|name| target_named(world.settings(), name)).transpose()?;
    let size = target.map(|target| target.screen.into()).or(arguments.size).or(size).unwrap_or([1280, 720]);
    let mut camera = Camera::new(world, size)?;
    camera.limit_ms = target.map_or(camera.limit_ms, |target| target.limit_ms);
    let Shot { image, report } = camera.shoot(view)?;
    png::save(&image, &arguments.out)?;
    Ok((size, report))
}

fn shoot_bookmark(arguments: &Arguments, world: &World, name: &str) -> Result<([u32; 2], Value)> {
    let bookmarks = world.bookmarks().map(|(id, bookmark)| (id, bookmark.name.as_str(), bookmark));
    let bookmark = crate::qa::names::find("bookmark", name, bookmarks.collect()).map_err(anyhow::Error::msg)?;
    let (view, size) = ViewArguments::read_sized(&bookmark.view)
        .map_err(|cause| anyhow!("the view of the bookmark {:?} cannot be read: {cause}", bookmark.name))?;
    let (size, mut report) = shoot(arguments, world, &view, size)?;
    report["bookmark"] =
        json!({"name": bookmark.name, "view": bookmark.view, "note": bookmark.note, "state": bookmark.state.name()});
    Ok((size, report))
}

pub fn run(arguments: Arguments) -> Result<()> {
    let view = arguments.view.view(&arguments.conditions).map_err(|message| usage::error(&message))?;
    let world = source::open(&arguments.source)?;
    let ([width, height], report) = if let Some(view) = view {
        shoot(&arguments, &world, &view, None)?
    } else if let Some(name) = &arguments.bookmark {
        shoot_bookmark(&arguments, &world, name)?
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

//! `skywright import`

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use super::{output, source, usage};
use crate::import::{Assignment, CollisionSource, Import, Options, Report, Target, formats};
use crate::progress::Progress;
use crate::project::Project;
use crate::qa::parse;
use crate::world::{Role, TilePos, World};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = format!("What to import: {}, or a folder of maps", formats::names_with_extensions()))]
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// A project folder or its world.ron
    #[arg(long, value_name = "PROJECT")]
    into: PathBuf,
    /// What to call the prefab or the tileset [default: the file's name]
    #[arg(long)]
    name: Option<String>,
    /// [default: prefab for a map, or ground with --at; placed for a world or an LDtk project; heights for a grey PNG, overmap for a colour one; tileset for an Aseprite file]
    #[arg(long = "as", value_enum, value_name = "WHAT")]
    target: Option<Target>,
    /// The north-west tile [default: where a map was exported from or else a clear place by the world's start, and 0,0 for a PNG]
    #[arg(long, value_name = "X,Y", value_parser = parse::tile, allow_hyphen_values = true)]
    at: Option<TilePos>,
    /// Put a layer on a floor, and give it a role: ground, wall, object, overhead, pipe, cable or roof. Repeat it for more
    #[arg(long, value_name = "NAME=FLOOR[:ROLE]", value_parser = assignment)]
    layer: Vec<Assignment>,
    /// What blocks walking, in place of what is proposed: shapes, layer:NAME, class:NAME, property:NAME[=VALUE], or none. Repeat it for more. Add boxes to make polygons block as rectangles
    #[arg(long, value_name = "SOURCE", value_parser = collision_source)]
    collision: Vec<Chosen>,
    /// Let an LDtk project's random rules roll again, so that all their tiles follow what you paint
    #[arg(long)]
    reroll: bool,
    /// Change maps and sheets that were imported before in place, keeping their instances and what was changed here
    #[arg(long)]
    update: bool,
    /// Say what it would make and lose, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Print the prefabs and the losses as JSON
    #[arg(long)]
    json: bool,
}

/// A source of collision, or none.
type Chosen = Option<CollisionSource>;

fn collision_source(text: &str) -> Result<Chosen, String> {
    (text != "none").then(|| text.parse()).transpose()
}

fn assignment(text: &str) -> Result<Assignment, String> {
    let (name, place) = text.rsplit_once('=').ok_or("write it like \"Upper walls=1:wall\"")?;
    let (floor, role) = place.split_once(':').map_or((place, None), |(floor, role)| (floor, Some(role)));
    let role = role.map(|role| {
        Role::named(role.trim()).ok_or(format!("a role is one of {}", Role::ALL.map(Role::name).join(", ")))
    });
    Ok(Assignment { name: name.into(), index: None, floor: parse::floor(floor)?, role: role.transpose()? })
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { files, into, name, target, at, layer: layers, collision, reroll, update, dry_run, json } =
        arguments;
    let collision = (!collision.is_empty()).then(|| collision.into_iter().flatten().collect());
    let options = Options { target, name, at, layers, collision, reroll, update };
    let turn = (!dry_run).then(|| source::take_turn(&into)).transpose()?;
    let progress = Progress::shown_by(output::progress(0));
    let import = Import::read_all(&files, &progress)?;
    if let Some(misuse) = import.misuse(&options) {
        return Err(usage::error(&format!("{misuse}: see --as, --at and --name")));
    }
    let apply = |project: &Project| {
        let mut world = project.world().clone();
        let is_repeat = !update && options.name.is_none() && import.imported_before(&world)?.1;
        import.apply_with(&mut world, &options, &progress).map(|report| (world, report, is_repeat))
    };
    let (world, report, is_repeat) = match turn {
        None => apply(&Project::open(&into)?)?,
        Some(turn) => {
            let (mut project, (world, report, is_repeat)) = turn.run(apply)?;
            source::save(&mut project, &world)?;
            (world, report, is_repeat)
        }
    };
    drop(progress);
    let text = if json {
        as_json(&world, &report, dry_run)?.to_string()
    } else {
        report.digest().iter().for_each(|line| output::message(format_args!("note: {line}")));
        if is_repeat && !report.prefabs.is_empty() {
            output::message(format_args!(
                "hint: Maps that were imported before get a second copy. --update changes the first instead"
            ));
        }
        let sources = Vec::from_iter(report.collision.iter().map(ToString::to_string)).join(", ");
        let blocks = if sources.is_empty() { sources } else { format!(". Collision: {sources}") };
        if dry_run { format!("{}{blocks}. Nothing was changed", report.foreseen()) } else { report.summary + &blocks }
    };
    if dry_run { output::print(text) } else { output::confirm(text) }
}

fn as_json(world: &World, report: &Report, dry_run: bool) -> Result<serde_json::Value> {
    let prefabs = report.prefabs.iter().map(|&id| Ok(&world.prefab(id)?.name)).collect::<Result<Vec<_>>>()?;
    let region = report.area.map(|area| [area.min.x, area.min.y, area.size().width, area.size().height]);
    Ok(json!({
        "prefabs": prefabs, "losses": report.losses(), "updated": report.updated, "region": region, "dry_run": dry_run,
        "placed": report.placed, "entities": report.entities, "new_tiles": report.new_tiles, "collision": report.collision,
    }))
}

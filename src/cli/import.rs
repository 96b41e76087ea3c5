//! `skywright import`

use std::path::PathBuf;

use anyhow::Result;

use super::{output, source, usage};
use crate::import::{Assignment, CollisionSource, Import, Options, Target, formats};
use crate::qa::parse;
use crate::world::{Role, TilePos};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = format!("What to import: {}", formats::names_with_extensions()))]
    file: PathBuf,
    /// A project folder or its world.ron
    #[arg(long, value_name = "PROJECT")]
    into: PathBuf,
    /// What to call the prefab or the tileset [default: the file's name]
    #[arg(long)]
    name: Option<String>,
    /// [default: prefab for a map, or ground with --at; heights for a grey PNG, overmap for a colour one; tileset for an Aseprite file]
    #[arg(long = "as", value_enum, value_name = "WHAT")]
    target: Option<Target>,
    /// The north-west tile [default: where a map was exported from or else the world's start, and 0,0 for a PNG]
    #[arg(long, value_name = "X,Y", value_parser = parse::tile, allow_hyphen_values = true)]
    at: Option<TilePos>,
    /// Put a layer on a floor, and give it a role: ground, wall, object, overhead, pipe, cable or roof. Repeat it for more
    #[arg(long, value_name = "NAME=FLOOR[:ROLE]", value_parser = assignment)]
    layer: Vec<Assignment>,
    /// What blocks walking, in place of what is proposed: shapes, layer:NAME, class:NAME, property:NAME[=VALUE], or none. Repeat it for more
    #[arg(long, value_name = "SOURCE", value_parser = collision_source)]
    collision: Vec<Chosen>,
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
    let Arguments { file, into, name, target, at, layer: layers, collision } = arguments;
    let turn = source::take_turn(&into)?;
    let import = Import::read(&file)?;
    let collision = (!collision.is_empty()).then(|| collision.into_iter().flatten().collect());
    let options = Options { target, name, at, layers, collision };
    let is_prefab = import.target(&options) == Target::Prefab;
    if is_prefab && options.at.is_some() {
        return Err(usage::error(
            "a prefab goes into the library and has no place: leave out --at, or use --as ground",
        ));
    }
    if !is_prefab && import.target(&options) != Target::Tileset && options.name.is_some() {
        return Err(usage::error(
            "only a prefab or a tileset has a name, and it has no place: leave out --name, or --at and --as",
        ));
    }
    let (mut project, (world, report)) = turn.run(|project| {
        let mut world = project.world().clone();
        import.apply(&mut world, &options).map(|report| (world, report))
    })?;
    source::save(&mut project, &world)?;
    drop(turn);
    report.notes.lines().iter().for_each(|line| output::message(format_args!("note: {line}")));
    output::confirm(report.summary)
}

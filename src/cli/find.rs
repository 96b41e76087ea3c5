//! `skywright find`

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use super::list::{Item, table};
use super::{output, source};
use crate::edit::command::context::Context;
use crate::edit::command::cursor::Cursor;
use crate::edit::command::definition::Definition;
use crate::edit::command::shape::Bounds;
use crate::edit::command::things::{Name, Thing};
use crate::edit::commands::Within;
use crate::edit::primitives::finding::{self, Found, Shown};
use crate::qa::parse;
use crate::world::{Key, TileRect};

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("what").required(true)))]
pub struct Arguments {
    /// A project or a bundle
    source: PathBuf,
    /// Find the instances of this prefab
    #[arg(long, value_name = "NAME", group = "what")]
    prefab: Option<String>,
    /// Find the cells, sprites, roofs and definitions that use this tile
    #[arg(long, value_name = "KEY", group = "what")]
    tile: Option<Key>,
    /// Find the entities of this type
    #[arg(long = "type", value_name = "KEY", group = "what")]
    type_key: Option<Key>,
    /// Look only at these tiles, and not inside the buildings on them
    #[arg(long, value_name = "X,Y,W,H", value_parser = parse::region, allow_hyphen_values = true)]
    region: Option<TileRect>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn item(found: Found) -> Item {
    let id = match &found.place {
        Some((_, Shown::Instance(path))) => Thing::Instance(path.clone()).to_string(),
        Some((_, Shown::Entity(entity))) => Thing::Entity(entity.clone()).to_string(),
        _ => String::new(),
    };
    let item = Item::new(id, &found.name);
    let item = item.with(json!({"inside": found.inside, "instances": found.instances, "count": found.count}));
    if let Some((spot, _)) = found.place { item.at(spot.at, spot.floor) } else { item }
}

pub fn run(arguments: Arguments) -> Result<()> {
    let mut context = Context::new(source::open(&arguments.source)?, Cursor::default());
    let within = arguments.region.map_or(Within::Everywhere, |region| {
        let (x, y, width, height) = Bounds(region).into();
        Within::Area(x, y, width, height)
    });
    let limit = within.limit(&mut context)?;
    let keyed = arguments.tile.map(Definition::Tile).or(arguments.type_key.map(Definition::EntityType));
    let wanted = keyed.unwrap_or(Definition::Prefab(Name(arguments.prefab.unwrap_or_default())));
    let found = finding::list(&context.world, &wanted.existing(&context.world)?, limit.as_ref())?;
    let items = Vec::from_iter(found.into_iter().map(item));
    if arguments.json {
        return output::print(json!({"items": items}));
    }
    output::print(table::of(&items, &["id", "name", "inside", "instances", "x", "y", "floor"]))
}

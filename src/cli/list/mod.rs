//! `skywright list`

mod definitions;
mod item;
mod placed;
mod saved;
pub mod table;

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

pub use self::item::Item;
use super::{output, source, usage};
use crate::qa::{names, parse};
use crate::world::{TileRect, World};

#[derive(clap::Args)]
pub struct Arguments {
    /// A project or a bundle
    source: PathBuf,
    /// What to list. A bundle has no districts, notes, references, stamps, presets or waivers
    #[arg(value_enum)]
    what: What,
    /// List only what touches these tiles. For prefabs, tiles and other definitions: those that are used there
    #[arg(long, value_name = "X,Y,W,H", value_parser = parse::region, allow_hyphen_values = true)]
    region: Option<TileRect>,
    /// List the entities or instances that this prefab itself holds, in its own tiles, even if it is not placed
    #[arg(long, value_name = "NAME", conflicts_with = "region")]
    prefab: Option<String>,
    /// Print JSON, which has more keys than the table
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum What {
    /// The prefabs in the library
    Prefabs,
    /// Prefab instances that stand on the world or directly in a POI
    Buildings,
    /// The buildings, and the prefab instances inside them
    Instances,
    /// Entities, once for each instance that holds them
    Entities,
    /// Points of interest
    Pois,
    /// Roads, paths, rivers and walls that are objects
    Roads,
    /// Areas that the district tool built
    Districts,
    /// The tiles in the palette
    Tiles,
    /// The tile layers, from the bottom up
    Layers,
    /// Notes pinned on the map, resolved or not
    Notes,
    /// Reference pictures
    References,
    /// Overmap objects, such as airships
    Objects,
    /// Flight paths
    Paths,
    /// Saved views
    Bookmarks,
    /// Saved stamps
    Stamps,
    /// Kinds of overmap tile
    Kinds,
    /// Entity types
    Types,
    /// Sheets of art
    Tilesets,
    /// Decoration rules, in the order that they run
    Rules,
    /// Road, building and district styles
    Styles,
    /// Export presets
    Presets,
    /// Warnings that were accepted
    Waivers,
}

impl What {
    /// The keys that the table shows after `id` and `name`.
    fn columns(self) -> &'static str {
        match self {
            Self::Prefabs => "width height storeys instances tags",
            Self::Buildings | Self::Instances => "prefab x y floor width height turn",
            Self::Entities => "type x y floor",
            Self::Pois => "x y width height dynamic",
            Self::Districts => "style x y width height",
            Self::Tiles => "tileset layer solid",
            Self::Layers => "role hidden opacity",
            Self::Objects => "x y metres vessel",
            Self::Paths => "x y speed",
            Self::Bookmarks => "view",
            Self::Notes => "x y floor resolved",
            Self::References => "x y width height opacity locked hidden",
            Self::Stamps => "width height extent digit",
            Self::Kinds => "colour",
            Self::Types => "sprite zone flies",
            Self::Tilesets => "image tile_size tiles",
            Self::Rules => "source layer tiles chance off",
            Self::Styles => "kind",
            Self::Presets => "format out",
            Self::Waivers => "object reason",
            Self::Roads => "style x y width length curved",
        }
    }

    fn items(self, world: &World, region: Option<TileRect>) -> Result<Vec<Item>> {
        let mut items = match self {
            Self::Prefabs => return definitions::prefabs(world, region),
            Self::Tiles => return definitions::tiles(world, region),
            Self::Layers => return definitions::layers(world, region),
            Self::Kinds => return definitions::kinds(world, region),
            Self::Types => return definitions::types(world, region),
            Self::Tilesets => return definitions::tilesets(world, region),
            Self::Rules => return definitions::rules(world, region),
            Self::Stamps | Self::Styles | Self::Presets | Self::Waivers if region.is_some() => {
                return Err(usage::error(
                    "styles, stamps, presets and waivers have no place in the world: leave out --region",
                ));
            }
            Self::Stamps => saved::stamps(world),
            Self::Styles => return definitions::styles(world),
            Self::Presets => saved::presets(world),
            Self::Waivers => saved::waivers(world),
            Self::Notes => saved::notes(world),
            Self::References => saved::references(world),
            Self::Paths => saved::paths(world),
            Self::Bookmarks => saved::bookmarks(world),
            Self::Buildings => placed::buildings(world)?,
            Self::Instances => placed::instances(world)?,
            Self::Entities => placed::entities(world)?,
            Self::Pois => placed::pois(world)?,
            Self::Districts => placed::districts(world)?,
            Self::Objects => placed::objects(world)?,
            Self::Roads => placed::roads(world),
        };
        items.retain(|item| region.is_none_or(|region| item.touches(world, region)));
        Ok(Item::sorted(items))
    }

    fn items_in_prefab(self, world: &World, name: &str) -> Result<Vec<Item>> {
        let list = match self {
            Self::Entities => placed::entities_in_prefab,
            Self::Buildings | Self::Instances => placed::instances_in_prefab,
            _ => {
                return Err(usage::error(
                    "a prefab holds entities and instances: list one of those, or leave out --prefab",
                ));
            }
        };
        let prefabs = world.prefab_ids().map(|id| Ok(world.prefab(id).map(|prefab| (id, &*prefab.name, prefab))?));
        let prefab = names::find("prefab", name, prefabs.collect::<Result<_>>()?).map_err(anyhow::Error::msg)?;
        Ok(Item::sorted(list(world, prefab)?))
    }
}

pub fn run(arguments: Arguments) -> Result<()> {
    let world = source::open(&arguments.source)?;
    let items = match &arguments.prefab {
        Some(name) => arguments.what.items_in_prefab(&world, name)?,
        None => arguments.what.items(&world, arguments.region)?,
    };
    if arguments.json {
        return output::print(json!({"items": items}));
    }
    let columns: Vec<_> = ["id", "name"].into_iter().chain(arguments.what.columns().split_whitespace()).collect();
    output::print(table::of(&items, &columns))
}

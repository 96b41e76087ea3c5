//! The pages of the atlas as Tiled tilesets.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use glam::DVec2;
use serde_json::{Value as Json, json};

use super::objects::{custom_property, property};
use crate::export::atlas::{Atlas, BLEED, Index, Page};
use crate::export::entities::decimal;
use crate::export::folder::Folder;
use crate::export::meaning::Meaning;
use crate::export::tile_map::TileMap;
use crate::export::{animation, collision};
use crate::world::World;

/// What a tileset says of one cell, if anything.
fn tile(world: &World, atlas: &Atlas, index: Index, id: u32) -> Option<Json> {
    let meaning = atlas.meaning(index);
    let own = meaning.properties(world).into_iter().map(|(name, value)| property(name, value));
    let properties = Vec::from_iter(own.chain(meaning.custom_properties(world).into_iter().map(custom_property)));
    let weight = match meaning {
        Meaning::Tile(tile, variant) => world.catalog().tile(tile).weight(variant.unwrap_or(0).into()),
        _ => 1.0,
    };
    let fields = [
        ("properties", (!properties.is_empty()).then(|| json!(properties))),
        ("probability", (weight != 1.0).then(|| json!(decimal(weight)))),
        ("animation", atlas.animations.get(&index).map(|frames| animation::for_tiled(frames, id))),
        ("objectgroup", collision::for_tiled(&meaning.shapes(world, DVec2::ZERO))),
    ];
    let mut fields = fields.into_iter().filter_map(|(name, value)| Some((name, value?))).peekable();
    fields.peek()?;
    Some([("id", json!(id))].into_iter().chain(fields).collect())
}

/// `folder` leads from the file that holds it to the page's picture.
fn tileset(world: &World, atlas: &Atlas, page: &Page, folder: &str, described: impl Iterator<Item = Index>) -> Json {
    let tiles = described.filter_map(|index| tile(world, atlas, index, index.0 - page.cells.start));
    json!({
        "name": page.name, "image": format!("{folder}{}", page.file),
        "imagewidth": page.pixels[0], "imageheight": page.pixels[1], "tilewidth": atlas.side, "tileheight": atlas.side,
        "margin": BLEED, "spacing": 2 * BLEED, "columns": atlas.columns, "tilecount": atlas.columns * page.rows,
        "tiles": Json::from_iter(tiles),
    })
}

/// Writes a tileset beside each page that describes all its tiles. So one that is first painted in Tiled keeps its meaning.
pub fn write(world: &World, atlas: &Atlas, folder: &Folder) -> Result<()> {
    atlas.pages().try_for_each(|page| {
        let mut file = tileset(world, atlas, &page, "", page.cells.clone().map(Index));
        file["type"] = json!("tileset");
        file["version"] = json!("1.10");
        folder.put(&format!("{}.tsj", page.name), format!("{file}\n"))
    })
}

/// The pages that one map lists: the first, and each other that it uses.
pub struct Sheets<'a> {
    atlas: &'a Atlas,
    used: BTreeSet<Index>,
    /// By number, each with its first gid.
    pages: BTreeMap<u32, (Page, u32)>,
    pub next_gid: u32,
}

impl<'a> Sheets<'a> {
    pub fn of(atlas: &'a Atlas, map: &TileMap) -> Self {
        let cells = map.layers.values().chain([&map.heights]).flatten().flatten();
        let used: BTreeSet<_> = cells.map(|&(index, _)| index).collect();
        let is_used = |page: &Page| used.range(Index(page.cells.start)..Index(page.cells.end)).next().is_some();
        let mut next_gid = 1;
        let pages = atlas.pages().filter(|page| page.number == 0 || is_used(page)).map(|page| {
            let first_gid = next_gid;
            // Room for a full page, so that the later ones keep their gids as this one fills.
            next_gid += atlas.columns.pow(2);
            (page.number, (page, first_gid))
        });
        let pages = pages.collect();
        Self { atlas, used, pages, next_gid }
    }

    /// The number in the map of a cell that it uses.
    pub fn gid(&self, index: Index) -> u32 {
        let (page, first_gid) = &self.pages[&self.atlas.place(index)[0]];
        first_gid + index.0 - page.cells.start
    }

    /// They describe only the tiles that the map uses, which keeps it small.
    pub fn tilesets(&self, world: &World) -> impl Iterator<Item = Json> {
        self.pages.values().map(move |(page, first_gid)| {
            let used = self.used.range(Index(page.cells.start)..Index(page.cells.end)).copied();
            let mut tileset = tileset(world, self.atlas, page, "../", used);
            tileset["firstgid"] = json!(first_gid);
            tileset
        })
    }
}

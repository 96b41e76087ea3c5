//! Reading a Tiled map, and flattening its groups into one list of layers.

use std::cell::RefCell;
use std::io::{self, Cursor};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use glam::{IVec2, Vec2};
use tiled::LayerType;

use super::cells::{self, Block};
use super::node::Node;
use super::{Notes, properties};
use crate::world::{Floor, TilePos, TileRect, TileSize};

/// Tiles along a side of the largest world.
const MAX_SIDE: i32 = 32768;

pub enum Body {
    Tiles(Vec<Block>),
    Objects(Vec<tiled::ObjectData>),
}

/// What a layer takes from the groups round it.
#[derive(Clone, Copy)]
pub struct Look {
    pub floor: Floor,
    pub hidden: bool,
    pub opacity: f32,
    /// In pixels.
    pub shift: Vec2,
}

pub struct Layer {
    pub name: String,
    pub look: Look,
    /// Its `role` property.
    pub role: Option<String>,
    /// In our own export, the name of the project's layer that it came from.
    pub source: Option<String>,
    pub body: Body,
}

pub struct Map {
    /// Its tile layers are empty.
    pub tiled: tiled::Map,
    /// Of each of its tilesets.
    pub first_gids: Vec<u32>,
    /// Pixels of one cell.
    pub cell: IVec2,
    pub bounds: TileRect,
    pub layers: Vec<Layer>,
    pub notes: Notes,
}

/// Fills in or rewrites what Tiled allows and the crate does not.
fn adapt(node: &mut Node, is_in_template: bool, notes: &mut Notes) {
    let is_in_template = is_in_template || node.tag == "template";
    match (node.tag.as_str(), node.get("type")) {
        // A sheet is measured when it is read, as Tiled does.
        ("tileset", _) => {
            [("tilecount", 0), ("columns", 1)].into_iter().for_each(|(name, value)| node.set(name, value))
        }
        ("image", _) => ["width", "height"].into_iter().for_each(|name| node.set(name, 1)),
        ("map", _) => node.set("version", "1.10"),
        ("object", _) => {
            // A template's type would hide its object's class.
            node.attributes.remove("class").into_iter().for_each(|class| node.set("type", class));
            node.attributes.retain(|name, _| name != "template" || !is_in_template);
        }
        // The crate narrows a float to 32 bits, and keeps every digit of a file's name.
        ("property" | "item", Some("float" | "int")) => node.set("type", "file"),
        ("property" | "item", Some("file")) => node.set("type", "string"),
        ("property" | "item", Some("color")) if node.get("value").is_none_or(str::is_empty) => {
            node.set("type", "string")
        }
        _ => {}
    }
    if let Some(sets) = node.children.iter().position(|child| child.tag == "wangsets") {
        for set in node.children.remove(sets).children {
            notes.add("Terrain sets are left out, and their tiles kept", set.get("name").unwrap_or_default());
        }
    }
    node.children.iter_mut().for_each(|child| adapt(child, is_in_template, notes));
}

/// Takes the data out of every tile layer, and gives the layer its index as its id.
fn take_cells(node: &mut Node, is_infinite: bool, total: &mut i64, taken: &mut Vec<Vec<Block>>) -> Result<()> {
    if node.tag != "layer" {
        return node.children.iter_mut().try_for_each(|child| take_cells(child, is_infinite, total, taken));
    }
    let data = node.children.iter().position(|child| child.tag == "data").map(|index| node.children.remove(index));
    let blocks = data.map_or(Ok(Vec::new()), |data| cells::read(node, &data, is_infinite, total));
    node.set("id", taken.len());
    taken.push(blocks.with_context(|| format!("the layer {:?}", node.get("name").unwrap_or_default()))?);
    ["width", "height"].into_iter().for_each(|side| node.set(side, 0));
    Ok(())
}

struct Flattening<'a> {
    cells: Vec<Vec<Block>>,
    layers: Vec<Layer>,
    notes: &'a mut Notes,
}

impl Flattening<'_> {
    fn add(&mut self, layer: tiled::Layer, outer: Look) -> Result<()> {
        let (name, own) = (&layer.name, &layer.properties);
        let floor = properties::number(own, "floor").map_or(Ok(outer.floor), |floor| Floor::of_level(floor as i32));
        let look = Look {
            floor: floor.map_err(|cause| anyhow!("the layer {name:?}: {cause}"))?,
            hidden: outer.hidden || !layer.visible,
            opacity: outer.opacity * if layer.opacity >= 0.0 { layer.opacity.min(1.0) } else { 1.0 },
            shift: (outer.shift + Vec2::new(layer.offset_x, layer.offset_y))
                .max(Vec2::splat(-1e6))
                .min(Vec2::splat(1e6)),
        };
        for (is_lost, reason) in [
            (
                layer.tint_color.is_some_and(|tint| [tint.red, tint.green, tint.blue, tint.alpha] != [255; 4]),
                "Layers lose their tint",
            ),
            ([layer.parallax_x, layer.parallax_y] != [1.0; 2], "Layers lose their parallax factor"),
            (!matches!(layer.blend_mode.as_str(), "" | "normal"), "Layers lose their blend mode"),
            (!layer.user_type.is_empty(), "Layers lose their class"),
        ] {
            is_lost.then(|| self.notes.add(reason, name));
        }
        for property in own.keys().filter(|property| !["floor", "role", "layer"].contains(&property.as_str())) {
            self.notes.add("Properties of layers are left out", format!("{property} of {name}"));
        }
        let body = match layer.layer_type() {
            LayerType::Group(group) => return group.layers().try_for_each(|inner| self.add(inner, look)),
            LayerType::Image(_) => {
                self.notes.add("Image layers are left out", name);
                return Ok(());
            }
            LayerType::Objects(objects) => Body::Objects(objects.object_data().into()),
            LayerType::Tiles(_) => {
                Body::Tiles(self.cells.get_mut(layer.id() as usize).map(std::mem::take).unwrap_or_default())
            }
        };
        let [role, source] = ["role", "layer"].map(|name| properties::text(own, name).map(str::to_owned));
        self.layers.push(Layer { name: name.clone(), look, role, source, body });
        Ok(())
    }
}

/// The crate reads the map, and through us each tileset and template that it names.
fn load(path: &Path, root: Node, notes: &mut Notes) -> Result<tiled::Map> {
    let (root, notes) = (RefCell::new(Some(root)), RefCell::new(notes));
    let xml = |file: &Path| {
        let node = root.take().map_or_else(|| Node::read(file), Ok);
        let (mut node, mut xml) = (node.map_err(|error| io::Error::other(format!("{error:#}")))?, String::new());
        adapt(&mut node, false, &mut notes.borrow_mut());
        node.to_xml(&mut xml);
        Ok::<_, io::Error>(Cursor::new(xml))
    };
    tiled::Loader::with_reader(xml).load_tmx_map(path).map_err(|error| match error {
        tiled::Error::ResourceLoadingError { path, err } => anyhow!("{}: {err}", path.display()),
        error => anyhow!("{error}"),
    })
}

impl Map {
    pub fn read(path: &Path) -> Result<Self> {
        let (mut root, mut notes, mut cells) = (Node::read(path)?, Notes::default(), Vec::new());
        ensure!(root.tag == "map" && root.get("tilewidth").is_some(), "this is not a Tiled map");
        let orientation = root.get("orientation").unwrap_or("orthogonal").to_owned();
        ensure!(
            orientation == "orthogonal",
            "it is {orientation}, and only orthogonal maps fit Skywright's square grid"
        );
        root.set("orientation", orientation);
        let cell = IVec2::new(root.number("tilewidth")?, root.number("tileheight")?);
        ensure!(
            cell.min_element() >= 1 && (4..=256).contains(&cell.max_element()),
            "its tiles are {}×{} pixels, and must be from 4 to 256",
            cell.x,
            cell.y
        );
        let (is_infinite, stated) =
            (root.get("infinite") == Some("1"), TileSize::new(root.number("width")?, root.number("height")?));
        take_cells(&mut root, is_infinite, &mut 0, &mut cells)?;
        let painted = cells.iter().flatten().filter(|block| is_infinite && block.runs().next().is_some());
        let bounds = painted.map(|block| block.area).reduce(TileRect::union).unwrap_or(stated.rect());
        ensure!(
            !bounds.is_empty() && bounds.size().longest_side() <= MAX_SIDE,
            "it is {} tiles, and a side must be from 1 to {MAX_SIDE}",
            bounds.size()
        );
        let tilesets = root.children.iter().filter(|child| child.tag == "tileset");
        let first_gids = tilesets
            .map(|tileset| tileset.get("firstgid")?.parse().ok())
            .collect::<Option<_>>()
            .context("a tileset has no firstgid")?;

        let tiled = load(path, root, &mut notes)?;
        let mut flat = Flattening { cells, layers: Vec::new(), notes: &mut notes };
        let plain = Look { floor: Floor::STREET, hidden: false, opacity: 1.0, shift: Vec2::ZERO };
        tiled.layers().try_for_each(|layer| flat.add(layer, plain))?;
        let layers = flat.layers;
        if cell.x != cell.y {
            notes.add("Tiles are stretched to be square", format!("{}×{} pixels", cell.x, cell.y));
        }
        for (is_lost, what) in [
            (tiled.background_color.is_some(), "background colour"),
            (!tiled.user_type.is_empty(), "class"),
            (tiled.render_order != tiled::RenderOrder::RightDown, "render order"),
        ] {
            is_lost.then(|| notes.add("Settings of the map are left out", what));
        }
        Ok(Self { tiled, first_gids, cell, bounds, layers, notes })
    }

    /// Where in the world our own export came from.
    pub fn home(&self) -> Option<TilePos> {
        let [x, y] = ["world_x", "world_y"]
            .map(|name| Some(properties::number(&self.tiled.properties, name)?.clamp(-1e9, 1e9) as i32));
        Some(TilePos::new(x?, y?))
    }

    /// The index of the tileset that holds a tile, and the tile's id there.
    pub fn find(&self, gid: cells::Gid) -> Option<(usize, u32)> {
        let tilesets = self.first_gids.iter().enumerate().filter(|&(_, &first)| first <= gid.number());
        tilesets.max_by_key(|&(_, first)| first).map(|(index, first)| (index, gid.number() - first))
    }
}

//! A map's tree of layers and groups as one list.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::Path;

use anyhow::{Context, Result};
use glam::Vec2;

use super::cells;
use super::element::{Child, Element};
use super::objects::{self, Templates};
use super::tilesets::{Gids, Tilesets};
use crate::import::model::{Cells, Layer, LayerContent, Object, Properties, Property, TileRef};
use crate::import::report::Notes;
use crate::world::{Colour, Floor, Height, Role, TileRect};

/// The properties of a layer that have a meaning here. Skywright's export writes all three.
const KNOWN_PROPERTIES: [&str; 3] = ["floor", "role", "layer"];

/// The settings that a group hands down to its layers.
#[derive(Clone, Copy)]
struct Inherited {
    floor: Floor,
    hidden: bool,
    opacity: f32,
    offset: Vec2,
}

impl Inherited {
    const FROM_MAP: Self = Self { floor: Floor::STREET, hidden: false, opacity: 1.0, offset: Vec2::ZERO };

    /// These settings combined with a layer's own.
    fn with(self, layer: &dyn Element, properties: &Properties) -> Result<Self> {
        let floor = properties.get("floor").and_then(Property::number);
        let opacity = layer.float("opacity")?.filter(|&opacity| opacity >= 0.0).unwrap_or(1.0);
        let offset = Vec2::new(layer.float("offsetx")?.unwrap_or(0.0), layer.float("offsety")?.unwrap_or(0.0));
        Ok(Self {
            floor: floor.map_or(Ok(self.floor), |floor| Floor::of_level(floor as i32)).map_err(anyhow::Error::msg)?,
            hidden: self.hidden || layer.flag("visible")? == Some(false),
            opacity: self.opacity * opacity.min(1.0),
            offset: (self.offset + offset).max(Vec2::splat(-1e6)).min(Vec2::splat(1e6)),
        })
    }
}

#[derive(Default)]
pub struct Layers {
    pub layers: Vec<Layer>,
    /// The rectangle round the chunks that hold a tile.
    pub painted: Option<TileRect>,
    pub notes: Notes,
}

pub struct LayerReader<'a> {
    path: &'a Path,
    is_infinite: bool,
    tilesets: &'a mut Tilesets,
    gids: &'a Gids,
    templates: Templates,
    cell_count: i64,
    found: Layers,
}

impl<'a> LayerReader<'a> {
    pub fn new(path: &'a Path, is_infinite: bool, tilesets: &'a mut Tilesets, gids: &'a Gids) -> Self {
        Self {
            path,
            is_infinite,
            tilesets,
            gids,
            templates: Templates::default(),
            cell_count: 0,
            found: Layers::default(),
        }
    }

    pub fn read(mut self, map: &dyn Element) -> Result<Layers> {
        self.add_all(map, Inherited::FROM_MAP)?;
        Ok(self.found)
    }

    fn add_all(&mut self, group: &dyn Element, outer: Inherited) -> Result<()> {
        for layer in group.layers()? {
            let name = layer.name().unwrap_or_default();
            let settings = self.add(&*layer, &name, outer).with_context(|| format!("the layer {name:?}"))?;
            if layer.tag() == "group" {
                self.add_all(&*layer, settings)?;
            }
        }
        Ok(())
    }

    /// Returns the layer's settings, for a group to hand down.
    fn add(&mut self, element: &dyn Element, name: &str, outer: Inherited) -> Result<Inherited> {
        let properties = element.properties()?;
        let mut settings = outer.with(element, &properties)?;
        self.note_losses(element, name, &properties)?;
        let [role, exported_from] = ["role", "layer"].map(|name| properties.get(name).and_then(Property::text));
        let content = match (element.tag(), role) {
            ("layer", Some("height")) => LayerContent::Heights(self.heights(element)?),
            ("layer", _) => LayerContent::Tiles(self.tiles(element)?),
            ("objectgroup", _) => LayerContent::Objects(self.objects(element)?),
            _ => return Ok(settings),
        };
        if element.tag() == "objectgroup" && role == Some("entities") {
            // Skywright's export hides this layer only to keep Tiled's pins off the map.
            settings = Inherited { hidden: false, opacity: 1.0, ..settings };
        }
        self.found.layers.push(Layer {
            floor: settings.floor,
            hidden: settings.hidden,
            opacity: settings.opacity,
            offset: settings.offset,
            role: role.and_then(Role::named),
            exported_from: exported_from.map(str::to_owned),
            is_derived: role == Some("art"),
            ..Layer::new(name, content)
        });
        Ok(settings)
    }

    fn note_losses(&mut self, layer: &dyn Element, name: &str, properties: &Properties) -> Result<()> {
        let parallax = [layer.float("parallaxx")?, layer.float("parallaxy")?];
        let losses = [
            (layer.colour("tintcolor")?.is_some_and(|tint| tint != (Colour([255; 3]), 255)), "Layers lose their tint"),
            (parallax.into_iter().flatten().any(|factor| factor != 1.0), "Layers lose their parallax factor"),
            (!matches!(&*layer.attribute("mode").unwrap_or_default(), "" | "normal"), "Layers lose their blend mode"),
            (!layer.class().unwrap_or_default().is_empty(), "Layers lose their class"),
            (layer.tag() == "imagelayer", "Image layers are left out"),
        ];
        for (_, reason) in losses.into_iter().filter(|&(is_lost, _)| is_lost) {
            self.found.notes.add(reason, name);
        }
        for property in properties.keys().filter(|property| !KNOWN_PROPERTIES.contains(&property.as_str())) {
            self.found.notes.add("Properties of layers are left out", format!("{property} of {name}"));
        }
        Ok(())
    }

    fn tiles(&mut self, layer: &dyn Element) -> Result<Cells<TileRef>> {
        let blocks = cells::read(layer, self.is_infinite, &mut self.cell_count)?;
        let mut legend = HashMap::new();
        for block in &blocks {
            let mut gids = block.runs().map(|run| run.number).filter(|&gid| Gids::number(gid) != 0).peekable();
            if gids.peek().is_some() {
                self.found.painted = Some(self.found.painted.unwrap_or(block.area).union(block.area));
            }
            for gid in gids {
                if let Entry::Vacant(entry) = legend.entry(gid) {
                    let cause = || format!("it uses the tile {}, which is in no tileset", Gids::number(gid));
                    entry.insert(self.gids.tile(gid).with_context(cause)?);
                }
            }
        }
        Ok(Cells { blocks, legend })
    }

    /// Skywright's export paints heights with tiles that have a `height` property.
    fn heights(&mut self, layer: &dyn Element) -> Result<Cells<Height>> {
        let Cells { blocks, legend } = self.tiles(layer)?;
        let height = |(gid, tile): (u32, TileRef)| {
            let steps = self.tilesets.all[tile.tileset].tiles.get(&tile.id)?.properties.get("height")?.number()?;
            Some((gid, Height::clamped(steps as i32)))
        };
        Ok(Cells { blocks, legend: legend.into_iter().filter_map(height).collect() })
    }

    fn objects(&mut self, layer: &dyn Element) -> Result<Vec<Object>> {
        let object = |element: &Child| {
            let defaults = self.templates.defaults_for(&**element, self.path, self.tilesets)?;
            objects::read(&**element, self.gids, defaults)
        };
        layer.list("objects", "object")?.iter().map(object).collect()
    }
}

//! A map's tree of layers and groups as one list.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::Path;

use anyhow::{Context, Result};
use glam::{BVec2, Vec2};

use super::element::Element;
use super::gids::Gids;
use super::templates::Templates;
use super::tilesets::Tilesets;
use super::{cells, exported, objects};
use crate::import::model::{Cells, Image, Layer, LayerContent, Object, Properties, Property, TileRef};
use crate::import::report::Notes;
use crate::world::{Colour, Floor, Height, Role, TileRect};

const WHITE: Colour = Colour([255; 3]);

/// The settings that a group hands down to its layers.
#[derive(Clone)]
struct Inherited {
    floor: Floor,
    hidden: bool,
    opacity: f32,
    offset: Vec2,
    tint: Colour,
    parallax: Vec2,
    properties: Properties,
}

impl Inherited {
    const FROM_MAP: Self = Self {
        floor: Floor::STREET,
        hidden: false,
        opacity: 1.0,
        offset: Vec2::ZERO,
        tint: WHITE,
        parallax: Vec2::ONE,
        properties: Properties::new(),
    };

    /// These settings combined with a layer's own.
    fn with(&self, layer: &dyn Element, mut own: Properties) -> Result<Self> {
        let pair = |[x, y]: [&str; 2], usual| {
            anyhow::Ok(Vec2::new(layer.float(x)?.unwrap_or(usual), layer.float(y)?.unwrap_or(usual)))
        };
        let limited = |pair: Vec2| pair.max(Vec2::splat(-1e6)).min(Vec2::splat(1e6));
        let level = own.get("floor").and_then(Property::number).filter(|level| level.fract() == 0.0);
        let floor = level.and_then(|level| Floor::of_level(level as i32).ok());
        own.retain(|name, _| name != "floor" || floor.is_none());
        let opacity = layer.float("opacity")?.filter(|&opacity| opacity >= 0.0).unwrap_or(1.0);
        // Tiled ignores a tint that lacks its `#`.
        let is_read = layer.attribute("tintcolor").is_some_and(|text| text.starts_with('#'));
        let (tint, alpha) = layer.colour("tintcolor")?.filter(|_| is_read).unwrap_or((WHITE, 255));
        let mut offset = pair(["offsetx", "offsety"], 0.0)?;
        if layer.tag() == "imagelayer" && offset == Vec2::ZERO {
            // Before Tiled 0.15, these were its offset.
            offset = pair(["x", "y"], 0.0)?;
        }
        Ok(Self {
            floor: floor.unwrap_or(self.floor),
            hidden: self.hidden || layer.flag("visible")? == Some(false),
            opacity: self.opacity * opacity.min(1.0) * (f32::from(alpha) / 255.0),
            offset: limited(self.offset + offset),
            tint: Colour((self.tint.to_vec3() * tint.to_vec3() * 255.0).round().to_array().map(|level| level as u8)),
            parallax: limited(self.parallax * pair(["parallaxx", "parallaxy"], 1.0)?),
            properties: self.properties.clone().into_iter().chain(own).collect(),
        })
    }
}

/// The picture of an image layer, which can be laid only once the map's bounds are known.
pub struct Backdrop {
    pub layer: usize,
    pub image: Image,
    pub repeats: BVec2,
}

#[derive(Default)]
pub struct Layers {
    pub layers: Vec<Layer>,
    pub backdrops: Vec<Backdrop>,
    /// The rectangle round the chunks that hold a tile.
    pub painted: Option<TileRect>,
    pub notes: Notes,
}

/// Whether tile layers get their cells, or stay empty.
#[derive(Clone, Copy, PartialEq)]
pub enum Unpack {
    Cells,
    Nothing,
}

pub struct LayerReader<'a, 't> {
    path: &'a Path,
    is_infinite: bool,
    unpack: Unpack,
    tilesets: &'a mut Tilesets<'t>,
    gids: &'a Gids,
    templates: Templates,
    cell_count: i64,
    object_count: usize,
    found: Layers,
}

impl<'a, 't> LayerReader<'a, 't> {
    pub fn new(path: &'a Path, is_infinite: bool, tilesets: &'a mut Tilesets<'t>, gids: &'a Gids) -> Self {
        Self {
            path,
            is_infinite,
            unpack: Unpack::Cells,
            tilesets,
            gids,
            templates: Templates::default(),
            cell_count: 0,
            object_count: 0,
            found: Layers::default(),
        }
    }

    pub fn read(mut self, map: &dyn Element, unpack: Unpack) -> Result<Layers> {
        self.unpack = unpack;
        self.add_all(map, &Inherited::FROM_MAP)?;
        Ok(self.found)
    }

    fn add_all(&mut self, group: &dyn Element, outer: &Inherited) -> Result<()> {
        for layer in group.layers()? {
            let name = layer.name().unwrap_or_default();
            let cause = || format!("the layer {name:?}");
            let settings = layer.all_properties(self.tilesets.types).and_then(|own| outer.with(&*layer, own));
            let settings = settings.with_context(cause)?;
            if !matches!(&*layer.attribute("mode").unwrap_or_default(), "" | "normal") {
                self.found.notes.add("Layers lose their blend mode", &name);
            }
            if layer.tag() == "group" {
                self.add_all(&*layer, &settings)?;
            } else {
                self.add(&*layer, &name, settings).with_context(cause)?;
            }
        }
        Ok(())
    }

    fn add(&mut self, element: &dyn Element, name: &str, settings: Inherited) -> Result<()> {
        let Inherited { floor, mut hidden, opacity, offset, tint, parallax, mut properties } = settings;
        let role = properties.get("role").and_then(Property::text).and_then(Role::named);
        let [exported_role, mut exported_from] = ["role", "layer"].map(|name| {
            let stated = self.tilesets.has_own_page.then(|| properties.remove(name))??;
            stated.text().map(str::to_owned)
        });
        let content = match (element.tag(), exported_role.as_deref()) {
            ("layer", Some("height")) => LayerContent::Heights(self.heights(element)?),
            ("layer", _) => LayerContent::Tiles(self.tiles(element)?),
            ("objectgroup", _) => LayerContent::Objects(self.objects(element)?),
            ("imagelayer", _) => {
                let [across, down] =
                    [element.flag("repeatx")?, element.flag("repeaty")?].map(|flag| flag == Some(true));
                let layer = self.found.layers.len();
                let backdrop = |image| Backdrop { layer, image, repeats: BVec2::new(across, down) };
                self.found.backdrops.extend(element.image_beside(self.path)?.map(backdrop));
                LayerContent::Loose(Vec::new())
            }
            _ => return Ok(()),
        };
        if exported_role.as_deref() == Some("entities") {
            // Older exports hid this layer, only to keep Tiled's pins off the map.
            hidden = false;
            exported_from.get_or_insert_default();
        }
        self.found.layers.push(Layer {
            floor,
            hidden,
            opacity,
            offset,
            tint: Some(tint).filter(|&tint| tint != WHITE),
            parallax,
            properties,
            role,
            exported_from,
            is_derived: matches!(exported_role.as_deref(), Some("art" | "footprint")),
            ..Layer::new(name, content)
        });
        Ok(())
    }

    fn tiles(&mut self, layer: &dyn Element) -> Result<Cells<TileRef>> {
        let blocks = match self.unpack {
            Unpack::Cells => cells::read(layer, self.is_infinite, &mut self.cell_count)?,
            Unpack::Nothing => Vec::new(),
        };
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
        let mut found = Vec::new();
        for element in layer.list("objects", "object")? {
            let defaults = self.templates.defaults_for(&*element, self.path, self.tilesets)?;
            let mut object = objects::read(&*element, self.gids, self.tilesets.types, defaults)?;
            self.object_count += 1;
            if object.id == "0" {
                // Objects had no ids before Tiled 0.11.
                object.id = format!("#{}", self.object_count);
            }
            let Tilesets { has_own_page, all, .. } = &*self.tilesets;
            found.extend(if *has_own_page { exported::read_object(object, all) } else { Some(object) });
        }
        if layer.attribute("draworder").is_none_or(|order| order != "index") {
            found.sort_by(|a, b| a.position.y.total_cmp(&b.position.y));
        }
        Ok(found)
    }
}

//! `manifest.json`: what a game needs to know about the world besides its maps.

use std::collections::BTreeMap;

use anyhow::Result;
use serde_json::{Value as Json, json};

use super::collision;
use super::entities::{decimal, to_json_object};
use super::folder::Folder;
use super::large_art::LargePicture;
use crate::edit::primitives::library;
use crate::runtime::Footprint;
use crate::world::{CHUNK, ChunkPos, Floor, Lift, PlacementId, PrefabId, SkyPoint, TileRect, World};

const VERSION: u32 = 1;

/// One exported map file, and the tiles that it covers.
pub struct Part {
    pub area: TileRect,
    pub file: String,
    /// The floor of its first z-level, in a format that has no floors of its own.
    pub lowest_floor: Option<Floor>,
}

impl Part {
    fn to_json(&self) -> Json {
        let mut entry = with_area(self.area, json!({"file": self.file}));
        if let Some(floor) = self.lowest_floor {
            entry["lowest_floor"] = json!(floor);
        }
        entry
    }
}

#[derive(Default)]
pub struct Manifest {
    pub chunks: Vec<Part>,
    /// The maps of a prefab by itself.
    pub prefabs: BTreeMap<PrefabId, Vec<Part>>,
    /// The maps of a POI as it stands in the world.
    pub pois: BTreeMap<PlacementId, Vec<Part>>,
    pub footprints: Vec<Footprint>,
    /// The pictures that were written to `large/` and `sprites/`.
    pub pictures: Vec<LargePicture>,
}

/// A JSON object with a rectangle's x, y, width and height, and then the keys of `more`.
fn with_area(area: TileRect, more: Json) -> Json {
    let mut object =
        json!({"x": area.min.x, "y": area.min.y, "width": area.size().width, "height": area.size().height});
    object.as_object_mut().into_iter().zip(more.as_object()).for_each(|(all, more)| all.extend(more.clone()));
    object
}

fn maps(parts: Option<&Vec<Part>>) -> Json {
    parts.into_iter().flatten().map(Part::to_json).collect()
}

fn overmap(world: &World) -> Result<Json> {
    let kinds: Vec<_> = world.catalog().kinds().collect();
    let row = |y| {
        let index =
            |x| Ok(world.kind_at(ChunkPos::new(x, y)).map(|kind| kinds.iter().position(|&(id, ..)| id == kind))?);
        (0..world.size().width()).map(index).collect::<Result<Vec<_>>>()
    };
    let legend: Json =
        kinds.iter().map(|(_, key, kind)| json!({"key": key, "name": kind.name, "colour": kind.colour})).collect();
    Ok(json!({"kinds": legend, "rows": (0..world.size().height()).map(row).collect::<Result<Vec<_>>>()?}))
}

/// The custom properties of tiles, layers and instances, for those that have any.
fn custom_properties(world: &World) -> Result<Json> {
    let catalog = world.catalog();
    let tiles = catalog.tiles().map(|(_, tile)| tile).filter(|tile| !tile.properties.is_empty());
    let tiles = tiles.map(|tile| json!({"key": tile.key, "properties": to_json_object(&tile.properties)}));
    let layers = catalog.layers().iter().filter(|layer| !layer.properties.is_empty());
    let layers = layers
        .map(|layer| json!({"id": layer.id, "name": layer.name, "properties": to_json_object(&layer.properties)}));
    let instances = library::all_instances(world)?.into_iter().filter(|instance| !instance.is_poi).filter_map(|instance| {
        let properties = Some(instance.values()).filter(|values| !values.is_empty())?;
        let id = Vec::from_iter(instance.path.iter().map(PlacementId::to_string)).join("/");
        Some(with_area(TileRect::new(world.size().wrap(instance.rect.min), instance.rect.size()), json!({
            "id": id, "name": instance.name(), "floor": instance.floor, "properties": to_json_object(&properties),
        })))
    });
    Ok(
        json!({"tiles": Json::from_iter(tiles), "layers": Json::from_iter(layers), "instances": Json::from_iter(instances)}),
    )
}

/// One entry of a list to a line, so that it reads and diffs well.
pub fn print(value: &Json, indent: &str) -> String {
    let inner = format!("{indent}  ");
    let block = |open, lines: Vec<String>, close| {
        format!("{open}\n{inner}{}\n{indent}{close}", lines.join(&format!(",\n{inner}")))
    };
    match value {
        Json::Object(fields) if !fields.is_empty() => block(
            '{',
            fields.iter().map(|(name, value)| format!("{}: {}", json!(name), print(value, &inner))).collect(),
            '}',
        ),
        Json::Array(entries) if entries.first().is_some_and(|first| first.is_object() || first.is_array()) => {
            block('[', entries.iter().map(Json::to_string).collect(), ']')
        }
        _ => value.to_string(),
    }
}

impl Manifest {
    pub fn add_chunks(&mut self, chunks: Vec<(Vec<Part>, Vec<Footprint>)>) {
        for (parts, footprints) in chunks {
            self.chunks.extend(parts);
            self.footprints.extend(footprints);
        }
    }

    pub fn write(&self, world: &World, folder: &Folder) -> Result<()> {
        let header = world.header();
        let size = world.size();
        let chunks = self.chunks.iter().map(|part| {
            let mut entry = part.to_json();
            entry["chunk"] = json!(size.wrap_chunk(part.area.min.chunk()));
            entry
        });
        let pois = world.pois().map(|(id, poi)| {
            let prefab = world.prefab(poi.placement.prefab)?;
            let placement = &poi.placement;
            let properties = prefab.properties.iter().chain(&placement.properties);
            let own_maps = self.pois.get(&id).or(self.prefabs.get(&placement.prefab).filter(|_| poi.dynamic));
            Ok(with_area(poi.rect(), json!({
                "id": id, "name": world.poi_name(poi)?, "dynamic": poi.dynamic, "orientation": placement.orientation,
                "properties": to_json_object(properties),
                "maps": maps(own_maps),
            })))
        });
        let stop = |point: &SkyPoint| json!([point.position().x, point.position().y, point.2]);
        let objects = world.objects().map(|(id, object)| {
            let vessel = object.vessel.and_then(|vessel| world.prefab(vessel).ok());
            json!({
                "id": id, "name": object.name, "x": object.at.position().x, "y": object.at.position().y,
                "metres": object.at.2, "radius": object.radius, "speed": object.speed,
                "lift": if object.lift == Lift::Gas { "gas" } else { "repulsors" },
                "charge": object.charge, "gas": object.gas, "route": Json::from_iter(object.route.iter().map(stop)),
                "properties": to_json_object(vessel.into_iter().flat_map(|vessel| &vessel.properties)),
                "maps": maps(object.vessel.and_then(|vessel| self.prefabs.get(&vessel))),
            })
        });
        let footprints = self.footprints.iter().map(|&Footprint { at, size, floors, colour }| {
            let metres = floors.number() as f32 * Floor::METRES;
            with_area(TileRect::new(at, size), json!({"floors": floors, "metres": metres, "colour": colour}))
        });
        let paths = world.flight_paths().map(|(id, path)| {
            let points = path.points.iter().map(|point| json!([point.0, point.1, decimal(point.2)]));
            json!({"id": id, "name": path.name, "speed": path.speed, "points": Json::from_iter(points)})
        });
        // Converted through text, because `json!` would widen 0.1 to 0.10000000149011612.
        let settings: Json = serde_json::from_str(&serde_json::to_string(world.settings())?)?;
        let manifest = json!({
            "version": VERSION, "name": header.name, "seed": header.seed, "size": size, "chunk_size": CHUNK,
            "tile_size": header.settings.tile_size, "floor_metres": Floor::METRES, "start": size.wrap(header.start),
            "settings": settings, "pois": pois.collect::<Result<Json>>()?, "objects": Json::from_iter(objects),
            "flight_paths": Json::from_iter(paths), "chunks": Json::from_iter(chunks),
            "footprints": Json::from_iter(footprints), "overmap": overmap(world)?,
            "properties": custom_properties(world)?, "tile_shapes": collision::for_manifest(world.catalog()),
        });
        folder.put("manifest.json", print(&manifest, "") + "\n")
    }
}

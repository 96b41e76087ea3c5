//! BYOND maps in the TGM layout: one for each POI and vessel, and for each covered chunk outside them.

pub mod type_paths;
mod values;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use anyhow::{Result, ensure};

use self::values::quoted;
use crate::export::coverage;
use crate::export::entities::MapEntity;
use crate::export::exporter::{Covers, Exporter, Output};
use crate::export::folder::Folder;
use crate::export::manifest::{Manifest, Part};
use crate::export::scene::Scene;
use crate::runtime::Footprint;
use crate::world::{
    Chunk, ChunkFloor, ChunkPos, Floor, Format, Key, LoadError, Orientation, TileId, TilePos, TileRect, TileSize,
    TypePaths, World,
};

pub const EXPORTER: Exporter = Exporter {
    format: Format::named("Dmm"),
    help: "A folder of BYOND maps",
    label: "BYOND",
    about: "A multi-z .dmm map for each POI and vessel, and for each chunk outside them.",
    covers: Covers::Chunks,
    output: Output::Folder { suffix: "-byond", write },
};

/// Map loaders recognise the TGM layout by this first line.
const HEADER: &str = "//MAP CONVERTED BY dmm2tgm.py THIS HEADER COMMENT PREVENTS RECONVERSION, DO NOT REMOVE";
const LETTERS: &[u8; 52] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const MAX_KEYS: usize = 65_530;
/// The longest side that games expect. A larger map is cut into parts of whole chunks.
const MAX_SIDE: i32 = 255;
const PART_SIDE: i32 = 224;

/// A type path with its edited variables.
fn atom(path: &str, variables: &BTreeMap<&str, String>) -> String {
    let lines: Vec<_> = variables.iter().map(|(name, value)| format!("\t{name} = {value}")).collect();
    if lines.is_empty() { path.into() } else { format!("{path}{{\n{}\n\t}}", lines.join(";\n")) }
}

/// The nearest of BYOND's four directions to a heading.
fn direction(degrees: f32) -> String {
    ["1", "4", "2", "8"][(degrees / 90.0).round().rem_euclid(4.0) as usize % 4].into()
}

fn movable(paths: &TypePaths, placed: &MapEntity, tile_size: u32) -> Option<String> {
    let entity = &placed.entity;
    let path = paths.entities.get(&entity.type_key).filter(|path| !path.is_empty())?;
    // BYOND's y grows north.
    let pixels = [("pixel_x", entity.offset.x), ("pixel_y", -entity.offset.y)]
        .map(|(name, tiles)| (name, (tiles * f64::from(tile_size)).round() as i32));
    let mut variables = BTreeMap::from([("dir", direction(entity.heading)), ("tag", quoted(&placed.id))]);
    variables.extend(pixels.into_iter().filter(|&(_, step)| step != 0).map(|(name, step)| (name, step.to_string())));
    variables.extend((!entity.name.is_empty()).then(|| ("name", quoted(&entity.name))));
    variables.extend(values::properties(entity).map(|list| ("properties", list)));
    Some(atom(path, &variables))
}

/// A cell's movables, then its uppermost turf, then its area.
fn entry(writer: &Writer, chunk: &Chunk, floor: Floor, local: TilePos, entities: &[String]) -> String {
    let paths = &writer.paths;
    let catalog = chunk.catalog();
    let tiles = chunk.floor(floor);
    let mut atoms = Vec::new();
    let mut turf = "/turf/template_noop".to_owned();
    for (layer, tile) in (0..catalog.layers().len()).filter_map(|layer| Some((layer, tiles?.tile(layer, local)?))) {
        let definition = catalog.tile(tile.id);
        let path = match writer.chosen.tiles.get(&definition.key) {
            Some(path) if path.is_empty() => continue,
            Some(path) => path.as_str(),
            None if tile.id == TileId::UNKNOWN => continue,
            None => {
                let is_roofing = tiles.and_then(|tiles| tiles.roofing(local)) == Some(tile.id);
                type_paths::default_on_layer(catalog, definition, layer, is_roofing)
            }
        };
        let is_turned = tile.orientation != Orientation::UPRIGHT && !definition.upright && !definition.joins_by_sides();
        let facing = is_turned.then(|| ("dir", direction(tile.orientation.heading(180.0))));
        let atom = atom(path, &facing.into_iter().collect());
        if path.split('/').nth(1) == Some("turf") { turf = atom } else { atoms.push(atom) }
    }
    let area = match tiles.is_some_and(|tiles| tiles.is_interior(local)) {
        true => paths.indoor_area.clone(),
        false if atoms.is_empty() && turf == "/turf/template_noop" => Some("/area/template_noop".into()),
        false => paths.outdoor_area.clone(),
    };
    atoms.into_iter().chain(entities.iter().cloned()).chain([turf]).chain(area).collect::<Vec<_>>().join(",\n")
}

/// A chunk also lists the floors of buildings just outside it, so only those with a tile in the area count.
fn floors_in(chunk: &Chunk, area: TileRect) -> impl Iterator<Item = Floor> {
    let has_a_tile = move |tiles: &ChunkFloor| {
        let mut layers = (0..chunk.catalog().layers().len()).filter(|&layer| tiles.uses(layer));
        layers.any(|layer| area.tiles().any(|at| tiles.tile(layer, at.local()).is_some()))
    };
    chunk.floors().filter(move |(_, tiles)| has_a_tile(tiles)).map(|(floor, _)| floor)
}

struct Writer<'a> {
    world: &'a World,
    /// The paths that the project has chosen.
    chosen: Arc<TypePaths>,
    /// Those, and a default for everything else.
    paths: TypePaths,
    folder: &'a Folder,
}

type Compose<'a> = &'a dyn Fn(ChunkPos) -> Result<Chunk, LoadError>;

impl Writer<'_> {
    /// The text of a map, and the floor of its first z-level.
    fn print(&self, area: TileRect, compose: Compose) -> Result<(String, Floor)> {
        let chunks = area.chunks().map(|pos| Ok((pos, compose(pos)?))).collect::<Result<BTreeMap<_, _>>>()?;
        let mut entities = BTreeMap::<_, Vec<_>>::new();
        for placed in chunks.iter().flat_map(|(pos, chunk)| MapEntity::all_in(self.world, chunk, pos.origin(), area)) {
            entities.entry((placed.floor, area.min + placed.entity.at)).or_default().extend(movable(
                &self.paths,
                &placed,
                self.world.settings().tile_size,
            ));
        }
        let mut floors: BTreeSet<_> = entities.keys().map(|&(floor, _)| floor).chain([Floor::STREET]).collect();
        floors.extend(chunks.iter().flat_map(|(pos, chunk)| floors_in(chunk, area.intersection(pos.rect()))));
        let [lowest, highest] = [floors.first(), floors.last()].map(|floor| floor.map_or(0, |floor| floor.number()));

        let mut entries = HashMap::new();
        let mut columns = Vec::new();
        for (floor, x) in (lowest..=highest).flat_map(|floor| (area.min.x..area.max.x).map(move |x| (floor, x))) {
            let cell = |y| {
                let floor = Floor::level(floor);
                let at = TilePos::new(x, y);
                let next = entries.len();
                let entities = entities.get(&(floor, at)).map_or(&[][..], Vec::as_slice);
                *entries.entry(entry(self, &chunks[&at.chunk()], floor, at.local(), entities)).or_insert(next)
            };
            columns
                .push(((x - area.min.x + 1, floor - lowest + 1), Vec::from_iter((area.min.y..area.max.y).map(cell))));
        }
        ensure!(entries.len() <= MAX_KEYS, "the map at {} has more than BYOND's {MAX_KEYS} different cells", area.min);
        let length = (1..=3).find(|&length| entries.len() <= LETTERS.len().pow(length)).unwrap_or(3);
        let key = |number: usize| -> String {
            (0..length)
                .rev()
                .map(|place| char::from(LETTERS[number / LETTERS.len().pow(place) % LETTERS.len()]))
                .collect()
        };
        let mut text = format!("{HEADER}\n");
        for (number, entry) in BTreeMap::from_iter(entries.into_iter().map(|(entry, number)| (number, entry))) {
            text += &format!("\"{}\" = (\n{entry})\n", key(number));
        }
        for ((x, z), cells) in columns {
            let rows = String::from_iter(cells.into_iter().map(|number| key(number) + "\n"));
            text += &format!("{}({x},1,{z}) = {{\"\n{rows}\"}}\n", if x == 1 { "\n" } else { "" });
        }
        Ok((text, Floor::level(lowest)))
    }

    fn write(&self, stem: &str, area: TileRect, compose: Compose) -> Result<Vec<Part>> {
        let side = if area.size().longest_side() > MAX_SIDE { PART_SIDE } else { MAX_SIDE };
        let count = TileSize::new((area.size().width + side - 1) / side, (area.size().height + side - 1) / side);
        let part = |step: TilePos| {
            let part = TileRect::new(area.min + step.scaled(side), TileSize::new(side, side)).intersection(area);
            let file = if part == area { format!("{stem}.dmm") } else { format!("{stem}_{}_{}.dmm", step.x, step.y) };
            let (text, lowest) = self.print(part, compose)?;
            self.folder.put(&file, text)?;
            Ok(Part { area: part, file, lowest_floor: Some(lowest) })
        };
        count.rect().tiles().map(part).collect()
    }
}

/// A file name that people can read and no other map has.
fn stem(folder: &str, name: &str, id: impl std::fmt::Display) -> String {
    format!("{folder}/{}_{id}", Key::unused(name, |_| false))
}

fn write(&Scene { world, areas, progress }: &Scene, folder: &Folder) -> Result<()> {
    let writer = Writer { world, chosen: world.type_paths(), paths: type_paths::resolved(world), folder };
    let mut manifest = Manifest::default();
    let chunks = progress.map(areas, |&area| {
        let chunk = world.chunk(area.min.chunk())?;
        let parts = match world.poi_at(area.min).filter(|(_, poi)| !poi.dynamic) {
            Some(_) => Vec::new(),
            None => writer.write(&coverage::stem(world, area), area, &|_| Ok(chunk.clone()))?,
        };
        Ok((parts, Footprint::of_buildings(&chunk, area)))
    })?;
    manifest.add_chunks(chunks);
    let is_covered = |rect| areas.iter().any(|&area| world.size().overlaps(rect, area));
    let pois: Vec<_> = world.pois().filter(|(_, poi)| poi.dynamic || is_covered(poi.rect())).collect();
    let pois = progress.map(&pois, |&(id, poi)| {
        let stem = stem("pois", world.poi_name(poi)?, id);
        Ok((id, writer.write(&stem, poi.rect(), &|pos| world.chunk_with_dynamic_pois(pos))?))
    })?;
    let vessels = Vec::from_iter(BTreeSet::from_iter(world.objects().filter_map(|(_, object)| object.vessel)));
    let vessels = progress.map(&vessels, |&id| {
        let prefab = world.prefab(id)?;
        Ok((
            id,
            writer.write(&stem("vessels", &prefab.name, id), prefab.size.rect(), &|pos| world.prefab_chunk(id, pos))?,
        ))
    })?;
    manifest.pois = pois.into_iter().collect();
    manifest.prefabs = vessels.into_iter().collect();
    folder.put("type_paths.json", serde_json::to_string_pretty(&writer.paths)? + "\n")?;
    manifest.write(world, folder)
}

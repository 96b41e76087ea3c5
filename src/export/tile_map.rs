//! Part of a world as a plain tile map: one cell of the atlas to each cell of each layer.
//!
//! A Skywright cell can show several pieces of art, and some art covers its neighbours. So each layer becomes one
//! layer of its tiles, and as many art-only layers under and over it as the picture needs. Large art stays whole, on
//! a layer over those.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use rayon::prelude::*;

use super::atlas::{Atlas, Index};
use super::coverage;
use super::entities::MapEntity;
use super::folder::Folder;
use super::large_art::LargePicture;
use super::manifest::{Manifest, Part};
use super::scene::Scene;
use crate::render::Art;
use crate::runtime::Footprint;
use crate::scene::{Piece, Roofs, pieces};
use crate::world::{Chunk, ChunkFloor, Floor, Layer, Orientation, Role, TileDef, TilePos, TileRect, Value, World};

pub type Cells = Vec<Option<(Index, Orientation)>>;
/// The large art that shows in a map, by the row and the column of its pivot, which may lie outside the map.
pub type LargeCells = BTreeMap<(i32, i32), LargePicture>;

/// Identifies a layer of an exported map. They sort in drawing order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct LayerId {
    pub floor: Floor,
    /// An index into the project's layers.
    pub layer: usize,
    /// 0 for the layer's tiles. Art-only layers count down from -1 under them, and up from 1 over them.
    pub depth: i32,
}

impl LayerId {
    /// The depth of the layer of large art.
    const LARGE: i32 = i32::MAX - 1;
    /// The depth of the layer that marks the cells which that art blocks.
    const FOOTPRINT: i32 = i32::MAX;

    pub fn source(self, world: &World) -> &Layer {
        &world.catalog().layers()[self.layer]
    }

    pub fn role(self, world: &World) -> &'static str {
        match self.depth {
            0 => self.source(world).role.name(),
            Self::FOOTPRINT => "footprint",
            _ => "art",
        }
    }

    /// What to add to the project layer's name, to name this one.
    pub fn suffix(self) -> String {
        match self.depth {
            0 => String::new(),
            Self::LARGE => " large".into(),
            Self::FOOTPRINT => " footprint".into(),
            ..0 => format!(" under {}", -self.depth),
            _ => format!(" over {}", self.depth),
        }
    }
}

pub struct TileMap {
    pub area: TileRect,
    /// True for a part of the world, and false for a prefab by itself.
    pub is_placed: bool,
    pub layers: BTreeMap<LayerId, Cells>,
    /// What the layers of large art hold. In `layers` they have no cells.
    pub large: BTreeMap<LayerId, LargeCells>,
    pub heights: Cells,
    pub entities: Vec<MapEntity>,
    /// For a prefab by itself, its custom properties.
    pub properties: BTreeMap<String, Value>,
    /// What it was made from, by the position of each chunk's corner.
    pub chunks: BTreeMap<TilePos, Chunk>,
}

impl TileMap {
    fn new(area: TileRect, is_placed: bool) -> Self {
        let heights = vec![None; (area.size().width * area.size().height) as usize];
        Self {
            area,
            is_placed,
            layers: BTreeMap::new(),
            large: BTreeMap::new(),
            heights,
            entities: Vec::new(),
            properties: BTreeMap::new(),
            chunks: BTreeMap::new(),
        }
    }

    fn index(&self, at: TilePos) -> usize {
        ((at.y - self.area.min.y) * self.area.size().width + at.x - self.area.min.x) as usize
    }

    /// The floors that hold anything, from the bottom up.
    pub fn floors(&self) -> BTreeSet<Floor> {
        self.layers.keys().map(|id| id.floor).chain(self.entities.iter().map(|placed| placed.floor)).collect()
    }

    /// Adds the chunk whose corner is at `origin`.
    fn add(&mut self, world: &World, atlas: &Atlas, whole: Chunk, origin: TilePos) {
        let chunk = &whole;
        let shown = self.area.moved(TilePos::ZERO - origin).intersection(Chunk::TILES);
        for local in shown.tiles() {
            let index = self.index(origin + local);
            self.heights[index] = Some((Atlas::height(chunk.height(local)), Orientation::UPRIGHT));
        }
        for (floor, tiles) in chunk.floors() {
            let has_roads = floor == Floor::STREET && chunk.road_art().is_some();
            for layer in (0..chunk.catalog().layers().len()).filter(|&layer| has_roads || tiles.uses(layer)) {
                let mut slices = slices(atlas, chunk, (floor, tiles), layer, shown);
                slices.sort_by_key(|slice| slice.local);
                for stack in slices.chunk_by(|a, b| a.local == b.local) {
                    let own = stack.iter().rposition(|slice| slice.is_own);
                    let index = self.index(origin + stack[0].local);
                    for (depth, slice) in (own.map_or(1, |own| -(own as i32))..).zip(stack) {
                        let cells = self.layers.entry(LayerId { floor, layer, depth });
                        cells.or_insert_with(|| vec![None; self.heights.len()])[index] = Some(slice.cell);
                    }
                }
            }
            self.add_large_art(atlas, chunk, (floor, tiles), origin);
        }
        self.entities.extend(MapEntity::all_in(world, chunk, origin, self.area));
        self.chunks.insert(origin, whole);
    }

    /// The pictures of its large art and of its entities. Some are listed twice.
    pub fn pictures(&self, world: &World) -> impl Iterator<Item = LargePicture> {
        let sprite = |piece| LargePicture::sprite(world.catalog(), piece, world.settings().tile_size);
        let sprites = self.entities.iter().filter_map(|placed| placed.piece).map(sprite);
        self.large.values().flat_map(|cells| cells.values().cloned()).chain(sprites)
    }

    fn add_large_art(&mut self, atlas: &Atlas, chunk: &Chunk, (floor, tiles): (Floor, &ChunkFloor), origin: TilePos) {
        let area = self.area;
        for large in tiles.large_tiles().iter().filter(|large| large.extent.moved(origin).intersects(area)) {
            let layer = |depth| LayerId { floor, layer: large.layer, depth };
            let at = origin + large.pivot - area.min;
            pieces(chunk, tiles, large.layer, large.pivot, |piece| {
                if let Some(picture) = atlas.large_picture(chunk.catalog(), piece) {
                    self.layers.entry(layer(LayerId::LARGE)).or_default();
                    self.large.entry(layer(LayerId::LARGE)).or_default().insert((at.y, at.x), picture);
                }
            });
            for cell in large.blocked_cells(chunk.catalog()).map(|cell| origin + cell).filter(|&at| area.contains(at)) {
                let index = self.index(cell);
                let cells =
                    self.layers.entry(layer(LayerId::FOOTPRINT)).or_insert_with(|| vec![None; self.heights.len()]);
                cells[index] = Some((Atlas::BLOCKED, Orientation::UPRIGHT));
            }
        }
    }
}

struct Slice {
    local: TilePos,
    cell: (Index, Orientation),
    /// Whether it is this cell's own tile, and not a transition or a neighbour's art.
    is_own: bool,
}

/// What one layer draws on some cells, in the order of drawing.
fn slices(
    atlas: &Atlas,
    chunk: &Chunk,
    (floor, tiles): (Floor, &ChunkFloor),
    layer: usize,
    shown: TileRect,
) -> Vec<Slice> {
    let mut found = Vec::new();
    let reach = shown.grown(TileDef::MAX_OVERHANG);
    let draw = |found: &mut Vec<Slice>, piece: Piece, from: TilePos, is_first: &mut bool| {
        let is_first = !piece.is_border && std::mem::take(is_first);
        found.extend(atlas.slices(piece).filter(|&(step, _)| shown.contains(from + step)).map(|(step, index)| Slice {
            local: from + step,
            cell: (index, piece.orientation),
            is_own: is_first && step == TilePos::ZERO,
        }));
    };
    let is_roof = chunk.catalog().layers()[layer].role == Role::Roof;
    if is_roof {
        let roofs = Roofs::of(chunk, floor, |local| tiles.roofing(local).is_some());
        for (local, mut is_first) in reach.tiles().map(|local| (local, true)) {
            roofs.pieces(local, |piece| draw(&mut found, piece, local, &mut is_first));
        }
    }
    let has_roads = floor == Floor::STREET && chunk.road_art().is_some();
    for local in reach.tiles().filter(|&local| !is_roof || Roofs::has_detail(tiles, layer, local)) {
        if let Some(stack) = has_roads.then(|| atlas.curved((chunk.pos().origin(), layer, local))).flatten() {
            let slice =
                |(level, &cell)| Slice { local, cell, is_own: level == 0 && tiles.tile(layer, local).is_some() };
            found.extend(stack.iter().enumerate().map(slice).filter(|_| shown.contains(local)));
        } else {
            let mut is_first = true;
            pieces(chunk, tiles, layer, local, |piece| draw(&mut found, piece, local, &mut is_first));
        }
    }
    found
}

/// Every variant of each entity type's sprite, so that the first entity of a type needs no new file.
fn type_sprites(world: &World) -> impl Iterator<Item = LargePicture> {
    let catalog = world.catalog();
    let tiles = catalog.entity_types().filter_map(|(_, own)| Some(catalog.tile_id(own.sprite.as_ref()?.as_str())));
    let variants = move |id| (0..catalog.tile(id).art.len() as u64).map(move |pick| Piece::variant(catalog, id, pick));
    tiles.flat_map(variants).map(move |piece| LargePicture::sprite(catalog, piece, world.settings().tile_size))
}

/// Writes the atlas, and a file for each area and each prefab that a game spawns. Returns the manifest that names them.
/// `sprites` are written even if no entity has them, as those of the entity types are.
pub fn write_all(
    &Scene { world, areas, progress }: &Scene,
    atlas: &Atlas,
    folder: &Folder,
    (extension, sprites): (&str, Vec<LargePicture>),
    print: impl Fn(&TileMap) -> String + Sync,
) -> Result<Manifest> {
    let mut manifest = Manifest::default();
    let named = |picture: LargePicture| (picture.file(), picture);
    let sprites = sprites.into_iter().chain(type_sprites(world));
    let pictures = Mutex::new(BTreeMap::from_iter(atlas.large_pictures(world.catalog()).chain(sprites).map(named)));
    let print = |map: &TileMap| {
        pictures.lock().unwrap_or_else(PoisonError::into_inner).extend(map.pictures(world).map(named));
        print(map)
    };
    let chunks = progress.map(areas, |&area| {
        let pos = area.min.chunk();
        let mut map = TileMap::new(area, true);
        let chunk = world.chunk(pos)?;
        let file = format!("{}.{extension}", coverage::stem(world, area));
        let footprints = Footprint::of_buildings(&chunk, area);
        map.add(world, atlas, chunk, pos.origin());
        folder.put(&file, print(&map))?;
        Ok((vec![Part { area, file, lowest_floor: None }], footprints))
    })?;
    manifest.add_chunks(chunks);
    let prefabs = progress.map(&coverage::spawned_prefabs(world), |&id| {
        let mut map = TileMap::new(world.prefab(id)?.size.rect(), false);
        map.properties.clone_from(&world.prefab(id)?.properties);
        let file = format!("prefabs/{id}.{extension}");
        for pos in map.area.chunks() {
            map.add(world, atlas, world.prefab_chunk(id, pos)?, pos.origin());
        }
        folder.put(&file, print(&map))?;
        Ok((id, vec![Part { area: map.area, file, lowest_floor: None }]))
    })?;
    manifest.prefabs = prefabs.into_iter().collect();
    atlas.write(folder)?;
    manifest.pictures = pictures.into_inner().unwrap_or_else(PoisonError::into_inner).into_values().collect();
    if !manifest.pictures.is_empty() {
        let art = Art::load(world);
        manifest.pictures.par_iter().try_for_each(|picture| picture.write(&art, atlas.side, folder))?;
    }
    Ok(manifest)
}

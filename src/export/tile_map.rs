//! Part of a world as a plain tile map: one cell of the atlas to each cell of each layer.
//!
//! A cell of ours can show several pieces, and large art covers its neighbours. A layer of ours therefore
//! becomes its own tiles, with as many layers of mere art under and over them as the picture needs.

use std::collections::BTreeMap;

use anyhow::Result;

use super::atlas::{Atlas, Index};
use super::entities::MapEntity;
use super::folder::Folder;
use super::manifest::{Manifest, Part};
use super::{Progress, coverage};
use crate::runtime::Footprint;
use crate::scene::{Piece, Roofs, pieces};
use crate::world::{Chunk, ChunkFloor, Floor, Layer, Orientation, Role, TileDef, TilePos, TileRect, World};

pub type Cells = Vec<Option<(Index, Orientation)>>;

/// Which layer of a map. They sort in the order of drawing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level {
    pub floor: Floor,
    /// An index into the project's layers.
    pub layer: usize,
    /// 0 for the layer's own tiles, and else how far under or over them.
    pub depth: i32,
}

impl Level {
    pub fn source(self, world: &World) -> &Layer {
        &world.catalog().layers()[self.layer]
    }

    pub fn role(self, world: &World) -> &'static str {
        if self.depth == 0 { self.source(world).role.name() } else { "art" }
    }

    /// What follows the name of its layer.
    pub fn suffix(self) -> String {
        match self.depth {
            0 => String::new(),
            ..0 => format!(" under {}", -self.depth),
            _ => format!(" over {}", self.depth),
        }
    }
}

pub struct Map {
    pub area: TileRect,
    /// Whether it lies on the world, unlike a prefab by itself.
    pub is_placed: bool,
    pub levels: BTreeMap<Level, Cells>,
    pub heights: Cells,
    pub entities: Vec<MapEntity>,
}

impl Map {
    fn new(area: TileRect, is_placed: bool) -> Self {
        let heights = vec![None; (area.size().width * area.size().height) as usize];
        Self { area, is_placed, levels: BTreeMap::new(), heights, entities: Vec::new() }
    }

    fn index(&self, at: TilePos) -> usize {
        ((at.y - self.area.min.y) * self.area.size().width + at.x - self.area.min.x) as usize
    }

    /// The floors that hold anything, from the bottom up.
    pub fn floors(&self) -> std::collections::BTreeSet<Floor> {
        self.levels.keys().map(|level| level.floor).chain(self.entities.iter().map(|placed| placed.floor)).collect()
    }

    /// Adds the chunk whose corner is at `origin`.
    fn add(&mut self, world: &World, atlas: &Atlas, chunk: &Chunk, origin: TilePos) {
        let shown = self.area.moved(TilePos::ZERO - origin).intersection(Chunk::TILES);
        for local in shown.tiles() {
            let index = self.index(origin + local);
            self.heights[index] = Some((Atlas::height(chunk.height(local)), Orientation::UPRIGHT));
        }
        for (floor, tiles) in chunk.floors() {
            for layer in (0..chunk.catalog().layers().len()).filter(|&layer| tiles.uses(layer)) {
                let mut slices = slices(atlas, chunk, (floor, tiles), layer, shown);
                slices.sort_by_key(|slice| slice.local);
                for stack in slices.chunk_by(|a, b| a.local == b.local) {
                    let (own, index) =
                        (stack.iter().rposition(|slice| slice.is_own), self.index(origin + stack[0].local));
                    for (depth, slice) in (own.map_or(1, |own| -(own as i32))..).zip(stack) {
                        let cells = self.levels.entry(Level { floor, layer, depth });
                        cells.or_insert_with(|| vec![None; self.heights.len()])[index] = Some(slice.cell);
                    }
                }
            }
        }
        self.entities.extend(MapEntity::all_in(world, chunk, origin, self.area));
    }
}

struct Slice {
    local: TilePos,
    cell: (Index, Orientation),
    /// It shows the tile that is in this cell.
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
    let (mut found, reach) = (Vec::new(), shown.grown(TileDef::MAX_OVERHANG));
    let mut draw = |piece: Piece, from: TilePos, is_first: &mut bool| {
        let is_first = std::mem::take(is_first);
        found.extend(atlas.slices(piece).filter(|&(step, _)| shown.contains(from + step)).map(|(step, index)| Slice {
            local: from + step,
            cell: (index, piece.orientation),
            is_own: is_first && step == TilePos::ZERO,
        }));
    };
    let is_roof = chunk.catalog().layers()[layer].role == Role::Roof;
    if is_roof {
        let roofs = Roofs::of(chunk, floor, |local| tiles.roofing(local).is_some(), true);
        for (local, mut is_first) in reach.tiles().map(|local| (local, true)) {
            roofs.pieces(local, |piece| draw(piece, local, &mut is_first));
        }
    }
    for local in reach.tiles().filter(|&local| !is_roof || Roofs::has_detail(tiles, layer, local)) {
        let mut is_first = true;
        pieces(chunk, tiles, layer, local, |piece| draw(piece, local, &mut is_first));
    }
    found
}

/// Writes the atlas, and a file for each area and each loose prefab. Returns the manifest that names them.
pub fn write_all(
    (world, atlas): (&World, &Atlas),
    areas: &[TileRect],
    (folder, progress): (&Folder, &Progress),
    extension: &str,
    print: impl Fn(&Map) -> String + Sync,
) -> Result<Manifest> {
    let mut manifest = Manifest::default();
    let chunks = progress.map(areas, |&area| {
        let (pos, mut map) = (area.min.chunk(), Map::new(area, true));
        let (chunk, file) = (world.chunk(pos)?, format!("{}.{extension}", coverage::stem(world, area)));
        map.add(world, atlas, &chunk, pos.origin());
        folder.put(&file, print(&map))?;
        Ok((vec![Part { area, file, lowest_floor: None }], Footprint::of_buildings(&chunk, area)))
    })?;
    manifest.add_chunks(chunks);
    let prefabs = progress.map(&coverage::loose_prefabs(world), |&id| {
        let (mut map, file) = (Map::new(world.prefab(id)?.size.rect(), false), format!("prefabs/{id}.{extension}"));
        for pos in map.area.chunks() {
            map.add(world, atlas, &world.prefab_chunk(id, pos)?, pos.origin());
        }
        folder.put(&file, print(&map))?;
        Ok((id, vec![Part { area: map.area, file, lowest_floor: None }]))
    })?;
    manifest.prefabs = prefabs.into_iter().collect();
    atlas.write(folder)?;
    Ok(manifest)
}

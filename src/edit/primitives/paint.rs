//! Painting cells: kinds on the overmap, and tiles on the world or in a prefab.

use std::borrow::Borrow;
use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::locate::{Located, PoisByChunk};
use super::store::{self, Holder};
use super::{roads, shapes};
use crate::edit::outcome::{Outcome, refuse};
use crate::world::{
    Catalog, Cell, Chunk, ChunkPos, Floor, Height, Key, Orientation, Role, Tile, TileDef, TilePos, TileRect, World,
    hash,
};

/// The most cells that one rectangle, line or stamp of the brush may cover.
const MAX_CELLS: i64 = 1 << 20;
/// A fill that spreads further than this has escaped into open country.
const MAX_FILLED_TILES: usize = 1 << 16;

/// A chunk, or something that holds one. That of a tower is too large to copy in a frame.
pub type SharedChunk = Arc<dyn Borrow<Chunk> + Send + Sync>;

/// Composes each chunk once while an operation reads its tiles.
pub struct Reader {
    world: World,
    chunks: HashMap<ChunkPos, SharedChunk>,
}

impl Reader {
    /// It leaves out what rules put, so that no tool copies a decoration or stops at one.
    pub fn new(world: &World) -> Self {
        Self::with_decorations(&world.undecorated())
    }

    pub fn with_decorations(world: &World) -> Self {
        Self { world: world.clone(), chunks: HashMap::new() }
    }

    pub fn is_decoration(&mut self, floor: Floor, layer: usize, pos: TilePos) -> Outcome<bool> {
        Ok(self.chunk(pos)?.floor(floor).is_some_and(|tiles| tiles.is_decoration(layer, pos.local())))
    }

    /// One that need not compose some chunks of the same world again. It reads decorations too.
    pub fn knowing(world: &World, chunks: Vec<SharedChunk>) -> Self {
        Self {
            world: world.clone(),
            chunks: chunks.into_iter().map(|chunk| (Borrow::<Chunk>::borrow(&*chunk).pos(), chunk)).collect(),
        }
    }

    pub fn chunk(&mut self, pos: TilePos) -> Outcome<&Chunk> {
        let held = match self.chunks.entry(self.world.size().wrap_chunk(pos.chunk())) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(Arc::new(self.world.chunk_with_dynamic_pois(pos.chunk())?)),
        };
        Ok((**held).borrow())
    }

    pub fn height(&mut self, pos: TilePos) -> Outcome<Height> {
        Ok(self.chunk(pos)?.height(pos.local()))
    }

    pub fn tile(&mut self, floor: Floor, layer: usize, pos: TilePos) -> Outcome<Option<Tile>> {
        Ok(self.chunk(pos)?.floor(floor).and_then(|tiles| tiles.tile(layer, pos.local())))
    }
}

pub fn cells(runs: &[TileRect]) -> Outcome<impl Iterator<Item = TilePos>> {
    if runs.iter().map(|run| i64::from(run.size().width) * i64::from(run.size().height)).sum::<i64>() > MAX_CELLS {
        return refuse("That covers more than 1024×1024 tiles. Paint overmap tiles to change so large an area");
    }
    Ok(runs.iter().flat_map(|run| run.tiles()))
}

/// The layer that a tile goes on when none is chosen.
pub fn default_layer(catalog: &Catalog, tile: &TileDef) -> Outcome<usize> {
    let missing = || format!("{} belongs on the layer {}, which this project does not have", tile.name, tile.layer);
    catalog.layer_index(tile.layer.as_str()).map_or_else(|| refuse(missing()), Ok)
}

/// Paints overmap tiles with a kind. Without one, it restores the generated kind.
pub fn overmap(world: &mut World, runs: &[TileRect], kind: Option<&Key>) -> Outcome {
    let mut by_region = BTreeMap::<_, Vec<_>>::new();
    let whole_world = TileRect::new(TilePos::ZERO, (world.size().width(), world.size().height()).into());
    let clipped: Vec<_> = runs.iter().map(|&run| run.intersection(whole_world.moved(run.min))).collect();
    for cell in cells(&clipped)? {
        let pos = world.size().wrap_chunk(ChunkPos::new(cell.x, cell.y));
        by_region.entry(pos.region()).or_default().push(pos.in_region());
    }
    by_region.into_iter().try_for_each(|(pos, cells)| {
        store::change_region(world, pos, |region| {
            cells.into_iter().for_each(|cell| region.overmap.set(cell, kind.cloned()))
        })
    })
}

/// The overmap tiles of one kind that are joined to `start`.
pub fn overmap_fill(world: &World, start: TilePos) -> Outcome<Vec<TileRect>> {
    let chunk = |cell: TilePos| world.size().wrap_chunk(ChunkPos::new(cell.x, cell.y));
    let kind = world.kind_at(chunk(start))?;
    let wrap = |cell| TilePos::new(chunk(cell).x, chunk(cell).y);
    Ok(shapes::flood(start, usize::MAX, wrap, |cell| Ok(world.kind_at(chunk(cell))? == kind))?.unwrap_or_default())
}

/// Where tiles are painted: in the open prefab, or else on the world and whichever POIs lie under them.
#[derive(Clone, Copy)]
pub struct Surface<'a> {
    pub scope: Option<&'a Located>,
    pub floor: Floor,
    /// Whether the view is from above. Roof tiles then go on the highest floor at each position.
    pub from_above: bool,
}

/// A cell as its holder stores it, with the world's tile and the holder's orientation.
type Stored = (TilePos, TilePos, Orientation);

impl<'a> Surface<'a> {
    /// The street of the world and its POIs.
    pub const STREET: Self = Self::on(None, Floor::STREET);

    pub const fn on(scope: Option<&'a Located>, floor: Floor) -> Self {
        Self { scope, floor, from_above: false }
    }

    pub fn sort(
        self,
        world: &World,
        runs: &[TileRect],
        is_roof: bool,
    ) -> Outcome<BTreeMap<(Holder, Floor), Vec<Stored>>> {
        let mut pois = PoisByChunk::default();
        let mut sorted = BTreeMap::<_, Vec<_>>::new();
        for pos in cells(runs)? {
            let prefabs = match self.scope {
                Some(open) => std::slice::from_ref(open),
                None => pois.near(world, pos)?,
            };
            let (holder, local, floor, orientation) =
                match prefabs.iter().find_map(|instance| Some((instance, instance.local(world, pos)?))) {
                    Some((instance, local)) => (
                        Holder::Prefab(instance.placement.prefab),
                        local,
                        instance.local_floor(self.floor),
                        instance.transform.orientation,
                    ),
                    None if self.scope.is_some() => continue,
                    None => {
                        let (holder, local) = store::in_region(world, pos);
                        (holder, local, Some(self.floor), Orientation::UPRIGHT)
                    }
                };
            let highest = store::content(world, holder)?.filter(|_| is_roof && self.from_above).and_then(|content| {
                let mut down = content.floors.iter().rev();
                down.find(|(_, storey)| storey.layers.values().any(|grid| grid.get(local).is_some()))
                    .map(|(&floor, _)| floor)
            });
            if let Some(floor) = highest.or(floor) {
                sorted.entry((holder, floor)).or_default().push((local, pos, orientation));
            }
        }
        Ok(sorted)
    }

    /// Stores cells on a layer. `cell_at` is given a tile of the world and the orientation of what holds it, and
    /// gives none to leave that tile as it is.
    pub fn lay(
        self,
        world: &mut World,
        runs: &[TileRect],
        layer: usize,
        cell_at: impl Fn(TilePos, Orientation) -> Option<Cell>,
    ) -> Outcome {
        let id = world.catalog().layers()[layer].id.clone();
        for ((holder, floor), cells) in self.sort(world, runs, layer == world.catalog().roof_layer())? {
            store::change_storey(world, holder, floor, |storey| {
                let grid = storey.layers.entry(id.clone()).or_default();
                for (local, pos, placed) in cells {
                    if let Some(cell) = cell_at(pos, placed) {
                        grid.set(local, Some(cell));
                    }
                }
            })?;
        }
        if self.floor == Floor::STREET && self.scope.is_none_or(Located::is_poi) {
            roads::uncover(world, runs, layer)?;
        }
        Ok(())
    }

    /// Paints a tile, given as it should look in the world, on its default layer.
    pub fn paint(self, world: &mut World, runs: &[TileRect], key: &Key, orientation: Orientation) -> Outcome {
        self.paint_on(world, runs, None, key, orientation, None)
    }

    /// The same on a chosen layer, and with a fixed variant.
    pub fn paint_on(
        self,
        world: &mut World,
        runs: &[TileRect],
        layer: Option<usize>,
        key: &Key,
        orientation: Orientation,
        pin: Option<u8>,
    ) -> Outcome {
        let catalog = world.catalog().clone();
        let tile = catalog.tile(catalog.tile_id(key.as_str()));
        let layer = layer.map_or_else(|| default_layer(&catalog, tile), Ok)?;
        self.lay(world, runs, layer, |_, placed| {
            let orientation = if tile.upright { Orientation::UPRIGHT } else { orientation.then(placed.inverse()) };
            Some(Cell::Tile { key: key.clone(), orientation, pin })
        })
    }

    /// Paints tiles at random, by their weights.
    pub fn paint_mix(
        self,
        world: &mut World,
        runs: &[TileRect],
        layer: Option<usize>,
        mix: &[(Key, u32)],
        orientation: Orientation,
    ) -> Outcome {
        let mut shares = shared_out(world, runs, mix)?.into_iter();
        shares.try_for_each(|(key, runs)| self.paint_on(world, &runs, layer, key, orientation, None))
    }

    /// Leaves rooms without a roof.
    pub fn open_roof(self, world: &mut World, runs: &[TileRect]) -> Outcome {
        let layer = world.catalog().layers()[world.catalog().roof_layer()].id.clone();
        self.sort(world, runs, true)?.into_iter().try_for_each(|((holder, floor), cells)| {
            store::change_storey(world, holder, floor, |storey| {
                let grid = storey.layers.entry(layer.clone()).or_default();
                cells.into_iter().for_each(|(local, ..)| grid.set(local, Some(Cell::Clear)));
            })
        })
    }

    /// Erases painted tiles, generated objects and decorations, on one layer or on all.
    ///
    /// It reads the world `before` the stroke, so that going over a cell twice is the same as once.
    pub fn erase(self, world: &mut World, before: &World, runs: &[TileRect], only: Option<usize>) -> Outcome {
        self.erase_layers(world, before, runs, |layer| only.is_none_or(|only| only == layer))
    }

    /// The same, on the layers that pass a test.
    pub fn erase_layers(
        self,
        world: &mut World,
        before: &World,
        runs: &[TileRect],
        is_erased: impl Fn(usize) -> bool,
    ) -> Outcome {
        let catalog = world.catalog().clone();
        let mut reader = Reader::with_decorations(before);
        let ground = &catalog.layers()[catalog.ground_layer()].id;
        for (layer, definition) in catalog.layers().iter().enumerate().filter(|&(layer, _)| is_erased(layer)) {
            for ((holder, floor), cells) in self.sort(before, runs, layer == catalog.roof_layer())? {
                let storey = store::content(before, holder)?.and_then(|content| content.floors.get(&floor));
                let stored = storey.and_then(|storey| storey.layers.get(&definition.id));
                let erased_ground = storey.and_then(|storey| storey.layers.get(ground));
                let erased_ground = erased_ground.filter(|_| is_erased(catalog.ground_layer()));
                let mut changes = Vec::new();
                for (local, pos, _) in cells {
                    let is_clearable = layer != catalog.ground_layer() && definition.role != Role::Roof;
                    match stored.and_then(|grid| grid.get(local)) {
                        Some(Cell::Clear) if is_clearable => {}
                        Some(_) => changes.push((local, None)),
                        // It goes with its ground, and must come back if that is painted again.
                        None if erased_ground.is_some_and(|grid| grid.get(local).is_some())
                            && before.has_decorations()
                            && reader.is_decoration(self.floor, layer, pos)? => {}
                        None if is_clearable && self.inherits(&mut reader, layer, pos)? => {
                            changes.push((local, Some(Cell::Clear)))
                        }
                        None => {}
                    }
                }
                if !changes.is_empty() {
                    store::change_storey(world, holder, floor, |storey| {
                        let grid = storey.layers.entry(definition.id.clone()).or_default();
                        changes.into_iter().for_each(|(local, cell)| grid.set(local, cell));
                    })?;
                }
            }
        }
        Ok(())
    }

    /// Brings back the decorations that were erased. Generated objects that were erased stay so.
    pub fn restore_decorations(self, world: &mut World, runs: &[TileRect]) -> Outcome {
        let mut uncovered = world.clone();
        self.forget_erasing(&mut uncovered, runs, |_, _| Ok(true))?;
        let mut reader = Reader::with_decorations(&self.shown_in(&uncovered)?);
        self.forget_erasing(world, runs, |layer, pos| reader.is_decoration(self.floor, layer, pos))
    }

    /// Lets what is beneath show through the erased cells that pass a test of their layer and position.
    fn forget_erasing(
        self,
        world: &mut World,
        runs: &[TileRect],
        mut test: impl FnMut(usize, TilePos) -> Outcome<bool>,
    ) -> Outcome {
        let before = world.clone();
        for ((holder, floor), cells) in self.sort(&before, runs, false)? {
            let storey = store::content(&before, holder)?.and_then(|content| content.floors.get(&floor));
            for (id, grid) in storey.into_iter().flat_map(|storey| &storey.layers) {
                let Some(layer) = before.catalog().layer_index(id.as_str()) else { continue };
                let erased = cells.iter().filter(|(local, ..)| grid.get(*local) == Some(&Cell::Clear));
                let chosen =
                    erased.filter_map(|&(local, pos, _)| test(layer, pos).map(|is| is.then_some(local)).transpose());
                let chosen: Vec<_> = chosen.collect::<Outcome<_>>()?;
                if !chosen.is_empty() {
                    store::change_storey(world, holder, floor, |storey| {
                        let grid = storey.layers.entry(id.clone()).or_default();
                        chosen.into_iter().for_each(|local| grid.set(local, None));
                    })?;
                }
            }
        }
        Ok(())
    }

    /// A world whose chunks show this surface. A prefab that was opened by itself stands nowhere in the given one.
    pub fn shown_in(self, world: &World) -> Outcome<World> {
        Ok(match self.scope.filter(|open| open.is_alone() && !world.is_vessel_only()) {
            Some(open) => world.only_vessel(open.id(), open.placement.prefab)?,
            None => world.clone(),
        })
    }

    /// Whether a tile shows through from beneath, rather than from a building that covers this surface.
    fn inherits(self, reader: &mut Reader, layer: usize, pos: TilePos) -> Outcome<bool> {
        Ok(!self.scope.is_some_and(Located::is_alone)
            && reader.tile(self.floor, layer, pos)?.is_some()
            && self.cover(reader.chunk(pos)?, pos).is_none())
    }

    /// The name of the building whose floor hides whatever is painted on a tile.
    pub fn cover(self, chunk: &Chunk, pos: TilePos) -> Option<&str> {
        let owner = &chunk.instances()[chunk.floor(self.floor)?.owner(pos.local())?];
        let is_open = self.scope.map_or(owner.is_poi, |scope| scope.path.starts_with(&owner.path));
        (!is_open).then(|| owner.name())
    }

    /// The tiles of a flood fill: they match `start` in a layer, ground and wall, or without a layer, in height.
    pub fn fill(self, world: &World, layer: Option<usize>, start: TilePos) -> Outcome<Vec<TileRect>> {
        let catalog = world.catalog();
        let layers: Vec<_> = layer
            .into_iter()
            .flat_map(|layer| [layer, catalog.ground_layer()].into_iter().chain(catalog.layers_with(Role::Wall)))
            .collect();
        let mut reader = Reader::new(world);
        let mut likeness = |pos: TilePos| -> Outcome<(Vec<_>, _)> {
            let chunk = reader.chunk(pos)?;
            let floor = if self.from_above && layer == Some(catalog.roof_layer()) {
                chunk.floors().rev().find(|(_, tiles)| tiles.roofing(pos.local()).is_some()).map(|(_, tiles)| tiles)
            } else {
                chunk.floor(self.floor)
            };
            let tiles = layers.iter().map(|&layer| Some(floor?.tile(layer, pos.local())?.id));
            Ok((tiles.collect(), layer.is_none().then(|| chunk.height(pos.local()))))
        };
        let wanted = likeness(start)?;
        let is_inside = |pos| self.scope.is_none_or(|scope| scope.shift_to(world, pos).is_some());
        if !is_inside(start) {
            return Ok(Vec::new());
        }
        let limit = if self.scope.is_some() { usize::MAX } else { MAX_FILLED_TILES };
        match shapes::flood(
            start,
            limit,
            |pos| world.size().wrap(pos),
            |pos| Ok(is_inside(pos) && likeness(pos)? == wanted),
        )? {
            Some(runs) => Ok(runs),
            None => {
                refuse("That area is not enclosed: it passes 65,536 tiles. Outline it first, or fill overmap tiles")
            }
        }
    }
}

/// Picks a tile for each cell by weight. The pick depends on position, so painting a cell again changes nothing.
fn shared_out<'a>(world: &World, runs: &[TileRect], mix: &'a [(Key, u32)]) -> Outcome<Vec<(&'a Key, Vec<TileRect>)>> {
    let mut shares: Vec<_> = mix.iter().map(|(key, _)| (key, Vec::new())).collect();
    let total: u64 = mix.iter().map(|&(_, weight)| u64::from(weight)).sum();
    for pos in cells(runs)? {
        let mut roll = (hash::at(total, world.size().wrap(pos)) % total.max(1)) as i64;
        let picked = mix.iter().position(|&(_, weight)| {
            roll -= i64::from(weight);
            roll < 0
        });
        picked.into_iter().for_each(|index| shares[index].1.push(TileRect::single(pos)));
    }
    Ok(shares)
}

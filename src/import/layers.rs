//! A map's tile layers as floors and layers of the project, in the order in which they were drawn.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::{Context, Result, ensure};

use super::art::{self, Art, Part};
use super::cells::{Block, Gid};
use super::map::{self, Body, Map};
use super::{Assignment, Draft, Notes, properties};
use crate::edit::store;
use crate::world::{Cell, Content, Floor, Grid, Height, Key, Layer, Role, TilePos, World};

/// Words in a layer's name that give its role away.
const HINTS: [(Role, &[&str]); 5] = [
    (Role::Wall, &["wall", "collision"]),
    (Role::Overhead, &["overhead", "above", "canopy", "roof", "foreground"]),
    (Role::Ground, &["ground", "floor", "terrain", "road", "path", "water", "marking"]),
    (Role::Pipe, &["pipe"]),
    (Role::Cable, &["cable"]),
];

/// Whether the project draws a layer of its own export by itself.
fn is_derived(layer: &map::Layer, is_native: bool) -> bool {
    is_native && layer.role.as_deref() == Some("art")
}

/// The layers that are imported, each with an [`Assignment`].
pub fn assigned(map: &Map, is_native: bool) -> impl Iterator<Item = &map::Layer> {
    map.layers.iter().filter(move |layer| !is_derived(layer, is_native))
}

fn is_heights(layer: &map::Layer) -> bool {
    layer.role.as_deref() == Some("height")
}

pub fn guess(world: &World, map: &Map) -> Vec<Assignment> {
    let (is_native, mut begun) = (art::is_native(world, map), BTreeSet::new());
    let assign = |layer: &map::Layer| {
        let (name, mut floor) = (layer.name.to_lowercase(), layer.look.floor);
        let role = (matches!(layer.body, Body::Tiles(_)) && !is_heights(layer)).then(|| {
            let hinted =
                HINTS.iter().find(|(_, words)| words.iter().any(|word| name.contains(word))).map(|&(role, _)| role);
            let plain = if begun.insert(floor) { Role::Ground } else { Role::Object };
            match layer.role.as_deref().and_then(Role::named).or(hinted).unwrap_or(plain) {
                // Our roofs come only from our own indoor tiles.
                Role::Roof if !is_native => Role::Overhead,
                role => role,
            }
        });
        // A roof is exported on the floor above the room that stores it.
        floor = Floor::level((floor.number() - i32::from(role == Some(Role::Roof))).min(Floor::HIGHEST.number()));
        Assignment { name: layer.name.clone(), floor, role }
    };
    assigned(map, is_native).map(assign).collect()
}

/// Chooses the project's layer for each of a map's.
struct Stack {
    layers: Vec<Layer>,
    /// For each floor, the first index that would still be drawn over what it has.
    next: BTreeMap<Floor, usize>,
}

impl Stack {
    /// New layers go on top, where they change nothing for the generator or for what is already painted.
    fn choose(&mut self, floor: Floor, wanted: Layer, can_be_base: bool) -> Result<Key> {
        let next = self.next.entry(floor).or_default();
        let first = |role| self.layers.iter().position(|layer| layer.role == role);
        let is_like = |index: &usize| {
            let layer = &self.layers[*index];
            let stem =
                layer.name.rsplit_once(' ').filter(|(_, number)| number.parse::<u8>().is_ok()).map(|(stem, _)| stem);
            let is_named = [Some(layer.name.as_str()), stem]
                .into_iter()
                .flatten()
                .any(|name| name.eq_ignore_ascii_case(&wanted.name));
            is_named && (layer.role, layer.hidden, layer.opacity) == (wanted.role, wanted.hidden, wanted.opacity)
        };
        let is_base =
            can_be_base && *next == 0 && wanted.role == Role::Ground && !wanted.hidden && wanted.opacity == 1.0;
        let fixed = first(wanted.role).filter(|_| is_base || wanted.role == Role::Roof);
        let index = fixed.or_else(|| (*next..self.layers.len()).find(is_like)).unwrap_or(self.layers.len());
        *next = (*next).max(index + 1);
        if index == self.layers.len() {
            ensure!(
                index < Layer::MAX_COUNT,
                "the project would have more than the limit of {} layers",
                Layer::MAX_COUNT
            );
            let is_taken = |name: &String| self.layers.iter().any(|layer| layer.name.eq_ignore_ascii_case(name));
            let mut names =
                [wanted.name.clone()].into_iter().chain((2..).map(|number| format!("{} {number}", wanted.name)));
            let name = names.find(|name| !is_taken(name)).unwrap_or_default();
            let id = Key::unused(&name, |id| self.layers.iter().any(|layer| layer.id.as_str() == id));
            self.layers.push(Layer { id, name, ..wanted });
        }
        Ok(self.layers[index].id.clone())
    }
}

/// A layer's cells. The parts of large art that find their cell taken go into further grids.
fn grids(
    world: &World,
    map: &Map,
    layer: &map::Layer,
    blocks: &[Block],
    art: &mut Art,
    notes: &mut Notes,
) -> Result<(Vec<Grid<Cell>>, bool)> {
    let whole = (layer.look.shift / map.cell.as_vec2()).round();
    let (shift, rest) =
        (TilePos::new(whole.x as i32, whole.y as i32) - map.bounds.min, layer.look.shift - whole * map.cell.as_vec2());
    let (mut known, mut grids, mut spread) = (HashMap::<Gid, Vec<Part>>::new(), vec![Grid::default()], Vec::new());
    let (inside, mut is_opaque) = (map.bounds.size().rect(), true);
    for (start, length, gid) in blocks.iter().flat_map(Block::runs) {
        if let Entry::Vacant(entry) = known.entry(gid) {
            let (tileset, id) = map.find(gid).with_context(|| {
                format!("the layer {:?} uses the tile {}, which is in no tileset", layer.name, gid.number())
            })?;
            let source = map.tiled.tilesets().get(tileset).context("a tileset is missing")?;
            entry.insert(art.parts(world, (source, id), gid.orientation(), rest, notes)?);
        }
        for part in &known[&gid] {
            let wanted = crate::world::TileRect::new(start + shift + part.step, (length, 1).into());
            let run = wanted.intersection(inside);
            is_opaque &= part.is_opaque;
            if part.step != TilePos::ZERO {
                spread.extend(run.tiles().map(|at| (at, part.cell.clone())));
                ensure!(
                    spread.len() <= 1 << 22,
                    "the layer {:?} holds too much art that is larger than 5×5 tiles",
                    layer.name
                );
                continue;
            }
            (run != wanted).then(|| notes.add("Tiles that lie beyond the map's edge are left out", &layer.name));
            if !run.is_empty() {
                grids[0].set_run(run.min, run.size().width, Some(part.cell.clone()));
            }
        }
    }
    for (at, cell) in spread {
        let free = grids.iter().position(|grid| grid.get(at).is_none()).unwrap_or(grids.len());
        ensure!(
            free < Layer::MAX_COUNT,
            "the layer {:?} piles up too much art that is larger than 5×5 tiles",
            layer.name
        );
        grids.resize_with(grids.len().max(free + 1), Grid::default);
        grids[free].set(at, Some(cell));
    }
    Ok((grids, is_opaque))
}

fn lay_heights(map: &Map, blocks: &[Block], content: &mut Content) {
    for (start, length, gid) in blocks.iter().flat_map(Block::runs) {
        let tile = map.find(gid).and_then(|(tileset, id)| map.tiled.tilesets().get(tileset)?.get_tile(id));
        let height = tile.and_then(|tile| properties::number(&tile.properties, "height"));
        let run = crate::world::TileRect::new(start, (length, 1).into()).intersection(map.bounds);
        if !run.is_empty() {
            content.heights.set_run(
                run.min - map.bounds.min,
                run.size().width,
                height.map(|steps| Height::clamped(steps as i32)),
            );
        }
    }
}

/// In our own export, a room without a roof or a floor over it was left open on purpose.
fn open_roofs(world: &World, content: &mut Content) {
    let catalog = world.catalog();
    let [ground, roof] = [catalog.ground_layer(), catalog.roof_layer()].map(|layer| &catalog.layers()[layer].id);
    let mut covered = BTreeSet::new();
    for storey in content.floors.values_mut().rev() {
        for (at, cell) in storey.layers.get(ground).cloned().unwrap_or_default().iter() {
            let is_indoor =
                cell.key().and_then(|key| catalog.tile_by_key(key.as_str())).is_some_and(|tile| tile.indoor);
            if covered.insert(at) && is_indoor && storey.layers.get(roof).is_none_or(|roofs| roofs.get(at).is_none()) {
                storey.layers.entry(roof.clone()).or_default().set(at, Some(Cell::Clear));
            }
        }
    }
}

pub(super) fn lay(world: &mut World, Draft { map, assignments, art, content, notes }: &mut Draft) -> Result<()> {
    let mut stack = Stack { layers: world.catalog().layers().into(), next: BTreeMap::new() };
    for (layer, assignment) in assigned(map, art.is_native).zip(*assignments) {
        let Body::Tiles(blocks) = &layer.body else { continue };
        let Some(role) = assignment.role else {
            lay_heights(map, blocks, content);
            continue;
        };
        let (grids, is_opaque) = grids(world, map, layer, blocks, art, notes)?;
        let name = layer.source.as_deref().unwrap_or(&layer.name).trim();
        let wanted = Layer {
            hidden: layer.look.hidden,
            opacity: layer.look.opacity,
            ..Layer::new(Key::built_in("new"), if name.is_empty() { "Layer" } else { name }, role)
        };
        for grid in grids {
            if grid.is_empty() {
                notes.add("Layers with nothing on them are left out", &layer.name);
                continue;
            }
            let own = stack.layers.iter().find(|held| art.is_native && (&held.name, held.role) == (&wanted.name, role));
            let id = own
                .map(|held| held.id.clone())
                .map_or_else(|| stack.choose(assignment.floor, wanted.clone(), is_opaque), Ok)?;
            art.settle(&grid.samples().filter_map(|(_, cell)| cell.key()).collect(), &id);
            match content.floors.entry(assignment.floor).or_default().layers.entry(id).or_default() {
                held if held.is_empty() => *held = grid,
                held => grid.iter().for_each(|(at, cell)| held.set(at, Some(cell.clone()))),
            }
        }
    }
    if art.is_native {
        open_roofs(world, content);
    }
    if stack.layers != world.catalog().layers() {
        store::change_header(world, |header| header.layers = stack.layers)?;
    }
    Ok(())
}

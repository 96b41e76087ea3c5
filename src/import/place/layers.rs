//! A map's tile layers as floors and layers of the project, in the order in which they were drawn.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::{Result, ensure};

use super::art::{self, Art, Part};
use super::draft::Draft;
use crate::edit::primitives::store;
use crate::import::model::{self, Cells, LayerContent, Map, TileRef};
use crate::import::options::Assignment;
use crate::import::report::Notes;
use crate::world::{Cell, Content, Floor, Grid, Height, Key, Layer, Role, TilePos, World};

/// Words in a layer's name that suggest its role.
const HINTS: [(Role, &[&str]); 5] = [
    (Role::Wall, &["wall", "collision"]),
    (Role::Overhead, &["overhead", "above", "canopy", "roof", "foreground"]),
    (Role::Ground, &["ground", "floor", "terrain", "road", "path", "water", "marking"]),
    (Role::Pipe, &["pipe"]),
    (Role::Cable, &["cable"]),
];

/// An assignment for each layer that is to be imported, from the bottom up.
pub fn guess(world: &World, map: &Map) -> Vec<Assignment> {
    let is_native = art::is_native(world, map);
    let mut floors_with_tiles = BTreeSet::new();
    let assign = |(index, layer): (usize, &model::Layer)| {
        let role = matches!(layer.content, LayerContent::Tiles(_)).then(|| {
            let name = layer.name.to_lowercase();
            let hinted =
                HINTS.iter().find(|(_, words)| words.iter().any(|word| name.contains(word))).map(|&(role, _)| role);
            let by_order = if floors_with_tiles.insert(layer.floor) { Role::Ground } else { Role::Object };
            match layer.role.or(hinted).unwrap_or(by_order) {
                // A roof layer shows only over indoor tiles, and newly imported tiles are not indoor.
                Role::Roof if !is_native => Role::Overhead,
                role => role,
            }
        });
        // A roof is exported on the floor above the room that stores it.
        let floor = layer.floor.number() - i32::from(role == Some(Role::Roof));
        let floor = Floor::level(floor.min(Floor::HIGHEST.number()));
        Assignment { name: layer.name.clone(), index: Some(index), floor, role }
    };
    map.layers.iter().enumerate().filter(|(_, layer)| !(is_native && layer.is_derived)).map(assign).collect()
}

/// Chooses the project's layer for each of a map's.
struct Stack {
    layers: Vec<Layer>,
    /// For each floor, the lowest index that is above every layer used so far. Choosing from there keeps the map's order.
    next: BTreeMap<Floor, usize>,
}

impl Stack {
    /// Reuses a layer with the same name and settings, or else adds one. `can_be_base` allows the ground itself.
    ///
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

/// A layer's cells, and whether all are opaque. A part of large art whose cell is taken goes into a further grid.
fn grids(
    world: &World,
    map: &Map,
    layer: &model::Layer,
    cells: &Cells<TileRef>,
    art: &mut Art,
    notes: &mut Notes,
) -> Result<(Vec<Grid<Cell>>, bool)> {
    // The layer's offset moves its tiles by whole cells, and their art by the pixels that remain.
    let whole_cells = (layer.offset / map.cell.as_vec2()).round();
    let shift = TilePos::new(whole_cells.x as i32, whole_cells.y as i32) - map.bounds.min;
    let pixels = layer.offset - whole_cells * map.cell.as_vec2();
    let inside = map.bounds.size().rect();
    let mut known = HashMap::<u32, Vec<Part>>::new();
    let mut grids = vec![Grid::default()];
    let mut spread = Vec::new();
    let mut is_opaque = true;
    for (run, &tile) in cells.runs() {
        let parts = match known.entry(run.number) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(art.parts(world, tile, pixels, notes)?),
        };
        for part in parts {
            let wanted = run.area.moved(shift + part.step);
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

fn add_heights(map: &Map, cells: &Cells<Height>, content: &mut Content) {
    for (run, &height) in cells.runs() {
        let run = run.area.intersection(map.bounds);
        if !run.is_empty() {
            content.heights.set_run(run.min - map.bounds.min, run.size().width, Some(height));
        }
    }
}

/// A Skywright export holds every roof, so a room with neither a roof nor a floor over it must be marked as open.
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

/// Fills the draft with tiles and heights, and adds to the project the layers that it lacks.
pub(super) fn add(world: &mut World, Draft { map, layers, art, content, notes }: &mut Draft) -> Result<()> {
    let mut stack = Stack { layers: world.catalog().layers().into(), next: BTreeMap::new() };
    for &(layer, assignment) in &*layers {
        if let LayerContent::Heights(cells) = &layer.content {
            add_heights(map, cells, content);
        }
        let (LayerContent::Tiles(cells), Some(role)) = (&layer.content, assignment.role) else { continue };
        let (grids, is_opaque) = grids(world, map, layer, cells, art, notes)?;
        let name = layer.exported_from.as_deref().unwrap_or(&layer.name).trim();
        let wanted = Layer {
            hidden: layer.hidden,
            opacity: layer.opacity,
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
            art.set_default_layer(&grid.samples().filter_map(|(_, cell)| cell.key()).collect(), &id);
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

//! A map's tile layers as floors and layers of the project, in the order in which they were drawn.

use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap};

use anyhow::{Result, ensure};

use super::art::{Art, Part};
use super::draft::Draft;
use crate::import::model::{self, Cells, LayerContent, Map, TileRef};
use crate::import::report::Notes;
use crate::world::{Cell, Content, Grid, Height, Key, Layer, TilePos, World};

/// A layer's cells. A part of large art whose cell is taken goes into a further grid.
fn grids(
    world: &World,
    map: &Map,
    layer: &model::Layer,
    cells: &Cells<TileRef>,
    art: &mut Art,
    notes: &mut Notes,
) -> Result<Vec<Grid<Cell>>> {
    // The layer's offset moves its tiles by whole cells, and their art by the pixels that remain.
    let whole_cells = (layer.offset / map.cell.as_vec2()).round();
    let shift = TilePos::new(whole_cells.x as i32, whole_cells.y as i32) - map.bounds.min;
    let pixels = layer.offset - whole_cells * map.cell.as_vec2();
    let inside = map.bounds.size().rect();
    let mut known = HashMap::<u32, Vec<Part>>::new();
    let mut grids = vec![Grid::default()];
    let mut spread = Vec::new();
    for (run, &tile) in cells.runs() {
        let parts = match known.entry(run.number) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(art.parts(world, tile, pixels, notes)?),
        };
        for part in parts {
            let wanted = run.area.moved(shift + part.step);
            let run = wanted.intersection(inside);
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
    Ok(grids)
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

/// Fills the draft with tiles and heights.
pub(super) fn add(world: &World, draft: &mut Draft) -> Result<()> {
    for (layer, assignment) in draft.layers.clone() {
        if let LayerContent::Heights(cells) = &layer.content {
            add_heights(draft.map, cells, &mut draft.content);
        }
        let (LayerContent::Tiles(cells), Some(role)) = (&layer.content, assignment.role) else { continue };
        let name = layer.exported_from.as_deref().unwrap_or(&layer.name).trim();
        let wanted = Layer {
            hidden: layer.hidden,
            opacity: layer.opacity,
            ..Layer::new(Key::built_in("new"), if name.is_empty() { "Layer" } else { name }, role)
        };
        for grid in grids(world, draft.map, layer, cells, &mut draft.art, &mut draft.notes)? {
            if grid.is_empty() {
                draft.notes.add("Layers with nothing on them are left out", &layer.name);
                continue;
            }
            draft.put_layer(assignment.floor, wanted.clone(), grid)?;
        }
    }
    if draft.art.is_native {
        open_roofs(world, &mut draft.content);
    }
    Ok(())
}

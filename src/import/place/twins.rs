//! Cells whose tile blocks elsewhere but not there. They get a twin of it that can be walked on.

use std::collections::{BTreeSet, HashMap, HashSet};

use anyhow::Result;

use super::blockers::Blockers;
use super::draft::Draft;
use super::sides::Sides;
use super::tilesets::Tilesets;
use crate::world::{Cell, Content, Grid, Key, TilePos, World};

/// Changes the tile of each cell that passes a test. `twin` is asked once for each tile.
fn replace(
    grid: &mut Grid<Cell>,
    is_meant: impl Fn(TilePos, &Key) -> bool,
    mut twin: impl FnMut(&Key) -> Result<Key>,
) -> Result<()> {
    let before = grid.clone();
    let mut twins = HashMap::<&Key, Key>::new();
    for (at, cell) in before.iter() {
        let Cell::Tile { key, orientation, pin } = cell else { continue };
        if is_meant(at, key) {
            if !twins.contains_key(key) {
                twins.insert(key, twin(key)?);
            }
            grid.set(at, Some(Cell::Tile { key: twins[key].clone(), orientation: *orientation, pin: *pin }));
        }
    }
    Ok(())
}

/// Those of a grid's tiles that pass a test.
fn tiles_of(grid: &Grid<Cell>, test: impl Fn(&Key) -> bool) -> BTreeSet<Key> {
    grid.samples().filter_map(|(_, cell)| cell.key()).filter(|key| test(key)).cloned().collect()
}

/// Keeps tiles from blocking where a tile or an object over them lists the cell's open sides.
pub fn open_covered(world: &World, draft: &mut Draft, blockers: &Blockers) -> Result<()> {
    let targets = draft.art.targets();
    let tilesets = &mut *draft.art.tilesets;
    for (level, (floor, layer, _)) in draft.filled.iter().enumerate() {
        let grid = draft.content.floors.get_mut(floor).and_then(|storey| storey.layers.get_mut(layer));
        let Some((grid, listed)) = grid.zip(blockers.listed.get(floor)) else { continue };
        let blocking = tiles_of(grid, |key| {
            let tile = tilesets.described_by(&targets, key);
            tile.is_some_and(|tile| tile.footprint.is_empty() && (tile.solid || tile.closes_sides()))
        });
        let is_covered =
            |at: TilePos, key: &Key| listed.get(at).is_some_and(|&top| top > level) && blocking.contains(key);
        replace(grid, is_covered, |key| tilesets.walkable_twin(world, &targets, key, Sides::OPEN))?;
    }
    Ok(())
}

/// Makes a map block as its own tilesets say, whatever other maps say of their sheets. See [`Tilesets::disputed`].
pub fn keep_own_blocking(
    world: &World,
    (tilesets, disputed): (&mut Tilesets, &[HashSet<Key>]),
    targets: &[usize],
    content: &mut Content,
) -> Result<()> {
    for grid in content.floors.values_mut().flat_map(|storey| storey.layers.values_mut()) {
        let keys = tiles_of(grid, |key| targets.iter().any(|&target| disputed[target].contains(key)));
        if keys.is_empty() {
            continue;
        }
        let twin = |key: &Key| {
            let sides = tilesets.described_by(targets, key).map(Sides::of).unwrap_or_default();
            tilesets.walkable_twin(world, targets, key, sides)
        };
        replace(grid, |_, key| keys.contains(key), twin)?;
    }
    Ok(())
}

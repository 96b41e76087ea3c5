//! Which paint a road hides. It hides what was there before it, and what is painted on it later shows.

use std::collections::{BTreeMap, BTreeSet};

use crate::edit::outcome::Outcome;
use crate::edit::primitives::store;
use crate::world::{
    CHUNK, Content, Covered, Document, DocumentKey, Floor, PlacedRoad, Road, Role, TilePos, TileRect, World, polygon,
};

/// For each tile of a chunk, row by row, whether it lies within some distance of a road's centre line, or on its island.
fn within(road: &PlacedRoad, distance: f64, chunk: TileRect) -> Vec<bool> {
    let on_island = |pos: TilePos| road.has_island() && polygon::contains(road.line.vertices(), pos.centre());
    let mut cells = Vec::from_iter(chunk.tiles().map(on_island));
    road.line.visit_near(chunk, distance, |pos, _| cells[(pos.local().y * CHUNK + pos.local().x) as usize] = true);
    cells
}

/// The paint that a road hides. `old` is an earlier version of it in its world, and what was painted on that stays on top.
pub fn paint_under(world: &World, road: &PlacedRoad, old: Option<(&World, &PlacedRoad)>) -> Outcome<Vec<Covered>> {
    let catalog = world.catalog();
    let lays_ground = road.style.surface.is_some() || !road.style.sides.is_empty();
    let to_road = road.transform.inverse();
    let mut squares = BTreeMap::<TilePos, Content>::new();
    for chunk in BTreeSet::from_iter(road.areas().flat_map(TileRect::chunks)).into_iter().map(|pos| pos.rect()) {
        let site = world.site(chunk)?;
        let layers = Vec::from_iter(catalog.layers().iter().enumerate().filter(|&(index, layer)| {
            let is_hidden = if layer.role == Role::Ground { lays_ground } else { layer.role.stands_on_ground() };
            is_hidden && site.has_paint(index)
        }));
        if layers.is_empty() {
            continue;
        }
        let mut earlier = Vec::new();
        if let Some((old_world, old)) = old {
            for old in world.size().shifts(old.bounds(), chunk).map(|shift| old.moved(shift)) {
                earlier.push((old_world.site(chunk)?, within(&old, old.outer_half_width() + 0.5, chunk), old));
            }
        }
        let is_under = within(road, road.reach().into(), chunk);
        for (index, pos) in chunk.tiles().enumerate().filter(|&(index, _)| is_under[index]) {
            for &(layer_index, layer) in &layers {
                let Some(cell) = site.painted(layer_index, pos) else { continue };
                if earlier.iter().any(|(old_site, was_on_road, old)| {
                    was_on_road[index]
                        && old_site.painted(layer_index, pos) == Some(cell)
                        && !old.covers(&layer.id, pos, cell)
                }) {
                    continue;
                }
                let own = to_road.tile(pos);
                let corner = Covered::corner_of(own);
                let street = squares.entry(corner).or_default().floors.entry(Floor::STREET).or_default();
                street.layers.entry(layer.id.clone()).or_default().set(own - corner, Some(cell.clone()));
            }
        }
    }
    Ok(squares.into_iter().map(|(at, paint)| Covered { at, paint }).collect())
}

/// Puts what has been painted in some areas since `before` under the roads there.
pub fn cover_again(world: &mut World, before: &World, areas: &[TileRect]) -> Outcome {
    let near = BTreeSet::from_iter(areas.iter().flat_map(|&area| world.roads_in(area)).map(|placed| placed.id));
    for placed in Vec::from_iter(near.into_iter().filter_map(|id| world.road(id).cloned())) {
        let covered = paint_under(world, &placed, Some((before, &placed)))?;
        if covered != placed.road.covered {
            let road = Road { covered, ..Road::clone(&placed.road) };
            store::put(world, DocumentKey::Road(placed.id), Document::Road(road.into()))?;
        }
    }
    Ok(())
}

/// Brings the paint on some tiles of a layer above the roads. Only paint that equals what a road hides needs it.
pub fn uncover(world: &mut World, runs: &[TileRect], layer: usize) -> Outcome {
    let Some(bounds) = runs.iter().copied().reduce(TileRect::union) else { return Ok(()) };
    let key = world.catalog().layers()[layer].id.clone();
    for placed in world.roads_in(bounds).into_iter().filter(|placed| !placed.road.covered.is_empty()) {
        let site = world.site(bounds.intersection(placed.bounds()))?;
        let near = runs.iter().flat_map(|run| run.intersection(placed.bounds()).tiles());
        let hidden = near.filter(|&pos| site.painted(layer, pos).is_some_and(|cell| placed.covers(&key, pos, cell)));
        let hidden = Vec::from_iter(hidden.map(|pos| placed.transform.inverse().tile(pos)));
        let Some(road) = world.get::<Road>(placed.id)?.filter(|_| !hidden.is_empty()) else { continue };
        let mut road = Road::clone(road);
        for square in &mut road.covered {
            for street in square.paint.floors.values_mut() {
                if let Some(grid) = street.layers.get_mut(&key) {
                    let inside = hidden.iter().filter(|&&own| Covered::corner_of(own) == square.at);
                    inside.for_each(|&own| grid.set(own - square.at, None));
                }
                street.layers.retain(|_, grid| !grid.is_empty());
            }
        }
        road.covered.retain(|square| square.paint.floors.values().any(|street| !street.layers.is_empty()));
        store::put(world, DocumentKey::Road(placed.id), Document::Road(road.into()))?;
    }
    Ok(())
}

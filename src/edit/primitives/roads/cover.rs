//! Which paint a road hides. It hides what was there before it, and what is painted on it later shows.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use crate::edit::outcome::Outcome;
use crate::edit::primitives::store;
use crate::world::{
    Cell, Content, Covered, Document, DocumentKey, Floor, PlacedRoad, Road, Role, TilePos, TileRect, World, polygon,
};

/// For each tile of an area, row by row, how far it is from a road's centre line. On its island that is 0, and out of its
/// reach it is infinite.
fn distances(road: &PlacedRoad, area: TileRect) -> Vec<f64> {
    let width = area.size().width;
    let mut cells = vec![f64::INFINITY; (width * area.size().height) as usize];
    for (held, pos) in cells.iter_mut().zip(area.tiles()).take_while(|_| road.has_island()) {
        if polygon::contains(road.line.vertices(), pos.centre()) {
            *held = 0.0;
        }
    }
    road.line.visit_near(area, road.reach().into(), |pos, place| {
        let held = &mut cells[((pos.y - area.min.y) * width + pos.x - area.min.x) as usize];
        *held = place.distance.min(*held);
    });
    cells
}

/// For each chunk that some areas reach, the part of it round them.
fn by_chunk(areas: Vec<TileRect>) -> Vec<TileRect> {
    let mut parts = BTreeMap::new();
    for area in areas {
        for pos in area.chunks() {
            let part = area.intersection(pos.rect());
            parts.entry(pos).and_modify(|known: &mut TileRect| *known = known.union(part)).or_insert(part);
        }
    }
    parts.into_values().collect()
}

/// The areas in which two versions of a road that have one style can lie on different tiles.
pub(super) fn moved_areas(versions: [&PlacedRoad; 2]) -> Vec<TileRect> {
    let [ours, theirs] = versions;
    if ours.width() != theirs.width() || ours.has_island() || theirs.has_island() {
        return ours.areas().chain(theirs.areas()).collect();
    }
    let [old, new] = versions.map(|road| road.line.vertices());
    let before = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let after = old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
    let moved = versions.into_iter().flat_map(|road| {
        let segments = road.line.vertices().len() - 1;
        road.areas().take(segments.saturating_sub(after.saturating_sub(1))).skip(before.saturating_sub(1))
    });
    moved.collect()
}

/// The paint that a road hides. `old` is an earlier version of it in its world, and what was painted on that stays on top.
pub fn paint_under(world: &World, road: &PlacedRoad, old: Option<(&World, &PlacedRoad)>) -> Outcome<Vec<Covered>> {
    let lays_ground = road.style.lays_ground();
    let layers =
        Vec::from_iter(
            world.catalog().layers().iter().enumerate().filter(|(_, layer)| {
                if layer.role == Role::Ground { lays_ground } else { layer.role.stands_on_ground() }
            }),
        );
    let to_road = road.transform.inverse();
    // While the paint is the same, the record changes only where the road has come or gone.
    let kept = old
        .filter(|(old_world, old)| {
            old_world.is_same(world) && old.transform == road.transform && old.style == road.style
        })
        .map(|(_, old)| old);
    let known = kept.into_iter().flat_map(|old| &old.road.covered);
    let mut squares = BTreeMap::<TilePos, Content>::from_iter(known.map(|square| (square.at, square.paint.clone())));
    let areas = kept.map_or_else(|| road.areas().collect(), |old| moved_areas([old, road]));
    let changes_in = |part| -> Outcome<Vec<_>> {
        let site = world.site(part)?;
        let mut changes = Vec::new();
        if squares.is_empty() && layers.iter().all(|&(layer, _)| !site.has_paint(layer)) {
            return Ok(changes);
        }
        let mut earlier = Vec::new();
        if let Some((old_world, old)) = old {
            for shift in world.size().shifts(old.bounds(), part) {
                let old = old.moved(shift);
                earlier.push((old_world.site(part)?, distances(&old, part), old, shift));
            }
        }
        let recorded = earlier.iter().find(|(.., shift)| kept.is_some() && *shift == TilePos::ZERO);
        for ((index, pos), distance) in part.tiles().enumerate().zip(distances(road, part)) {
            let was_on = |distances: &[f64], old: &PlacedRoad| distances[index] <= old.outer_half_width() + 0.5;
            let is_settled = match distance.is_finite() {
                true => recorded.is_some_and(|(_, distances, old, _)| was_on(distances, old)),
                false => recorded.is_none_or(|(_, distances, ..)| distances[index].is_infinite()),
            };
            if is_settled {
                continue;
            }
            let own = to_road.tile(pos);
            let corner = Covered::corner_of(own);
            let street = squares.get(&corner).and_then(|square| square.floors.get(&Floor::STREET));
            for &(layer_index, layer) in &layers {
                let is_on_top = |cell: &Cell| {
                    earlier.iter().any(|(old_site, distances, old, _)| {
                        was_on(distances, old)
                            && old_site.painted(layer_index, pos) == Some(cell)
                            && !old.covers(&layer.id, pos, cell)
                    })
                };
                let hidden = site.painted(layer_index, pos).filter(|cell| distance.is_finite() && !is_on_top(cell));
                if street.and_then(|street| street.layers.get(&layer.id)?.get(own - corner)) != hidden {
                    changes.push((own, &layer.id, hidden.cloned()));
                }
            }
        }
        Ok(changes)
    };
    let changes: Vec<_> = by_chunk(areas).into_par_iter().map(changes_in).collect::<Outcome<_>>()?;
    for (own, layer, hidden) in changes.into_iter().flatten() {
        let corner = Covered::corner_of(own);
        let street = squares.entry(corner).or_default().floors.entry(Floor::STREET).or_default();
        street.layers.entry(layer.clone()).or_default().set(own - corner, hidden);
    }
    Ok(without_blanks(squares.into_iter().map(|(at, paint)| Covered { at, paint }).collect()))
}

fn without_blanks(mut squares: Vec<Covered>) -> Vec<Covered> {
    for street in squares.iter_mut().flat_map(|square| square.paint.floors.values_mut()) {
        street.layers.retain(|_, grid| !grid.is_empty());
    }
    squares.retain(|square| square.paint.floors.values().any(|street| !street.layers.is_empty()));
    squares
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
            }
        }
        road.covered = without_blanks(road.covered);
        store::put(world, DocumentKey::Road(placed.id), Document::Road(road.into()))?;
    }
    Ok(())
}

//! Where a change shows because of roads: along a road that changed, and along those near any change.

use glam::DVec2;

use super::ends::tiles_ahead;
use super::fittings::JUNCTION_REACH;
use super::land::{LATTICE, PaintedRoad, cell_at};
use super::layout::GRADING_REACH;
use crate::world::definitions::Feature;
use crate::world::documents::{RoadId, RoadProfile};
use crate::world::error::LoadError;
use crate::world::geometry::{CHUNK, Floor, Grid, TileRect, polygon};
use crate::world::roads::PlacedRoad;
use crate::world::state::World;

/// No road's [`sight`] is longer.
const LONGEST_SIGHT: i32 = *RoadProfile::WIDTHS.end() + RoadProfile::MAX_SIDES + JUNCTION_REACH + 2;
/// Comparing more of the land than this costs more than composing the roads near it again.
const MOST_COMPARED: i32 = 4 * CHUNK * CHUNK;

/// How far from a place on a road's centre line a change can be, and still alter the road there.
fn sight(road: &PlacedRoad) -> i32 {
    (road.width() + road.style.side_width() + JUNCTION_REACH + 2).max(2 * LATTICE + 1)
}

/// Joins rectangles that follow each other, as long as the result is small.
fn gathered(rects: impl Iterator<Item = TileRect>) -> Vec<TileRect> {
    let mut joined = Vec::<TileRect>::new();
    for rect in rects {
        match joined.last_mut().filter(|last| last.union(rect).size().longest_side() <= CHUNK) {
            Some(last) => *last = last.union(rect),
            None => joined.push(rect),
        }
    }
    joined
}

/// The areas of the roads that can see some changes. The changes should lie close together, because each road is searched once.
fn seen_by_roads(world: &World, changes: &[TileRect]) -> Vec<TileRect> {
    let Some(all) = changes.iter().copied().reduce(TileRect::union) else { return Vec::new() };
    let mut areas = Vec::new();
    for road in world.roads_in(all.grown(LONGEST_SIGHT)) {
        let sight = sight(&road);
        let near = Vec::from_iter(road.line.segment_bounds().filter(|bounds| bounds.intersects(all.grown(sight))));
        for seen_from in changes.iter().map(|changed| changed.grown(sight)) {
            let parts =
                gathered(near.iter().map(|bounds| bounds.intersection(seen_from)).filter(|part| !part.is_empty()));
            areas.extend(parts.into_iter().map(|part| part.grown(road.reach() + GRADING_REACH)));
        }
    }
    areas
}

/// The areas round those ends of a road whose shape depends on a tile that has changed.
fn ends_facing(road: &PlacedRoad, changed: TileRect) -> impl Iterator<Item = TileRect> {
    let faces = move |&index: &usize| tiles_ahead(road, index).any(|pos| changed.contains(pos));
    let ends = (0..2).filter(faces).map(|index| TileRect::single(cell_at(road.line.ends()[index])));
    ends.map(|end| end.grown(road.reach()))
}

/// Whether two worlds differ in anything that a road reads from the land of an area.
fn land_differs(worlds: [&World; 2], area: TileRect) -> Result<bool, LoadError> {
    let catalog = worlds[0].catalog();
    let painted_roads = PaintedRoad::all(catalog);
    let sites = [worlds[0].site(area)?, worlds[1].site(area)?];
    for pos in area.tiles() {
        let mut read = Vec::with_capacity(2);
        for site in &sites {
            let ground = site.ground(pos)?;
            let is_water = catalog.tile(ground).feature == Some(Feature::Water);
            let is_road = painted_roads.iter().any(|road| [road.surface, road.verge, road.bridge].contains(&ground));
            let is_measured = is_water || pos.x % LATTICE == 0 && pos.y % LATTICE == 0;
            read.push((is_water, is_road.then_some(ground), is_measured.then(|| site.height(pos)).transpose()?));
        }
        if read[0] != read[1] {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The areas of the roads that change because the land of some areas has.
pub fn changed_by_land(worlds: [&World; 2], areas: &[TileRect]) -> Vec<TileRect> {
    let mut found = Vec::new();
    let mut budget = MOST_COMPARED;
    for &area in areas {
        let mut seen = Vec::from_iter(worlds.into_iter().flat_map(|world| seen_by_roads(world, &[area])));
        if seen.is_empty() {
            continue;
        }
        worlds[1].roads_in(area).iter().for_each(|road| found.extend(ends_facing(road, area)));
        budget = budget.saturating_sub(area.size().width.saturating_mul(area.size().height));
        if budget < 0 || land_differs(worlds, area).unwrap_or(true) {
            found.append(&mut seen);
        }
    }
    found.sort_by_key(|area| (area.min, area.max));
    found.dedup();
    found
}

fn stretches(road: &PlacedRoad) -> Vec<&[DVec2]> {
    road.line.stretches().map(|vertices| &road.line.vertices()[vertices]).collect()
}

/// The tiles in which the paint that a road hides differs from what another version of it hides.
fn uncovered(road: &PlacedRoad, other: &PlacedRoad) -> Vec<TileRect> {
    let mut areas = Vec::new();
    for square in &road.road.covered {
        let theirs = other.road.covered.iter().find(|theirs| theirs.at == square.at);
        for (layer, grid) in square.paint.floors.values().flat_map(|street| &street.layers) {
            let theirs = theirs.and_then(|theirs| theirs.paint.floors.get(&Floor::STREET)?.layers.get(layer));
            let differences = grid.differences(theirs.unwrap_or(&Grid::default()));
            areas.extend(differences.into_iter().map(|area| road.transform.rect(area.moved(square.at))));
        }
    }
    areas
}

/// The segments along which a river has another level than a version of it with the same line.
fn relevelled(river: &PlacedRoad, other: &PlacedRoad) -> Vec<TileRect> {
    let falls = river.road.levels.iter().chain(&other.road.levels).map(|&(from, _)| from);
    let differs = |span: &[f64]| {
        let mut places = falls.clone().filter(|from| (span[0]..=span[1]).contains(from)).chain([span[0]]);
        places.any(|along| river.level_at(along) != other.level_at(along))
    };
    let segments = river.line.segment_bounds().zip(river.line.distances().windows(2));
    gathered(segments.filter(|(_, span)| differs(span)).map(|(bounds, _)| bounds))
}

/// The areas that change because a road was added, changed or removed.
pub fn changed_by_road(worlds: [&World; 2], id: RoadId) -> Vec<TileRect> {
    let mut areas = Vec::new();
    for (world, other_world) in [(worlds[0], worlds[1]), (worlds[1], worlds[0])] {
        let Some(road) = world.road(id) else { continue };
        let alike = other_world.road(id).filter(|other| {
            let is_same_section = other.style == road.style && other.width() == road.width();
            let is_one_level = other.road.levels == road.road.levels && road.road.levels.len() < 2;
            is_same_section
                && (is_one_level || other.line == road.line)
                && other.transform == road.transform
                && other.has_island() == road.has_island()
        });
        let kept = alike.map(stretches).unwrap_or_default();
        let moved = stretches(road).into_iter().filter(|stretch| !kept.contains(stretch));
        let mut changed = gathered(moved.flat_map(|stretch| stretch.windows(2)).filter_map(polygon::tiles_round));
        let is_relevelled = |other: &&PlacedRoad| other.road.levels != road.road.levels;
        changed.extend(alike.filter(is_relevelled).into_iter().flat_map(|other| relevelled(road, other)));
        if road.has_island() && !changed.is_empty() {
            changed = vec![road.line.bounds()];
        }
        areas.extend(changed.iter().map(|part| part.grown(road.reach() + GRADING_REACH)));
        let surfaces = Vec::from_iter(changed.iter().map(|part| part.grown(road.half_width().ceil() as i32)));
        areas.extend(surfaces.chunks(4).flat_map(|close| seen_by_roads(world, close)));
        for area in alike.into_iter().flat_map(|other| uncovered(road, other)) {
            areas.extend(ends_facing(road, area).chain([area]));
        }
    }
    areas.sort_by_key(|area| (area.min, area.max));
    areas.dedup();
    areas
}

//! Storing a road, with all that follows from where it lies.

use std::sync::Arc;

use glam::DVec2;

use super::{cover, rivers};
use crate::edit::outcome::{Outcome, Refusal};
use crate::edit::primitives::store::{self, random_bits};
use crate::world::{Document, DocumentKey, Key, PlacedRoad, Road, RoadId, RoadProfile, TilePos, World};

/// Points that are further apart than this are joined the short way round the world.
const LONGEST_DIRECT: f64 = 2048.0;

/// The style that a road gets when none is chosen.
pub fn usual_style(world: &World) -> Outcome<Key> {
    let best = world.all::<RoadProfile>().min_by_key(|(_, style)| (!style.usual, std::cmp::Reverse(style.purpose)));
    let none = || Refusal("This project has no road style. Add one in the Styles panel, or with AddStyle".into());
    best.map(|(key, _)| key).ok_or_else(none)
}

/// A road with its points in the world's tiles.
pub fn get(world: &World, id: RoadId) -> Outcome<Road> {
    let placed = world.road(id).ok_or_else(|| Refusal("That road no longer exists".into()))?;
    Ok(Road { points: placed.points(), poi: None, covered: Vec::new(), ..Road::clone(&placed.road) })
}

/// A road without a name is named after its style, unless it is a roundabout.
pub fn add(world: &mut World, mut road: Road) -> Outcome<RoadId> {
    if road.name.is_empty() {
        let style = world.get::<RoadProfile>(road.style.clone())?;
        let stem = style.map(|style| style.name.as_str()).filter(|name| !name.is_empty()).unwrap_or("Road");
        let stem = if road.island { "Roundabout" } else { stem };
        road.name = store::unused_name(stem, world.roads().map(|placed| placed.road.name.as_str()));
    }
    let id = RoadId::from_bits(random_bits());
    put(world, id, road)?;
    Ok(id)
}

/// Changes one road, and no other. [`reshape`](super::reshape) also takes along those that meet it.
pub fn change(world: &mut World, id: RoadId, change: impl FnOnce(&mut Road)) -> Outcome {
    let mut road = get(world, id)?;
    change(&mut road);
    put(world, id, road)
}

pub fn remove(world: &mut World, id: RoadId) -> Outcome {
    let old = world.road(id).cloned();
    store::put_or_remove(world, DocumentKey::Road(id), None)?;
    rivers::level(world, old.as_slice())
}

/// Rounds points to sixteenths of a tile, and drops any that repeats the one before.
fn tidied(world: &World, points: &[DVec2]) -> Vec<DVec2> {
    let mut tidy = Vec::<DVec2>::new();
    for point in points.iter().map(|&point| (point * 16.0).round() / 16.0 + 0.0) {
        let far = tidy.last().filter(|last| last.distance(point) > LONGEST_DIRECT);
        tidy.push(far.map_or(point, |&last| last + world.size().point_delta(last, point)));
    }
    tidy.dedup();
    tidy
}

fn put(world: &mut World, id: RoadId, mut road: Road) -> Outcome {
    let first = road.points.first().copied().unwrap_or_default();
    let laps = world.size().wrap(TilePos::under(first)).corner() - first.floor();
    road.points = tidied(world, &Vec::from_iter(road.points.iter().map(|&point| point + laps)));
    road.island &= road.is_closed();
    road.levels.clear();
    road.poi = None;
    Document::Road(road.clone().into()).validate().map_err(Refusal)?;

    // A road that lies wholly in a POI moves with it.
    let poi = world.poi_at(TilePos::under(road.points[0])).and_then(|(poi_id, poi)| {
        let rect = poi.rect();
        let shift = (rect.min - world.size().near(rect, TilePos::under(road.points[0])).min).corner();
        let moved = Vec::from_iter(road.points.iter().map(|&point| point + shift));
        let is_inside = |point: &DVec2| point.cmpge(rect.min.corner()).all() && point.cmple(rect.max.corner()).all();
        moved.iter().all(is_inside).then(|| {
            let to_poi = PlacedRoad::frame_of(poi).inverse();
            road.points = moved.into_iter().map(|point| to_poi.point(point) + 0.0).collect();
            road.poi = Some(poi_id);
            poi
        })
    });
    let style = world.get::<RoadProfile>(road.style.clone())?.cloned().unwrap_or_default();
    let old = world.road(id).cloned();
    if let Some(new) = PlacedRoad::new(id, Arc::new(road.clone()), style, poi) {
        road.covered = cover::paint_under(world, &new, old.as_ref().map(|old| (&*world, old)))?;
    }
    store::put(world, DocumentKey::Road(id), Document::Road(road.into()))?;
    let versions = Vec::from_iter(old.into_iter().chain(world.road(id).cloned()));
    rivers::level(world, &versions)
}

//! Lists of what stands in the world.

use anyhow::{Context, Result};
use serde_json::{Value as Json, json};

use super::item::Item;
use crate::edit::command::shape::RoadPoint;
use crate::edit::primitives::{districts, entities, library, locate::locate};
use crate::json::values::{decimal, to_json_object};
use crate::world::{
    DocumentKey, Entity, Floor, Orientation, PlacedEntity, Placement, PlacementId, Prefab, TilePos, TileRect, World,
};

/// What an instance and a POI both say about their prefab.
fn prefab_keys(prefab: &Prefab, placement: &Placement, turn: Orientation) -> Json {
    json!({
        "prefab": prefab.name, "prefab_id": placement.prefab, "turn": turn, "storeys": library::storeys(prefab),
        "tags": prefab.tags, "properties": to_json_object(prefab.properties.iter().chain(&placement.properties)),
    })
}

fn instances_where(world: &World, is_wanted: impl Fn(&[PlacementId]) -> bool) -> Result<Vec<Item>> {
    let all = library::all_instances(world)?;
    let wanted = all.iter().filter(|instance| !instance.is_poi && is_wanted(&instance.path));
    let items = wanted.filter_map(|instance| locate(world, &instance.path)).map(|instance| {
        Item::new(instance.id(), instance.name())
            .over(world, instance.rect, instance.floor)
            .with(prefab_keys(&instance.prefab, &instance.placement, instance.transform.orientation))
            .with(json!({"inside": instance.path[..instance.path.len() - 1]}))
    });
    Ok(items.collect())
}

pub fn buildings(world: &World) -> Result<Vec<Item>> {
    instances_where(world, |path| library::is_building(world, path))
}

pub fn instances(world: &World) -> Result<Vec<Item>> {
    instances_where(world, |_| true)
}

pub fn instances_in_prefab(world: &World, outer: &Prefab) -> Result<Vec<Item>> {
    let item = |(floor, id, placement): (Floor, PlacementId, &Placement)| {
        let prefab = world.prefab_or_placeholder(placement.prefab)?;
        let rect = prefab.footprint(placement);
        let size = rect.size();
        Ok(Item::new(id, placement.name.as_deref().unwrap_or(&prefab.name))
            .at(rect.min, floor)
            .with(json!({"width": size.width, "height": size.height}))
            .with(prefab_keys(prefab, placement, placement.orientation))
            .with(json!({"inside": []})))
    };
    outer.content.placements().map(item).collect()
}

fn entity(world: &World, placed: &PlacedEntity, at: TilePos) -> Item {
    let placed = PlacedEntity { entity: Entity { at, ..placed.entity.clone() }, ..placed.clone() };
    Item::new(placed.id, &placed.entity.name).with(crate::json::entities::entity(world, &placed))
}

pub fn entities(world: &World) -> Result<Vec<Item>> {
    let item = |placed: &PlacedEntity| {
        entity(world, placed, world.size().wrap(placed.entity.at)).touching([placed.entity.rect()])
    };
    Ok(entities::all(world)?.iter().map(item).collect())
}

pub fn entities_in_prefab(world: &World, prefab: &Prefab) -> Result<Vec<Item>> {
    let items = prefab.content.entities().map(|(floor, id, stored)| {
        entity(world, &PlacedEntity { path: Vec::new(), id, floor, entity: stored.clone() }, stored.at)
    });
    Ok(items.collect())
}

pub fn pois(world: &World) -> Result<Vec<Item>> {
    let items = world.pois().map(|(id, poi)| {
        let prefab = world.prefab_or_placeholder(poi.placement.prefab)?;
        Ok(Item::new(id, world.poi_name(poi)?)
            .over(world, poi.rect(), Floor::STREET)
            .with(json!({"dynamic": poi.dynamic}))
            .with(prefab_keys(prefab, &poi.placement, poi.placement.orientation)))
    });
    items.collect()
}

pub fn districts(world: &World) -> Result<Vec<Item>> {
    // `World::districts` skips a damaged file, and a list must not look complete without it.
    for key in world.document_keys().filter(|key| matches!(key, DocumentKey::District(_))) {
        world.document(key)?;
    }
    let items = world.districts().map(|(id, district)| {
        let area = districts::rect(world, district)
            .with_context(|| format!("the POI that held the district {:?} is gone", district.name))?;
        let plan = district.plan;
        let outline = districts::outline_near(world, district, world.size().wrap(area.min));
        let layout = district.layout.as_ref();
        Ok(Item::new(id, &district.name).over(world, area, Floor::STREET).with(json!({
            "style": plan.style, "density": decimal(plan.density), "storeys": plan.storeys, "seed": plan.seed,
            "inside": district.poi.as_slice(), "style_key": districts::style_of(world, district).ok(),
            "outline": outline, "streets": layout.map(|layout| layout.pattern), "buildings": district.laid.placements().count(),
            "roads": Vec::from_iter(layout.into_iter().flat_map(|layout| layout.streets.keys())),
        })))
    });
    items.collect()
}

pub fn objects(world: &World) -> Result<Vec<Item>> {
    let items = world.objects().map(|(id, object)| {
        let centre = world.size().wrap_point(object.at.position());
        let square = TileRect {
            min: TilePos::under(centre - object.reach()),
            max: TilePos::under((centre + object.reach()).ceil()),
        };
        let metres = object.at.2;
        let vessel = object.vessel.map(|vessel| world.prefab_or_placeholder(vessel)).transpose()?;
        Ok(Item::new(id, &object.name).touching([square]).with(json!({
            "x": centre.x as i32, "y": centre.y as i32, "floor": (metres / f64::from(Floor::METRES)) as i32,
            "metres": metres, "radius": object.radius, "speed": object.speed, "lifted_by": object.lift,
            "vessel": vessel.map(|vessel| &vessel.name), "route": object.route,
        })))
    });
    items.collect()
}

/// A road is at its first point. Its points are written as `RoadPath` takes them.
pub fn roads(world: &World) -> Vec<Item> {
    let items = world.roads().map(|placed| {
        let road = &placed.road;
        let points = Vec::from_iter(placed.points().into_iter().map(RoadPoint));
        let reach = placed.outer_half_width().ceil() as i32;
        let line = &placed.line;
        // Steps of one tile, because the bounds of a slanting segment hold much that it does not touch.
        let steps = line.repeats(1.0, 0.0, 0.0..line.length()).into_iter().chain([line.length()]);
        Item::new(placed.id, &road.name)
            .at(world.size().wrap(TilePos::under(points[0].0)), Floor::STREET)
            .with(json!({
                "style": road.style, "width": placed.width(), "length": (line.length() * 10.0).round() / 10.0,
                "curved": road.curved, "closed": road.is_closed(), "island": road.island, "points": points,
                "poi": road.poi, "district": road.district,
            }))
            .touching(steps.map(|along| TileRect::single(TilePos::under(line.point_at(along))).grown(reach - 1)))
    });
    items.collect()
}

//! Tiled's objects as entities and zones, with the types that they need.

use std::collections::{BTreeMap, HashMap};
use std::mem::discriminant;
use std::sync::Arc;

use anyhow::Result;
use glam::Vec2;
use tiled::{ObjectAlignment as Align, ObjectData, ObjectShape, TilesetLocation};

use super::art::Art;
use super::map::{Body, Map};
use super::{Draft, Notes, layers, properties};
use crate::edit::store;
use crate::world::{
    Colour, Document, DocumentKey, Entity, EntityId, EntityType, Key, Orientation, Prefab, TilePos, TileRect, Value,
    Waypoint, World,
};

const ID: &str = "skywright_id";
const HEADING: &str = "skywright_heading";

fn tile_of(map: &Map, object: &ObjectData) -> Option<(Arc<tiled::Tileset>, u32)> {
    let tile = object.tile_data()?;
    let tileset = match tile.tileset_location() {
        TilesetLocation::Map(index) => map.tiled.tilesets().get(*index)?,
        TilesetLocation::Template(tileset) => tileset,
    };
    Some((tileset.clone(), tile.id()))
}

/// The points of an object's outline, in the map's tiles.
fn outline(map: &Map, object: &ObjectData, shift: Vec2) -> Vec<Vec2> {
    let points = match &object.shape {
        ObjectShape::Polyline { points } | ObjectShape::Polygon { points } if !points.is_empty() => {
            points.iter().map(|&point| point.into()).collect()
        }
        &(ObjectShape::Rect { width, height }
        | ObjectShape::Ellipse { width, height }
        | ObjectShape::Capsule { width, height }
        | ObjectShape::Text { width, height, .. }) => {
            let anchor = match tile_of(map, object).map_or(Align::TopLeft, |(tileset, _)| tileset.object_alignment) {
                Align::TopLeft => (0.0, 0.0),
                Align::Top => (0.5, 0.0),
                Align::TopRight => (1.0, 0.0),
                Align::Left => (0.0, 0.5),
                Align::Center => (0.5, 0.5),
                Align::Right => (1.0, 0.5),
                Align::Bottom => (0.5, 1.0),
                Align::BottomRight => (1.0, 1.0),
                _ => (0.0, 1.0),
            };
            let size =
                Some(Vec2::new(width, height)).filter(|&size| size != Vec2::ZERO || object.tile_data().is_none());
            let size = size.unwrap_or(map.cell.as_vec2());
            [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| (corner - Vec2::from(anchor)) * size).into()
        }
        _ => vec![Vec2::ZERO],
    };
    let (turn, origin) = (Vec2::from_angle(object.rotation.to_radians()), Vec2::new(object.x, object.y) + shift);
    let in_tiles = |point| (origin + turn.rotate(point)) / map.cell.as_vec2() - map.bounds.min.corner().as_vec2();
    points.into_iter().map(|point| in_tiles(point).max(Vec2::splat(-32768.0)).min(Vec2::splat(32768.0))).collect()
}

/// A value of the same type that says nothing.
fn blank(value: &Value) -> Value {
    match value {
        Value::Bool(_) => Value::Bool(false),
        Value::Number(_) => Value::Number(0.0),
        Value::Colour(_) => Value::Colour(Colour([255; 3])),
        Value::Link(..) => Value::NO_LINK,
        Value::Route(_) => Value::Route(Vec::new()),
        Value::Text(_) | Value::Choice(_) => Value::Text(String::new()),
    }
}

struct Importer<'a, 'm> {
    world: &'a World,
    map: &'a Map,
    art: &'a mut Art<'m>,
    notes: &'a mut Notes,
    types: BTreeMap<Key, EntityType>,
    /// By Tiled's ids, and by those of our own export.
    numbered: HashMap<u32, EntityId>,
    named: HashMap<String, EntityId>,
}

impl Importer<'_, '_> {
    fn type_key(&mut self, name: &str, new: impl FnOnce(EntityType) -> EntityType) -> Key {
        let held = self.types.iter().find(|(key, held)| key.as_str() == name || held.name.eq_ignore_ascii_case(name));
        held.map(|(key, _)| key.clone()).unwrap_or_else(|| {
            let key = Key::unused(name, |key| self.types.contains_key(key));
            self.types.insert(key.clone(), new(EntityType::new(name, Colour([0x5c, 0xd6, 0xc0]))));
            key
        })
    }

    /// Our export writes choices, links and routes as text, and the type says which is which.
    fn fitted(&mut self, key: &Key, mut name: String, value: Value, label: &str) -> Option<(String, Value)> {
        let owner = self.types.get_mut(key)?;
        let value = match (owner.properties.get(&name), value) {
            (Some(Value::Choice(_)), Value::Text(option)) => {
                let options = owner.choices.entry(name.clone()).or_default();
                options.extend((!options.contains(&option)).then(|| option.clone()));
                Value::Choice(option)
            }
            (Some(Value::Link(..)), Value::Text(id)) => {
                self.named.get(&id).map(|&id| Value::Link(Vec::new(), id)).unwrap_or_else(|| {
                    (!id.is_empty()).then(|| {
                        self.notes
                            .add("Links that lead to no entity of this map are cleared", format!("{name} of {label}"))
                    });
                    Value::NO_LINK
                })
            }
            (Some(Value::Route(_)), Value::Text(text)) => {
                serde_json::from_str(&text).map_or(Value::Text(text), Value::Route)
            }
            (_, value) => value,
        };
        let (wanted, mut number) = (name.clone(), 1);
        while owner.properties.get(&name).is_some_and(|default| discriminant(default) != discriminant(&value)) {
            number += 1;
            name = format!("{wanted} {number}");
        }
        (number > 1).then(|| {
            self.notes.add(
                "Properties are renamed where their type has one of another kind",
                format!("{wanted} of {label} to {name}"),
            )
        });
        (*owner.properties.entry(name.clone()).or_insert_with(|| blank(&value)) != value).then_some((name, value))
    }

    fn entity(&mut self, object: &ObjectData, shift: Vec2) -> Result<Entity> {
        let label = if object.name.is_empty() { format!("object {}", object.id()) } else { object.name.clone() };
        let (points, tile) = (outline(self.map, object, shift), tile_of(self.map, object));
        let (low, high) =
            points.iter().fold((points[0], points[0]), |(low, high), &point| (low.min(point), high.max(point)));
        let tile_at = |point: Vec2| TilePos::under(point.as_dvec2());
        let area = TileRect { min: tile_at(low + 0.5), max: tile_at(high + 0.5) };
        let has_area = tile.is_none()
            && !area.is_empty()
            && !matches!(object.shape, ObjectShape::Polyline { .. } | ObjectShape::Text { .. });
        let is_zone = has_area && area.size().longest_side() > 1;

        let source = tile.as_ref().and_then(|(tileset, id)| tileset.get_tile(*id));
        let mut own = source.as_ref().map(|tile| tile.properties.clone()).unwrap_or_default();
        own.extend(object.properties.clone());
        let mut sprite = None;
        if let Some((tileset, id)) = &tile {
            let parts = self.art.parts(self.world, (tileset, *id), Orientation::UPRIGHT, Vec2::ZERO, self.notes)?;
            sprite = parts.first().and_then(|part| part.cell.key().cloned());
            self.notes.add("Tile objects become entities, drawn on a whole tile at their art's own size", &label);
        }
        let plain = tile.as_ref().map_or(if is_zone { "Area" } else { "Marker" }.into(), |(tileset, id)| {
            format!("{} {}", tileset.name, id.saturating_add(1))
        });
        let classes = [Some(&object.user_type), source.as_ref().map(|tile| &tile.user_type)];
        let class = classes.into_iter().flatten().find(|class| !class.is_empty()).unwrap_or(&plain);
        let key = self.type_key(class, |new| EntityType { sprite, zone: is_zone, ..new });

        let mut values = properties::converted(&own, &|id| self.numbered.get(&id).copied(), &label, self.notes);
        values.retain(|name, _| ![ID, HEADING].contains(&name.as_str()));
        let mut entity = Entity { name: object.name.clone(), ..Entity::new(key.clone(), tile_at((low + high) / 2.0)) };
        entity.heading = properties::number(&own, HEADING).map_or(object.rotation, |degrees| degrees as f32);
        entity.heading = if entity.heading.is_finite() { entity.heading.rem_euclid(360.0) } else { 0.0 };
        let mut note = |reason| self.notes.add(reason, &label);
        if is_zone || has_area && self.types[&key].zone {
            let size = (area.size().width.min(Prefab::MAX_SIDE), area.size().height.min(Prefab::MAX_SIDE));
            (entity.at, entity.size) = (area.centre(), Some(size.into()));
            let is_exact = matches!(object.shape, ObjectShape::Rect { .. })
                && object.rotation % 90.0 == 0.0
                && entity.rect() == area;
            (!is_exact).then(|| note("Shapes become the rectangle round them"));
        }
        match &object.shape {
            ObjectShape::Polyline { .. } => {
                entity.at = tile_at(points[0]);
                let stops = points[1..]
                    .iter()
                    .map(|&point| tile_at(point) - entity.at)
                    .map(|step| Waypoint(step.x, step.y, 0.0));
                values.insert(
                    if values.contains_key("route") { "line" } else { "route" }.into(),
                    Value::Route(stops.collect()),
                );
            }
            ObjectShape::Text { text, .. } => {
                values.insert(
                    if values.contains_key("text") { "caption" } else { "text" }.into(),
                    Value::Text(text.clone()),
                );
                note("Text becomes a property, without its font");
            }
            _ => {}
        }
        (!object.visible || object.opacity != 1.0).then(|| note("Objects that were hidden or faint are shown"));
        let last = self.map.bounds.size().rect().last();
        let inside = TilePos::new(entity.at.x.clamp(0, last.x), entity.at.y.clamp(0, last.y));
        (std::mem::replace(&mut entity.at, inside) != inside)
            .then(|| note("Objects beyond the map's edge are moved onto it"));
        entity.properties =
            values.into_iter().filter_map(|(name, value)| self.fitted(&key, name, value, &label)).collect();
        Ok(entity)
    }
}

pub(super) fn lay(world: &mut World, Draft { map, assignments, art, content, notes }: &mut Draft) -> Result<()> {
    let mut objects = Vec::new();
    for (layer, assignment) in layers::assigned(map, art.is_native).zip(*assignments) {
        let Body::Objects(held) = &layer.body else { continue };
        let is_faint = layer.role.as_deref() != Some("entities") && (layer.look.hidden || layer.look.opacity < 1.0);
        is_faint.then(|| notes.add("Objects that were hidden or faint are shown", format!("the layer {}", layer.name)));
        objects.extend(
            held.iter()
                .map(|object| (EntityId::from_bits(store::random_bits()), object, layer.look.shift, assignment.floor)),
        );
    }
    let mut importer = Importer {
        types: world.catalog().entity_types().map(|(key, held)| (key.clone(), held.clone())).collect(),
        numbered: objects
            .iter()
            .filter(|(_, object, ..)| object.id() != 0)
            .map(|&(id, object, ..)| (object.id(), id))
            .collect(),
        named: objects
            .iter()
            .filter_map(|&(id, object, ..)| Some((properties::text(&object.properties, ID)?.into(), id)))
            .collect(),
        world,
        map,
        art,
        notes,
    };
    for (id, object, shift, floor) in objects {
        Arc::make_mut(&mut content.floors.entry(floor).or_default().entities)
            .insert(id, importer.entity(object, shift)?);
    }
    for (key, entity_type) in importer.types {
        if world.catalog().entity_type(key.as_str()) != Some(&entity_type) {
            store::put(world, DocumentKey::EntityType(key), Document::EntityType(entity_type.into()))?;
        }
    }
    Ok(())
}

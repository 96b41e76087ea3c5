//! A map's objects as entities and zones, and as what blocks walking.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use anyhow::Result;
use glam::{DVec2, Vec2};

use super::art::Art;
use super::blockers::Blockers;
use super::collision::Blocking;
use super::draft::Draft;
use super::identities::Identities;
use super::outline::{self, Outline};
use super::properties::{CLEARED, Converted, Owner};
use super::sprites::{self, Frame};
use super::types::Types;
use crate::import::model::{Class, ExportedEntity, Layer, LayerContent, Map, Object, Properties, Property, Shape};
use crate::import::report::Notes;
use crate::world::{Entity, EntityId, Floor, Key, Prefab, TilePos, TileSize, Value, Waypoint, World};

/// The items of a list that an export wrote as JSON.
fn list(text: &str) -> Option<Vec<Value>> {
    let item = |item: serde_json::Value| match item {
        serde_json::Value::Bool(is_on) => Some(Value::Bool(is_on)),
        serde_json::Value::Number(number) => number.as_i64().map(Value::Int).or(number.as_f64().map(Value::Number)),
        serde_json::Value::String(text) => Some(Value::Text(text)),
        _ => None,
    };
    serde_json::from_str::<Vec<_>>(text).ok()?.into_iter().map(item).collect()
}

/// The ids of the objects that a property links to.
fn add_links<'a>(property: &'a Property, found: &mut BTreeSet<&'a str>) {
    match property {
        Property::Link(Some(id)) => _ = found.insert(id),
        Property::List(items) => items.iter().for_each(|item| add_links(item, found)),
        Property::Class(members) => members.values().for_each(|member| add_links(member, found)),
        _ => {}
    }
}

/// Makes an entity a zone with an outline: a rectangle if that is whole tiles wide and high, and else a polygon.
fn set_area(entity: &mut Entity, outline: &Outline, label: &str, notes: &mut Notes) {
    let [low, high] = outline.bounds();
    let size = crate::world::rounded(high - low);
    let is_rectangle =
        outline.points.len() == 4 && outline.is_square_cut() && size == size.round() && size.min_element() >= 1.0;
    let fits = outline.points.len() <= Entity::MAX_POINTS && size.max_element() < f64::from(Prefab::MAX_SIDE - 1);
    if fits && !is_rectangle {
        return entity.set_polygon(&outline.points);
    }
    let whole = size.ceil().clamp(DVec2::ONE, DVec2::splat(Prefab::MAX_SIDE.into()));
    if !is_rectangle || whole != size {
        notes.add("Shapes of more than 1024 points or tiles a side become a rectangle of at most that size", label);
    }
    let size = TileSize::new(whole.x as i32, whole.y as i32);
    entity.size = Some(size);
    entity.set_position(low + size.rect().centre().centre());
}

struct Converter<'a, 'm> {
    world: &'a World,
    map: &'m Map,
    art: &'a mut Art<'m>,
    notes: &'a mut Notes,
    identities: &'a Identities<'m>,
    types: Types,
    blockers: &'a mut Blockers,
    stray_classes: BTreeSet<&'m str>,
    /// The order of the last sprite, and how far south it stands.
    order: i32,
    last_row: f64,
    /// The bounds of the sprites that have that order, and stand on the same row of cells.
    abreast: Vec<[DVec2; 2]>,
    /// The objects that something links to.
    linked: BTreeSet<&'m str>,
    by_exported_id: HashMap<&'m str, EntityId>,
}

impl Converter<'_, '_> {
    fn type_key(&mut self, name: &str, is_zone: bool, is_ours: bool) -> Result<Key> {
        let plain = Class::default();
        let class = self.map.classes.get(name).unwrap_or(&plain);
        if let Some(key) = self.types.find(name, class, is_ours, self.notes) {
            return Ok(key);
        }
        let sprite = class.sprite.map(|tile| sprites::whole(self.world, self.art, tile, self.notes)).transpose()?;
        Ok(self.types.add(name, class, sprite.flatten(), is_zone, self.notes))
    }

    /// Its own properties over those of its tile, over the defaults of its class.
    fn properties(&self, object: &Object) -> Properties {
        let class = self.map.classes.get(self.map.class_of(object)).map(|class| &class.members);
        let tile = object.tile.and_then(|tile| self.map.tile(tile)).map(|tile| &tile.properties);
        let all = class.into_iter().chain(tile).chain([&object.properties]).flatten();
        all.map(|(name, value)| (name.clone(), value.clone())).collect()
    }

    /// Blocks what an object does. Returns whether the blocked cells say all that the object did.
    fn block(
        &mut self,
        object: &Object,
        layer: &Layer,
        floor: Floor,
        outline: &Outline,
        frame: Option<&Frame>,
    ) -> Result<bool> {
        let collision = &self.art.collision;
        let properties = self.properties(object);
        let class = self.map.class_of(object);
        let blocking = match collision.blocking(class, &properties) {
            Blocking::Nothing if collision.has_layer(layer) && self.stray_classes.contains(class) => {
                let reason = "Objects on a collision layer whose class is used for something else block nothing";
                self.notes.add(reason, format!("{class} on {}", layer.name));
                Blocking::Nothing
            }
            Blocking::Nothing if collision.has_layer(layer) => Blocking::Solid,
            blocking => blocking,
        };
        let shapes = frame.filter(|_| collision.reads_shapes()).map(Frame::shapes).unwrap_or_default();
        shapes.iter().try_for_each(|shape| self.blockers.add(floor, shape, &Blocking::Solid))?;
        if blocking == Blocking::Nothing || !shapes.is_empty() || object.exported.is_some() {
            return Ok(false);
        }
        if let Some(rectangle) = collision.box_of(object) {
            self.blockers.add(floor, &outline::of(&rectangle).in_tiles(self.map, layer.offset), &blocking)?;
            return Ok(false);
        }
        self.blockers.add(floor, outline, &blocking)?;
        let inside = self.map.bounds.size().rect().max.corner();
        let is_on_grid = |point: &DVec2| *point == point.round().clamp(DVec2::ZERO, inside);
        let is_exact = outline.points.len() > 1 && outline.is_square_cut() && outline.points.iter().all(is_on_grid);
        if !is_exact && frame.is_none() {
            let reason =
                "Collision objects that are off the grid block whole cells, and keep their shape only as entities";
            self.notes.add(reason, &layer.name);
        }
        let is_plain = object.name.is_empty() && properties.is_empty() && !self.linked.contains(object.id.as_str());
        Ok(is_exact && is_plain && frame.is_none())
    }

    /// An export writes choices, links, lists and routes as text, and only the type says which is which.
    fn restore(&mut self, entity: &mut Entity, exported: &ExportedEntity, all: &mut Converted, label: &str) {
        entity.flipped = exported.flipped;
        entity.opacity = exported.opacity.unwrap_or(1.0);
        entity.order = exported.order;
        entity.scale = exported
            .scale
            .filter(|scale| scale.to_array().iter().all(|factor| Entity::SCALES.contains(factor)))
            .unwrap_or(Vec2::ONE);
        if let Some(key) = &exported.sprite {
            entity.sprite = self.world.catalog().tile_by_key(key).map(|tile| tile.key.clone());
            entity.sprite.is_none().then(|| self.notes.add("Sprites that the project lacks are left out", key));
        }
        let link = |id: &str| self.by_exported_id.get(id).map(|&id| Value::Link(Vec::new(), id));
        for (name, value) in &mut all.values {
            let Value::Text(text) = &*value else { continue };
            let restored = match self.types.get(&entity.type_key).properties.get(name) {
                Some(Value::Link(..)) => link(text).or_else(|| {
                    (!text.is_empty()).then(|| self.notes.add(CLEARED, format!("{name} of {label}")));
                    Some(Value::NO_LINK)
                }),
                Some(Value::Route(_)) => serde_json::from_str(text).ok().map(Value::Route),
                Some(Value::List(_)) => list(text).map(Value::List),
                Some(_) => None,
                None if name == "route" => serde_json::from_str(text).ok().map(Value::Route),
                None => link(text),
            };
            *value = restored.unwrap_or(value.clone());
        }
    }

    /// Sprites of one order are drawn from north to south. So a new one begins only where the map's differs, or at a tie.
    fn next_order(&mut self, row: f64, [low, high]: [DVec2; 2]) -> i32 {
        const MOST_ABREAST: usize = 256;
        let last_row = std::mem::replace(&mut self.last_row, row);
        if last_row.floor() != row.floor() {
            self.abreast.clear();
        }
        let overlaps = |[min, max]: &[DVec2; 2]| low.cmplt(*max).all() && high.cmpgt(*min).all();
        if last_row > row || self.abreast.len() == MOST_ABREAST || self.abreast.iter().any(overlaps) {
            self.order += 1;
            self.abreast.clear();
        }
        self.abreast.push([low, high]);
        self.order
    }

    /// Moves an entity onto the map. One on the map's far edge stays where it is.
    fn bring_inside(&mut self, entity: &mut Entity, label: &str) {
        let inside = self.map.bounds.size().rect();
        let last = inside.last();
        let at = TilePos::new(entity.at.x.clamp(0, last.x), entity.at.y.clamp(0, last.y));
        let offset = entity.offset + (entity.at - at).corner();
        entity.at = at;
        if offset.abs().max_element() <= 0.5 {
            entity.offset = offset;
        } else {
            self.notes.add("Objects beyond the map's edge are moved onto it", label);
        }
    }

    fn entity(&mut self, object: &Object, layer: &Layer, outline: &Outline, frame: Option<&Frame>) -> Result<Entity> {
        let label = if object.name.is_empty() { format!("object {}", object.id) } else { object.name.clone() };
        let is_zone = outline.is_closed && frame.is_none();
        let usual = if frame.is_some() {
            "Sprite"
        } else if is_zone {
            "Area"
        } else {
            "Marker"
        };
        let class = Some(self.map.class_of(object)).filter(|class| !class.is_empty()).unwrap_or(usual);
        let key = self.type_key(class, is_zone, object.exported.is_some())?;
        let mut entity = Entity::new(key.clone(), TilePos::ZERO);
        entity.name.clone_from(&object.name);
        entity.layer.clone_from(layer.exported_from.as_ref().unwrap_or(&layer.name));
        let heading = object.heading.unwrap_or(object.rotation);
        entity.heading = if heading.is_finite() { heading.rem_euclid(360.0) } else { 0.0 };

        let [low, high] = outline.bounds();
        let is_one_cell = high - low == DVec2::ONE && outline.is_square_cut() && object.exported.is_none();
        if let Some(frame) = frame {
            frame.dress(&mut entity, self.world, self.art, &label, self.notes)?;
            let opacity = if object.hidden || layer.hidden { 0.0 } else { layer.opacity * (1.0 - object.transparency) };
            entity.opacity = opacity.clamp(0.0, 1.0);
            let far = self.map.bounds.size().rect().max.corner();
            if high.cmple(DVec2::ZERO).any() || low.cmpge(far).any() {
                entity.opacity = 0.0;
                self.notes.add("Sprites that lie wholly beyond the map's edge get an opacity of 0", &label);
            }
            entity.order = self.next_order(entity.position().y, [low, high]);
        } else if !is_zone {
            entity.set_position(outline.points[0]);
        } else if is_one_cell && !self.types.get(&key).zone {
            entity.set_position((low + high) / 2.0);
        } else if object.exported.is_some()
            && matches!(object.shape, Shape::Polygon(_))
            && (high - low).max_element() < 1023.0
            && outline.points.len() <= Entity::MAX_POINTS
        {
            entity.set_polygon(&outline.points);
        } else {
            set_area(&mut entity, outline, &label, self.notes);
        }
        self.bring_inside(&mut entity, &label);

        let at = entity.at;
        let stop = |step: TilePos| Waypoint(step.x, step.y, 0.0);
        let stop_at =
            |pixel| stop(TilePos::under(outline::in_tiles(self.map, layer.offset, outline::exact(pixel))) - at);
        let owner = Owner { label: &label, link_to: &|id| self.identities.link(id), stop_at: &stop_at };
        let mut all = Converted::of(&self.properties(object), &owner, self.notes);
        let mut note = |reason| self.notes.add(reason, &label);
        let mut add = |names: [&str; 2], value| {
            all.values.insert(names[usize::from(all.values.contains_key(names[0]))].into(), value)
        };
        if !outline.is_closed && outline.points.len() > 1 {
            let steps = outline.points[1..].iter().map(|&point| crate::world::rounded(point - outline.points[0]));
            steps
                .clone()
                .any(|step| step != step.round())
                .then(|| note("The stops of lines are moved to whole tiles from their start"));
            add(["route", "line"], Value::Route(steps.map(|step| stop(TilePos::under(step.round()))).collect()));
        }
        match &object.shape {
            Shape::Text(text) => {
                add(["text", "caption"], Value::Text(text.clone()));
                note("Text becomes a property, without its font");
            }
            Shape::Ellipse | Shape::Capsule if is_zone => note("Ellipses and capsules become polygons"),
            _ => {}
        }
        (frame.is_none() && (object.hidden || object.transparency != 0.0)).then(|| note(SHOWN));
        if let Some(exported) = &object.exported {
            self.restore(&mut entity, exported, &mut all, &label);
        }
        entity.properties = self.types.own_values(&key, all, &label, self.notes);
        Ok(entity)
    }

    /// The entity for an object, unless it only blocks cells.
    fn convert(&mut self, object: &Object, layer: &Layer, floor: Floor) -> Result<Option<Entity>> {
        let mut frame = None;
        if let Some(tile) = object.tile {
            let natural = self.art.natural_size(self.world, tile, self.notes)?;
            frame = Some(Frame::new(self.map, (object, tile), layer.offset, natural));
        }
        let outline =
            frame.as_ref().map_or_else(|| outline::of(object).in_tiles(self.map, layer.offset), Frame::outline);
        if self.block(object, layer, floor, &outline, frame.as_ref())? {
            return Ok(None);
        }
        self.entity(object, layer, &outline, frame.as_ref()).map(Some)
    }
}

const SHOWN: &str = "Objects that were hidden or faint are shown";

/// An entity keeps only the name of its layer. `above` are the layers over it.
fn note_losses<'a>(layer: &Layer, blocks: bool, mut above: impl Iterator<Item = &'a Layer>, notes: &mut Notes) {
    let has_sprites = layer.objects().iter().any(|object| object.tile.is_some());
    let is_covered =
        has_sprites && above.any(|other| other.holds_tiles() && !other.hidden && other.floor == layer.floor);
    let losses = [
        (layer.objects().is_empty(), "Layers with nothing on them are left out"),
        (
            (layer.hidden || layer.opacity < 1.0)
                && !blocks
                && layer.objects().iter().any(|object| object.tile.is_none()),
            "Object layers that were hidden or faint are shown",
        ),
        (layer.tint.is_some() || layer.parallax != Vec2::ONE, "Object layers lose their tint and their parallax"),
        (is_covered, "Sprites are drawn over the tile layers that lay above them"),
    ];
    losses.into_iter().filter(|&(is_lost, _)| is_lost).for_each(|(_, reason)| notes.add(reason, &layer.name));
    for name in layer.properties.keys() {
        let reason =
            "An object layer's own properties are left out, though its objects keep theirs and block as before";
        notes.add(reason, format!("{name:?} on the layer {}", layer.name));
    }
}

/// Fills the draft with entities and with what they block, and adds to the project the types that it lacks.
pub(super) fn add(world: &mut World, draft: &mut Draft, blockers: &mut Blockers) -> Result<()> {
    let Draft { map, layers, art, identities, content, notes, .. } = draft;
    let mut objects = Vec::new();
    for (index, &(layer, assignment)) in layers.iter().enumerate() {
        let LayerContent::Objects(held) = &layer.content else { continue };
        note_losses(layer, art.collision.has_layer(layer), layers[index..].iter().map(|&(layer, _)| layer), notes);
        objects.extend(held.iter().map(|object| (identities.entity(&object.id), object, layer, assignment.floor)));
    }
    let mut linked = BTreeSet::new();
    let properties = objects.iter().flat_map(|(_, object, ..)| object.properties.values());
    properties.chain(map.properties.values()).for_each(|property| add_links(property, &mut linked));
    let exported = objects.iter().filter_map(|&(id, object, ..)| Some((object.exported.as_ref()?.id.as_str(), id)));
    let mut converter = Converter {
        types: Types::new(world),
        order: 0,
        last_row: f64::MIN,
        abreast: Vec::new(),
        blockers,
        stray_classes: art.collision.stray_classes(map),
        by_exported_id: exported.collect(),
        linked,
        identities,
        world,
        map,
        art,
        notes,
    };
    for (id, object, layer, floor) in objects {
        if let Some(entity) = converter.convert(object, layer, floor)? {
            Arc::make_mut(&mut content.floors.entry(floor).or_default().entities).insert(id, entity);
        }
    }
    converter.types.store(world)
}

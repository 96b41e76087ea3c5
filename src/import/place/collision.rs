//! Finding out how a map says what blocks walking.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;

use super::sides::Sides;
use crate::import::collision_source::CollisionSource;
use crate::import::model::{Layer, Map, Object, Properties, Property, Shape};
use crate::world::TileDef;

/// A name that holds one of these is about collision.
const SURE: [&str; 7] = ["collision", "collid", "solid", "impassable", "unwalkable", "nowalk", "blocked"];
/// These may as well be only about looks.
const LIKELY: [&str; 5] = ["wall", "obstacle", "block", "blocker", "blocking"];
/// Properties that block when they are false.
const OPEN: [&str; 4] = ["walkable", "passable", "canwalk", "traversable"];
/// Properties that give a speed, and block when that is 0.
const SPEEDS: [&str; 2] = ["surfable", "climbable"];
/// Properties that list the sides by which a cell can be entered and left.
const WAYS: [&str; 2] = ["enter_from", "exit_from"];
/// What a list calls each side, clockwise from north.
const SIDES: [[&str; 3]; 4] =
    [["up", "north", "top"], ["right", "east", "e"], ["down", "south", "bottom"], ["left", "west", "w"]];

/// What a tile or an object does to walking.
#[derive(PartialEq)]
pub enum Blocking {
    Nothing,
    Solid,
    Sides(Sides),
}

/// What blocks walking in one map.
pub struct Collision(pub Vec<CollisionSource>);

/// Only its letters, in lower case, and without a leading `is` or `has`.
fn stem(name: &str) -> String {
    let letters = String::from_iter(name.chars().filter(char::is_ascii_alphabetic)).to_ascii_lowercase();
    letters.strip_prefix("is").or(letters.strip_prefix("has")).unwrap_or(&letters).into()
}

fn is_sure(name: &str) -> bool {
    let name = stem(name);
    let is_denied = |at: usize| ["no", "non", "not", "un", "semi"].iter().any(|not| name[..at].ends_with(not));
    SURE.iter().any(|word| name.find(word).is_some_and(|at| !is_denied(at)))
}

fn is_likely(name: &str) -> bool {
    LIKELY.contains(&stem(name).trim_end_matches('s'))
}

/// For a property, only a whole name counts: `collision_sound` says nothing about walking.
fn names_blocking(name: &str) -> bool {
    let name = stem(name);
    let name = name.trim_end_matches('s');
    SURE.contains(&name) || ["collide", "collider", "collidable"].contains(&name) || is_likely(name)
}

/// Games also say yes with a number, with a word, or by the property's mere presence.
fn is_true(value: &Property) -> bool {
    match value {
        Property::Bool(is_on) => *is_on,
        other => other.number().map(|number| number != 0.0).unwrap_or_else(|| {
            other.text().is_some_and(|text| !["false", "no", "none", "off"].contains(&&*text.trim().to_lowercase()))
        }),
    }
}

fn find<'a>(properties: &'a Properties, name: &str) -> Option<&'a Property> {
    properties.iter().find(|(held, _)| held.eq_ignore_ascii_case(name)).map(|(_, value)| value)
}

fn is_ways(source: &CollisionSource) -> bool {
    matches!(source, CollisionSource::Property(name) if WAYS.contains(&name.as_str()))
}

/// Whether some properties pass a test of the form `NAME` or `NAME=VALUE`.
fn passes(properties: &Properties, test: &str) -> bool {
    let (name, wanted) = test.split_once('=').unwrap_or((test, "true"));
    find(properties, name).is_some_and(|value| match wanted.parse::<bool>() {
        Ok(wanted) => is_true(value) == wanted,
        Err(_) => {
            value.text().is_some_and(|text| text.eq_ignore_ascii_case(wanted))
                || value.number().is_some_and(|number| wanted.parse() == Ok(number))
        }
    })
}

/// With exits alone, a cell is entered by all its other sides. With entries alone, it is left by any.
fn ways(properties: &Properties) -> Option<Blocking> {
    let [entries, exits] = WAYS.map(|name| {
        let words = find(properties, name)?.text()?.to_lowercase();
        let is_listed = |&bit: &usize| words.split(',').any(|word| SIDES[bit].contains(&word.trim()));
        Some((0..4).filter(is_listed).fold(0_u8, |bits, bit| bits | 1 << bit))
    });
    entries.or(exits)?;
    let others = |bits: u8| Sides::ALL & !bits;
    let (no_entry, no_exit) = match [entries, exits].map(Option::unwrap_or_default) {
        [0, 0] => return Some(Blocking::Solid),
        [0, exits] => (exits, others(exits)),
        [entries, 0] => (others(entries), 0),
        [entries, exits] => (others(entries), others(exits)),
    };
    Some(Blocking::Sides(Sides { no_entry, no_exit }))
}

fn has_polygons(layer: &Layer) -> bool {
    layer.objects().iter().any(|object| matches!(object.shape, Shape::Polygon(_)))
}

/// The test that a property stands for, and whether it is about collision.
fn property_source(name: &str, value: &Property) -> (CollisionSource, bool) {
    let (test, is_proposed) = match value.text() {
        Some(_) if WAYS.contains(&name) => (WAYS[0].into(), true),
        _ if OPEN.contains(&&*stem(name)) => (format!("{name}=false"), true),
        _ if SPEEDS.contains(&name) && value.number() == Some(0.0) => (format!("{name}=0"), true),
        Some(text) if ["type", "kind", "category"].contains(&&*stem(name)) && names_blocking(text) => {
            (format!("{name}={text}"), true)
        }
        _ => (name.into(), names_blocking(name)),
    };
    (CollisionSource::Property(test), is_proposed)
}

/// Everything in a map that could say what blocks walking, each with whether it is proposed.
pub fn candidates(map: &Map) -> Vec<(CollisionSource, bool)> {
    let mut found = BTreeMap::<CollisionSource, bool>::new();
    let mut add = |(source, is_proposed)| *found.entry(source).or_default() |= is_proposed;
    let class = |name: &str| {
        (!name.is_empty()).then(|| (CollisionSource::Class(name.into()), is_sure(name) || is_likely(name)))
    };
    let tiles = map.tilesets.iter().flat_map(|tileset| tileset.tiles.values());
    for tile in tiles.filter(|tile| tile.exported.is_none()) {
        (!tile.collision.is_empty()).then(|| add((CollisionSource::Shapes, true)));
        tile.properties.iter().for_each(|(name, value)| add(property_source(name, value)));
        class(&tile.class).map(&mut add);
    }
    let is_foreign = |layer: &&Layer| layer.exported_from.is_none() && !layer.is_derived;
    let layers =
        || map.layers.iter().filter(is_foreign).filter(|layer| layer.holds_tiles() || !layer.objects().is_empty());
    for layer in layers() {
        let is_unseen = layer.hidden || !layer.holds_tiles();
        add((CollisionSource::Layer(layer.name.clone()), is_sure(&layer.name) || is_unseen && is_likely(&layer.name)));
        let properties = layer.objects().iter().flat_map(|object| &object.properties).chain(&layer.properties);
        let sources = properties.map(|(name, value)| property_source(name, value));
        sources.filter(|&(_, is_proposed)| is_proposed).for_each(&mut add);
        has_polygons(layer).then(|| add((CollisionSource::Boxes, false)));
        layer.objects().iter().filter_map(|object| class(&object.class)).for_each(&mut add);
    }
    if let Some(stated) = &map.collision {
        found.values_mut().for_each(|is_proposed| *is_proposed = false);
        found.extend(stated.iter().map(|source| (source.clone(), true)));
    } else if !found.values().any(|&is_proposed| is_proposed) {
        let walls = layers().filter(|layer| is_likely(&layer.name));
        found.extend(walls.map(|layer| (CollisionSource::Layer(layer.name.clone()), true)));
    }
    found.into_iter().collect()
}

/// Whether a map has the layer, the class or the property that a source names.
pub fn is_in(map: &Map, source: &CollisionSource) -> bool {
    let tiles = || map.tilesets.iter().flat_map(|tileset| tileset.tiles.values());
    let objects = || map.layers.iter().flat_map(Layer::objects);
    match source {
        CollisionSource::Shapes | CollisionSource::Boxes => true,
        CollisionSource::Layer(name) => map.layers.iter().any(|layer| layer.name.eq_ignore_ascii_case(name)),
        CollisionSource::Class(name) => {
            let mut classes = tiles().map(|tile| &tile.class).chain(objects().map(|object| &object.class));
            classes.any(|class| class.eq_ignore_ascii_case(name))
        }
        CollisionSource::Property(test) => {
            let name = test.split('=').next().unwrap_or_default();
            let names = if WAYS.contains(&name) { &WAYS[..] } else { &[name] };
            let owners = tiles().map(|tile| &tile.properties).chain(objects().map(|object| &object.properties));
            let owners = owners.chain(map.layers.iter().map(|layer| &layer.properties));
            let mut owners = owners.chain(map.classes.values().map(|class| &class.members));
            owners.any(|properties| names.iter().any(|name| find(properties, name).is_some()))
        }
    }
}

impl Collision {
    /// What was chosen, or else what is proposed. Boxes alone choose nothing: they only say how polygons block.
    pub fn new(map: &Map, chosen: Option<&[CollisionSource]>) -> Self {
        let mut sources = BTreeSet::from_iter(chosen.into_iter().flatten().cloned());
        if matches!(chosen, None | Some([CollisionSource::Boxes])) {
            sources
                .extend(candidates(map).into_iter().filter(|&(_, is_proposed)| is_proposed).map(|(source, _)| source));
        }
        Self(sources.into_iter().collect())
    }

    /// The rectangle that blocks instead of a polygon, if boxes were chosen.
    pub fn box_of(&self, object: &Object) -> Option<Object> {
        let Shape::Polygon(points) = &object.shape else { return None };
        self.0.contains(&CollisionSource::Boxes).then(|| {
            let [low, high] = points.iter().fold([Vec2::ZERO; 2], |[low, high], &at| [low.min(at), high.max(at)]);
            Object { position: object.position, size: high - low, ..Object::default() }
        })
    }

    pub fn reads_shapes(&self) -> bool {
        self.0.contains(&CollisionSource::Shapes)
    }

    /// Whether everything on a layer blocks.
    pub fn has_layer(&self, layer: &Layer) -> bool {
        let is_named =
            |source: &_| matches!(source, CollisionSource::Layer(name) if name.eq_ignore_ascii_case(&layer.name));
        self.0.iter().any(is_named) || self.blocking("", &layer.properties) == Blocking::Solid
    }

    /// The classes whose objects do not block merely because they lie on a layer that does.
    ///
    /// If a map marks what blocks by a class such as `collision`, those are all the others. Otherwise they are the classes
    /// of shapes that mostly lie on other layers, as when one event has been drawn among the walls.
    pub fn stray_classes<'m>(&self, map: &'m Map) -> BTreeSet<&'m str> {
        let mut leads = BTreeMap::<&str, i64>::new();
        for layer in &map.layers {
            let blocks = self.has_layer(layer);
            for object in layer.objects() {
                let is_elsewhere = !blocks && object.tile.is_none();
                *leads.entry(map.class_of(object)).or_default() += i64::from(is_elsewhere) - i64::from(blocks);
            }
        }
        leads.remove("");
        let is_marked = |class: &&str| is_sure(class) && self.blocking(class, &Properties::new()) == Blocking::Solid;
        let goes_by_class = leads.keys().any(is_marked);
        leads.into_iter().filter(|&(_, lead)| goes_by_class || lead > 0).map(|(class, _)| class).collect()
    }

    /// Whether a tile lists its open sides. Those count instead of whatever lies beneath it, as on a bridge.
    pub fn lists_open_sides(&self, tile: &TileDef) -> bool {
        let is_list = |name: &String| WAYS.iter().any(|own| own.eq_ignore_ascii_case(name));
        !tile.solid && self.0.iter().any(is_ways) && tile.properties.keys().any(is_list)
    }

    /// What a tile or an object with a class and some properties does. A list of open sides counts before all else.
    pub fn blocking(&self, class: &str, properties: &Properties) -> Blocking {
        let is_met = |source: &CollisionSource| match source {
            CollisionSource::Property(test) => !is_ways(source) && passes(properties, test),
            CollisionSource::Class(name) => !class.is_empty() && name.eq_ignore_ascii_case(class),
            CollisionSource::Shapes | CollisionSource::Boxes | CollisionSource::Layer(_) => false,
        };
        let listed = self.0.iter().any(is_ways).then(|| ways(properties)).flatten();
        listed.unwrap_or(if self.0.iter().any(is_met) { Blocking::Solid } else { Blocking::Nothing })
    }
}

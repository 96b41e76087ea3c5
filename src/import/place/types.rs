//! A map's classes as entity types. A type declares only what the game's class does, so objects keep just their own properties.

use std::collections::{BTreeMap, HashMap};

use anyhow::Result;

use super::identities::hashed;
use super::properties::{Converted, Owner};
use crate::edit::primitives::properties::{fitted, is_like, options};
use crate::edit::primitives::store;
use crate::import::model::{Class, Properties};
use crate::import::report::Notes;
use crate::world::{Colour, Document, DocumentKey, EntityType, Key, Value, Waypoint, World};

/// For classes that state none. They stand out on grass, sand and water.
const COLOURS: [[u8; 3]; 5] =
    [[0xff, 0x4f, 0xd8], [0xb0, 0x5c, 0xff], [0xff, 0x7a, 0x1a], [0xff, 0x5c, 0x8a], [0x7a, 0x5c, 0xff]];

pub struct Types {
    all: BTreeMap<Key, EntityType>,
    by_class: HashMap<String, Key>,
}

fn add_options(owner: &mut EntityType, name: &str, more: impl IntoIterator<Item = String>) {
    for option in more {
        let options = owner.choices.entry(name.into()).or_default();
        options.extend((!options.contains(&option)).then_some(option));
    }
}

fn defaults(name: &str, members: &Properties, notes: &mut Notes) -> Converted {
    Converted::of(members, &Owner { label: name, link_to: &|_| None, stop_at: &|_| Waypoint(0, 0, 0.0) }, notes)
}

/// A type with the defaults, the colour and the options that its class has now.
pub fn redefined(held: &EntityType, class: &Class) -> EntityType {
    let Converted { values, choices } = defaults(&held.name, &class.members, &mut Notes::default());
    let mut new = EntityType { colour: class.colour.unwrap_or(held.colour), properties: values, ..held.clone() };
    choices.into_iter().for_each(|(name, options)| add_options(&mut new, &name, options.iter().cloned()));
    new
}

impl Types {
    pub fn new(world: &World) -> Self {
        let all = world.catalog().entity_types().map(|(key, held)| (key.clone(), held.clone())).collect();
        Self { all, by_class: HashMap::new() }
    }

    pub fn get(&self, key: &Key) -> &EntityType {
        &self.all[key]
    }

    /// The type that has a class's name or key, if there is one. It is a note if that type says more than the class.
    pub fn find(&mut self, name: &str, class: &Class, is_ours: bool, notes: &mut Notes) -> Option<Key> {
        if let Some(key) = self.by_class.get(name) {
            return Some(key.clone());
        }
        let by_name = || self.all.iter().find(|(_, held)| held.name == name);
        let by_key = || self.all.get_key_value(name);
        let by_likeness = || self.all.iter().find(|(_, held)| held.name.eq_ignore_ascii_case(name));
        let (key, held) = if is_ours { by_key() } else { by_name().or_else(by_key) }.or_else(by_likeness)?;
        let members = defaults(name, &class.members, &mut Notes::default()).values;
        let says_more = held.name != name
            || held.flies
            || held.sprite.is_some() && class.sprite.is_none()
            || held.properties.keys().any(|property| !members.contains_key(property));
        if says_more && !is_ours {
            let reason = "Classes join the project's entity type of that name, and get its sprite and defaults where they have none";
            notes.add(reason, format!("{name} as {}", held.name));
        }
        self.by_class.insert(name.into(), key.clone());
        Some(key.clone())
    }

    pub fn add(&mut self, name: &str, class: &Class, sprite: Option<Key>, is_zone: bool, notes: &mut Notes) -> Key {
        // Exports name a type by its key, so that is the class itself if it can be.
        let own = name.to_ascii_lowercase().parse::<Key>().ok().filter(|key| !self.all.contains_key(key));
        let key = own.unwrap_or_else(|| Key::unused(name, |key| self.all.contains_key(key)));
        let Converted { values, choices } = defaults(name, &class.members, notes);
        let zone = class.is_zone.unwrap_or(is_zone);
        let usual = Colour(COLOURS[(hashed(0, name) % COLOURS.len() as u64) as usize]);
        let plain = EntityType::new(name, class.colour.unwrap_or(usual));
        let mut new = EntityType { sprite, zone, properties: values, ..plain };
        choices.into_iter().for_each(|(name, options)| add_options(&mut new, &name, options.iter().cloned()));
        self.all.insert(key.clone(), new);
        self.by_class.insert(name.into(), key.clone());
        key
    }

    /// An entity's values in the kinds that its type declares, and without those that are the type's defaults.
    pub fn own_values(&mut self, key: &Key, all: Converted, label: &str, notes: &mut Notes) -> BTreeMap<String, Value> {
        let mut own = BTreeMap::new();
        let Some(owner) = self.all.get_mut(key) else { return own };
        for (wanted, value) in &all.values {
            let value = match (owner.properties.get(wanted), value) {
                (Some(Value::Choice(_)), Value::Text(option)) => Value::Choice(option.clone()),
                (Some(Value::Text(_)), Value::Choice(option)) => Value::Text(option.clone()),
                (Some(default), value) => fitted(value, default),
                (None, value) => value.clone(),
            };
            let mut name = wanted.clone();
            if owner.properties.get(wanted).is_some_and(|default| !is_like(default, &value)) {
                let is_free = |name: &String| !owner.properties.contains_key(name) && !all.values.contains_key(name);
                name = (2..).map(|number| format!("{wanted} {number}")).find(is_free).unwrap_or_default();
                let reason = "Properties are renamed where their type has one of another kind";
                notes.add(reason, format!("{wanted} of {label} to {name}"));
            }
            if options(&value).next().is_some() {
                let known = all.choices.get(wanted).into_iter().flat_map(|options| options.iter());
                add_options(owner, &name, known.chain(options(&value)).cloned());
            }
            if owner.properties.get(&name) != Some(&value) {
                own.insert(name, value);
            }
        }
        own
    }

    pub fn store(self, world: &mut World) -> Result<()> {
        for (key, entity_type) in self.all {
            if world.catalog().entity_type(key.as_str()) != Some(&entity_type) {
                store::put(world, DocumentKey::EntityType(key), Document::EntityType(entity_type.into()))?;
            }
        }
        Ok(())
    }
}

//! The classes and enums that a game defines, and giving properties the meaning that those say.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::values;
use crate::import::model::{Properties, Property};
use crate::world::Colour;

/// Classes may hold classes, so a small file could otherwise stand for endless defaults.
const MAX_DEFAULTS: usize = 1 << 22;
const MAX_DEPTH: usize = 16;

pub struct Enum {
    pub options: Arc<[String]>,
    /// A value is any number of its options.
    pub has_flags: bool,
}

pub struct Member {
    /// Tiled's name for its type, such as `int`.
    pub kind: String,
    /// The class or enum that it is, if any.
    pub custom: Option<String>,
    pub default: Property,
}

pub struct Class {
    pub colour: Option<Colour>,
    pub members: BTreeMap<String, Member>,
}

#[derive(Default)]
pub struct Types {
    pub enums: BTreeMap<String, Enum>,
    pub classes: BTreeMap<String, Class>,
    /// Those that a property names, and that are not defined.
    pub unknown: RefCell<BTreeSet<String>>,
    defaults_used: Cell<usize>,
}

impl Enum {
    /// A file stores the names of the options, or their numbers.
    fn value(&self, stated: Property) -> Property {
        let choice = |value: &str| Property::Choice { value: value.into(), options: self.options.clone() };
        match (stated, self.has_flags) {
            (Property::Text(name), false) => choice(&name),
            (Property::Text(names), true) => {
                Property::List(names.split(',').filter(|name| !name.is_empty()).map(choice).collect())
            }
            (Property::Integer(index), false) if (0..self.options.len() as i64).contains(&index) => {
                choice(&self.options[index as usize])
            }
            (Property::Integer(bits), true) if bits >> self.options.len().min(63) == 0 => {
                let set = self.options.iter().zip(0..63).filter(|(_, bit)| bits >> bit & 1 == 1);
                Property::List(set.map(|(name, _)| choice(name)).collect())
            }
            (other, _) => other,
        }
    }
}

/// `stated` over `default`. Of two classes, it is so for each member.
fn overlaid(default: Property, stated: Option<Property>) -> Property {
    match (default, stated) {
        (Property::Class(defaults), Some(Property::Class(mut members))) => {
            for (name, default) in defaults {
                let value = overlaid(default, members.remove(&name));
                members.insert(name, value);
            }
            Property::Class(members)
        }
        (default, stated) => stated.unwrap_or(default),
    }
}

impl Member {
    /// JSON states no type for the members of a class, so a colour comes as text and a link as a number.
    fn fitted(&self, value: Property) -> Property {
        let text = match (self.kind.as_str(), &value) {
            ("color", Property::Text(text)) => text.clone(),
            ("float" | "object", Property::Integer(number)) => number.to_string(),
            _ => return value,
        };
        values::property(&self.kind, &text).unwrap_or(value)
    }
}

impl Types {
    /// A value of the class or the enum named `custom`, if it names one.
    pub fn typed(&self, custom: Option<&str>, value: Property) -> Result<Property> {
        self.typed_at(custom, value, 0)
    }

    fn typed_at(&self, custom: Option<&str>, value: Property, depth: usize) -> Result<Property> {
        let Some(name) = custom.filter(|name| !name.is_empty()) else { return Ok(value) };
        Ok(match (self.enums.get(name), self.classes.get(name), value) {
            (Some(known), _, value) => known.value(value),
            (_, Some(class), Property::Class(members)) => Property::Class(self.completed(class, members, depth)?),
            (_, class, value) => {
                self.unknown.borrow_mut().extend(class.is_none().then(|| name.to_owned()));
                value
            }
        })
    }

    fn completed(&self, class: &Class, mut stated: Properties, depth: usize) -> Result<Properties> {
        self.defaults_used.set(self.defaults_used.get() + class.members.len());
        ensure!(depth <= MAX_DEPTH, "its class holds itself, or classes nest deeper than {MAX_DEPTH} levels");
        ensure!(self.defaults_used.get() <= MAX_DEFAULTS, "classes add more than the limit of {MAX_DEFAULTS} values");
        for (name, member) in &class.members {
            let value = member.fitted(overlaid(member.default.clone(), stated.remove(name)));
            stated.insert(name.clone(), self.typed_at(member.custom.as_deref(), value, depth + 1)?);
        }
        Ok(stated)
    }

    /// Something's own properties, over the defaults of its class.
    pub fn with_defaults(&self, class: &str, own: Properties) -> Result<Properties> {
        let Some(class) = self.classes.get(class) else { return Ok(own) };
        let mut all = self.completed(class, Properties::new(), 0)?;
        all.extend(own);
        Ok(all)
    }
}

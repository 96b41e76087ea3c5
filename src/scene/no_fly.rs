//! Zones that flyers must keep out of.

use std::ops::Range;

use crate::world::{Catalog, PlacedEntity, Value};

/// The altitudes, in floors, at which an entity forbids flying. Only an active zone whose `use` is "no fly" does: from its
/// own floor up to its `ceiling`, if it has one.
pub fn no_fly_altitudes(placed: &PlacedEntity, catalog: &Catalog) -> Option<Range<f64>> {
    let value = |name| placed.entity.value(catalog, name);
    let is_no_fly = || matches!(value("use"), Some(Value::Choice(text) | Value::Text(text)) if text == "no fly");
    (placed.entity.size.is_some() && is_no_fly() && value("active") != Some(&Value::Bool(false)))
        .then(|| placed.floor.number().into()..value("ceiling").and_then(Value::as_number).unwrap_or(f64::INFINITY))
}

//! The `.tiled-project`: a class for each entity type, and an enum for each of its choices.

use serde_json::{Value as Json, json};

use super::objects::{entity_properties, enum_name};
use crate::world::{Value, World};

pub fn print(world: &World) -> String {
    let mut types = Vec::new();
    for (key, entity_type) in world.catalog().entity_types() {
        for (name, default) in &entity_type.properties {
            if let (Value::Choice(_), Some(options)) = (default, entity_type.choices.get(name)) {
                types.push(json!({
                    "type": "enum", "name": enum_name(key, name), "storageType": "string",
                    "values": options, "valuesAsFlags": false,
                }));
            }
        }
        // A project spells this key with a capital, and a map without.
        let member = |mut property: Json| {
            if let Some(name) = property.as_object_mut().and_then(|fields| fields.shift_remove("propertytype")) {
                property["propertyType"] = name;
            }
            property
        };
        let members = entity_properties(world, key, &entity_type.properties).into_iter().map(member);
        let [red, green, blue] = entity_type.colour.0;
        types.push(json!({
            "type": "class", "name": key, "color": format!("#ff{red:02x}{green:02x}{blue:02x}"), "drawFill": true,
            "useAs": ["object"], "members": Json::from_iter(members),
        }));
    }
    types.iter_mut().zip(1..).for_each(|(definition, id)| definition["id"] = json!(id));
    let project = json!({
        "automappingRulesFile": "", "commands": [], "extensionsPath": "extensions", "folders": ["."],
        "propertyTypes": types,
    });
    format!("{project:#}\n")
}

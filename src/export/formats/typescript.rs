//! Typed definitions for TypeScript. Names stay strings, so they need no identifiers.

use anyhow::Result;

use crate::export::definitions::{Case, Definitions, Property, Scope, heading, literal};
use crate::export::exporter::{Covers, Exporter, FileOutput, Output};
use crate::export::scene::Scene;
use crate::world::{Format, Value};

const HEADING: &str = heading!("//");

pub const EXPORTER: Exporter = Exporter {
    format: Format::named("TypeScript"),
    help: "One .ts file of entity types, properties, tile keys and POI names",
    label: "TypeScript definitions",
    about: "Entity types, properties, tile keys and POI names as types, so that a rename shows when the game is built.",
    covers: Covers::Definitions,
    output: Output::File(FileOutput {
        extension: "ts",
        noun: "file of definitions",
        signature: HEADING.as_bytes(),
        write,
    }),
};

const COMMON: &str = r#"
/** A colour, such as `#ffd54a`. */
export type Colour = string;
/** The id of another entity, or "" for none. */
export type Link = string;
/** Each stop is tiles east, tiles south and floors up from its entity. */
export type Route = [east: number, south: number, up: number][];

/** An entity of one of these types. Testing its `type` narrows its `properties`. */
export type Entity<Type extends EntityType = EntityType> = {
  [Key in Type]: { type: Key; properties: EntityProperties[Key] };
}[Type];

/** Whether an entity is of a type. If it is, its properties have their types from here on. */
export function isOfType<Found extends { type: string }, Type extends EntityType>(
  entity: Found,
  type: Type,
): entity is Found & { type: Type; properties: EntityProperties[Type] } {
  return entity.type === type;
}
"#;

fn type_of(Property { default, options, .. }: &Property) -> String {
    let choice = Vec::from_iter(options.iter().map(|&option| literal(option))).join(" | ");
    match default {
        Value::Bool(_) => "boolean".into(),
        Value::Number(_) | Value::Int(_) => "number".into(),
        Value::Text(_) => "string".into(),
        Value::Colour(_) => "Colour".into(),
        Value::Link(..) => "Link".into(),
        Value::Route(_) => "Route".into(),
        Value::Choice(_) => choice,
        Value::List(_) if options.is_empty() => "(boolean | number | string)[]".into(),
        Value::List(_) => format!("({choice})[]"),
    }
}

/// A list of names to use while the game runs, and the type of one of them.
fn names(list: &str, item: &str, names: &[&str]) -> String {
    let lines = String::from_iter(names.iter().map(|&name| format!("  {},\n", literal(name))));
    format!("\nexport const {list} = [\n{lines}] as const;\nexport type {item} = (typeof {list})[number];\n")
}

fn write(scene: &Scene) -> Result<Vec<u8>> {
    let definitions = Definitions::of(scene.world)?;
    let mut text = format!("{HEADING}\n{COMMON}");
    text += &names("ENTITY_TYPES", "EntityType", &definitions.type_keys());
    text += &names("TILE_KEYS", "TileKey", &definitions.tiles);
    text += &names("POI_NAMES", "PoiName", &definitions.pois);
    let mut scope = Scope::new(Case::Pascal, "Entity");
    let mut by_key = String::new();
    for entity_type in &definitions.types {
        let name = scope.add(entity_type.key.as_str()) + "Properties";
        let field = |property: &Property| format!("  {}: {};\n", literal(property.name), type_of(property));
        text += &format!(
            "\nexport interface {name} {{\n{}}}\n",
            String::from_iter(entity_type.properties.iter().map(field))
        );
        by_key += &format!("  {}: {name};\n", literal(entity_type.key.as_str()));
    }
    Ok(format!("{text}\nexport interface EntityProperties {{\n{by_key}}}\n").into())
}

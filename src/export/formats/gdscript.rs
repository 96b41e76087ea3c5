//! Typed definitions for GDScript. The Godot export includes them.

use anyhow::Result;

use crate::export::definitions::{Case, Definitions, Property, Scope, Type, heading, literal};
use crate::export::entities::to_json;
use crate::export::exporter::{Covers, Exporter, FileOutput, Output};
use crate::export::scene::Scene;
use crate::world::{Format, Value, World};

const HEADING: &str = heading!("#");

pub const EXPORTER: Exporter = Exporter {
    format: Format::named("GDScript"),
    help: "One .gd file of the same, as enums and classes",
    label: "GDScript definitions",
    about: "Entity types, properties, tile keys and POI names as enums and classes, so that a rename shows when the game is built.",
    covers: Covers::Definitions,
    output: Output::File(FileOutput {
        extension: "gd",
        noun: "file of definitions",
        signature: HEADING.as_bytes(),
        write: |scene: &Scene| print(scene.world).map(String::into_bytes),
    }),
};

/// The keywords, the types in lower case, and the members that every object has.
const RESERVED: &str = "abstract and as assert await bool break breakpoint class class_name const continue elif else \
    enum extends false float for free func get if in int is match maxi namespace new not null or pass preload \
    property_list_changed return script script_changed self set signal static str super trait true var void when while \
    yield";

/// The name of the variable for each of a type's properties.
pub fn variables(entity_type: &Type) -> Vec<String> {
    Scope::new(Case::Snake, RESERVED).add_all(entity_type.properties.iter().map(|property| property.name))
}

fn members(names: &[&str]) -> Vec<String> {
    Scope::new(Case::Upper, "INF NAN PI TAU").add_all(names.iter().copied())
}

/// GDScript's linter wants every enum before the constants, and those before the classes.
#[derive(Default)]
struct Parts {
    enums: String,
    constants: String,
    classes: String,
}

impl Parts {
    /// Adds an enum, and a list that gives what the project calls each of its members.
    fn add_enum(&mut self, name: &str, list: &str, names: &[&str]) {
        let members = String::from_iter(members(names).into_iter().map(|member| format!("\t{member},\n")));
        let names = String::from_iter(names.iter().map(|&name| format!("\t{},\n", literal(name))));
        let block = |lines: String| if lines.is_empty() { lines } else { format!("\n{lines}") };
        self.enums += &format!("\nenum {name} {{{}}}\n", block(members));
        self.constants += &format!("\nconst {list}: Array[String] = [{}]\n", block(names));
    }

    /// A variable's type, and the expression that gives it that type from `given`, which is as the export wrote it.
    fn add_property(&mut self, owner: &Type, property: &Property, given: &str, scopes: &mut [Scope; 2]) -> [String; 2] {
        let cast = |kind: &str| [kind.to_owned(), format!("{kind}({given})")];
        let mut add_choice = |parts: &mut Self| {
            let name = format!("{} {}", owner.key, property.name);
            let [choice, list] = [scopes[0].add(&name) + "Choice", scopes[1].add(&name) + "_CHOICES"];
            parts.add_enum(&choice, &list, &property.options);
            [choice, list]
        };
        match property.default {
            Value::Bool(_) => cast("bool"),
            Value::Int(_) => cast("int"),
            Value::Number(_) => cast("float"),
            Value::Colour(_) => cast("Color"),
            Value::Text(_) | Value::Link(..) => ["String".into(), format!("str({given})")],
            Value::Choice(_) => {
                let [choice, list] = add_choice(self);
                [choice.clone(), format!("maxi({list}.find({given}), 0) as {choice}")]
            }
            Value::List(_) if !property.options.is_empty() => {
                let [_, list] = add_choice(self);
                ["Array".into(), format!("{given}.map({list}.find)")]
            }
            Value::List(_) | Value::Route(_) => ["Array".into(), given.into()],
        }
    }
}

pub fn print(world: &World) -> Result<String> {
    let definitions = Definitions::of(world)?;
    let mut parts = Parts::default();
    parts.add_enum("EntityType", "ENTITY_TYPES", &definitions.type_keys());
    parts.add_enum("TileKey", "TILE_KEYS", &definitions.tiles);
    parts.add_enum("PoiName", "POI_NAMES", &definitions.pois);
    let mut classes = Scope::new(Case::Pascal, "");
    let mut choices = [Scope::new(Case::Pascal, ""), Scope::new(Case::Upper, "")];
    for entity_type in &definitions.types {
        let [mut declared, mut assigned] = [const { String::new() }; 2];
        for (property, variable) in entity_type.properties.iter().zip(variables(entity_type)) {
            // No variable starts with an underscore, so the parameter hides none.
            let given = format!("_values.get({}, {})", literal(property.name), literal(to_json(property.default)));
            let [kind, value] = parts.add_property(entity_type, property, &given, &mut choices);
            declared += &format!("\tvar {variable}: {kind}\n");
            assigned += &format!("\t\t{variable} = {value}\n");
        }
        declared += if assigned.is_empty() { "" } else { "\n" };
        assigned += if assigned.is_empty() { "\t\tpass\n" } else { "" };
        parts.classes += &format!(
            "\n\nclass {}Properties:\n{declared}\tfunc _init(_values: Dictionary = {{}}) -> void:\n{assigned}",
            classes.add(entity_type.key.as_str())
        );
    }
    let Parts { enums, constants, classes } = parts;
    Ok(format!(
        "{HEADING}\n# gdlint: disable=max-line-length, max-file-lines, class-variable-name, enum-element-name\n\
         extends RefCounted\n{enums}{constants}{classes}"
    ))
}

//! Typed definitions for Rust, as a module that needs no crate.

use anyhow::Result;

use crate::export::definitions::{Case, Definitions, Property, Scope, Type, heading};
use crate::export::entities::full_id;
use crate::export::exporter::{Covers, Exporter, FileOutput, Output};
use crate::export::scene::Scene;
use crate::world::{Format, Value, Waypoint};

const HEADING: &str = heading!("//");

pub const EXPORTER: Exporter = Exporter {
    format: Format::named("Rust"),
    help: "One .rs file of the same, as enums and structs",
    label: "Rust definitions",
    about: "Entity types, properties, tile keys and POI names as enums and structs, so that a rename shows when the game is built.",
    covers: Covers::Definitions,
    output: Output::File(FileOutput {
        extension: "rs",
        noun: "file of definitions",
        signature: HEADING.as_bytes(),
        write,
    }),
};

/// Those of every edition.
const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else enum extern false \
    final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self static struct super \
    trait true try type typeof unsafe unsized use virtual where while yield";
/// On each item, because `include!` takes no attribute for a whole file.
const ALLOW: &str =
    "#[rustfmt::skip]\n#[allow(dead_code, missing_docs, unused, nonstandard_style, clippy::all, clippy::pedantic)]";

fn variants(names: &[&str]) -> Vec<String> {
    Scope::new(Case::Pascal, "Self ALL").add_all(names.iter().copied())
}

fn enumeration(name: &str, names: &[&str]) -> String {
    let variants = variants(names);
    let lines = |line: fn(&str, &str) -> String| {
        String::from_iter(variants.iter().zip(names).map(|(variant, name)| line(variant, name)))
    };
    let declared = lines(|variant, _| format!("    {variant},\n"));
    let listed = lines(|variant, _| format!("        Self::{variant},\n"));
    let named = lines(|variant, name| format!("            Self::{variant} => {name:?},\n"));
    format!(
        r"
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
{ALLOW}
pub enum {name} {{
{declared}}}

{ALLOW}
impl {name} {{
    pub const ALL: &'static [Self] = &[
{listed}    ];

    /// What the project calls it.
    pub const fn name(self) -> &'static str {{
        match self {{
{named}        }}
    }}

    pub fn from_name(name: &str) -> Option<Self> {{
        Self::ALL.iter().copied().find(|known| known.name() == name)
    }}
}}
"
    )
}

/// The variant of the generated `Value` for a value, the type that it holds, and the value as that type.
fn plain(value: &Value) -> (&'static str, &'static str, String) {
    match value {
        Value::Bool(is_on) => ("Bool", "bool", is_on.to_string()),
        Value::Int(number) => ("Int", "i64", number.to_string()),
        Value::Number(number) => ("Number", "f64", format!("{number:?}")),
        Value::Text(text) | Value::Choice(text) => ("Text", "String", format!("{text:?}.into()")),
        Value::Colour(colour) => ("Colour", "[u8; 3]", format!("{:?}", colour.0)),
        Value::Link(..) if *value == Value::NO_LINK => ("Link", "String", "String::new()".into()),
        Value::Link(path, id) => ("Link", "String", format!("{:?}.into()", full_id(path, *id))),
        Value::Route(stops) => {
            let stops = Vec::from_iter(stops.iter().map(|&Waypoint(east, south, up)| (east, south, up)));
            ("Route", "Vec<(i32, i32, f32)>", format!("vec!{stops:?}"))
        }
        Value::List(items) => {
            let items = items.iter().map(plain).map(|(variant, _, item)| format!("Value::{variant}({item})"));
            ("List", "Vec<Value>", format!("vec![{}]", Vec::from_iter(items).join(", ")))
        }
    }
}

/// A property as a field of a struct.
struct Field {
    holds: String,
    default: String,
    /// The arms of a `match` on a `Value`, which give an `Option` of the field's type.
    arms: String,
}

impl Field {
    /// `choice` is the enum of its options, if it has any.
    fn of(Property { default, options, .. }: &Property, choice: &str) -> Self {
        if options.is_empty() {
            let (variant, holds, value) = plain(default);
            let whole = if variant == "Number" { " Value::Int(value) => Some(value as f64)," } else { "" };
            return Self {
                holds: holds.into(),
                default: value,
                arms: format!("Value::{variant}(value) => Some(value),{whole}"),
            };
        }
        let variants = variants(options);
        let variant = |item: &Value| {
            let index = options.iter().position(|&option| matches!(item, Value::Choice(own) if own == option))?;
            Some(format!("{choice}::{}", variants[index]))
        };
        let chosen = Vec::from_iter(default.items().iter().filter_map(variant)).join(", ");
        let one = format!("Value::Text(name) => {choice}::from_name(&name),");
        match default {
            Value::List(_) => Self {
                holds: format!("Vec<{choice}>"),
                default: format!("vec![{chosen}]"),
                arms: format!(
                    "Value::List(items) => Some(items.into_iter().filter_map(|item| match item {{ {one} _ => None }}).collect()),"
                ),
            },
            _ => Self { holds: choice.into(), default: chosen, arms: one },
        }
    }
}

fn structure(entity_type: &Type, name: &str, choices: &mut Scope) -> String {
    let mut identifiers = Scope::new(Case::Snake, KEYWORDS);
    let [mut enums, mut declared, mut names, mut defaults, mut reads] = [const { String::new() }; 5];
    for property in &entity_type.properties {
        let mut choice = String::new();
        if !property.options.is_empty() {
            choice = choices.add(&format!("{} {}", entity_type.key, property.name)) + "Choice";
            enums += &enumeration(&choice, &property.options);
        }
        let Field { holds, default, arms } = Field::of(property, &choice);
        let field = identifiers.add(property.name);
        let constant = field.to_ascii_uppercase();
        declared += &format!("    pub {field}: {holds},\n");
        names += &format!("    pub const {constant}: &'static str = {:?};\n", property.name);
        defaults += &format!("            {field}: {default},\n");
        reads += &format!(
            "            {field}: get(Self::{constant}).and_then(|value| match value {{ {arms} _ => None }}).unwrap_or(usual.{field}),\n"
        );
    }
    format!(
        r"{enums}
/// The properties of the entity type `{}`.
#[derive(Clone, Debug, PartialEq)]
{ALLOW}
pub struct {name} {{
{declared}}}

{ALLOW}
impl Default for {name} {{
    fn default() -> Self {{
        Self {{
{defaults}        }}
    }}
}}

{ALLOW}
impl {name} {{
{names}
    /// Asks for each property by its name. One that is missing, or of another type, keeps its default.
    pub fn read<V: Into<Value>>(get: impl Fn(&'static str) -> Option<V>) -> Self {{
        let get = |name: &'static str| -> Option<Value> {{ get(name).map(Into::into) }};
        let usual = Self::default();
        Self {{
{reads}        }}
    }}
}}
",
        entity_type.key
    )
}

fn write(scene: &Scene) -> Result<Vec<u8>> {
    let definitions = Definitions::of(scene.world)?;
    let keys = definitions.type_keys();
    let mut text = format!("{HEADING}\n\n{}", include_str!("../../../assets/definitions/common.rs"));
    text += &enumeration("EntityType", &keys);
    text += &enumeration("TileKey", &definitions.tiles);
    text += &enumeration("PoiName", &definitions.pois);
    let mut choices = Scope::new(Case::Pascal, "");
    for (entity_type, name) in definitions.types.iter().zip(variants(&keys)) {
        text += &structure(entity_type, &(name + "Properties"), &mut choices);
    }
    Ok(text.into())
}

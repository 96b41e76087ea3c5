//! Finding and reading the `.tiled-project` that defines a map's classes and enums.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::element::{Child, beside};
use super::types::{Class, Enum, Member, Types};
use super::{file, json, values};
use crate::import::files::{extension, read_text};
use crate::import::model::Property;

/// Where Tiled kept classes before 1.9.
const OBJECT_TYPES: &str = "objecttypes.xml";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Project {
    property_types: Vec<Definition>,
    object_types_file: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Definition {
    name: String,
    #[serde(rename = "type")]
    kind: String,
    color: String,
    values: Vec<String>,
    values_as_flags: bool,
    #[serde(alias = "properties")]
    members: Vec<StatedMember>,
}

#[derive(Deserialize)]
struct StatedMember {
    name: String,
    #[serde(rename = "type")]
    kind: Option<String>,
    #[serde(rename = "propertyType", alias = "propertytype")]
    custom: Option<String>,
    value: Option<Box<RawValue>>,
}

/// A member without a default is empty, false or zero.
fn blank(kind: &str) -> Result<Property> {
    let text = match kind {
        "bool" => "false",
        "int" | "float" | "object" => "0",
        _ => "",
    };
    values::property(kind, text)
}

fn define(types: &mut Types, definition: Definition) -> Result<()> {
    let Definition { name, kind, color, values: options, values_as_flags, members } = definition;
    // Tiled 1.7 had only enums, and did not say so.
    if kind == "enum" || !options.is_empty() {
        types.enums.entry(name).or_insert(Enum { options: options.into(), has_flags: values_as_flags });
        return Ok(());
    }
    let member = |StatedMember { name, kind, custom, value }| {
        let kind = kind.unwrap_or("string".into());
        let default = value.map_or_else(|| blank(&kind), |value| json::plain_value(&kind, &value));
        values::named(&name, default).map(|(name, default)| (name, Member { kind, custom, default }))
    };
    let members = members.into_iter().map(member).collect::<Result<_>>();
    let members = members.with_context(|| format!("the class {name:?}"))?;
    types.classes.entry(name).or_insert(Class { colour: values::colour(&color).map(|(colour, _)| colour), members });
    Ok(())
}

fn add_object_types(types: &mut Types, path: &Path) -> Result<()> {
    if extension(path) == "json" {
        let definitions: Vec<Definition> = serde_json::from_str(&read_text(path)?)?;
        return definitions.into_iter().try_for_each(|definition| define(types, definition));
    }
    let member = |entry: &Child| {
        let kind = entry.attribute("type").unwrap_or("string".into()).into_owned();
        let custom = entry.attribute("propertytype").map(String::from);
        let default = entry.attribute("default").map_or_else(|| blank(&kind), |text| values::property(&kind, &text));
        let (name, default) = values::named(&entry.name().unwrap_or_default(), default)?;
        Ok((name, Member { kind, custom, default }))
    };
    file::read(path, "objecttypes", |root| {
        for entry in root.list("objecttypes", "objecttype")? {
            let members = entry.list("properties", "property")?.iter().map(member).collect::<Result<_>>()?;
            let colour = entry.colour("color")?.map(|(colour, _)| colour);
            types.classes.entry(entry.name().unwrap_or_default()).or_insert(Class { colour, members });
        }
        Ok(())
    })
}

fn add_project(types: &mut Types, path: &Path) -> Result<()> {
    let project: Project = serde_json::from_str(&read_text(path)?)?;
    project.property_types.into_iter().try_for_each(|definition| define(types, definition))?;
    let older = beside(path, &project.object_types_file);
    if older.is_file() {
        add_object_types(types, &older).with_context(|| older.display().to_string())?;
    }
    Ok(())
}

/// The files that define types in the nearest folder round a map that has any, within the map's repository.
fn nearest_files(map: &Path) -> Result<Vec<PathBuf>> {
    for folder in map.canonicalize()?.ancestors().skip(1) {
        let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let defines_types = |path: &PathBuf| extension(path) == "tiled-project" || path.ends_with(OBJECT_TYPES);
        let mut found = Vec::from_iter(paths.filter(defines_types));
        if !found.is_empty() || folder.join(".git").exists() {
            found.sort_by_key(|path| (path.ends_with(OBJECT_TYPES), path.clone()));
            return Ok(found);
        }
    }
    Ok(Vec::new())
}

/// The classes and enums for the map at a path. Of two with one name, the first counts.
pub fn types_for(map: &Path) -> Result<Types> {
    let mut types = Types::default();
    for path in nearest_files(map)? {
        let add = if path.ends_with(OBJECT_TYPES) { add_object_types } else { add_project };
        add(&mut types, &path).with_context(|| path.display().to_string())?;
    }
    Ok(types)
}

//! The templates that objects take their defaults from.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::element::{Element, beside};
use super::tilesets::Tilesets;
use super::{file, objects};
use crate::import::model::Object;

/// The templates that have been read, by path.
#[derive(Default)]
pub struct Templates(HashMap<PathBuf, Object>);

impl Templates {
    /// The defaults for an object of the map at `map`. A template's own tileset joins `tilesets`.
    pub fn defaults_for(&mut self, object: &dyn Element, map: &Path, tilesets: &mut Tilesets) -> Result<Object> {
        let Some(source) = object.attribute("template") else { return Ok(Object::default()) };
        Ok(match self.0.entry(beside(map, &source)) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(entry) => {
                let path = entry.key();
                let template = file::read(path, "template", |root| {
                    let gids = tilesets.add_all(root.child("tileset")?.as_slice(), path)?;
                    objects::read(
                        &*root.child("object")?.context("it holds no object")?,
                        &gids,
                        tilesets.types,
                        Object::default(),
                    )
                });
                let template = template.with_context(|| path.display().to_string())?;
                entry.insert(template).clone()
            }
        })
    }
}

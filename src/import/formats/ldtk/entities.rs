//! LDtk's entities as objects, and their definitions as classes.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use glam::Vec2;

use super::fields::{Fields, Grid};
use super::schema::{Definitions, Entity, EntityDef, Level};
use super::sheets::{Sheets, colour};
use crate::import::model::{Class, Object, Property, Shape};
use crate::import::report::Notes;

pub struct Entities<'p> {
    definitions: &'p [EntityDef],
    pub classes: BTreeMap<String, Class>,
}

/// An entity is an area if its size means something: somebody changed it, or there is no picture that it could be the size of.
fn is_zone(def: &EntityDef, levels: &[Level]) -> bool {
    let is_resized =
        |entity: &Entity| entity.def_uid == def.uid && (entity.width, entity.height) != (def.width, def.height);
    (def.resizable_x || def.resizable_y) && def.tile_rect.is_none()
        || levels.iter().flat_map(Level::entities).any(is_resized)
}

fn class(def: &EntityDef, is_zone: bool, cell: i32, sheets: &Sheets, fields: &Fields) -> Result<Class> {
    let mut own = BTreeMap::new();
    if !def.tags.is_empty() {
        own.insert("tags", Property::List(def.tags.iter().cloned().map(Property::Text).collect()));
    }
    if !is_zone && [def.width, def.height] != [cell as u32; 2] {
        own.extend(
            [("width", def.width), ("height", def.height)]
                .map(|(name, pixels)| (name, Property::Integer(pixels.into()))),
        );
    }
    own.retain(|name, _| def.field_defs.iter().all(|field| field.identifier != *name));
    let declared =
        def.field_defs.iter().filter_map(|field| Some((field.identifier.clone(), fields.default_of(field)?)));
    Ok(Class {
        colour: Some(colour(&def.color).with_context(|| format!("the entity {:?}", def.identifier))?),
        members: own.into_iter().map(|(name, value)| (name.to_owned(), value)).chain(declared).collect(),
        sprite: def.tile_rect.and_then(|rect| sheets.sprite(rect)).filter(|_| !is_zone),
        is_zone: Some(is_zone),
    })
}

impl<'p> Entities<'p> {
    pub fn new(
        definitions: &'p Definitions,
        levels: &[Level],
        cell: i32,
        sheets: &Sheets,
        fields: &Fields,
    ) -> Result<Self> {
        let classes = definitions
            .entities
            .iter()
            .map(|def| Ok((def.identifier.clone(), class(def, is_zone(def, levels), cell, sheets, fields)?)));
        Ok(Self { definitions: &definitions.entities, classes: classes.collect::<Result<_>>()? })
    }

    pub fn object(
        &self,
        entity: &Entity,
        grid: Grid,
        sheets: &Sheets,
        fields: &Fields,
        notes: &mut Notes,
    ) -> Result<Object> {
        let def = self.definitions.iter().find(|def| def.uid == entity.def_uid);
        let def = def.with_context(|| format!("the entity {} has no definition", entity.iid))?;
        let name = &def.identifier;
        let size = Vec2::new(entity.width as f32, entity.height as f32).min(Vec2::splat(1e6));
        let corner = Vec2::from(entity.px) + grid.offset - size * Vec2::from(entity.pivot).clamp(Vec2::ZERO, Vec2::ONE);
        let corner = corner.clamp(Vec2::splat(-1e6), Vec2::splat(1e6));
        let mut object = Object {
            id: entity.iid.clone(),
            class: name.clone(),
            position: corner + size / 2.0,
            shape: Shape::Point,
            properties: fields.properties(&entity.field_instances, Some(grid), name, notes),
            ..Object::default()
        };
        if self.classes[name].is_zone == Some(true) {
            entity
                .tile
                .is_some()
                .then(|| notes.add("Entities that were resized become zones, without their picture", name));
            let shape = if def.render_mode == "Ellipse" { Shape::Ellipse } else { Shape::Rectangle };
            return Ok(Object { position: corner, size, shape, ..object });
        }
        let Some(rect) = entity.tile else { return Ok(object) };
        let Some(sprite) = sheets.sprite(rect) else {
            notes.add("Entities whose picture is one of LDtk's own icons, or is missing, show as dots", name);
            return Ok(object);
        };
        let own = Vec2::new(rect.w.into(), rect.h.into()).max(Vec2::ONE);
        object.size = match def.tile_render_mode.as_str() {
            "FitInside" => own * (size / own).min_element(),
            "FullSizeUncropped" => own,
            "Stretch" => size,
            _ => {
                (size != own).then(|| {
                    notes.add("Entities' pictures are stretched instead of repeated, sliced or cropped", name)
                });
                size
            }
        };
        // The picture keeps to the pivot.
        object.position += (size - object.size) * (Vec2::from(entity.pivot).clamp(Vec2::ZERO, Vec2::ONE) - 0.5);
        Ok(Object { tile: Some(sprite), shape: Shape::Rectangle, ..object })
    }
}

//! Laying a picture over the canvas, to be traced.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::shape::Point;
use crate::edit::command::things::Thing;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::references;
use crate::edit::primitives::store::{self, random_bits};
use crate::world::text::is_default;
use crate::world::{Document, DocumentKey, ReferenceId, ReferencePicture};

/// The picture is copied into the project.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddReference {
    pub file: PathBuf,
    /// Its north-west corner, in the world's tiles.
    pub at: Point,
    /// By default, its file's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    /// In tiles. By default, its pixels are as large as the art's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub width: Option<f64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub opacity: Option<f32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub locked: bool,
}

impl Command for AddReference {
    fn run(&self, context: &mut Context) -> Outcome {
        let world = &mut context.world;
        let (image, pixels) = references::read(&self.file)?;
        let file_name = self.file.file_stem().unwrap_or_default().to_string_lossy();
        let as_the_art = f64::from(pixels.0) / f64::from(world.settings().tile_size);
        let reference = ReferencePicture {
            name: self.name.clone().unwrap_or(file_name.into()),
            at: self.at.0,
            width: self.width.unwrap_or(as_the_art.max(*ReferencePicture::WIDTHS.start())),
            pixels,
            opacity: self.opacity.unwrap_or(0.5),
            floor: None,
            locked: self.locked,
            hidden: false,
        };
        let id = ReferenceId::from_bits(random_bits());
        references::put(world, id, reference)?;
        context.effects.things.push(Thing::Reference(id));
        store::put(world, DocumentKey::ReferenceImage(id), Document::ReferenceImage(image.into()))
    }
}

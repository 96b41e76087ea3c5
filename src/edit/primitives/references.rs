//! Bringing reference pictures into a project, and changing them.

use std::path::Path;
use std::sync::Arc;

use glam::DVec2;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use super::store;
use crate::edit::outcome::{Outcome, Refusal, refuse};
use crate::world::{
    Document, DocumentKey, MAX_FILE_BYTES, ReferenceId, ReferenceImage, ReferencePicture, TilePos, TileRect, World,
};

/// Those of every file that can be a reference picture.
pub const EXTENSIONS: &[&str] = &["png", "jpg", "jpeg", "gif", "bmp"];

/// Reads a picture the right way up, as a PNG that a project can hold. Also gives its size in pixels.
pub fn read(path: &Path) -> Outcome<(ReferenceImage, (u32, u32))> {
    let read = || {
        let mut decoder = ImageReader::open(path)?.with_guessed_format()?.into_decoder()?;
        image::Limits::default().reserve(decoder.total_bytes())?;
        let orientation = decoder.orientation()?;
        let mut picture = DynamicImage::from_decoder(decoder)?;
        picture.apply_orientation(orientation);
        if picture.width().max(picture.height()) > ReferencePicture::MAX_SIDE {
            picture = picture.thumbnail(ReferencePicture::MAX_SIDE, ReferencePicture::MAX_SIDE);
        }
        let mut bytes = Vec::new();
        picture.write_to(std::io::Cursor::new(&mut bytes), ImageFormat::Png)?;
        let limit = MAX_FILE_BYTES >> 20;
        anyhow::ensure!(bytes.len() as u64 <= MAX_FILE_BYTES, "as a PNG it is larger than the limit of {limit} MiB");
        Ok((ReferenceImage(bytes), (picture.width(), picture.height())))
    };
    read().map_err(|error: anyhow::Error| Refusal(format!("{} cannot be read as a picture: {error}", path.display())))
}

pub fn get(world: &World, id: ReferenceId) -> Outcome<&Arc<ReferencePicture>> {
    world.get::<ReferencePicture>(id)?.ok_or_else(|| Refusal("That reference picture no longer exists".into()))
}

/// The tiles that it touches.
pub fn rect(reference: &ReferencePicture) -> TileRect {
    TileRect { min: TilePos::under(reference.at), max: TilePos::under((reference.at + reference.size()).ceil()) }
}

/// Its north-west corner, on the same side of the seam as a point.
pub fn corner_near(world: &World, reference: &ReferencePicture, point: DVec2) -> DVec2 {
    let half = reference.size() / 2.0;
    point + world.size().point_delta(point, reference.at + half) - half
}

/// The same picture made larger or smaller about a point, as far as it can be.
pub fn scaled(reference: &ReferencePicture, about: DVec2, factor: f64) -> ReferencePicture {
    let width = (reference.width * factor).clamp(*ReferencePicture::WIDTHS.start(), *ReferencePicture::WIDTHS.end());
    ReferencePicture { at: about + (reference.at - about) * width / reference.width, width, ..reference.clone() }
}

pub fn put(world: &mut World, id: ReferenceId, mut reference: ReferencePicture) -> Outcome {
    // A drag gives many more decimals than anyone can see, or wants to read in a diff.
    reference.at = (reference.at * 1e3).round() / 1e3 + 0.0;
    reference.width = (reference.width * 1e3).round() / 1e3;
    store::put(world, DocumentKey::Reference(id), Document::Reference(reference.into()))
}

/// One that is locked, and stays so, cannot be moved or scaled.
pub fn change(world: &mut World, id: ReferenceId, change: impl FnOnce(&mut ReferencePicture)) -> Outcome {
    let old = get(world, id)?;
    let mut new = ReferencePicture::clone(old);
    change(&mut new);
    if old.locked && new.locked && (old.at != new.at || old.width != new.width) {
        return refuse(format!("The picture {} is locked. Unlock it to move or scale it", old.name));
    }
    put(world, id, new)
}

pub fn remove(world: &mut World, id: ReferenceId) -> Outcome {
    store::put_or_remove(world, DocumentKey::ReferenceImage(id), None)?;
    store::put_or_remove(world, DocumentKey::Reference(id), None)
}

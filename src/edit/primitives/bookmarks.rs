//! Storing bookmarks and their pictures.

use std::path::PathBuf;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use super::{references, store};
use crate::edit::outcome::{Outcome, Refusal};
use crate::qa::ViewArguments;
use crate::render::{decode_sheet, encode_png};
use crate::world::{Bookmark, BookmarkId, BookmarkImage, Document, DocumentKey, MAX_FILE_BYTES, World};

/// Where a bookmark's picture comes from.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Picture {
    File(PathBuf),
    /// A PNG file in base64. The window gives this, so that its steps can be copied as a script.
    Png(String),
}

impl Picture {
    pub fn of(image: &image::RgbaImage) -> Outcome<Self> {
        let bytes = encode_png(image).map_err(|error| Refusal(format!("The picture cannot be stored: {error}")))?;
        Ok(Self::Png(BASE64_STANDARD.encode(bytes)))
    }

    fn read(&self) -> Outcome<BookmarkImage> {
        let decode = |text: &str| {
            let bytes = BASE64_STANDARD.decode(text)?;
            anyhow::ensure!(bytes.len() as u64 <= MAX_FILE_BYTES, "it is larger than {} MiB", MAX_FILE_BYTES >> 20);
            decode_sheet(&bytes)?;
            Ok(bytes)
        };
        Ok(BookmarkImage(match self {
            Self::File(path) => references::read(path)?.0.0,
            Self::Png(text) => {
                decode(text).map_err(|error| Refusal(format!("the picture is not a PNG in base64: {error}")))?
            }
        }))
    }
}

pub fn check_view(flags: &str) -> Outcome {
    ViewArguments::read(flags).map(drop).map_err(Refusal)
}

/// Without a new picture, it keeps the one that it has.
pub fn put(world: &mut World, id: BookmarkId, bookmark: Bookmark, picture: Option<&Picture>) -> Outcome {
    if let Some(picture) = picture {
        // The old one is read first, so that undo can bring it back after its file is replaced.
        world.document(&DocumentKey::BookmarkImage(id))?;
        store::put(world, DocumentKey::BookmarkImage(id), Document::BookmarkImage(picture.read()?.into()))?;
    }
    store::put(world, DocumentKey::Bookmark(id), Document::Bookmark(bookmark.into()))
}

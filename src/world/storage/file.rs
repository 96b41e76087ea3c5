//! Reading and writing a document's file. After a merge conflict, the file holds two versions of the document.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::stated_id::{Stated, with_id};
use crate::world::definitions::{FORMAT_VERSION, GENERATOR_VERSION};
use crate::world::document_kind::{DocumentKind, UsedBy};
use crate::world::documents::{
    BookmarkImage, Document, DocumentKey, DocumentVariant, ReferenceImage, Stray, with_kind,
};
use crate::world::error::LoadError;
use crate::world::merging::Side;
use crate::world::text::{parse, text_of};

const CONFLICT: &str = "Conflict";
/// In WebAssembly only bundles are read. They hold no conflict and nothing that only designers need, and the parsers for
/// those would be a fifth of a game's download.
pub(crate) const READS_ONLY_BUNDLES: bool = cfg!(target_family = "wasm");

/// The two versions in a file. They differ only where a merge left a conflict.
#[derive(Clone, Debug, PartialEq)]
pub struct Sides {
    /// Our version, which is the one that the world shows.
    pub ours: Document,
    /// The version that was merged in.
    pub theirs: Document,
    /// The side that deleted the document while the other changed it. Git's index holds this, and the file does not.
    pub deleted_by: Option<Side>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Conflict<T> {
    ours: T,
    theirs: T,
}

/// The words of a file, skipping comment lines.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    lines.flat_map(|line| line.split(|letter: char| !letter.is_alphanumeric())).filter(|word| !word.is_empty())
}

fn read<T: DeserializeOwned>(
    file: &str,
    text: &str,
    wrap: fn(T) -> Document,
) -> Result<(Option<String>, Sides), LoadError> {
    if READS_ONLY_BUNDLES || words(text).next() != Some(CONFLICT) {
        let Stated { id, contents } = parse(file, text)?;
        return Ok((id, wrap(contents).into()));
    }
    let Stated { id, contents: Conflict { ours, theirs } } = parse(file, text)?;
    Ok((id, Sides::new(wrap(ours), wrap(theirs))))
}

/// Reads the version numbers alone, so that a newer world gets a "too new" error instead of one about an unknown field.
fn check_versions(file: &str, text: &str) -> Result<(), LoadError> {
    #[derive(Deserialize)]
    struct World {
        format: u32,
        #[serde(default)]
        generator: u32,
    }
    let Ok(World { format, generator }) = parse(file, text) else { return Ok(()) };
    for (what, found, supported) in [("format", format, FORMAT_VERSION), ("generator", generator, GENERATOR_VERSION)] {
        if found > supported {
            return Err(LoadError::TooNew { file: file.into(), what, found, supported });
        }
    }
    Ok(())
}

impl From<Document> for Sides {
    fn from(document: Document) -> Self {
        Self::new(document.clone(), document)
    }
}

impl Sides {
    /// Two versions, of which neither side deleted the document.
    pub fn new(ours: Document, theirs: Document) -> Self {
        Self { ours, theirs, deleted_by: None }
    }

    /// Reads and validates a file. `file` names it in errors.
    pub fn parse(key: &DocumentKey, file: &str, bytes: &[u8]) -> Result<Self, LoadError> {
        let (stated, sides) = Self::parse_any(key, file, bytes)?;
        let cause = match (stated, key.stated_id()) {
            // Copying a file is a usual way to make a definition, so there the name decides.
            (Some(stated), Some(id)) if stated != id && key.used_by() != UsedBy::Catalog && key.style().is_none() => {
                format!(
                    "its id is {stated:?}, but its name says {id:?}. If it is a copy, change the id to {id:?}. If it was renamed, by hand or in a merge, give it its old name again"
                )
            }
            (Some(_), None) => "this kind of file has no id".into(),
            _ => return Ok(sides),
        };
        Err(LoadError::invalid(file, cause))
    }

    /// Reads and validates a file of the same kind as `key`, and gives the id that it states. Format 1 states none.
    pub fn parse_any(key: &DocumentKey, file: &str, bytes: &[u8]) -> Result<(Option<String>, Self), LoadError> {
        match key {
            DocumentKey::Image(_) => return Ok((None, Document::Image(bytes.into()).into())),
            DocumentKey::ReferenceImage(_) => {
                return Ok((None, Document::ReferenceImage(ReferenceImage(bytes.into()).into()).into()));
            }
            DocumentKey::BookmarkImage(_) => {
                return Ok((None, Document::BookmarkImage(BookmarkImage(bytes.into()).into()).into()));
            }
            DocumentKey::Stray(_) => return Ok((None, Document::Stray(Stray(bytes.into()).into()).into())),
            _ => {}
        }
        let text = text_of(file, bytes)?;
        if *key == DocumentKey::Header {
            check_versions(file, text)?;
        }
        let (id, sides) = with_kind!(key, T => if const { READS_ONLY_BUNDLES && matches!(T::USED_BY, UsedBy::Designers) } {
            Err(LoadError::invalid(file, "only the editor reads this kind of file"))
        } else {
            read(file, text, T::document)
        })?;
        sides.validate().map_err(|cause| LoadError::invalid(file, cause))?;
        Ok((id, sides))
    }

    /// Says which rule or limit either version breaks, if any.
    pub fn validate(&self) -> Result<(), String> {
        self.ours.validate().and(self.theirs.validate())
    }

    /// Whether there is no conflict.
    pub fn agree(&self) -> bool {
        self.ours == self.theirs && self.deleted_by.is_none()
    }

    /// The bytes of a project's file: its id, and the document or both versions if they conflict.
    pub fn to_bytes(&self, key: &DocumentKey) -> Vec<u8> {
        let bytes = self.to_bytes_without_id();
        key.stated_id().and_then(|id| with_id(std::str::from_utf8(&bytes).ok()?, &id)).map_or(bytes, String::into_bytes)
    }

    /// The bytes of the file as format 1 has it.
    pub fn to_bytes_without_id(&self) -> Vec<u8> {
        if self.ours == self.theirs {
            return self.ours.to_bytes();
        }
        let [ours, theirs] = [&self.ours, &self.theirs].map(|side| side.to_text().trim_end().replace('\n', "\n  "));
        format!("{CONFLICT}(\n  ours: {ours},\n  theirs: {theirs},\n)\n").into_bytes()
    }
}

impl DocumentKey {
    /// A key of the kind that a file's first word names. Git gives a merge driver temporary files, whose paths do not
    /// tell the kind.
    pub fn like(file: &str, bytes: &[u8]) -> Result<Self, LoadError> {
        let named = |word| Self::one_of_each_kind().find(|key| with_kind!(key, T => T::TYPE_NAME) == word);
        let cause = "it is not a file of a project, which starts with its kind, such as Region(";
        words(text_of(file, bytes)?).find_map(named).ok_or_else(|| LoadError::invalid(file, cause))
    }
}

impl Document {
    /// Reads and validates a document. `file` names it in errors.
    pub fn parse(key: &DocumentKey, file: &str, bytes: &[u8]) -> Result<Self, LoadError> {
        Ok(Sides::parse(key, file, bytes)?.ours)
    }

    /// The bytes of its block in a bundle. The same document always gives the same bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        match self {
            Self::Image(bytes) => bytes.to_vec(),
            Self::ReferenceImage(image) => image.0.clone(),
            Self::BookmarkImage(image) => image.0.clone(),
            Self::Stray(stray) => stray.0.clone(),
            _ => self.to_text().into_bytes(),
        }
    }

    fn to_text(&self) -> String {
        let (name, depth) = with_kind!(Document: self, T => (T::TYPE_NAME, T::EXPANDED_DEPTH));
        let style = ron::ser::PrettyConfig::new().new_line("\n").indentor("  ").depth_limit(depth);
        let text = ron::ser::to_string_pretty(self, style).expect("documents hold only what RON can write");
        format!("{name}{text}\n")
    }
}

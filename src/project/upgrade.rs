//! Bringing a format 1 project to format 2. Their documents mean the same, so only the version and the ids change.

use std::sync::Arc;

use crate::world::{Document, DocumentKey, FORMAT_VERSION, Header, Sides, with_id};

/// What to tell someone whose save has upgraded a project.
pub fn notice() -> String {
    format!("The project was upgraded to format {FORMAT_VERSION}, which earlier versions of Skywright cannot open")
}

/// The same file, with a header that names the format that this release writes.
pub(super) fn sides(sides: Sides) -> Sides {
    let upgraded = |document| match document {
        Document::Header(header) => {
            Document::Header(Header { format: FORMAT_VERSION, ..Arc::unwrap_or_clone(header) }.into())
        }
        other => other,
    };
    Sides { ours: upgraded(sides.ours), theirs: upgraded(sides.theirs), ..sides }
}

/// An unedited file in format 2. It keeps its comments and its layout, unless they hide the place to change.
pub(super) fn file(key: &DocumentKey, bytes: &[u8]) -> Option<Vec<u8>> {
    let (stated, held) = Sides::parse_any(key, "", bytes).ok()?;
    let wanted = sides(held.clone());
    if stated == key.stated_id() && held == wanted {
        return None;
    }
    let text = std::str::from_utf8(bytes).ok()?;
    let edited = match key.stated_id() {
        Some(id) if stated.is_none() => with_id(text, &id),
        Some(_) => return None,
        None => Some(text.replace("format: 1", &format!("format: {FORMAT_VERSION}"))),
    };
    let is_right = |edited: &Vec<u8>| Sides::parse_any(key, "", edited) == Ok((key.stated_id(), wanted.clone()));
    Some(edited.map(String::into_bytes).filter(is_right).unwrap_or_else(|| wanted.to_bytes(key)))
}

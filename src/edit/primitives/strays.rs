//! Working out which document a stray file was meant to be.

use crate::world::{DocumentKey, Key, PrefabId, Sides, Stray, StrayPath, hash};

pub enum Verdict {
    /// It holds a document that the project lacks.
    Holds(DocumentKey, Sides),
    /// The project has that document in another file.
    CopyOf(DocumentKey),
    /// Why it cannot join the project.
    Unusable(String),
}

/// The file's first word tells its kind, and the id in it tells the rest. Without an id, its name has to.
pub fn identify(path: &StrayPath, Stray(bytes): &Stray, is_taken: impl Fn(&DocumentKey) -> bool) -> Verdict {
    let read = DocumentKey::like(path.as_str(), bytes)
        .and_then(|kind| Ok((Sides::parse_any(&kind, path.as_str(), bytes)?, kind)));
    let ((stated, sides), kind) = match read {
        Ok(read) => read,
        Err(error) => return Verdict::Unusable(format!("It cannot be read either: {error}")),
    };
    let key = match stated {
        _ if kind.stated_id().is_none() => Some(kind),
        Some(id) => kind.with_stated_id(&id),
        None => from_name(&kind, path, &is_taken),
    };
    match key {
        Some(key) if is_taken(&key) => Verdict::CopyOf(key),
        Some(key) => Verdict::Holds(key, sides),
        None => Verdict::Unusable("Neither its name nor an id in it says where it belongs".into()),
    }
}

fn from_name(kind: &DocumentKey, path: &StrayPath, is_taken: impl Fn(&DocumentKey) -> bool) -> Option<DocumentKey> {
    let stem = path.stem().to_ascii_lowercase();
    // File managers and sync programs name a copy by adding to the name, as in `3_3 (copy)`.
    let first_word = stem.split([' ', '(', '.']).next().and_then(|word| kind.with_stated_id(word));
    // Made from the path, so that two branches that both fix the file agree.
    let new_id = || PrefabId::from_bits(path.as_str().bytes().fold(0, |bits, byte| hash::mix(bits ^ u64::from(byte))));
    first_word
        .clone()
        .filter(is_taken)
        .or_else(|| kind.with_stated_id(&stem))
        .or_else(|| kind.with_stated_id(Key::unused(&stem, |_| false).as_str()))
        .or(first_word)
        .or_else(|| kind.with_stated_id(&new_id().to_string()))
}

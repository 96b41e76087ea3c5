//! Saving a stray file under its right name. To a save, that is one file removed and another written.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::folder::{self, Listing};
use super::upgrade;
use crate::world::{Document, DocumentKey, Sides, World};

/// A file to write, or with no bytes a file to remove.
type Change = (DocumentKey, Option<Vec<u8>>);

/// Gives each new file the text of the removed stray that holds the same document, so that its comments stay.
pub fn keep_text(changes: &mut [Change], saved: &World) {
    let removed = changes.iter().filter(|(_, bytes)| bytes.is_none()).filter_map(|(key, _)| saved.slot(key)?.peek());
    let strays =
        Vec::from_iter(removed.filter_map(|held| if let Document::Stray(stray) = held { Some(stray) } else { None }));
    for (key, bytes) in changes.iter_mut().filter(|(key, _)| saved.slot(key).is_none()) {
        let is_same = |text: &[u8]| Sides::parse(key, "", text).is_ok_and(|sides| Some(sides.to_bytes(key)) == *bytes);
        if let Some(stray) = strays.iter().find(|stray| is_same(&stray.0)) {
            *bytes = Some(upgrade::file(key, &stray.0).unwrap_or_else(|| stray.0.clone()));
        }
    }
}

/// The new files that seem to exist already, because on Windows and macOS `0_0.RON` and `0_0.ron` are one file. They
/// must be written although they match, or removing the old name would remove the only copy.
///
/// It fails with the path of a file whose old name is not being removed.
pub fn changed_in_case(
    project: &Path,
    listing: &Listing,
    changes: &[Change],
) -> Result<BTreeSet<DocumentKey>, PathBuf> {
    let mut found = BTreeSet::new();
    for stray in changes.iter().filter(|(key, _)| matches!(key, DocumentKey::Stray(_))) {
        let twins = changes.iter().filter(|(key, _)| key.path().eq_ignore_ascii_case(&stray.0.path()));
        for ((old, old_bytes), (new, _)) in twins.flat_map(|twin| [(stray, twin), (twin, stray)]) {
            let [old_path, new_path] = [old, new].map(|key| project.join(key.path()));
            if !listing.contains_key(old) || listing.contains_key(new) || !new_path.exists() {
                continue;
            }
            if old_bytes.is_some() || folder::read(&old_path).ok() != folder::read(&new_path).ok() {
                return Err(new_path);
            }
            found.insert(new.clone());
        }
    }
    Ok(found)
}

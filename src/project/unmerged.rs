//! The files that one branch deleted and the other changed.
//!
//! Git never shows these to a merge driver, so the files say nothing about it. Only git's index does.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;

use super::git;
use crate::merge::Side;
use crate::world::{Document, DocumentKey, Sides, World};

/// A document that one side deleted.
#[derive(Clone, PartialEq)]
pub struct Deletion {
    by: Side,
    /// The version that the other side has.
    kept: Document,
    /// The path that git lists as unmerged for it. It is another file's if git took that for a new name of this one.
    listed_at: String,
}

pub type Deletions = BTreeMap<DocumentKey, Deletion>;

/// The deletions that await a decision. There are none without git, or outside a repository.
pub fn find(folder: &Path, world: &World) -> Deletions {
    if !git::is_in_clone(folder) {
        return Deletions::new();
    }
    let mut stages = BTreeMap::<DocumentKey, [Option<String>; 3]>::new();
    for entry in git::list(folder, &["ls-files", "--unmerged", "-z"]).unwrap_or_default() {
        let Some((fields, path)) = entry.split_once('\t') else { continue };
        let (Some(key), [_, hash, stage]) = (DocumentKey::from_path(path), &Vec::from_iter(fields.split(' '))[..])
        else {
            continue;
        };
        if let Some(stage) = ["1", "2", "3"].iter().position(|number| number == stage) {
            stages.entry(key).or_default()[stage] = Some(hash.to_string());
        }
    }
    let mut deletions: Deletions = stages.iter().filter_map(|(key, hashes)| deletion(folder, key, hashes)).collect();
    let partners: Vec<_> = deletions.iter().filter_map(|(key, held)| partner(folder, key, held)).collect();
    for (key, deletion) in partners.into_iter().filter(|(key, _)| world.slot(key).is_none()) {
        deletions.entry(key).or_insert(deletion);
    }
    deletions
}

/// Reads one version of a file, and says whose file it is.
fn read(folder: &Path, key: &DocumentKey, object: &str) -> Option<(DocumentKey, Document)> {
    let (id, sides) = Sides::parse_any(key, "", &git::run(folder, &["cat-file", "blob", object]).ok()?).ok()?;
    Some((owner(folder, key, id, || Ok(object.into())), sides.ours))
}

/// The document that a version belongs to, when git offers it as a version of `key`.
///
/// A format 1 file states no id, so the paths that its bytes have had in git's history tell instead.
pub fn owner(folder: &Path, key: &DocumentKey, id: Option<String>, hash: impl Fn() -> Result<String>) -> DocumentKey {
    let found = match id {
        Some(id) => key.with_stated_id(&id),
        None if key.stated_id().is_none() => None,
        None => {
            let paths = hash().and_then(|hash| git::paths_of(folder, &hash)).unwrap_or_default();
            let keys: Vec<_> = paths.iter().filter_map(|path| DocumentKey::from_path_in_repository(path)).collect();
            keys.first().filter(|_| !keys.contains(key)).cloned()
        }
    };
    found.unwrap_or_else(|| key.clone())
}

fn deletion(folder: &Path, key: &DocumentKey, hashes: &[Option<String>; 3]) -> Option<(DocumentKey, Deletion)> {
    let [Some(_), ours, theirs] = hashes else { return None };
    let version = |hash: &str| read(folder, key, hash);
    let (by, (owner, kept)) = match (ours, theirs) {
        (Some(ours), None) => (Side::Theirs, (key.clone(), version(ours)?.1)),
        (None, Some(theirs)) => (Side::Ours, (key.clone(), version(theirs)?.1)),
        (None, None) => return None,
        (Some(ours), Some(theirs)) => {
            let sides = [(Side::Theirs, version(ours)?), (Side::Ours, version(theirs)?)];
            let are_two_files = sides[0].1.0 != sides[1].1.0;
            sides.into_iter().find(|(_, (owner, _))| are_two_files && owner != key)?
        }
    };
    Some((owner, Deletion { by, kept, listed_at: key.path() }))
}

/// Deleting a POI deletes two files, and git asks only about the one that was changed. This finds the other.
fn partner(folder: &Path, key: &DocumentKey, deletion: &Deletion) -> Option<(DocumentKey, Deletion)> {
    let commits = deletion.by.of(&git::THEIR_COMMITS[..], &["HEAD"]);
    commits.iter().find_map(|commit| {
        let partner = match (key, &deletion.kept) {
            (_, Document::Poi(poi)) => DocumentKey::Prefab(poi.placement.prefab),
            (DocumentKey::Prefab(id), _) => {
                let search = ["grep", "-l", "-z", "-F", &id.to_string(), commit, "--", "pois"];
                DocumentKey::from_path(git::list(folder, &search).ok()?.first()?.split_once(':')?.1)?
            }
            _ => return None,
        };
        let bytes = git::run(folder, &["cat-file", "blob", &format!("{commit}:./{partner}")]).ok()?;
        let kept = Document::parse(&partner, "", &bytes).ok()?;
        Some((partner, Deletion { kept, ..deletion.clone() }))
    })
}

/// Puts the deletions into a world as conflicts. A document whose file is there shows that file.
pub fn mark(world: &mut World, deletions: &Deletions) {
    for (key, deletion) in deletions {
        let Ok(on_disk) = world.document(key) else { continue };
        let sides = Sides::from(on_disk.unwrap_or(&deletion.kept).clone());
        world.swap(key.clone(), Some(Sides { deleted_by: Some(deletion.by), ..sides }.into()));
    }
}

/// Tells git about the deletions that a saved world has settled, so that they are not asked about again.
pub fn resolve(folder: &Path, world: &World, deletions: &mut Deletions) {
    deletions.retain(|key, deletion| {
        let is_open = world.slot(key).and_then(|slot| slot.conflict()).is_some_and(|sides| sides.deleted_by.is_some());
        // If git is busy, the save has still worked, and the question comes back when the project is next read.
        is_open
            || git::run(folder, &["update-index", "--add", "--remove", "--", &key.path(), &deletion.listed_at]).is_err()
    });
}

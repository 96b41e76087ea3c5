//! `skywright merge`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::merge;
use crate::project::{git, read_file, staging, unmerged};
use crate::world::{Document, DocumentKey, Sides};

#[derive(clap::Args)]
pub struct Arguments {
    /// The file as both sides had it, which is empty if both added it (%O)
    base: PathBuf,
    /// Our version, which is replaced by the result (%A)
    ours: PathBuf,
    /// Their version (%B)
    theirs: PathBuf,
    /// The file's path in the repository (%P)
    #[arg(allow_hyphen_values = true)]
    name: Option<String>,
}

/// One of the three files that git hands over.
struct Version {
    sides: Sides,
    bytes: Vec<u8>,
    states_id: bool,
    /// The document that it is a version of.
    owner: DocumentKey,
}

pub fn run(Arguments { base, ours, theirs, name }: Arguments) -> Result<()> {
    let label = |side, path: &Path| name.as_ref().map_or(path.display().to_string(), |name| format!("{name} ({side})"));
    let named = name.as_deref().and_then(DocumentKey::from_path_in_repository);
    let kind = named.clone().map_or_else(|| DocumentKey::like(&label("ours", &ours), &read_file(&ours)?), Ok)?;
    let read = |side, path: &Path| -> Result<_> {
        let bytes = read_file(path)?;
        let (id, sides) = Sides::parse_any(&kind, &label(side, path), &bytes)?;
        let states_id = id.is_some();
        let here = Path::new(".");
        let owner = if states_id || named.is_some() {
            unmerged::owner(here, &kind, id, || git::hash_of(here, path))
        } else {
            kind.clone()
        };
        Ok(Version { sides, bytes, states_id, owner })
    };
    let base = if read_file(&base)?.is_empty() { None } else { Some(read("base", &base)?) };
    let sides = [read("ours", &ours)?, read("theirs", &theirs)?];
    let name = name.clone().unwrap_or(ours.display().to_string());
    let stating = sides.iter().find(|side| side.states_id);
    let key = named.clone().or(stating.map(|side| side.owner.clone())).unwrap_or(kind.clone());

    let is_other_file = |side: &&Version| side.owner != key && (side.states_id || named.is_some());
    // Two versions of a definition that was copied by hand both state its original's id, and are still one file.
    if let Some(deleted) = sides.iter().find(is_other_file).filter(|_| sides[0].owner != sides[1].owner) {
        // If our version is left as it is, git keeps each branch's new file as that branch has it.
        let Some(own) = sides.iter().find(|side| side.owner == key) else {
            let [first, second] = sides.each_ref().map(|side| &side.owner);
            bail!(
                "both branches deleted {name}, and git took {first} and {second} for its new names. Both are intact: git add them"
            );
        };
        staging::replace(&ours, &own.bytes)?;
        if base.is_none_or(|base| base.sides != deleted.sides) {
            bail!(
                "one branch deleted {} and the other changed it, and git took {name} for its new name. Open the project and settle it in Problems",
                deleted.owner
            );
        }
        return Ok(());
    }

    let versions = [base.as_ref(), Some(&sides[0]), Some(&sides[1])].map(|version| version.map(|held| &held.sides));
    let merged = merge::files(&key, versions).ok().context("this kind of file cannot be merged")?;
    let merged = merged.unwrap_or_else(|| Document::Region(Default::default()).into());
    // Two format 1 branches stay in format 1.
    staging::replace(&ours, &if stating.is_some() { merged.to_bytes(&key) } else { merged.to_bytes_without_id() })?;
    if !merged.agree() {
        bail!(
            "{name} has changes that conflict. It keeps both sides: open the project and settle them in Problems, then git add it"
        );
    }
    Ok(())
}

//! `skywright merge`

use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use crate::merge;
use crate::project::{read_file, staging};
use crate::world::{DocumentKey, Sides};

#[derive(clap::Args)]
pub struct Arguments {
    /// The file as both sides had it, which is empty if both added it (%O)
    base: PathBuf,
    /// Our version, which is replaced by the result (%A)
    ours: PathBuf,
    /// Their version (%B)
    theirs: PathBuf,
    /// What messages call the file (%P)
    name: Option<String>,
}

pub fn run(Arguments { base, ours, theirs, name }: Arguments) -> Result<()> {
    let label =
        |side, path: &PathBuf| name.as_ref().map_or(path.display().to_string(), |name| format!("{name} ({side})"));
    let key = DocumentKey::like(&label("ours", &ours), &read_file(&ours)?)?;
    let read = |side, path| -> Result<_> {
        let bytes = Some(read_file(path)?).filter(|bytes| side != "base" || !bytes.is_empty());
        Ok(bytes.map(|bytes| Sides::parse(&key, &label(side, &path.to_path_buf()), &bytes)).transpose()?)
    };
    let versions = [read("base", &base)?, read("ours", &ours)?, read("theirs", &theirs)?];
    let merged = merge::files(&key, versions.each_ref().map(Option::as_ref))
        .ok()
        .context("this kind of file cannot be merged")?;
    // A merge driver cannot delete a file, so a region that the merge has emptied is written as an empty one.
    let merged = merged.unwrap_or_else(|| crate::world::Document::Region(Default::default()).into());
    staging::replace(&ours, &merged.to_bytes())?;
    if !merged.agree() {
        bail!(
            "{} has changes that conflict. It keeps both sides: open the project and settle them in Problems, then git add it",
            name.unwrap_or(ours.display().to_string())
        );
    }
    Ok(())
}

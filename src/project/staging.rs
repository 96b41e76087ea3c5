//! Replacing files without ever leaving half of one.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempPath;

use super::durable::write_through;

/// Files written beside their targets. No target changes until all are whole, so a full disk harms none.
#[derive(Default)]
pub struct Staging {
    written: Vec<(TempPath, PathBuf)>,
    removed: Vec<PathBuf>,
    created_folders: Vec<PathBuf>,
}

impl Staging {
    pub fn write(&mut self, target: PathBuf, bytes: &[u8]) -> Result<()> {
        let staged = self.write_beside(&target, bytes).with_context(|| format!("cannot write {}", target.display()))?;
        self.written.push((staged, target));
        Ok(())
    }

    fn write_beside(&mut self, target: &Path, bytes: &[u8]) -> io::Result<TempPath> {
        let target = std::path::absolute(target)?;
        let folder = target.parent().ok_or(io::ErrorKind::IsADirectory)?;
        let missing: Vec<_> = folder.ancestors().take_while(|folder| !folder.exists()).map(Path::to_path_buf).collect();
        self.created_folders.extend(missing.into_iter().rev());
        fs::create_dir_all(folder)?;
        // `make_in` keeps the usual permissions, where a plain temporary file would be private.
        let (file, path) =
            tempfile::Builder::new().prefix(".staged-").make_in(folder, |path| File::create_new(path))?.into_parts();
        write_through(file, bytes)?;
        Ok(path)
    }

    pub fn remove(&mut self, target: PathBuf) {
        self.removed.push(target);
    }

    pub fn commit(mut self) -> Result<()> {
        for (staged, target) in self.written.drain(..) {
            staged
                .persist(&target)
                .map_err(|failure| failure.error)
                .with_context(|| format!("cannot replace {}", target.display()))?;
        }
        for target in self.removed.iter().filter(|target| target.exists()) {
            fs::remove_file(target).with_context(|| format!("cannot remove {}", target.display()))?;
        }
        Ok(())
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        self.written.clear();
        // Remove the folders that were created and stayed empty, so that a failed first save can be tried again.
        for folder in self.created_folders.iter().rev() {
            _ = fs::remove_dir(folder);
        }
    }
}

/// Whether a file already has exactly these bytes.
pub fn holds(file: &Path, bytes: &[u8]) -> bool {
    file.metadata().is_ok_and(|held| held.is_file() && held.len() == bytes.len() as u64)
        && fs::read(file).is_ok_and(|held| held == bytes)
}

/// Writes one file, whole or not at all.
pub fn replace(target: &Path, bytes: &[u8]) -> Result<()> {
    let mut staging = Staging::default();
    staging.write(target.into(), bytes)?;
    staging.commit()
}

/// Like [`replace`], but refuses to replace a file that does not start with `magic`. The error calls such a file
/// `what`.
pub fn replace_own(target: &Path, bytes: &[u8], magic: &[u8], what: &str) -> Result<()> {
    if let Ok(metadata) = target.metadata() {
        let mut start = Vec::new();
        if metadata.is_file() {
            let read = File::open(target)
                .and_then(|file| io::Read::read_to_end(&mut io::Read::take(file, magic.len() as u64), &mut start));
            read.with_context(|| format!("cannot read {}", target.display()))?;
        }
        anyhow::ensure!(
            metadata.is_file() && magic.starts_with(&start),
            "{} already exists and is not {what}, so it was left alone: choose another name",
            target.display()
        );
    }
    replace(target, bytes)
}

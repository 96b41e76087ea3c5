//! The files of a report, and never replacing any others.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::record::Record;
use crate::project::staging;
use crate::runtime::container;
use crate::world::World;

pub(super) const RECORD: &str = "report.json";
/// The audited world, from which a later run draws its pictures of before.
pub(super) const WORLD: &str = "world.skyworld";
const PICTURES: &str = "findings";
/// How the record starts. A file that starts otherwise is never replaced.
const MARK: &[u8] = b"{\n  \"audit\"";

/// Which of a finding's pictures a file holds.
#[derive(Clone, Copy)]
pub(super) enum Shows {
    View,
    SecondView,
    Before,
}

/// Where a picture goes, relative to the report.
pub(super) fn picture_path(number: usize, shows: Shows) -> String {
    format!("{PICTURES}/{number:04}{}.png", ["", "-second", "-before"][shows as usize])
}

fn is_picture(name: &str) -> bool {
    let number = name.split(['-', '.']).next().and_then(|digits| digits.parse().ok());
    let is_named = |number, shows| picture_path(number, shows) == format!("{PICTURES}/{name}");
    number.is_some_and(|number| {
        [Shows::View, Shows::SecondView, Shows::Before].into_iter().any(|of| is_named(number, of))
    })
}

pub struct Folder(PathBuf);

impl Folder {
    /// Clears an earlier run's results. It refuses a folder in which a report would replace anything else.
    pub fn take(path: &Path, world: &World) -> Result<Self> {
        let is_ours = std::fs::read(path.join(RECORD)).is_ok_and(|record| record.starts_with(MARK));
        let pictures = path.join(PICTURES).read_dir().into_iter().flatten().flatten();
        let pictures = pictures.filter(|entry| entry.file_name().to_str().is_some_and(is_picture));
        let others = [WORLD, crate::qa::page::FILE, crate::qa::junit::FILE].map(|name| path.join(name));
        let old =
            Vec::from_iter(pictures.map(|entry| entry.path()).chain(others.into_iter().filter(|file| file.exists())));
        if let Some(file) = old.first() {
            ensure!(is_ours, "skywright audit did not write {}: choose another --out", file.display());
        }
        let folder = Self(path.into());
        // So the next run may clear the folder even if this one is interrupted, and nothing takes it for a baseline.
        folder.save_record(&Record { audit: world.header().name.clone(), ..Record::default() })?;
        for file in &old {
            std::fs::remove_file(file).with_context(|| format!("cannot remove {}", file.display()))?;
        }
        Ok(folder)
    }

    pub(super) fn path(&self) -> &Path {
        &self.0
    }

    pub(super) fn save_record(&self, record: &Record) -> Result<()> {
        let text = serde_json::to_string_pretty(record)? + "\n";
        staging::replace_own(&self.0.join(RECORD), text.as_bytes(), MARK, "a report of skywright audit")
    }

    pub(super) fn save_world(&self, world: &World) -> Result<()> {
        staging::replace_own(
            &self.0.join(WORLD),
            &crate::export::bundle::to_bytes(world)?,
            container::MAGIC,
            "a bundle",
        )
    }
}

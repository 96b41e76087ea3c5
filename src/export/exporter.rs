//! What a format must say and do to be exported.

use anyhow::Result;

use super::folder::Folder;
use super::scene::Scene;
use crate::world::Format;

/// One export format. The command line, the Export dialog and presets know nothing else about it.
pub struct Exporter {
    /// The name that presets store. In lower case, it is the value of `--format`.
    pub format: Format,
    /// Its line in `skywright export --help`.
    pub help: &'static str,
    /// Its name in the Export dialog.
    pub label: &'static str,
    /// What the Export dialog says that it writes.
    pub about: &'static str,
    pub covers: Covers,
    pub output: Output,
}

/// How much of a world a format holds. It decides what a region and baking mean.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Covers {
    /// The tiles of the authored chunks, of a region, or of the whole world.
    Chunks,
    /// Every document. Composed tiles are added only when baking, which a region limits.
    World,
    /// No tiles at all.
    Definitions,
}

/// What a format writes, with the function that does it.
pub enum Output {
    File(FileOutput),
    Folder {
        /// The end of the folder name that the dialog suggests, such as `-tiled`.
        suffix: &'static str,
        write: fn(&Scene, &Folder) -> Result<()>,
    },
}

/// A format that is one file.
pub struct FileOutput {
    pub extension: &'static str,
    /// What messages call the file, such as `bundle`.
    pub noun: &'static str,
    /// How each such file starts. An existing file that starts otherwise is never replaced.
    pub signature: &'static [u8],
    pub write: fn(&Scene) -> Result<Vec<u8>>,
}

impl Exporter {
    /// None for a format that writes a folder.
    pub fn file(&self) -> Option<&FileOutput> {
        if let Output::File(file) = &self.output { Some(file) } else { None }
    }

    /// The end of a path that suits it, so that two formats are not offered the same one.
    pub fn suffix(&self) -> String {
        match &self.output {
            Output::File(file) => format!(".{}", file.extension),
            Output::Folder { suffix, .. } => (*suffix).into(),
        }
    }
}

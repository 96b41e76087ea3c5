//! What an export wrote.

use std::fmt;
use std::path::PathBuf;

use indicatif::BinaryBytes;
use serde_json::json;

#[derive(Debug)]
pub(super) struct Tally {
    pub files: usize,
    /// The size of all the files, unchanged ones included.
    pub bytes: usize,
    pub written: usize,
    pub removed: usize,
}

#[derive(Debug)]
pub struct Summary {
    pub(super) out: PathBuf,
    /// What the one file is called, or none for a folder.
    pub(super) file_noun: Option<&'static str>,
    pub(super) tally: Tally,
}

impl Summary {
    pub fn to_json(&self) -> serde_json::Value {
        let Tally { files, bytes, written, removed } = self.tally;
        json!({"out": self.out.to_string_lossy(), "files": files, "bytes": bytes, "written": written, "removed": removed})
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Tally { files, bytes, written, removed } = self.tally;
        let detail = match (self.file_noun, written, removed) {
            (Some(noun), 0, _) => format!("a {noun} of {}, unchanged", BinaryBytes(bytes as u64)),
            (Some(noun), ..) => format!("a {noun} of {}", BinaryBytes(bytes as u64)),
            (None, _, 0) => format!("{files} files, {written} written"),
            (None, ..) => format!("{files} files, {written} written, {removed} removed"),
        };
        write!(formatter, "Exported {} ({detail})", self.out.display())
    }
}

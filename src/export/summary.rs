//! What an export wrote.

use std::fmt;
use std::path::PathBuf;

use indicatif::BinaryBytes;
use serde_json::json;

#[derive(Debug)]
pub(super) struct Tally {
    pub files: usize,
    /// Of all the files, written or not.
    pub bytes: usize,
    pub written: usize,
    pub removed: usize,
}

#[derive(Debug)]
pub struct Summary {
    pub(super) out: PathBuf,
    pub(super) is_bundle: bool,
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
        let detail = match (self.is_bundle, written, removed) {
            (true, 0, _) => format!("a bundle of {}, unchanged", BinaryBytes(bytes as u64)),
            (true, ..) => format!("a bundle of {}", BinaryBytes(bytes as u64)),
            (false, _, 0) => format!("{files} files, {written} written"),
            (false, ..) => format!("{files} files, {written} written, {removed} removed"),
        };
        write!(formatter, "Exported {} ({detail})", self.out.display())
    }
}

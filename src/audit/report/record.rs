//! `report.json`, which is also what a later run reads as its baseline.

use serde::{Deserialize, Serialize};

use crate::qa::Provenance;
use crate::qa::estimate::Blame;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// It fails the audit.
    #[default]
    New,
    /// The baseline has it too.
    Known,
    Waived,
    /// Only the baseline has it.
    Fixed,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::New => "new",
            Self::Known => "known",
            Self::Waived => "waived",
            Self::Fixed => "fixed",
        }
    }
}

/// A finding. Its pictures are relative to the report.
#[derive(Clone, Serialize, Deserialize)]
pub struct Entry {
    pub rule: String,
    pub x: i32,
    pub y: i32,
    pub altitude: f64,
    pub message: String,
    pub view: String,
    pub picture: String,
    pub object: String,
    #[serde(default)]
    pub status: Status,
    /// Why it is waived.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub estimate_ms: Option<f64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub blame: Vec<Blame>,
    /// The other side of a pop, or the same place before a fade.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub second_view: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub second_picture: Option<String>,
    /// The same view of the baseline's world, if that looks different.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picture_before: Option<String>,
}

/// A target, and its dearest view.
#[derive(Serialize, Deserialize)]
pub struct TargetEntry {
    pub name: String,
    pub screen: (u32, u32),
    pub limit_ms: f64,
    pub peak_ms: Option<f64>,
    pub peak_view: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Comparison {
    #[serde(flatten)]
    pub provenance: Provenance,
    /// Whatever limits what the comparison says.
    pub cautions: Vec<String>,
    pub fixed: Vec<Entry>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Record {
    /// The world's name.
    pub audit: String,
    /// False if the run was interrupted.
    pub complete: bool,
    #[serde(flatten)]
    pub provenance: Provenance,
    pub views: usize,
    pub region: Option<[i32; 4]>,
    pub altitudes: Vec<f64>,
    pub targets: Vec<TargetEntry>,
    pub baseline: Option<Comparison>,
    pub findings: Vec<Entry>,
}

impl Record {
    /// Its findings, and then those that are fixed.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.findings.iter().chain(self.baseline.iter().flat_map(|baseline| &baseline.fixed))
    }

    pub fn count(&self, status: Status) -> usize {
        self.entries().filter(|entry| entry.status == status).count()
    }
}

//! Waivers: warnings that a team has decided to keep.

use serde::{Deserialize, Serialize};

use crate::world::text::is_default;

/// A warning that the team has accepted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Waiver {
    pub rule: String,
    /// As `skywright check --json` gives it.
    pub object: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub reason: String,
}

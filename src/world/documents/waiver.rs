//! Waivers: warnings that a team has decided to keep.

use serde::{Deserialize, Serialize};

use crate::world::document_kind::{DocumentKind, PrefabNames, UsedBy};
use crate::world::ids::random_id;
use crate::world::merging::merge_fields;
use crate::world::text::is_default;

random_id!(
    /// Names a waiver.
    WaiverId
);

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

impl DocumentKind for Waiver {
    type Id = WaiverId;

    const PATH: &str = "waivers/{}.ron";
    const TYPE_NAME: &str = "Waiver";
    const USED_BY: UsedBy = UsedBy::Designers;

    fn title(&self, _: &Self::Id, _: PrefabNames) -> String {
        format!("Waiver of {}", self.rule)
    }
}

merge_fields!(Waiver { rule, object, reason });

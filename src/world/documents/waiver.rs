//! Waivers: warnings that a team has decided to keep.

use serde::{Deserialize, Serialize};

use crate::world::document_kind::{DocumentKind, PrefabNames, UsedBy};
use crate::world::ids::random_id;
use crate::world::merging::merge_fields;
use crate::world::text::is_default;

random_id!(
    /// Identifies a waiver.
    WaiverId
);

/// A warning that the team has accepted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Waiver {
    /// The name of the check that warns.
    pub rule: String,
    /// What the warning is about, as `skywright check --json` names it.
    pub object: String,
    /// Why the team accepts it.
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

//! Notes: remarks that designers pin on the map for each other.

use serde::{Deserialize, Serialize};

use crate::world::document_kind::{DocumentKind, PrefabNames, UsedBy};
use crate::world::error::in_range;
use crate::world::geometry::{Floor, TilePos};
use crate::world::ids::random_id;
use crate::world::merging::merge_fields;
use crate::world::text::is_default;

random_id!(
    /// Identifies a note.
    NoteId
);

/// A remark that is pinned on a tile.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Note {
    /// What it says, on any number of lines.
    pub text: String,
    /// The world's tile that it is pinned on.
    pub at: TilePos,
    /// The floor that it is about.
    #[serde(default, skip_serializing_if = "is_default")]
    pub floor: Floor,
    /// Whether it has been dealt with.
    #[serde(default, skip_serializing_if = "is_default")]
    pub resolved: bool,
}

impl Note {
    /// The start of its first line, for where there is little room.
    pub fn headline(&self) -> String {
        const LONGEST: usize = 40;
        let text = self.text.trim();
        let start: String = text.chars().take_while(|letter| !letter.is_control()).take(LONGEST).collect();
        if start.len() < text.len() { format!("{}…", start.trim_end()) } else { start }
    }
}

impl DocumentKind for Note {
    type Id = NoteId;

    const PATH: &str = "notes/{}.ron";
    const TYPE_NAME: &str = "Note";
    const USED_BY: UsedBy = UsedBy::Designers;

    fn title(&self, _: &Self::Id, _: PrefabNames) -> String {
        format!("Note {:?}", self.headline())
    }

    fn validate(&self) -> Result<(), String> {
        [self.at.x, self.at.y].into_iter().try_for_each(|value| in_range("a position", value, -1 << 20..=1 << 20))
    }
}

merge_fields!(Note { text, at, floor, resolved });

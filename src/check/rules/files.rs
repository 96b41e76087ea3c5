//! A file that cannot be read, a prefab that contains itself, and a building or a vessel that is too large.

use crate::check::interface::{Check, Each, Found};
use crate::check::problem::Rule;
use crate::check::survey::Survey;
use crate::world::{Document, DocumentKey, PlacementId};

pub const CHECK: Check = Check { rules: &[Rule::UNREADABLE], passes: &[Each::Document(check)] };

/// Tries what a game would do with a document. One that does not even parse is reported before this is called.
fn check(survey: &Survey, key: &DocumentKey, document: &Document) -> Found {
    match (key, document) {
        (&DocumentKey::Prefab(id), _) => survey.world_with_prefabs([id]).check_nesting(id)?,
        (DocumentKey::Region(pos), Document::Region(region)) if region.content.placements().next().is_some() => {
            let prefabs = region.content.placements().map(|(_, _, placement)| placement.prefab);
            // This also expands what stands in the regions round it. Their own tasks follow the edits to those.
            survey.world_with_prefabs(prefabs).instances_in(pos.rect())?;
        }
        (_, Document::Object(object)) => {
            if let Some(vessel) = object.vessel {
                survey.world_with(DocumentKey::Prefab(vessel)).only_vessel(PlacementId::default(), vessel)?;
            }
        }
        _ => {}
    }
    Ok(Vec::new())
}

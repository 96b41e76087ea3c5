//! Taking one side of a merge conflict.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::generators::district;
use crate::edit::outcome::{Outcome, Refusal, refuse};
use crate::edit::primitives::districts;
use crate::edit::primitives::locate::locate;
use crate::merge::{self, Difference, Side};
use crate::world::text::is_default;
use crate::world::{District, DistrictId, Document, DocumentKey, Sides, Slot, TileRect, Transform, World};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settle {
    pub side: Side,
    /// The file's path in the project. Without one, every conflict is settled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub file: Option<String>,
    /// One conflict of that file. Without one, all of them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub conflict: Option<String>,
}

/// Settles some of a file's conflicts, and gives its two sides as they were, if it had any.
fn settle(
    world: &mut World,
    key: &DocumentKey,
    side: Side,
    is_meant: impl Fn(&Difference) -> bool,
) -> Outcome<Option<Sides>> {
    // Only a file that has been read shows its conflicts. One that cannot be read is a problem of its own.
    _ = world.document(key);
    if world.slot(key).and_then(Slot::conflict).is_none() {
        return Ok(None);
    }
    let Some(sides) = merge::sides(world, key)? else { return Ok(None) };
    if let Some(deleter) = sides.deleted_by {
        for key in merge::deleted_together(world, key) {
            let kept = world.document(&key)?.filter(|_| deleter != side).cloned();
            world.swap(key, kept.map(|document| Sides::from(document).into()));
        }
    } else {
        let settled = merge::settled(&sides, side, is_meant);
        settled.validate().map_err(|cause| Refusal(format!("That side does not fit the rest of the file: {cause}")))?;
        world.swap(key.clone(), Some(settled.into()));
    }
    Ok(Some(sides))
}

/// Takes the same side for a district's roads and for the tiles that its two versions laid differently.
fn settle_round(world: &mut World, id: DistrictId, versions: [&District; 2], side: Side) -> Outcome {
    let is_contested = district::contested(world, versions);
    let poi = versions[0].poi.and_then(|poi| locate(world, &[poi]));
    for key in Vec::from_iter(world.document_keys().cloned()) {
        let to_world = match (&key, &poi) {
            (DocumentKey::Region(pos), _) => Some(Transform::shifting(pos.rect().min)),
            (&DocumentKey::Prefab(prefab), Some(poi)) if prefab == poi.placement.prefab => Some(poi.transform),
            (&DocumentKey::Road(road), _) if world.road(road).is_some_and(|own| own.road.district == Some(id)) => None,
            _ => continue,
        };
        let is_meant = |difference: &Difference| {
            to_world.is_none_or(|frame| difference.area.is_some_and(|area| is_contested(frame.rect(area))))
        };
        // A POI that one side deleted is a question of its own.
        if to_world.is_none() || merge::deleted_by(world, &key).is_none() {
            settle(world, &key, side, is_meant)?;
        }
    }
    Ok(())
}

/// A district's buildings, tiles and roads lie in other files, where the work of both sides is mixed.
fn follow_district(world: &mut World, id: DistrictId, before: &Sides, side: Side) -> Outcome {
    let (Document::District(ours), Document::District(theirs)) = (&before.ours, &before.theirs) else { return Ok(()) };
    let key = DocumentKey::District(id);
    if districts::frame(world, ours.poi).is_none() {
        return Ok(());
    }
    if let Some(deleter) = before.deleted_by {
        let nothing = District::new(String::new(), ours.poi, TileRect::new(ours.at, ours.size));
        settle_round(world, id, [ours, &nothing], side)?;
        if deleter != side {
            return district::impose(world, id, &nothing);
        }
        world.put(key, before.ours.clone());
        return district::finish_removing(world, id);
    }
    let is_open = |sides: &Sides| match (&sides.ours, &sides.theirs) {
        (Document::District(ours), Document::District(theirs)) => !ours.is_laid_like(theirs),
        _ => false,
    };
    if !is_open(before) || merge::sides(world, &key)?.is_some_and(|after| is_open(&after)) {
        return Ok(());
    }
    settle_round(world, id, [ours, theirs], side)?;
    district::impose(world, id, side.of(theirs, ours))
}

impl Command for Settle {
    fn run(&self, context: &mut Context) -> Outcome {
        let world = &mut context.world;
        let is_meant = |key: &&DocumentKey| self.file.as_ref().is_none_or(|file| *file == key.path());
        let mut settled = Vec::new();
        for key in world.document_keys().filter(is_meant).cloned().collect::<Vec<_>>() {
            let is_meant = |difference: &Difference| self.conflict.as_ref().is_none_or(|id| *id == difference.id);
            settled.extend(settle(world, &key, self.side, is_meant)?.map(|before| (key, before)));
        }
        if settled.is_empty() {
            return refuse(format!("{} has no merge conflict", self.file.as_deref().unwrap_or("this project")));
        }
        for (key, before) in settled {
            if let DocumentKey::District(id) = key {
                follow_district(world, id, &before, self.side)?;
            }
        }
        Ok(())
    }
}

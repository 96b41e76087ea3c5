//! Copying the selection as a stamp.

use std::sync::Arc;

use super::state::Editor;
use super::{members, selection};
use crate::edit::outcome::Outcome;
use crate::edit::primitives::area::Area;
use crate::edit::primitives::group::{self, Member};
use crate::world::{Entity, Extent, Floor, Prefab, Stamp, TileRect};

pub fn can_copy(editor: &Editor) -> bool {
    editor.area().is_some() || members::count(editor) > 0 && !members::are_pois(editor)
}

/// The selected tiles, or buildings and entities, as a stamp.
pub fn selection_as_stamp(editor: &Editor) -> Outcome<Stamp> {
    let members = editor.selected_members();
    let rects = group::rects(editor.world(), &members);
    // A zone may reach outside the stamp, which holds only its middle.
    let held = members.iter().zip(&rects).map(|(member, &rect)| match member {
        Member::Building(_) => rect,
        Member::Entity(_) => TileRect::single(rect.centre()),
    });
    let Some(bounds) = held.reduce(TileRect::union) else {
        return selection::with_cutting(editor, |cutting, world| cutting.copy(world));
    };
    Area::check(&[], bounds)?;
    let mut picture = Prefab::new("", bounds.size());
    let storey = picture.content.floors.entry(Floor::STREET).or_default();
    for (member, rect) in members.into_iter().zip(rects) {
        match member {
            Member::Building(instance) => {
                let turn = instance.transform.orientation;
                let placement = instance.prefab.placed(instance.placement.clone(), rect.min - bounds.min, turn);
                Arc::make_mut(&mut storey.placements).insert(instance.id(), placement);
            }
            Member::Entity(placed) => {
                let entity = Entity { at: rect.centre() - bounds.min, ..placed.entity };
                Arc::make_mut(&mut storey.entities).insert(placed.id, entity);
            }
        }
    }
    Ok(Stamp { digit: None, extent: Extent::Floor, picture: picture.into() })
}

pub fn copy(editor: &mut Editor) -> Outcome<Arc<Stamp>> {
    let stamp = selection_as_stamp(editor)?.into();
    Ok(editor.clipboard.insert(stamp).clone())
}

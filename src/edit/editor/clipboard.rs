//! Copying the selection as a stamp.

use std::sync::Arc;

use super::selection;
use super::state::{Editor, Selection};
use crate::edit::outcome::Outcome;
use crate::edit::primitives::area::Area;
use crate::world::{Extent, Floor, Prefab, Stamp, TilePos, TileRect};

pub fn can_copy(editor: &Editor) -> bool {
    matches!(editor.selection, Some(Selection::Tiles(_) | Selection::Entities(_)))
        || editor.selected().is_some_and(|instance| !instance.is_poi())
}

/// The selected tiles, entities or building as a stamp.
pub fn selection_as_stamp(editor: &Editor) -> Outcome<Stamp> {
    let building = editor.selected().filter(|instance| !instance.is_poi());
    let placed = editor.selected_entities();
    let near = |rect| placed.first().map_or(rect, |first| editor.world().size().near(rect, first.entity.at));
    let rects = placed.iter().map(|placed| near(TileRect::single(placed.entity.at)));
    let Some(bounds) = rects.chain(building.iter().map(|instance| instance.rect)).reduce(TileRect::union) else {
        return selection::with_cutting(editor, |cutting, world| cutting.copy(world));
    };
    Area::check(&[], bounds)?;
    let mut picture = Prefab::new("", bounds.size());
    let storey = picture.content.floors.entry(Floor::STREET).or_default();
    if let Some(instance) = building {
        let placement =
            instance.prefab.placed(instance.placement.clone(), TilePos::ZERO, instance.transform.orientation);
        Arc::make_mut(&mut storey.placements).insert(instance.id(), placement);
    }
    for placed in &placed {
        let mut entity = placed.entity.clone();
        entity.at = near(TileRect::single(entity.at)).min - bounds.min;
        Arc::make_mut(&mut storey.entities).insert(placed.id, entity);
    }
    Ok(Stamp { digit: None, extent: Extent::Floor, picture: picture.into() })
}

pub fn copy(editor: &mut Editor) -> Outcome<Arc<Stamp>> {
    let stamp = selection_as_stamp(editor)?.into();
    Ok(editor.clipboard.insert(stamp).clone())
}

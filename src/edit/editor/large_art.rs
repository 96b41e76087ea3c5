//! Finding large art by its picture, so that tools treat it as one thing.

use super::picking;
use super::pointer::Pointer;
use super::state::Editor;
use crate::scene::pieces;
use crate::world::{Chunk, ChunkFloor, Floor, LargeTile, Role, TilePos};

/// The same art, with its positions counted from the world's corner and not from that of the chunk of `near`.
fn in_the_world(mut large: LargeTile, near: TilePos) -> LargeTile {
    large.pivot = large.pivot + near.chunk().origin();
    large.extent = large.extent.moved(near.chunk().origin());
    large
}

/// The floors of a chunk whose large art can be worked on, from the top down, each with whether only its roofs can.
fn workable<'a>(editor: &'a Editor, chunk: &'a Chunk) -> impl Iterator<Item = (&'a ChunkFloor, bool)> {
    let is_seen = move |floor: Floor| floor == editor.floor || editor.from_above && floor > editor.floor;
    let floors = chunk.floors().rev().filter(move |&(floor, _)| is_seen(floor));
    floors.map(move |(floor, tiles)| (tiles, floor != editor.floor))
}

/// The large art that shows under the pointer, among the layers that are shown and, if one is chosen, that one.
///
/// It is found in the world as it was before the current drag, so erasing one tree does not expose the next.
pub fn shown_at(editor: &Editor, pointer: Pointer) -> Option<LargeTile> {
    let world = editor.history.committed();
    let catalog = Some(world.catalog()).filter(|catalog| catalog.has_large_art())?;
    let mut cache = editor.pictures.borrow_mut();
    let pos = pointer.tile();
    let local = pos.local();
    let chunk = cache.chunk(world, pos.chunk())?;
    let counts = |layer: usize| {
        editor.layers.shows(&catalog.layers()[layer]) && editor.current_layer().is_none_or(|only| only == layer)
    };
    for (tiles, only_roofs) in workable(editor, &chunk) {
        let layers = (0..catalog.layers().len()).rev();
        for layer in layers.filter(|&layer| counts(layer) && (layer == catalog.roof_layer()) == only_roofs) {
            let is_flat = catalog.layers()[layer].role == Role::Ground;
            let small = tiles.tile(layer, local).filter(|tile| catalog.large_extent(tile.id).is_none());
            let is_hit = |large: &&LargeTile| {
                let is_hidden =
                    editor.from_above && large.is_indoors || small.is_some() && !is_flat && large.pivot.y < local.y;
                if large.layer != layer || !large.extent.contains(local) || is_hidden {
                    return false;
                }
                let within = pointer.at - (pos.chunk().origin() + large.pivot).corner();
                let mut is_covered = false;
                pieces(&chunk, tiles, layer, large.pivot, |piece| is_covered |= cache.art(world).covers(piece, within));
                is_covered
            };
            let hit = tiles.large_tiles().iter().rev().find(is_hit);
            if hit.is_some() || small.is_some() {
                return hit.map(|&large| in_the_world(large, pos));
            }
        }
    }
    None
}

/// The same, if it is on an unlocked layer of what is open.
pub fn editable_at(editor: &Editor, pointer: Pointer) -> Option<LargeTile> {
    let world = editor.world();
    shown_at(editor, pointer).filter(|large| {
        editor.is_in_reach(&world.catalog().layers()[large.layer])
            && editor.scope().is_none_or(|scope| scope.shift_to(world, large.pivot).is_some())
            && picking::instance_at(editor, large.pivot).is_none_or(|holder| holder.is_poi())
    })
}

/// The large art that was selected with a click, while the selection is still its pivot.
pub fn selected(editor: &Editor) -> Option<LargeTile> {
    let layer = editor.selected_art_layer?;
    let pivot = Some(editor.area()?.bounds()).filter(|bounds| bounds.size().longest_side() == 1)?.min;
    let chunk = editor.pictures.borrow_mut().chunk(editor.history.committed(), pivot.chunk())?;
    let mut there = workable(editor, &chunk).flat_map(|(tiles, _)| tiles.large_at(pivot.local()));
    there.find(|large| large.layer == layer).map(|&large| in_the_world(large, pivot))
}

/// Whether the pointer is on the picture of the selected large art.
pub fn is_on_selected(editor: &Editor, pointer: Pointer) -> bool {
    let place = |large: LargeTile| (editor.world().size().wrap(large.pivot), large.layer);
    selected(editor).is_some_and(|chosen| shown_at(editor, pointer).map(place) == Some(place(chosen)))
}

//! The scratch world: a small, empty one with a project's art, on which to try that art. It is never saved.

use super::state::Editor;
use crate::edit::command::batch::Batch;
use crate::edit::command::definition::Definition;
use crate::edit::command::shape::Shape;
use crate::edit::commands::{EraseUses, Paint};
use crate::edit::outcome::Outcome;
use crate::merge::Side;
use crate::world::{Document, DocumentKey, Header, Key, Orientation, Role, TilePos, TileRect, TileSize, UsedBy, World};

/// What a tile is first shown on. It has every kind of edge and corner, a hole, a thin arm and a cell by itself.
const SAMPLE: [&str; 9] = [
    "..#####....#.",
    ".#######.....",
    "##########...",
    "###..########",
    "###..#####..#",
    "##########..#",
    ".########....",
    "..###.###.##.",
    "...#......##.",
];

/// The tiles that the sample lies in.
pub const SAMPLE_AREA: TileRect =
    TileRect::new(TilePos::new(40, 40), TileSize::new(SAMPLE[0].len() as i32, SAMPLE.len() as i32));

/// Whether a document says how tiles look. Overmap kinds are left out, because the scratch world has no terrain.
fn is_art(key: &DocumentKey) -> bool {
    match key {
        DocumentKey::Image(_) => true,
        DocumentKey::Header | DocumentKey::Kind(_) => false,
        _ => key.used_by() == UsedBy::Catalog,
    }
}

/// Copies into a scratch world the art among some of a project's documents. Says whether there was any.
pub fn copy_art(scratch: &mut World, project: &World, keys: impl IntoIterator<Item = DocumentKey>) -> bool {
    let before = scratch.clone();
    for key in keys {
        if key == DocumentKey::Header {
            let own = scratch.header();
            let header = Header { size: own.size, seed: own.seed, start: own.start, ..project.header().clone() };
            scratch.put(key, Document::Header(header.into()));
        } else if is_art(&key) {
            // The checks report a file that cannot be read.
            match project.document(&key).ok().flatten() {
                Some(document) => scratch.put(key, document.clone()),
                None => _ = scratch.swap(key, None),
            }
        }
    }
    !scratch.is_same(&before)
}

/// Gives what has been painted new art, and erases the tiles and layers that no longer exist.
pub fn change_art(editor: &mut Editor, art: &World) -> Outcome {
    let old = editor.world().catalog().clone();
    let new = art.catalog();
    let tiles = old.tiles().map(|(_, tile)| &tile.key).filter(|key| new.tile_by_key(key.as_str()).is_none());
    let layers = old.layers().iter().map(|layer| &layer.id).filter(|id| new.layer_index(id.as_str()).is_none());
    let gone = tiles.cloned().map(Definition::Tile).chain(layers.cloned().map(Definition::Layer));
    _ = editor.history.take_in(art, Some(Side::Theirs));
    gone.map(EraseUses).try_for_each(|erase| editor.run("Erase what was deleted", Batch::from(erase)).map(drop))
}

/// The layer to paint a tile on, if its own would not show it: roofs are drawn only over rooms.
pub fn stand_in_layer(world: &World, tile: &Key) -> Option<Key> {
    let catalog = world.catalog();
    let own = catalog.layer_index(catalog.tile_by_key(tile.as_str())?.layer.as_str())?;
    let stand_in = catalog.layers_with(Role::Object).next().unwrap_or(catalog.ground_layer());
    (own == catalog.roof_layer()).then(|| catalog.layers()[stand_in].id.clone())
}

/// The command that shows a tile off. Art that is larger than a cell is shown once.
pub fn sample(world: &World, tile: &Key) -> Paint {
    let is_large = world.catalog().tile_by_key(tile.as_str()).is_some_and(|tile| tile.size.is_some());
    let is_painted = |pos: &TilePos| {
        let local = *pos - SAMPLE_AREA.min;
        SAMPLE[local.y as usize].as_bytes()[local.x as usize] == b'#'
    };
    let cells = match is_large {
        true => vec![SAMPLE_AREA.centre()],
        false => SAMPLE_AREA.tiles().filter(is_painted).collect(),
    };
    let shape = Shape::of(&Vec::from_iter(cells.into_iter().map(TileRect::single)));
    let layer = stand_in_layer(world, tile);
    Paint { tile: tile.clone(), shape, layer, turn: Orientation::UPRIGHT, variant: None, on_floor: true }
}

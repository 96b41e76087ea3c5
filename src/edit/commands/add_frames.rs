//! Animating tiles with other cells of their sheet.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::keys;
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::{definitions, sheets, used_tiles};
use crate::render::decode_sheet;
use crate::world::text::is_default;
use crate::world::{Animation, AnimationFrame, Key, Origin, TileDef, World};

/// Adds frames after a tile's last. A tile without an animation gets its own art as the first frame.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddFrames {
    pub tile: Key,
    /// For each frame, the pixels of the sheet from the tile's art to the frame's.
    pub offsets: Vec<(i32, i32)>,
    /// By default, those of the last frame.
    #[serde(default, skip_serializing_if = "is_default")]
    pub milliseconds: Option<u32>,
}

impl Command for AddFrames {
    fn run(&self, context: &mut Context) -> Outcome {
        let world = &mut context.world;
        let mut tile = keys::tile(world, &self.tile)?.clone();
        let first = self.milliseconds.unwrap_or(AnimationFrame::USUAL_MILLISECONDS);
        let frames = &mut tile.animation.get_or_insert_with(|| Animation::begun(first)).frames;
        let milliseconds = self.milliseconds.or(frames.last().map(|frame| frame.milliseconds)).unwrap_or(first);
        let added: Vec<_> = self.offsets.iter().map(|&offset| AnimationFrame { offset, milliseconds }).collect();
        frames.extend(&added);
        if frames.len() > Animation::MAX_FRAMES {
            return refuse(format!("An animation has at most {} frames", Animation::MAX_FRAMES));
        }
        put(world, tile, &added)
    }
}

/// Stores a tile. The unused tiles that were cut from the cells of its new frames go, unless they have been changed.
fn put(world: &mut World, tile: TileDef, added: &[AnimationFrame]) -> Outcome {
    let holder = definitions::tileset_of(world, &tile.key)?;
    let tileset = keys::tileset(world, &holder)?.clone();
    let pixels = decode_sheet(world.image(&tileset)?).map_err(|error| world.unusable_image(&tileset, error))?;
    let mut taken = Vec::new();
    for frame in added {
        for (origin, (width, height)) in tile.moving_pieces(tileset.tile_size) {
            let (x, y) = frame.moved(origin);
            if x.saturating_add(width) > pixels.width() || y.saturating_add(height) > pixels.height() {
                return refuse(format!("A frame of {} at {:?} would lie outside the sheet", tile.name, frame.offset));
            }
            taken.push((x..x + width, y..y + height));
        }
    }
    let is_taken = |(x, y): Origin| taken.iter().any(|(across, down)| across.contains(&x) && down.contains(&y));
    let used = used_tiles::tiles_in_use(world)?;
    definitions::change_tileset(world, &holder, |held| {
        held.tiles.iter_mut().filter(|other| other.key == tile.key).for_each(|other| other.clone_from(&tile));
        held.tiles.retain(|other| {
            !is_taken(other.art[0]) || used.contains(&other.key) || !sheets::is_untouched(&tileset, other)
        });
    })
}

//! An auto-tile made of cells that are already animated, as those of an Aseprite file are.

use super::sheets;
use crate::world::{TileDef, Tileset};

/// Gives an auto-tile that has no animation the one that the tiles on its pieces share, if they do.
pub fn adopt_animation(tileset: &Tileset, set: &mut TileDef) {
    let pieces = || set.auto_tile.iter().flat_map(|auto_tile| &auto_tile.pieces);
    let animated = tileset.tiles.iter().filter(|tile| tile.animation.is_some() && tile.auto_tile.is_none());
    let mut animations =
        animated.filter(|tile| pieces().any(|piece| piece.at == tile.art[0])).map(|tile| &tile.animation);
    let shared = animations.next().filter(|&first| animations.all(|other| other == first));
    set.animation = set.animation.clone().or(shared.cloned().flatten());
}

/// Whether a tile has an auto-tile's animation, and is otherwise as it was cut from its sheet or its tag.
pub fn only_plays_along(tileset: &Tileset, tile: &TileDef, set: &TileDef) -> bool {
    let number = tile.name.rsplit(' ').next().unwrap_or_default();
    let still = || TileDef { name: format!("{} {number}", tileset.name), animation: None, ..tile.clone() };
    tile.animation.is_some() && tile.animation == set.animation && sheets::is_untouched(tileset, &still())
}

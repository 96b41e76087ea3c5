//! The cells that roads cross. A tile map cannot bend a tile, so each gets a picture of its own in the atlas.

use std::collections::HashMap;

use anyhow::Result;
use image::RgbaImage;

use super::scene::Scene;
use crate::render::Art;
use crate::scene::{Patch, Piece, RoadPatches};
use crate::world::{APRON, Animation, Chunk, Floor, TileId, TilePos, World};

/// One tile of the stack that a cell is drawn with.
pub enum Level<Drawn> {
    /// Art that the atlas has anyway.
    Piece(Piece),
    Drawn(Drawn),
}

/// A picture that was made for a cell.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Drawing {
    /// The tile that it stands for. A game reads the cell's key and whether it is solid from that.
    pub tile: Option<TileId>,
    /// The piece whose animation it has, if it has several frames.
    pub moves_with: Option<Piece>,
    pub frames: Vec<RgbaImage>,
}

/// A cell, by the corner of its chunk, its layer and its place in the chunk.
pub type Place = (TilePos, usize, TilePos);

/// Each cell's stack, whose drawings are given by their index in a list.
type Stacks = HashMap<Place, Vec<Level<usize>>>;

/// Paints some patches that have at most one animation among them.
fn draw(world: &World, art: &Art, patches: &[Patch], tile: Option<TileId>) -> Drawing {
    let catalog = world.catalog();
    let moving = patches.iter().filter_map(Patch::piece).find_map(|piece| Some((piece, piece.animation(catalog)?)));
    let frame = |frame: usize| {
        let frame_of = |piece: Piece| piece.animation(catalog).map_or(piece, |moving| piece.in_frame(moving, frame));
        art.patched(patches, world.settings().tile_size, frame_of)
    };
    let mut frames = Vec::from_iter((0..moving.map_or(1, |(_, animation)| animation.frames.len())).map(frame));
    if frames.iter().all(|frame| *frame == frames[0]) {
        frames.truncate(1);
    }
    Drawing { tile, moves_with: moving.map(|(piece, _)| piece).filter(|_| frames.len() > 1), frames }
}

/// The stack for a cell whose own tile is `own`. Its lowest level stands for that tile.
fn stack(world: &World, art: &Art, patches: &[Patch], mut own: Option<TileId>) -> Vec<Level<Drawing>> {
    let mut whole = Vec::from_iter(patches.iter().map_while(Patch::whole_piece));
    // Another tile's art would bring that tile's key and collision shapes along.
    match whole.first() {
        Some(first) if Some(first.tile) == own && !first.is_border => own = None,
        _ => whole.clear(),
    }
    let mut rest = &patches[whole.len()..];
    let mut levels = Vec::from_iter(whole.into_iter().map(Level::Piece));
    while own.is_some() || !rest.is_empty() {
        let mut first: Option<&Animation> = None;
        let keeps_time = |patch: &&Patch| {
            let animation = patch.piece().and_then(|piece| piece.animation(world.catalog()));
            animation.is_none_or(|animation| first.get_or_insert(animation).keeps_time_with(animation))
        };
        let together;
        (together, rest) = rest.split_at(rest.iter().take_while(keeps_time).count());
        let drawing = draw(world, art, together, own.take());
        let is_clear = drawing.frames.iter().all(|frame| frame.pixels().all(|pixel| pixel[3] == 0));
        levels.extend((drawing.tile.is_some() || !is_clear).then_some(Level::Drawn(drawing)));
    }
    levels
}

/// Draws every cell of a scene that a road crosses. Each distinct drawing is listed once, in an order that
/// depends only on the world.
pub fn draw_all(scene: &Scene, art: &Art) -> Result<(Vec<Drawing>, Stacks)> {
    /// Few enough chunks that their repeated pictures take little memory.
    const BATCH: usize = 64;
    let world = scene.world;
    let mut numbers = HashMap::new();
    let mut stacks = HashMap::new();
    let crossed = Vec::from_iter(scene.areas.iter().filter(|area| !world.roads_in(area.grown(APRON)).is_empty()));
    for batch in crossed.chunks(BATCH) {
        let drawn = scene.progress.map(batch, |area| {
            let chunk = world.chunk(area.min.chunk())?;
            let shown = area.moved(TilePos::ZERO - area.min.chunk().origin()).intersection(Chunk::TILES);
            let patches = RoadPatches::of(&chunk);
            let mut cells = Vec::from_iter(patches.cells().filter(|&(_, local, _)| shown.contains(local)));
            cells.sort_by_key(|&(layer, local, _)| (layer, local));
            Ok(Vec::from_iter(cells.into_iter().map(|(layer, local, patches)| {
                let own = chunk.floor(Floor::STREET).and_then(|street| street.tile(layer, local));
                ((chunk.pos().origin(), layer, local), stack(world, art, patches, own.map(|tile| tile.id)))
            })))
        })?;
        for (place, levels) in drawn.into_iter().flatten() {
            let numbered = levels.into_iter().map(|level| match level {
                Level::Piece(piece) => Level::Piece(piece),
                Level::Drawn(drawing) => {
                    let next = numbers.len();
                    Level::Drawn(*numbers.entry(drawing).or_insert(next))
                }
            });
            stacks.insert(place, numbered.collect());
        }
    }
    let mut drawings = Vec::from_iter(numbers);
    drawings.sort_by_key(|&(_, number)| number);
    Ok((drawings.into_iter().map(|(drawing, _)| drawing).collect(), stacks))
}

//! Animated tiles in the atlas. Their frames are consecutive cells, which suits both Tiled and Godot.

use image::RgbaImage;
use serde_json::{Value as Json, json};

use crate::render::Art;
use crate::scene::Piece;
use crate::world::{Animation, Catalog, TilePos};

/// Like [`Art::slices`], but each cell has a picture for each frame. A cell that never changes has only one.
pub fn slices(art: &Art, catalog: &Catalog, piece: Piece, side: u32) -> Vec<(TilePos, Vec<RgbaImage>)> {
    let frames: Vec<_> = match piece.animation(catalog) {
        Some(animation) => (0..animation.frames.len()).map(|frame| piece.in_frame(animation, frame)).collect(),
        None => vec![piece],
    };
    let mut cells: Vec<(TilePos, Vec<RgbaImage>)> = Vec::new();
    for (frame, &piece) in frames.iter().enumerate() {
        for (step, picture) in art.slices(piece, side as i32) {
            let index = cells.iter().position(|(known, _)| *known == step).unwrap_or_else(|| {
                cells.push((step, vec![RgbaImage::new(side, side); frames.len()]));
                cells.len() - 1
            });
            cells[index].1[frame] = picture;
        }
    }
    for (_, pictures) in &mut cells {
        if pictures.iter().all(|picture| *picture == pictures[0]) {
            pictures.truncate(1);
        }
    }
    cells
}

/// The first cell from `next` on that can start some frames, in square pages of `columns`. The frames lie in one row,
/// or else start a row, and never span two pages. There is none if they would not fit a page.
pub fn first_cell(next: usize, frames: usize, columns: usize) -> Option<usize> {
    let page = columns * columns;
    let first = if next % columns + frames <= columns { next } else { next.next_multiple_of(columns) };
    (frames <= page).then(|| if first % page + frames <= page { first } else { first.next_multiple_of(page) })
}

/// The `animation` of the tile with an id in a Tiled tileset.
pub fn for_tiled(animation: &Animation, id: u32) -> Json {
    let frames = animation.frames.iter().zip(id..);
    frames.map(|(frame, id)| json!({"tileid": id, "duration": frame.milliseconds})).collect()
}

/// The lines of a Godot atlas source that animate the tile at a column and a row.
pub fn for_godot(animation: &Animation, (column, row): (u32, u32), columns: u32) -> String {
    let mut text = String::new();
    if animation.frames.len() > columns as usize {
        text += &format!("{column}:{row}/animation_columns = {columns}\n");
    }
    for (index, frame) in animation.frames.iter().enumerate() {
        let seconds = f64::from(frame.milliseconds) / 1000.0;
        text += &format!("{column}:{row}/animation_frame_{index}/duration = {seconds:?}\n");
    }
    text
}

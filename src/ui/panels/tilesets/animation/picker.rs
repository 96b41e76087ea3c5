//! Choosing frames by clicking or dragging over a sheet.

use egui::{Align2, Color32, PointerButton, Pos2, Rect, Ui, Vec2, vec2};
use glam::IVec2;

use crate::edit::command::batch::Batch;
use crate::edit::commands;
use crate::ui::theme;
use crate::ui::tile_art::piece_rect;
use crate::ui::widgets::{self, sheet_view::ShownSheet};
use crate::ui::workspace::Workspace;
use crate::world::{Animation, Key, TileDef, Tileset};

#[derive(Default)]
pub struct FramePicker {
    /// Whether a click on the sheet adds a frame.
    pub is_on: bool,
    /// The pixel of the sheet at which a drag began.
    pressed: Option<Pos2>,
    /// The offsets that have been picked, and not yet added.
    picked: Vec<(i32, i32)>,
}

/// The art that a frame moves, on its sheet.
struct Block {
    pieces: Vec<Rect>,
    bounds: Rect,
    sheet: Rect,
    margin: f32,
    pitch: i32,
}

impl Block {
    fn of(tiles: &[&TileDef], tileset: &Tileset, sheet: Vec2) -> Option<Self> {
        let pieces = tiles.iter().flat_map(|tile| tile.moving_pieces(tileset.tile_size));
        let pieces: Vec<_> = pieces.map(|(origin, size)| piece_rect(origin, size)).collect();
        Some(Self {
            bounds: pieces.iter().copied().reduce(Rect::union)?,
            pieces,
            sheet: Rect::from_min_size(Pos2::ZERO, sheet),
            margin: tileset.margin as f32,
            pitch: (tileset.tile_size + tileset.spacing) as i32,
        })
    }

    /// The corner of the cell that a pixel lies in, from the first cell's.
    fn cell(&self, pixel: Pos2) -> IVec2 {
        let inside = glam::vec2(pixel.x, pixel.y) - self.margin;
        (inside.max(glam::Vec2::ZERO) / self.pitch as f32).as_ivec2() * self.pitch
    }

    fn fits(&self, offset: IVec2) -> bool {
        self.sheet.contains_rect(moved(self.bounds, offset.into()))
    }

    /// The offset of the frame under a pixel, and the step from one such frame to the next.
    ///
    /// Frames usually lie side by side, so any cell of such a block stands for it. Elsewhere, or with `is_free`, the cell
    /// is where the tile's own picture lies in the frame.
    fn frame_under(&self, pixel: Pos2, is_free: bool) -> (IVec2, IVec2) {
        let corner = self.cell(self.bounds.min);
        let step = self.cell(self.bounds.max - Vec2::splat(0.5)) - corner + self.pitch;
        let snapped = (self.cell(pixel) - corner).div_euclid(step) * step;
        let is_between_pieces = snapped == IVec2::ZERO && !self.pieces.iter().any(|piece| piece.contains(pixel));
        if is_free || !self.fits(snapped) || is_between_pieces && self.pieces.len() > 1 {
            (self.cell(pixel) - self.cell(self.pieces[0].min), IVec2::splat(self.pitch))
        } else {
            (snapped, step)
        }
    }

    /// The frames of a drag, row by row in its direction.
    fn frames(&self, from: Pos2, to: Pos2, is_free: bool) -> Vec<(i32, i32)> {
        let (first, step) = self.frame_under(from, is_free);
        let (last, _) = self.frame_under(self.sheet.shrink(0.5).clamp(to), step == IVec2::splat(self.pitch));
        let steps = (last - first) / step;
        let places = (0..=steps.y.abs()).flat_map(|y| (0..=steps.x.abs()).map(move |x| IVec2::new(x, y)));
        let offsets = places.map(|place| first + place * steps.signum() * step).filter(|&offset| self.fits(offset));
        offsets.take(Animation::MAX_FRAMES).map(Into::into).collect()
    }

    /// Outlines a frame, with its number.
    fn mark(&self, ui: &Ui, sheet: &ShownSheet, (index, offset): (usize, (i32, i32)), colour: Color32) {
        let parts =
            if is_compact(&self.pieces, self.bounds) { std::slice::from_ref(&self.bounds) } else { &self.pieces[..] };
        parts.iter().for_each(|&part| sheet.mark(ui, moved(part, offset), colour));
        let corner = sheet.on_screen(moved(self.bounds, offset)).min + Vec2::splat(2.0);
        let number = ui.painter().layout_no_wrap((index + 1).to_string(), theme::SMALL, colour);
        let background = Align2::LEFT_TOP.anchor_size(corner, number.size() + vec2(4.0, 0.0));
        ui.painter().rect_filled(background, 0, theme::SCRIM);
        ui.painter().galley(corner + vec2(2.0, 0.0), number, colour);
    }
}

/// Whether some pieces lie close enough together to be shown as the one block round them.
pub(super) fn is_compact(pieces: &[Rect], bounds: Rect) -> bool {
    let distinct = pieces.iter().enumerate().filter(|&(index, piece)| !pieces[..index].contains(piece));
    distinct.map(|(_, piece)| piece.area()).sum::<f32>() >= 0.7 * bounds.area()
}

fn moved(rect: Rect, (x, y): (i32, i32)) -> Rect {
    rect.translate(vec2(x as f32, y as f32))
}

fn chosen<'a>(tileset: &'a Tileset, keys: &[Key]) -> Vec<&'a TileDef> {
    keys.iter().filter_map(|key| tileset.tiles.iter().find(|tile| tile.key == *key)).collect()
}

impl FramePicker {
    /// Takes the pointer over a sheet of some pixels, if frames are being picked. Says whether they are.
    pub fn follow(&mut self, ui: &Ui, (sheet, size): (&ShownSheet, Vec2), tileset: &Tileset, keys: &[Key]) -> bool {
        if !self.is_on {
            return false;
        }
        let tiles = chosen(tileset, keys);
        let animation = tiles.first().and_then(|tile| tile.animation.as_ref());
        let Some((animation, block)) = animation.zip(Block::of(&tiles, tileset, size)) else { return false };
        for (index, frame) in animation.frames.iter().enumerate().rev() {
            block.mark(ui, sheet, (index, frame.offset), theme::ACCENT);
        }
        let response = &sheet.response;
        if response.drag_started_by(PointerButton::Primary) {
            let origin = ui.input(|input| input.pointer.press_origin());
            self.pressed = origin.filter(|&at| sheet.takes_press(ui, at)).map(|at| sheet.pixel_at(at));
        }
        let Some(at) = response.interact_pointer_pos().or(response.hover_pos()) else { return true };
        let at = sheet.pixel_at(at);
        let mut offsets = block.frames(self.pressed.unwrap_or(at), at, ui.input(|input| input.modifiers.command));
        // A drag over all the frames begins on the one that the animation already has.
        if matches!(animation.frames[..], [only] if offsets.first() == Some(&only.offset)) {
            offsets.remove(0);
        }
        for frame in (animation.frames.len()..).zip(offsets.iter().copied()) {
            block.mark(ui, sheet, frame, theme::FLIGHT);
        }
        let is_dragged = response.drag_stopped() && self.pressed.take().is_some();
        if is_dragged || response.clicked() {
            // A drag picks all the frames at once, so the next click can choose another tile.
            self.is_on = offsets.len() < 2;
            self.picked = offsets;
        }
        true
    }

    /// Adds the frames that have been picked.
    pub fn add_picked(&mut self, workspace: &mut Workspace, tileset: &Tileset, keys: &[Key]) {
        let offsets = std::mem::take(&mut self.picked);
        if offsets.is_empty() {
            return;
        }
        let what = match &chosen(tileset, keys)[..] {
            [only] => only.name.clone(),
            all => widgets::counted(all.len(), "tile"),
        };
        let add = |tile: &Key| commands::AddFrames { tile: tile.clone(), offsets: offsets.clone(), milliseconds: None };
        let label = format!("Add {} to {what}", widgets::counted(offsets.len(), "frame"));
        workspace.adjust(&label, keys.iter().map(add).collect::<Batch>());
    }
}

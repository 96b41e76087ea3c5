//! The Animation section of a tile's settings: a playing picture, and a strip of frames with their durations.

use egui::{Align2, Color32, DragValue, Rect, Response, RichText, Sense, TextureHandle, Ui, Vec2, vec2};
use lucide_icons::Icon;

use super::picker::{FramePicker, is_compact};
use crate::ui::graphics::Graphics;
use crate::ui::theme;
use crate::ui::tile_art::piece_rect;
use crate::ui::widgets::{self, property};
use crate::world::{Animation, AnimationFrame, TileDef};

/// Points along a frame in the strip, and along the playing picture.
const FRAME: f32 = 44.0;
const PLAYING: f32 = 56.0;

/// The art of a tile that shows each frame best.
struct Sample {
    texture: TextureHandle,
    pixels: Rect,
}

impl Sample {
    fn draw(&self, ui: &Ui, rect: Rect, frame: AnimationFrame) {
        let pixels = self.pixels.translate(vec2(frame.offset.0 as f32, frame.offset.1 as f32)).shrink(0.05);
        let share = |corner: egui::Pos2| (corner.to_vec2() / self.texture.size_vec2()).to_pos2();
        let size = pixels.size() * (rect.size() / pixels.size()).min_elem();
        let uv = Rect::from_min_max(share(pixels.min), share(pixels.max));
        ui.painter().rect_filled(rect, 0, theme::HOVERED);
        ui.painter().image(self.texture.id(), Rect::from_center_size(rect.center(), size), uv, Color32::WHITE);
    }
}

pub fn animation_rows(
    ui: &mut Ui,
    graphics: &mut Graphics,
    picker: &mut FramePicker,
    (sheet, side): (usize, u32),
    tile: &mut TileDef,
) {
    widgets::section(ui, "Animation");
    if tile.animation.is_none() {
        picker.is_on = false;
        ui.horizontal(|ui| {
            if ui.button("Animate").on_hover_text("Then pick its other frames on the sheet").clicked() {
                tile.animation = Some(Animation::begun(AnimationFrame::USUAL_MILLISECONDS));
                picker.is_on = true;
            }
            widgets::advice(ui, "Plays cells of the sheet in turn.");
        });
        return;
    }
    let Some(texture) = graphics.sheet(sheet).cloned() else { return };
    let whole = Rect::from_min_size(egui::Pos2::ZERO, texture.size_vec2());
    let is_outside = tile.pieces(side).any(|(origin, size)| !whole.contains_rect(piece_rect(origin, size)));
    let has_edges = tile.still_pieces(side).any(|(origin, _)| !tile.is_middle(origin) && Some(origin) != tile.facade);
    let pieces = Vec::from_iter(tile.moving_pieces(side).map(|(origin, size)| piece_rect(origin, size)));
    let block = pieces.iter().copied().reduce(Rect::union).filter(|&bounds| has_edges && is_compact(&pieces, bounds));
    let pixels = block.or(pieces.first().copied()).unwrap_or(piece_rect(tile.art[0], (side, side)));
    let sample = Sample { texture, pixels };
    let Some(animation) = &mut tile.animation else { return };

    let is_removed = ui.horizontal(|ui| summary(ui, graphics, &sample, animation)).inner;
    ui.horizontal_wrapped(|ui| strip(ui, picker, &sample, &mut animation.frames));
    if picker.is_on {
        let free = if has_edges { " Hold Ctrl if the frames do not lie side by side." } else { "" };
        let hint = format!("Drag over the frames on the sheet, or click each in turn.{free}");
        ui.add(egui::Label::new(RichText::new(hint).color(theme::ACCENT)).wrap());
        picker.is_on = !ui.button("Done").on_hover_text("Stop adding frames (Escape)").clicked();
    }
    if has_edges {
        let mut moves = !animation.still_edges;
        ui.checkbox(&mut moves, "Edges move too")
            .on_hover_text("Every piece of the tile has frames, laid out alike. Untick it if only the middle has");
        animation.still_edges = !moves;
    }
    if is_outside {
        let caution = "Some of its frames lie outside the sheet, and cannot be drawn.";
        ui.add(egui::Label::new(RichText::new(caution).color(theme::WARNING)).wrap());
    }
    if is_removed {
        tile.animation = None;
    }
}

/// The playing picture, and what applies to all the frames. Says whether the animation is to be removed.
fn summary(ui: &mut Ui, graphics: &Graphics, sample: &Sample, animation: &mut Animation) -> bool {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(PLAYING), Sense::hover());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, "Playing animation"));
    let clock = graphics.clock.filter(|_| ui.is_rect_visible(rect));
    sample.draw(ui, rect, animation.frames[animation.frame_at(clock.unwrap_or(0.0))]);
    graphics.repaint_at(clock.and_then(|clock| animation.next_frame_at(clock)));
    let frames = &mut animation.frames;
    let column = ui.vertical(|ui| {
        let mut all = (frames.iter().map(|frame| frame.milliseconds).sum::<u32>() / frames.len() as u32).max(1);
        let field = property(ui, "Each frame", |ui| ui.add(duration(&mut all).suffix(" ms")));
        if field.on_hover_text("Gives every frame this duration").changed() {
            frames.iter_mut().for_each(|frame| frame.milliseconds = all);
        }
        let buttons = ui.horizontal(|ui| {
            let there_and_back = (2 * frames.len()).saturating_sub(2);
            ui.add_enabled_ui(frames.len() > 2 && there_and_back <= Animation::MAX_FRAMES, |ui| {
                let about = "Back and forth: add the frames again in reverse";
                if widgets::icon_button(ui, Icon::ArrowLeftRight, "Back and forth", about, false).clicked() {
                    let back: Vec<_> = frames[1..frames.len() - 1].iter().rev().copied().collect();
                    frames.extend(back);
                }
            });
            let is_removed = widgets::icon_button(ui, Icon::Trash2, "Remove the animation", "", false).clicked();
            ui.weak(widgets::counted(frames.len(), "frame"));
            is_removed
        });
        buttons.inner
    });
    column.inner
}

fn duration(milliseconds: &mut u32) -> DragValue<'_> {
    DragValue::new(milliseconds).range(1..=AnimationFrame::MAX_MILLISECONDS).speed(2.0).update_while_editing(false)
}

fn strip(ui: &mut Ui, picker: &mut FramePicker, sample: &Sample, frames: &mut Vec<AnimationFrame>) {
    ui.spacing_mut().item_spacing = Vec2::splat(3.0);
    let size = vec2(FRAME, FRAME + 2.0 + theme::ROW);
    let mut pictures = Vec::new();
    for (index, frame) in frames.iter_mut().enumerate() {
        let name = format!("Frame {}", index + 1);
        let (_, rect) = ui.allocate_space(size);
        let (top, bottom) = rect.split_top_bottom_at_y(rect.top() + FRAME);
        sample.draw(ui, top, *frame);
        let picture = ui.interact(top, ui.make_persistent_id(&name), Sense::click());
        picture.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, &name));
        pictures.push(picture.on_hover_text(format!("{name}. Click to move, repeat or remove it")));
        let mut below = ui.new_child(egui::UiBuilder::new().id_salt(&name).max_rect(bottom));
        below.spacing_mut().button_padding.x = 2.0;
        below.spacing_mut().interact_size.x = FRAME;
        let field = below.put(bottom.with_min_y(bottom.top() + 2.0), duration(&mut frame.milliseconds));
        field.accessible_name(format!("{name} duration")).on_hover_text("How long it shows, in milliseconds");
    }
    pictures.iter().enumerate().for_each(|(index, picture)| frame_menu(picture, frames, index));

    let add = widgets::highlighted(ui, size, "Add frames", picker.is_on, Sense::click());
    ui.painter().rect_stroke(add.rect, theme::RADIUS, (1.0, theme::LINE), egui::StrokeKind::Inside);
    ui.painter().text(
        add.rect.center(),
        Align2::CENTER_CENTER,
        Icon::Plus.unicode(),
        theme::icon_font(16.0),
        theme::TEXT,
    );
    picker.is_on ^= add.on_hover_text("Add frames from the sheet").clicked();
}

fn frame_menu(picture: &Response, frames: &mut Vec<AnimationFrame>, index: usize) {
    egui::Popup::menu(picture).show(|ui| {
        let count = frames.len();
        let mut item =
            |is_enabled, text| ui.add_enabled(is_enabled && index < count, egui::Button::new(text)).clicked();
        if item(index > 0, "Move earlier") {
            frames.swap(index, index - 1);
        }
        if item(index + 1 < count, "Move later") {
            frames.swap(index, index + 1);
        }
        if item(count < Animation::MAX_FRAMES, "Repeat at the end") {
            frames.push(frames[index]);
        }
        if item(count > 1, "Remove the frame") {
            frames.remove(index);
        }
    });
}

/// What History calls a change to the animation of some tiles.
pub fn in_words(old: Option<&Animation>, new: Option<&Animation>, what: &str) -> String {
    let offsets = |animation: &Animation| Vec::from_iter(animation.frames.iter().map(|frame| frame.offset));
    match (old, new) {
        (None, _) => format!("Animate {what}"),
        (_, None) => format!("Remove the animation of {what}"),
        (Some(old), Some(new)) if old.frames.len() < new.frames.len() => format!("Repeat frames of {what}"),
        (Some(old), Some(new)) if old.frames.len() > new.frames.len() => format!("Remove a frame of {what}"),
        (Some(old), Some(new)) if offsets(old) != offsets(new) => format!("Reorder the frames of {what}"),
        (Some(old), Some(new)) if old.still_edges != new.still_edges => {
            format!("Make the edges of {what} {}", if new.still_edges { "stand still" } else { "move" })
        }
        _ => format!("Change the timing of {what}"),
    }
}

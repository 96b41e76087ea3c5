//! Dragging out a rectangle of tiles on the canvas, while a dialog waits.

use egui::{CursorIcon, Event, Key, LayerId, Modifiers, Order, PointerButton, Pos2, RichText, Stroke, StrokeKind, Ui};

use crate::ui::theme;
use crate::ui::workspace::camera::Camera;
use crate::world::{TilePos, TileRect};

pub enum Dragged {
    NotYet,
    Out(TileRect),
    Cancelled,
}

pub struct RegionDrag {
    /// What is outlined: the dialog's region, until a drag begins.
    area: Option<TileRect>,
    /// Where the button went down.
    start: Option<TilePos>,
}

/// The tiles between two corners, or with Shift the chunks that they touch.
fn spanned(start: TilePos, end: TilePos, held: Modifiers) -> TileRect {
    if held.shift { start.chunk().rect().union(end.chunk().rect()) } else { TileRect::spanning(start, end) }
}

impl RegionDrag {
    pub fn new(area: Option<TileRect>) -> Self {
        Self { area, start: None }
    }

    /// Returns whether a drag has ended.
    fn follow_pointer(&mut self, ui: &Ui, camera: &Camera) -> bool {
        let (events, held, pans) =
            ui.input(|input| (input.events.clone(), input.modifiers, input.key_down(Key::Space)));
        let is_on_canvas = |at: Pos2| {
            camera.rect.contains(at) && ui.ctx().layer_id_at(at).is_none_or(|layer| layer.order != Order::Foreground)
        };
        if ui.ctx().pointer_hover_pos().is_some_and(is_on_canvas) && !pans {
            ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
        }
        let tile = |at: Pos2| TilePos::under(camera.to_world(at));
        for event in events {
            match (event, self.start) {
                (Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. }, None)
                    if is_on_canvas(pos) && !pans =>
                {
                    self.start = Some(tile(pos));
                    self.area = Some(spanned(tile(pos), tile(pos), held));
                }
                (Event::PointerMoved(pos), Some(start)) => self.area = Some(spanned(start, tile(pos), held)),
                (
                    Event::PointerButton { pos, button: PointerButton::Primary, pressed: false, modifiers },
                    Some(start),
                ) => {
                    self.area = Some(spanned(start, tile(pos), modifiers));
                    return true;
                }
                _ => {}
            }
        }
        false
    }

    /// Shows what to do, and the region so far.
    pub fn show(&mut self, ui: &mut Ui, camera: &Camera) -> Dragged {
        let has_ended = self.follow_pointer(ui, camera);
        let layer = LayerId::new(Order::Middle, ui.scope_id().with("region"));
        let painter = ui.ctx().layer_painter(layer).with_clip_rect(camera.rect);
        for rect in self.area.into_iter().flat_map(|area| camera.appearances(area)) {
            painter.rect_stroke(rect, 0, Stroke::new(4.0, theme::SURROUNDINGS), StrokeKind::Middle);
            painter.rect(
                rect,
                0,
                theme::ACCENT.gamma_multiply(0.2),
                Stroke::new(2.0, theme::ACCENT),
                StrokeKind::Middle,
            );
        }
        let size = self.area.filter(|_| self.start.is_some()).map(TileRect::size);
        let task = size.map_or("Drag out the region".into(), |size| format!("{} × {} tiles", size.width, size.height));
        let button = ui.horizontal(|ui| {
            ui.label(RichText::new(task).strong());
            ui.weak("Shift takes whole chunks");
            ui.button("Cancel").on_hover_text("Go back to the dialog (Escape)")
        });
        let is_escaped = ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
        match self.area {
            _ if is_escaped || button.inner.clicked() => Dragged::Cancelled,
            Some(area) if has_ended => Dragged::Out(area),
            _ => Dragged::NotYet,
        }
    }
}

//! A large sample as a small picture of the whole, and a part of it enlarged.

use egui::{Color32, Painter, Pos2, Rect, Response, StrokeKind, TextureHandle, Vec2, pos2, vec2};

use crate::ui::{theme, widgets};

/// The most of the room that the whole takes.
const OVERVIEW_SHARE: f32 = 0.36;

pub struct CloseUp {
    /// The middle of the enlarged part, from 0 to 1 across the sample.
    middle: Pos2,
}

impl Default for CloseUp {
    fn default() -> Self {
        Self { middle: pos2(0.27, 0.3) }
    }
}

impl CloseUp {
    /// A click or a drag in either picture moves the enlarged part.
    pub fn show(&mut self, painter: &Painter, response: &Response, whole: &TextureHandle, detail: &TextureHandle) {
        let room = response.rect.shrink(theme::GAP);
        let (share, rest) = match room.aspect_ratio() > whole.aspect_ratio() {
            true => room.split_left_right_at_fraction(OVERVIEW_SHARE),
            false => room.split_top_bottom_at_fraction(OVERVIEW_SHARE),
        };
        let size = whole.size_vec2() * (share.size() / whole.size_vec2()).min_elem();
        let overview = Rect::from_center_size(share.center(), size);
        let gap = (rest.min - room.min).min(vec2(theme::GAP, theme::GAP));
        let enlarged = Rect::from_min_max(rest.min + gap, rest.max);
        if !overview.is_positive() || !enlarged.is_positive() {
            return;
        }
        let wanted = enlarged.size() / detail.size_vec2();
        let shown = wanted / wanted.max_elem().max(1.0);

        let pressed = response.ctx.input(|input| input.pointer.press_origin());
        match response.interact_pointer_pos() {
            Some(pointer) if overview.contains(pressed.unwrap_or(pointer)) => {
                self.middle = ((pointer - overview.min) / overview.size()).to_pos2();
            }
            _ => self.middle -= response.drag_delta() / enlarged.size() * shown,
        }
        self.middle = self.middle.clamp((shown / 2.0).to_pos2(), (Vec2::splat(1.0) - shown / 2.0).to_pos2());
        let part = Rect::from_center_size(self.middle, shown);

        widgets::fitted(painter, whole, overview);
        painter.image(detail.id(), enlarged, part, Color32::WHITE);
        let frame =
            Rect::from_min_max(overview.lerp_inside(part.min.to_vec2()), overview.lerp_inside(part.max.to_vec2()));
        painter.rect_stroke(frame, 0.0, (3.5, theme::BACKDROP), StrokeKind::Middle);
        painter.rect_stroke(frame, 0.0, (1.5, theme::ACCENT), StrokeKind::Middle);
    }
}

//! Names on the canvas. They are gathered and drawn last, so that no line crosses one.

use egui::{Align2, Color32, Painter, Pos2, Rect};

use crate::ui::widgets;

#[derive(Default)]
pub(super) struct Labels(Vec<(Rect, (Pos2, Align2), String, Color32)>);

impl Labels {
    pub fn add(&mut self, place: (Pos2, Align2), text: impl Into<String>, colour: Color32) {
        self.add_within(Rect::EVERYTHING, place, text, colour);
    }

    /// Adds a label that stays inside the visible part of `bounds`.
    pub fn add_within(&mut self, bounds: Rect, place: (Pos2, Align2), text: impl Into<String>, colour: Color32) {
        self.0.push((bounds, place, text.into(), colour));
    }

    /// Draws the labels, moving aside any that would hide the camera's arrow.
    pub fn draw(self, painter: &Painter, arrow: Rect) {
        for (bounds, place, text, colour) in self.0 {
            widgets::tag_clear_of(arrow, &painter.with_clip_rect(bounds), place, &text, colour);
        }
    }
}

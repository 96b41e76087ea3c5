//! Reference pictures, which lie over the map and under everything else that the canvas draws.

use egui::{Align2, Color32, Painter, Rect};

use super::labels::Labels;
use super::outline::outline;
use super::polygon;
use crate::edit::Selection;
use crate::edit::editor::annotations;
use crate::edit::primitives::references;
use crate::edit::tools::SelectTool;
use crate::ui::stored_pictures::StoredPictures;
use crate::ui::workspace::Workspace;
use crate::ui::{theme, widgets};
use crate::world::DocumentKey;

#[derive(Default)]
pub(super) struct Pictures(StoredPictures);

impl Pictures {
    pub fn is_settled(&self) -> bool {
        self.0.is_settled()
    }

    pub fn draw(&mut self, painter: &Painter, workspace: &Workspace, labels: &mut Labels) {
        let editor = &workspace.editor;
        let camera = &workspace.canvas.camera;
        self.0.follow(painter.ctx(), editor.world());
        for (id, reference) in annotations::pictures(editor) {
            let shifts = editor.world().size().shifts(references::rect(reference), camera.visible());
            for corner in shifts.map(|shift| reference.at + shift.corner()) {
                let rect = Rect::from_min_max(camera.to_screen(corner), camera.to_screen(corner + reference.size()));
                match self.0.get(painter.ctx(), editor.world(), DocumentKey::ReferenceImage(id), u32::MAX) {
                    Some(Ok(texture)) => {
                        let tint = Color32::WHITE.gamma_multiply(reference.opacity);
                        painter.image(texture.id(), rect, widgets::WHOLE_TEXTURE, tint);
                    }
                    Some(Err(cause)) => {
                        outline(painter, rect, 1.0, theme::WARNING);
                        labels.add((rect.center(), Align2::CENTER_CENTER), cause, theme::WARNING);
                    }
                    None => outline(painter, rect, 1.0, theme::TEXT_WEAK),
                }
                if editor.selection == Some(Selection::Reference(id)) {
                    outline(painter, rect, 2.0, theme::ACCENT);
                    if !reference.locked && editor.tool() == SelectTool::ID {
                        let corners = [rect.left_top(), rect.right_top(), rect.left_bottom(), rect.right_bottom()];
                        corners.into_iter().for_each(|corner| polygon::handle(painter, corner));
                    }
                }
            }
        }
    }
}
